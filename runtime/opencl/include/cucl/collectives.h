// Reductions and scans over a warp and over a block. They combine values in the threads' order.
#pragma once

#include "device_names.h"

namespace cucl {

/// Room for a T in shared memory, where no constructor runs.
template <class T, int Count = 1> struct Room {
  alignas(T) char bytes[Count * sizeof(T)];
  __host__ __device__ T& operator[](int i) { return reinterpret_cast<T*>(bytes)[i]; }
};

__device__ inline int atMost(int value, int limit) { return value < limit ? value : limit; }

// A group is `Width` threads of a warp. One whose size is no power of two starts at lane 0.

constexpr int shuffleWidth(int width) { return (width & (width - 1)) == 0 ? width : 32; }

template <int Width> __device__ int rankIn() { return threadRank() % shuffleWidth(Width); }

/// The group's first thread gets the result for the first `count`.
template <int Width, class T, class Operation>
__device__ T reduceWarp(T value, Operation operation, int count) {
  constexpr int width = shuffleWidth(Width);
#pragma unroll
  for (int step = 1; step < Width; step *= 2) {
    T next = shuffleDown(value, step, width);
    if (rankIn<Width>() + step < count)
      value = operation(value, next);
  }
  return value;
}

template <int Width, class T, class Operation> __device__ T scanWarp(T value, Operation operation) {
  constexpr int width = shuffleWidth(Width);
#pragma unroll
  for (int step = 1; step < Width; step *= 2) {
    T earlier = shuffleUp(value, step, width);
    if (rankIn<Width>() >= step)
      value = operation(earlier, value);
  }
  return value;
}

template <class T, int Threads> using WarpResults = Room<T, (Threads + 31) / 32>;

/// Thread 0 gets the result for the first `count` threads.
template <int Threads, class T, class Operation>
__device__ T reduceBlock(T value, Operation operation, int count, WarpResults<T, Threads>& warps) {
  int rank = threadRank(), inWarp = count - rank / 32 * 32;
  value = reduceWarp<32>(value, operation, inWarp < 32 ? inWarp : 32);
  if (Threads <= 32)
    return value;
  if (rank % 32 == 0)
    warps[rank / 32] = value;
  __syncthreads();
  if (rank == 0) {
#pragma unroll
    for (int warp = 1; warp < (Threads + 31) / 32; ++warp)
      if (warp * 32 < count)
        value = operation(value, warps[warp]);
  }
  return value;
}

template <class T> struct Scanned {
  /// Thread 0 has nothing before it.
  T before, inclusive, total;
};

template <int Threads, class T, class Operation>
__device__ Scanned<T> scanBlock(T value, Operation operation, WarpResults<T, Threads>& warps) {
  int rank = threadRank();
  value = scanWarp<32>(value, operation);
  T before = shuffleUp(value, 1);
  if (rank % 32 == 31 || rank == Threads - 1)
    warps[rank / 32] = value;
  __syncthreads();
  T total = warps[0], earlierWarps = total;
#pragma unroll
  for (int warp = 1; warp < (Threads + 31) / 32; ++warp) {
    if (warp == rank / 32)
      earlierWarps = total;
    total = operation(total, warps[warp]);
  }
  if (rank >= 32) {
    before = rank % 32 == 0 ? earlierWarps : T(operation(earlierWarps, before));
    value = operation(earlierWarps, value);
  }
  return {before, value, total};
}

// clang-format off
#define CUCL_BINARY(name, Result, value)                                                             \
  template <class T = void> struct name {                                                            \
    __host__ __device__ constexpr Result operator()(const T& a, const T& b) const { return value; }  \
  };                                                                                                 \
  template <> struct name<void> {                                                                    \
    template <class A, class B> __host__ __device__ constexpr auto operator()(const A& a, const B& b) const { return value; } \
  };
// clang-format on
CUCL_BINARY(plus, T, a + b)
CUCL_BINARY(minus, T, a - b)
CUCL_BINARY(multiplies, T, a* b)
CUCL_BINARY(divides, T, a / b)
CUCL_BINARY(modulus, T, a % b)
CUCL_BINARY(maximum, T, a < b ? b : a)
CUCL_BINARY(minimum, T, b < a ? b : a)
CUCL_BINARY(bit_and, T, a& b)
CUCL_BINARY(bit_or, T, a | b)
CUCL_BINARY(bit_xor, T, a ^ b)
CUCL_BINARY(logical_and, bool, a&& b)
CUCL_BINARY(logical_or, bool, a || b)
CUCL_BINARY(equal_to, bool, a == b)
CUCL_BINARY(not_equal_to, bool, a != b)
CUCL_BINARY(less, bool, a < b)
CUCL_BINARY(less_equal, bool, a <= b)
CUCL_BINARY(greater, bool, a > b)
CUCL_BINARY(greater_equal, bool, a >= b)

} // namespace cucl
