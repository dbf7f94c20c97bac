// The two floating types of 8 bits, as storage.
#pragma once

#define __CUDA_FP8_H__

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace cucl {

/// It has no infinity.
using E4M3 = SmallFloat<4, 3, 0x7e>;
using E5M2 = SmallFloat<5, 2>;

template <class Format> struct Float8 {
  __nv_fp8_storage_t __x;

  Float8() = default;
  template <class Number>
  __host__ __device__ explicit Float8(Number x)
      : __x(Format::encode(std::conditional_t<sizeof(Number) == 8, double, float>(x), toNearest,
                           true)) {}
  template <class Number, class = std::enable_if_t<std::is_constructible<Number, float>::value>>
  __host__ __device__ explicit operator Number() const {
    return Number(Format::decode(__x));
  }
};

template <class T>
__host__ __device__ __nv_fp8_storage_t toFloat8(T x, __nv_saturation_t saturation,
                                                __nv_fp8_interpretation_t format) {
  bool saturates = saturation == __NV_SATFINITE;
  return format == __NV_E4M3 ? E4M3::encode(x, toNearest, saturates)
                             : E5M2::encode(x, toNearest, saturates);
}

} // namespace cucl

using __nv_fp8_e4m3 = cucl::Float8<cucl::E4M3>;
using __nv_fp8_e5m2 = cucl::Float8<cucl::E5M2>;

#define CUCL_TO_FLOAT8(name, T, value)                                                             \
  CUCL_BOTH __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(T x, __nv_saturation_t saturation,         \
                                                        __nv_fp8_interpretation_t format) {        \
    return cucl::toFloat8(value, saturation, format);                                              \
  }
CUCL_TO_FLOAT8(float, float, x)
CUCL_TO_FLOAT8(double, double, x)
CUCL_TO_FLOAT8(halfraw, __half_raw, float(__half(x)))
CUCL_TO_FLOAT8(bfloat16raw, __nv_bfloat16_raw, float(__nv_bfloat16(x)))

CUCL_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                             __nv_fp8_interpretation_t format) {
  return __half(format == __NV_E4M3 ? cucl::E4M3::decode(x) : cucl::E5M2::decode(x));
}
