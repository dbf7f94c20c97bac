// Thrust's algorithms under their own names, which choose where to run.
#pragma once

#include "thrust_order.h"

namespace thrust {

inline constexpr cucl::OnHost host, seq;
inline constexpr cucl::OnDevice device;
namespace cuda {
inline constexpr cucl::OnDevice par, par_nosync;
}

/// Work on a device ends with the call.
struct Wait {
  cudaStream_t stream;
  ~Wait() noexcept(false) {
    if (!std::uncaught_exceptions())
      throwOn(cudaStreamSynchronize(stream));
  }
};

CUCL_ON_BOTH_SIDES(begin)

/// The named policy, or else the one that suits the iterators.
template <class Call, class First, class... Rest>
decltype(auto) dispatch(Call call, First first, Rest... rest) {
  if constexpr (std::is_same<First, cucl::OnHost>::value) {
    return call(first, rest...);
  } else if constexpr (std::is_same<First, cucl::OnDevice>::value) {
    Wait wait{first.stream};
    return call(first, rest...);
  } else if constexpr (cucl::placeOfAll<First, Rest...> == cucl::hostMemory) {
    return dispatch(call, host, first, rest...);
  } else {
    return dispatch(call, device, first, rest...);
  }
}

/// An element that is passed as a value stands for that value.
template <class T> T plain(T value) { return value; }
template <class T> std::remove_const_t<T> plain(device_reference<T> element) { return element; }

#define CUCL_ALGORITHM_AS(name, implementation)                                                    \
  template <class... Arguments> decltype(auto) name(Arguments... arguments) {                      \
    return dispatch([](auto... all) { return cucl::range::implementation(all...); },               \
                    plain(arguments)...);                                                          \
  }
#define CUCL_ALGORITHM(name) CUCL_ALGORITHM_AS(name, name)

// clang-format off
CUCL_ALGORITHM(adjacent_difference) CUCL_ALGORITHM(all_of) CUCL_ALGORITHM(any_of)
CUCL_ALGORITHM(binary_search) CUCL_ALGORITHM(copy) CUCL_ALGORITHM(copy_if) CUCL_ALGORITHM(copy_n)
CUCL_ALGORITHM(count) CUCL_ALGORITHM(count_if) CUCL_ALGORITHM(equal) CUCL_ALGORITHM(equal_range)
CUCL_ALGORITHM(exclusive_scan) CUCL_ALGORITHM(exclusive_scan_by_key) CUCL_ALGORITHM(fill)
CUCL_ALGORITHM(fill_n) CUCL_ALGORITHM(find) CUCL_ALGORITHM(find_if) CUCL_ALGORITHM(find_if_not)
CUCL_ALGORITHM(for_each) CUCL_ALGORITHM(for_each_n) CUCL_ALGORITHM(gather) CUCL_ALGORITHM(gather_if)
CUCL_ALGORITHM(generate) CUCL_ALGORITHM(generate_n) CUCL_ALGORITHM(inclusive_scan)
CUCL_ALGORITHM(inclusive_scan_by_key) CUCL_ALGORITHM(inner_product) CUCL_ALGORITHM(is_partitioned)
CUCL_ALGORITHM(is_sorted) CUCL_ALGORITHM(is_sorted_until) CUCL_ALGORITHM(lower_bound)
CUCL_ALGORITHM(max_element) CUCL_ALGORITHM(merge) CUCL_ALGORITHM(merge_by_key)
CUCL_ALGORITHM(min_element) CUCL_ALGORITHM(minmax_element) CUCL_ALGORITHM(mismatch)
CUCL_ALGORITHM(none_of) CUCL_ALGORITHM(partition) CUCL_ALGORITHM(partition_copy)
CUCL_ALGORITHM(reduce) CUCL_ALGORITHM(reduce_by_key) CUCL_ALGORITHM(remove)
CUCL_ALGORITHM(remove_copy) CUCL_ALGORITHM(remove_copy_if) CUCL_ALGORITHM(remove_if)
CUCL_ALGORITHM(replace) CUCL_ALGORITHM(replace_copy) CUCL_ALGORITHM(replace_copy_if)
CUCL_ALGORITHM(replace_if) CUCL_ALGORITHM(reverse) CUCL_ALGORITHM(reverse_copy)
CUCL_ALGORITHM(scatter) CUCL_ALGORITHM(scatter_if) CUCL_ALGORITHM(sequence)
CUCL_ALGORITHM(set_difference) CUCL_ALGORITHM(set_intersection)
CUCL_ALGORITHM(set_symmetric_difference) CUCL_ALGORITHM(set_union) CUCL_ALGORITHM(sort)
CUCL_ALGORITHM(sort_by_key) CUCL_ALGORITHM(stable_partition) CUCL_ALGORITHM(swap_ranges)
CUCL_ALGORITHM(tabulate) CUCL_ALGORITHM(transform) CUCL_ALGORITHM(transform_exclusive_scan)
CUCL_ALGORITHM(transform_if) CUCL_ALGORITHM(transform_inclusive_scan)
CUCL_ALGORITHM(transform_reduce) CUCL_ALGORITHM(unique) CUCL_ALGORITHM(unique_by_key)
CUCL_ALGORITHM(unique_by_key_copy) CUCL_ALGORITHM(unique_copy) CUCL_ALGORITHM(unique_count)
CUCL_ALGORITHM(upper_bound)
CUCL_ALGORITHM_AS(stable_sort, sort)
CUCL_ALGORITHM_AS(stable_sort_by_key, sort_by_key)
CUCL_ALGORITHM_AS(stable_partition_copy, partition_copy)
CUCL_ALGORITHM_AS(partition_point, find_if_not)
CUCL_ALGORITHM_AS(uninitialized_copy, copy)
CUCL_ALGORITHM_AS(uninitialized_fill, fill)
CUCL_ALGORITHM_AS(uninitialized_fill_n, fill_n)
CUCL_ON_BOTH_SIDES(end)

} // namespace thrust
