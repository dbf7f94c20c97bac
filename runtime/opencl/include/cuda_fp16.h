// Half precision.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#ifdef __cplusplus
#include "cucl/small_floats.h"

#ifdef __CUDA_ARCH__
// These are in device/half.h.
__device__ float __cucl_half_to_float(unsigned short x);
__device__ unsigned short __cucl_half_from_float(float x);
template <class Bits> __device__ Bits __cucl_half_add(Bits a, Bits b);
template <class Bits> __device__ Bits __cucl_half_sub(Bits a, Bits b);
template <class Bits> __device__ Bits __cucl_half_mul(Bits a, Bits b);
template <class Bits> __device__ Bits __cucl_half_fma(Bits a, Bits b, Bits c);
#endif

namespace cucl {

struct Half : Widened<5, 10> {
#ifdef __CUDA_ARCH__
  __host__ __device__ static float toFloat(Bits x) { return __cucl_half_to_float(x); }
  __host__ __device__ static Bits fromFloat(float x) { return __cucl_half_from_float(x); }
  template <class B> __host__ __device__ static B add(B a, B b) { return __cucl_half_add(a, b); }
  template <class B> __host__ __device__ static B sub(B a, B b) { return __cucl_half_sub(a, b); }
  template <class B> __host__ __device__ static B mul(B a, B b) { return __cucl_half_mul(a, b); }
  template <class B> __host__ __device__ static B fma(B a, B b, B c) {
    return __cucl_half_fma(a, b, c);
  }
#endif
};

} // namespace cucl

CUCL_SMALL_FLOAT(__half, __half2, half, cucl::Half)

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif
