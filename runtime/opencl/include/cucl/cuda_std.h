// The parts of cuda::std that have the layout and meaning of the standard library's own.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <type_traits>
#include <utility>

// Kernels that are given a cuda::std::identity know it by its inner name.
namespace std {
#if __cplusplus < 202002L
struct identity {
  template <class T> constexpr T&& operator()(T&& value) const { return static_cast<T&&>(value); }
};
#endif
#ifndef _LIBCPP_VERSION
using __identity = identity;
#endif
} // namespace std

namespace cuda {
namespace std = ::std;
} // namespace cuda
