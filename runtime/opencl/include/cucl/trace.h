// Sums up the buffers of each launch in the file $CU_REWRITE_TRACE, so that `cu-rewrite validate`
// can tell where two programs part. CUDA programs and their translations both use it, after
// cuda_runtime.h.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

namespace cutrace {

inline unsigned launches = 0;

inline FILE* file() {
  static FILE* opened =
      std::getenv("CU_REWRITE_TRACE") ? std::fopen(std::getenv("CU_REWRITE_TRACE"), "w") : nullptr;
  return opened;
}

inline unsigned nextLaunch() {
  if (file())
    std::fprintf(file(), "# the start of launch %u\nlaunch %u\n", launches + 1, launches + 1);
  return ++launches;
}

/// A vector such as `float4` counts as its components.
template <class T, class = void> struct Scalar {
  using Type = T;
};
template <class T>
struct Scalar<T, std::enable_if_t<std::is_floating_point<decltype(T::x)>::value>> {
  using Type = decltype(T::x);
};

/// Floating-point numbers are summed, so that a tolerance applies. All else is hashed.
template <class T>
void addBuffer(const std::string& what, unsigned position, T* buffer, size_t size) {
  using Element = std::remove_cv_t<typename Scalar<std::remove_all_extents_t<T>>::Type>;
  using Unit = std::conditional_t<std::is_arithmetic<Element>::value, Element, unsigned char>;
  using Stored = std::conditional_t<std::is_same<Unit, bool>::value, unsigned char, Unit>;
  std::vector<Stored> values(size / sizeof(Stored));
  // Addresses differ between any two runs.
  if (std::is_pointer<Element>::value || !file() ||
      cudaMemcpy(values.data(), (const void*)buffer, values.size() * sizeof(Stored),
                 cudaMemcpyDefault))
    return;
  for (size_t first = 0, step = values.size() / 32 + 1; first < values.size(); first += step) {
    size_t end = first + step < values.size() ? first + step : values.size();
    double sums[2] = {};
    unsigned hash = 0;
    for (size_t i = first; i < end; ++i) {
      if constexpr (std::is_floating_point<Stored>::value)
        sums[values[i] < 0] += values[i];
      else
        hash = (hash ^ unsigned(values[i]) ^ unsigned((long long)values[i] >> 32)) * 16777619 + 1;
    }
    std::fprintf(file(), "# %s (argument %u), bytes %zu to %zu\n%u %u %zu %.9e %.9e %u\n",
                 what.c_str(), position, first * sizeof(Stored), end * sizeof(Stored) - 1, launches,
                 position, end, sums[0], sums[1], hash);
  }
  std::fflush(file());
}

} // namespace cutrace
