// What CCCL 3 removed from CUB, for CUDA 12 and 13.
// Written by cu-rewrite; it is yours to change.
#ifndef CU13_CUB_H
#define CU13_CUB_H

#include <cub/thread/thread_operators.cuh>
#include <cub/util_ptx.cuh>
#include <cub/version.cuh>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <thrust/iterator/transform_iterator.h>
#if CUB_VERSION >= 200800
#include <cuda/functional>
#include <cuda/std/functional>
#endif

#define CU13_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CU13_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CU13_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CU13_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CU13_ROUND_UP_NEAREST(x, y) (CU13_QUOTIENT_CEILING(x, y) * (y))
#define CU13_ROUND_DOWN_NEAREST(x, y) ((x) / (y) * (y))

namespace cu13 {

#if CUB_VERSION >= 200800
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
#else
using cub::Difference;
using cub::Division;
using cub::Equality;
using cub::Inequality;
using cub::Max;
using cub::Min;
using cub::Sum;
#endif

#if CUB_VERSION >= 300000
template <int value> struct Int2Type : ::cuda::std::integral_constant<int, value> {
  enum { VALUE = value };
};
#else
using cub::Int2Type;
#endif

template <class T> struct FpLimits {
  __host__ __device__ static T Max() { return (::cuda::std::numeric_limits<T>::max)(); }
  __host__ __device__ static T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }
};

template <class Value, class Function, class Iterator, class Offset = void>
using TransformInputIterator = ::thrust::transform_iterator<Function, Iterator, Value, Value>;

template <class T, class Divisor> __host__ __device__ constexpr T DivideAndRoundUp(T n, Divisor d) {
  return static_cast<T>(n / d + (n % d != 0));
}

template <class T> __host__ __device__ void Swap(T& a, T& b) {
  T first = a;
  a = b;
  b = first;
}

__device__ inline unsigned LaneId() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
}
__device__ inline unsigned WarpId() {
  unsigned slot;
  asm volatile("mov.u32 %0, %%warpid;" : "=r"(slot));
  return slot;
}
__device__ inline unsigned LaneMaskLt() { return (1U << LaneId()) - 1; }
__device__ inline unsigned LaneMaskLe() { return (2U << LaneId()) - 1; }
__device__ inline unsigned LaneMaskGt() { return ~LaneMaskLe(); }
__device__ inline unsigned LaneMaskGe() { return ~LaneMaskLt(); }

__device__ inline int WARP_ANY(int holds, unsigned lanes) { return __any_sync(lanes, holds); }
__device__ inline int WARP_ALL(int holds, unsigned lanes) { return __all_sync(lanes, holds); }
__device__ inline int WARP_BALLOT(int holds, unsigned lanes) { return __ballot_sync(lanes, holds); }

__device__ inline unsigned SHR_ADD(unsigned a, unsigned bits, unsigned b) {
  return __funnelshift_rc(a, 0, bits) + b;
}
__device__ inline unsigned SHL_ADD(unsigned a, unsigned bits, unsigned b) {
  return __funnelshift_lc(0, a, bits) + b;
}
__device__ inline unsigned IADD3(unsigned a, unsigned b, unsigned c) { return a + b + c; }

} // namespace cu13

#endif
