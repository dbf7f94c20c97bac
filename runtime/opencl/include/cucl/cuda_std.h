// The parts of cuda::std that have the layout and meaning of the standard library's own.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

namespace cuda {
namespace std = ::std;
} // namespace cuda
