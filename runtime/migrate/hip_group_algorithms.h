// Reductions and scans of cooperative groups within a warp.
// Written by cu-rewrite; it is yours to change.
#ifndef HIP_GROUP_ALGORITHMS_H
#define HIP_GROUP_ALGORITHMS_H

#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

namespace cooperative_groups {

#define HIP_GROUP_OPERATOR(name, combined)                                                         \
  template <class T> struct name {                                                                 \
    __device__ T operator()(T a, T b) const { return combined; }                                   \
  };
HIP_GROUP_OPERATOR(plus, a + b)
HIP_GROUP_OPERATOR(less, b < a ? b : a)
HIP_GROUP_OPERATOR(greater, a < b ? b : a)
HIP_GROUP_OPERATOR(bit_and, (a & b))
HIP_GROUP_OPERATOR(bit_or, a | b)
HIP_GROUP_OPERATOR(bit_xor, a ^ b)
#undef HIP_GROUP_OPERATOR

template <class Group, class T, class Combine = plus<T>>
__device__ T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance)
      value = combine(earlier, value);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
__device__ T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() ? earlier : T();
}

template <class Group, class T, class Combine>
__device__ T reduce(const Group& group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

} // namespace cooperative_groups

#endif
