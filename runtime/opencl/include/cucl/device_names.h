// The libraries here are CUDA source, whose device code the translator takes into the OpenCL files.
// A host compiler reads that code too, and never calls it, so these names need no definitions.
#pragma once

#include "../cuda_runtime.h"

#include <cmath>
#include <cstring>
#include <type_traits>

#ifndef __CUDA__
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
void __syncthreads();
void __syncwarp(unsigned mask = ~0u);
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int holds);
int __popc(unsigned x);
int __clz(int x);
int __ffs(int x);
unsigned __fns(unsigned mask, unsigned base, int offset);
template <class T> unsigned __match_any_sync(unsigned mask, T value);
template <class T> T __shfl_sync(unsigned mask, T value, int lane, int width = 32);
template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32);
template <class T> T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32);
template <class T> T __shfl_xor_sync(unsigned mask, T value, int laneBits, int width = 32);
template <class T> T atomicAdd(T* address, T value);
template <class T> T atomicCAS(T* address, T expected, T value);
#endif

namespace cucl {

template <class To, class From> __host__ __device__ inline To bitCast(const From& from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

#ifdef __CUDA__
__device__ inline unsigned threadRank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned threadCount() { return blockDim.x * blockDim.y * blockDim.z; }
#else
unsigned threadRank();
unsigned threadCount();
#endif

/// The warp's shuffles, for a value of any type.
#define CUCL_SHUFFLE(name, intrinsic)                                                              \
  template <class T> __device__ T name(T value, unsigned n, int width = 32) {                      \
    if constexpr (std::is_arithmetic<T>::value) {                                                  \
      return intrinsic(~0u, +value, n, width);                                                     \
    } else {                                                                                       \
      unsigned words[(sizeof(T) + 3) / 4] = {};                                                    \
      __builtin_memcpy(words, &value, sizeof value);                                               \
      for (unsigned i = 0; i < sizeof words / 4; ++i)                                              \
        words[i] = intrinsic(~0u, words[i], n, width);                                             \
      __builtin_memcpy((void*)&value, words, sizeof value);                                        \
      return value;                                                                                \
    }                                                                                              \
  }
CUCL_SHUFFLE(shuffle, __shfl_sync)
CUCL_SHUFFLE(shuffleUp, __shfl_up_sync)
CUCL_SHUFFLE(shuffleDown, __shfl_down_sync)
CUCL_SHUFFLE(shuffleXor, __shfl_xor_sync)

} // namespace cucl
