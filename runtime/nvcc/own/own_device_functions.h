// The device functions that Clang leaves to the toolkit's headers. The translator
// replaces them, by its rules or from own_library.h, so they need no definitions.
#pragma once

#define CU_REWRITE_INTEGERS(X) X(int) X(unsigned) X(long long) X(unsigned long long)
#define CU_REWRITE_WORDS(X) CU_REWRITE_INTEGERS(X) X(long) X(unsigned long) X(float) X(double)

#define CU_REWRITE_SCOPED(T, name, ...)                                                            \
  __device__ T name(T* address, __VA_ARGS__);                                                      \
  __device__ T name##_block(T* address, __VA_ARGS__);                                              \
  __device__ T name##_system(T* address, __VA_ARGS__);
#define CU_REWRITE_ATOMICS(T)                                                                      \
  CU_REWRITE_SCOPED(T, atomicAdd, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicSub, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicExch, T value)                                                        \
  CU_REWRITE_SCOPED(T, atomicMin, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicMax, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicAnd, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicOr, T value)                                                          \
  CU_REWRITE_SCOPED(T, atomicXor, T value)                                                         \
  CU_REWRITE_SCOPED(T, atomicCAS, T expected, T value)
CU_REWRITE_INTEGERS(CU_REWRITE_ATOMICS)
CU_REWRITE_SCOPED(float, atomicAdd, float value)
CU_REWRITE_SCOPED(double, atomicAdd, double value)
CU_REWRITE_SCOPED(float, atomicExch, float value)
CU_REWRITE_SCOPED(unsigned, atomicInc, unsigned limit)
CU_REWRITE_SCOPED(unsigned, atomicDec, unsigned limit)
CU_REWRITE_SCOPED(unsigned short, atomicCAS, unsigned short expected, unsigned short value)

#define CU_REWRITE_EXCHANGES(T)                                                                    \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32);                      \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32);          \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32);        \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int laneBits, int width = 32);              \
  __device__ unsigned __match_any_sync(unsigned mask, T value);                                    \
  __device__ unsigned __match_all_sync(unsigned mask, T value, int* allEqual);
CU_REWRITE_WORDS(CU_REWRITE_EXCHANGES)

#define CU_REWRITE_REDUCTIONS(T)                                                                   \
  __device__ T __reduce_add_sync(unsigned mask, T value);                                          \
  __device__ T __reduce_min_sync(unsigned mask, T value);                                          \
  __device__ T __reduce_max_sync(unsigned mask, T value);
CU_REWRITE_REDUCTIONS(int)
CU_REWRITE_REDUCTIONS(unsigned)
__device__ unsigned __reduce_and_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_or_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value);

__device__ int __all_sync(unsigned mask, int holds);
__device__ int __any_sync(unsigned mask, int holds);
__device__ int __uni_sync(unsigned mask, int holds);
__device__ unsigned __ballot_sync(unsigned mask, int holds);
__device__ unsigned __activemask();
__device__ void __syncwarp(unsigned mask = 0xffffffff);
__device__ void __nanosleep(unsigned nanoseconds);

__device__ unsigned __fns(unsigned mask, unsigned base, int offset);
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);
__device__ int __dp4a(int a, int b, int sum);
__device__ unsigned __dp4a(unsigned a, unsigned b, unsigned sum);
template <class T> __device__ T __ldg(const T* address);

// Clang has those for two ints.
#define CU_REWRITE_MIN_MAX(Result, A, B)                                                           \
  __device__ Result min(A a, B b);                                                                 \
  __device__ Result max(A a, B b);
#define CU_REWRITE_UNSIGNED_MIN_MAX(T)                                                             \
  CU_REWRITE_MIN_MAX(unsigned T, unsigned T, unsigned T)                                           \
  CU_REWRITE_MIN_MAX(unsigned T, T, unsigned T)                                                    \
  CU_REWRITE_MIN_MAX(unsigned T, unsigned T, T)
CU_REWRITE_UNSIGNED_MIN_MAX(int)
CU_REWRITE_UNSIGNED_MIN_MAX(long)
CU_REWRITE_UNSIGNED_MIN_MAX(long long)
CU_REWRITE_MIN_MAX(long, long, long)
CU_REWRITE_MIN_MAX(long long, long long, long long)
CU_REWRITE_MIN_MAX(float, float, float)
CU_REWRITE_MIN_MAX(double, double, double)
CU_REWRITE_MIN_MAX(double, float, double)
CU_REWRITE_MIN_MAX(double, double, float)

__device__ float rsqrt(float x);
__device__ float rcbrt(float x);
__device__ float sinpi(float x);
__device__ float cospi(float x);
__device__ float normcdf(float x);
__device__ float exp10(float x);
__device__ void sincos(float x, float* sine, float* cosine);
