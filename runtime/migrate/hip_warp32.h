// CUDA's warp functions on AMD GPUs. A warp stays 32 threads, so a wavefront of 64 holds two, and
// code that counts on 32 keeps its meaning.
// Written by cu-rewrite; it is yours to change.
#ifndef HIP_WARP32_H
#define HIP_WARP32_H

#include <hip/hip_runtime.h>

namespace warp32 {

constexpr int size = 32;

#ifdef __HIPCC__
__device__ inline unsigned lane() { return __lane_id() % size; }

__device__ inline unsigned ballot(int holds) {
  return static_cast<unsigned>(::__ballot(holds) >> (__lane_id() - lane()));
}
__device__ inline unsigned activemask() { return ballot(1); }
__device__ inline int any(int holds) { return ballot(holds) != 0; }
__device__ inline int all(int holds) { return ballot(!holds) == 0; }

// A wavefront runs in lockstep, so a mask only says whose votes count.
__device__ inline unsigned ballot_sync(unsigned lanes, int holds) { return ballot(holds) & lanes; }
__device__ inline int any_sync(unsigned lanes, int holds) { return ballot_sync(lanes, holds) != 0; }
__device__ inline int all_sync(unsigned lanes, int holds) { return !any_sync(lanes, !holds); }
__device__ inline int uni_sync(unsigned lanes, int holds) {
  return all_sync(lanes, holds) | all_sync(lanes, !holds);
}

__device__ inline void syncwarp(unsigned = ~0U) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <class T> __device__ T readLane(T value, unsigned from) {
  int words[(sizeof(T) + sizeof(int) - 1) / sizeof(int)] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int& word : words)
    word = ::__shfl(word, static_cast<int>(from), size);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

template <class T> __device__ T shfl(T value, int from, int width = size) {
  return readLane(value, (lane() & ~(width - 1U)) | (from & (width - 1U)));
}
template <class T> __device__ T shfl_up(T value, unsigned delta, int width = size) {
  delta %= size;
  return readLane(value, lane() % width >= delta ? lane() - delta : lane());
}
template <class T> __device__ T shfl_down(T value, unsigned delta, int width = size) {
  delta %= size;
  return readLane(value, lane() % width + delta < unsigned(width) ? lane() + delta : lane());
}
template <class T> __device__ T shfl_xor(T value, int bits, int width = size) {
  unsigned from = lane() ^ (bits & (size - 1U));
  return readLane(value, from <= (lane() | (width - 1U)) ? from : lane());
}

template <class T> __device__ T shfl_sync(unsigned, T value, int from, int width = size) {
  return shfl(value, from, width);
}
template <class T> __device__ T shfl_up_sync(unsigned, T value, unsigned delta, int width = size) {
  return shfl_up(value, delta, width);
}
template <class T>
__device__ T shfl_down_sync(unsigned, T value, unsigned delta, int width = size) {
  return shfl_down(value, delta, width);
}
template <class T> __device__ T shfl_xor_sync(unsigned, T value, int bits, int width = size) {
  return shfl_xor(value, bits, width);
}

template <class T> __device__ unsigned match_any_sync(unsigned lanes, T value) {
  unsigned same = 0;
  for (unsigned from = 0; from < size; ++from) {
    T theirs = readLane(value, from);
    unsigned char a[sizeof(T)], b[sizeof(T)], differs = 0;
    __builtin_memcpy(a, &value, sizeof(T));
    __builtin_memcpy(b, &theirs, sizeof(T));
    for (unsigned i = 0; i < sizeof(T); ++i)
      differs |= a[i] ^ b[i];
    same |= unsigned(!differs) << from;
  }
  return same & ballot_sync(lanes, 1);
}
template <class T> __device__ unsigned match_all_sync(unsigned lanes, T value, int* agree) {
  *agree = match_any_sync(lanes, value) == ballot_sync(lanes, 1);
  return *agree ? lanes : 0;
}

template <class T, class Combine> __device__ T reduce(unsigned lanes, T value, Combine combine) {
  lanes = ballot_sync(lanes, 1);
  unsigned first = __builtin_ctz(lanes);
  T total = readLane(value, first);
  for (unsigned from = 0; from < size; ++from) {
    T theirs = readLane(value, from);
    if (from > first && (lanes >> from & 1))
      total = combine(total, theirs);
  }
  return total;
}
#define WARP32_REDUCTION(name, combined)                                                           \
  template <class T> __device__ auto reduce_##name##_sync(unsigned lanes, T value) {               \
    return reduce(lanes, +value, [](auto a, auto b) { return combined; });                         \
  }
WARP32_REDUCTION(add, a + b)
WARP32_REDUCTION(min, b < a ? b : a)
WARP32_REDUCTION(max, a < b ? b : a)
WARP32_REDUCTION(and, (a & b))
WARP32_REDUCTION(or, a | b)
WARP32_REDUCTION(xor, a ^ b)
#undef WARP32_REDUCTION
#endif

} // namespace warp32

#endif
