// The bfloat16 type.
#pragma once

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#ifdef __cplusplus
#ifdef __CUDA_ARCH__
// These are in device/half.h.
__device__ bool __cucl_has_bfloat();
__device__ unsigned short __cucl_bfloat_from_float(float x);
template <class Bits> __device__ Bits __cucl_bfloat_fma(Bits a, Bits b, Bits c);
#endif

namespace cucl {

struct Bfloat16 : Widened<8, 7> {
#ifdef __CUDA_ARCH__
  static constexpr unsigned ones = 0x3f803f80, signs = 0x80008000;

  __host__ __device__ static Bits fromFloat(float x) {
    return __cucl_has_bfloat() ? __cucl_bfloat_from_float(x) : Widened::fromFloat(x);
  }
  template <class B> __host__ __device__ static B fma(B a, B b, B c) {
    return __cucl_has_bfloat() ? __cucl_bfloat_fma(a, b, c) : Widened::fma(a, b, c);
  }
  template <class B> __host__ __device__ static B add(B a, B b) {
    return __cucl_has_bfloat() ? __cucl_bfloat_fma(a, B(ones), b) : Widened::add(a, b);
  }
  template <class B> __host__ __device__ static B sub(B a, B b) { return add(a, B(b ^ signs)); }
  template <class B> __host__ __device__ static B mul(B a, B b) {
    return __cucl_has_bfloat() ? __cucl_bfloat_fma(a, b, B(signs)) : Widened::mul(a, b);
  }
#endif
};

} // namespace cucl

CUCL_SMALL_FLOAT(__nv_bfloat16, __nv_bfloat162, bfloat16, cucl::Bfloat16)

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif
