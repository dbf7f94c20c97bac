// The device functions that CUDA 12 and 13 removed. They are only parsed, and a user's own
// function of the same name wins over each.
#pragma clang system_header
#if !defined(__CU_REWRITE_REMOVED_DEVICE__) && __CU_REWRITE_REMOVED__ >= 12000
#define __CU_REWRITE_REMOVED_DEVICE__

extern "C" __device__ cudaError_t cudaDeviceSynchronize();

template <class = void> __device__ float int_as_float(int);
template <class = void> __device__ float uint_as_float(unsigned);
template <class = void> __device__ int float_as_int(float);
template <class = void> __device__ unsigned float_as_uint(float);
template <class = void> __device__ int mul24(int, int);
template <class = void> __device__ unsigned umul24(unsigned, unsigned);
template <class = void> __device__ void syncthreads();

struct __half;
struct __half2;
#define SHUFFLES_(T)                                                                               \
  template <class = void> __device__ T __shfl(T, int, int = 32);                                   \
  template <class = void> __device__ T __shfl_up(T, unsigned, int = 32);                           \
  template <class = void> __device__ T __shfl_down(T, unsigned, int = 32);                         \
  template <class = void> __device__ T __shfl_xor(T, int, int = 32);
SHUFFLES_(__half)
SHUFFLES_(__half2)
#undef SHUFFLES_
#endif
