// What CCCL 3 removed from CUB. It is only parsed. All of CUB's collectives include this header.
#include_next <cub/util_ptx.cuh>

#if !defined(__CU_REWRITE_UTIL_PTX__) && CUB_VERSION >= 300000
#define __CU_REWRITE_UTIL_PTX__
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>

#define CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))
#define CUB_ROUND_DOWN_NEAREST(x, y) ((x) / (y) * (y))

namespace cub {
using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;

template <int Number> struct Int2Type : ::cuda::std::integral_constant<int, Number> {
  enum { VALUE = Number };
};
template <class T> struct FpLimits {
  __host__ __device__ static T Max(), Lowest();
};
template <class Number, class Divisor> __host__ __device__ constexpr Number DivideAndRoundUp(Number n, Divisor d) {
  return Number((n + d - 1) / d);
}
template <class T> __host__ __device__ void Swap(T&, T&);

__device__ unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();
__device__ void CTA_SYNC(), WARP_SYNC(unsigned), ThreadTrap(), BAR(int);
__device__ int CTA_SYNC_AND(int), CTA_SYNC_OR(int);
__device__ int WARP_ANY(int, unsigned), WARP_ALL(int, unsigned), WARP_BALLOT(int, unsigned);
__device__ int PRMT(unsigned, unsigned, unsigned);
__device__ float FMUL_RZ(float, float), FFMA_RZ(float, float, float);
__device__ unsigned SHR_ADD(unsigned, unsigned, unsigned), SHL_ADD(unsigned, unsigned, unsigned);
__device__ unsigned IADD3(unsigned, unsigned, unsigned);
} // namespace cub
#endif
