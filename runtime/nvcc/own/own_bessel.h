// Bessel functions. Power series in pairs of doubles keep all digits near a zero, and Hankel's
// expansions take over from them. The float forms are the double ones, rounded.
#pragma once

#include "own_pairs.h"

namespace __cucl {

constexpr double hankelFrom = 20;

/// Of order n, which is 0 or 1.
struct BesselSeries {
  /// J, or I if its terms do not alternate.
  Pair sum;
  /// The same with term k times H(k) + H(k + n), where H is the harmonic number.
  Pair weighted;
};

template <bool isWeighted> __device__ BesselSeries besselSeries(int n, double x, double sign) {
  Pair ratio = exactProduct(sign * x / 2, x / 2), term = {n ? x / 2 : 1, 0};
  Pair weight = {double(n), 0};
  BesselSeries series = {term, times(term, weight)};
  for (double k = 1; ::fabs(term.high) > 1e-32 * ::fmin(x, 1.0); ++k) {
    Pair divisor = {k * (k + n), 0};
    term = over(times(term, ratio), divisor);
    series.sum = plus(series.sum, term);
    if (isWeighted) {
      weight = plus(weight, over({2 * k + n, 0}, divisor));
      series.weighted = plus(series.weighted, times(term, weight));
    }
  }
  return series;
}

/// The ratio of term k of Hankel's expansion to the one before.
__device__ inline double hankelRatio(int n, double x, int k) {
  return (4 * n * n - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
}

__device__ inline double hankel(int n, double x, bool isSecondKind) {
  if (::isinf(x))
    return 0;
  double p = 1, q = 0;
#pragma unroll 1
  for (int k = 32; k > 0; --k) {
    double ratio = hankelRatio(n, x, k), next = 1 - q * ratio;
    q = p * ratio, p = next;
  }
  // The phase is x - pi / 4, less a quarter turn for each of the order and the kind.
  double sine = ::sin(x), cosine = ::cos(x), along = cosine + sine, across = sine - cosine;
  for (int turns = n + isSecondKind; turns > 0; --turns) {
    double turned = -along;
    along = across, across = turned;
  }
  return (p * along - q * across) * 0.56418958354775628695 / ::sqrt(x);
}

__device__ __noinline__ inline double besselJ(int n, double x) {
  double size = ::fabs(x);
  double value =
      size < hankelFrom ? besselSeries<false>(n, size, -1).sum.high : hankel(n, size, false);
  return n && ::signbit(x) ? -value : value;
}

__device__ __noinline__ inline double besselY(int n, double x) {
  constexpr double twoOverPi = 0.63661977236758134308;
  if (x <= 0)
    return x == 0 ? -__builtin_inf() : __builtin_nan("");
  if (!(x < hankelFrom))
    return hankel(n, x, true);
  if (n && x < 1e-20)
    return -twoOverPi / x;
  BesselSeries series = besselSeries<true>(n, x, -1);
  // Euler's constant less log 2.
  Pair factor = plus(logarithm(x), {-0.11593151565841245, -3.7780767526472776e-19});
  Pair sum = plus(times(factor, series.sum), times(series.weighted, {-0.5, 0}));
  return twoOverPi * (n ? plus(sum, over({-1, 0}, {x, 0})) : sum).high;
}

__device__ __noinline__ inline double besselI(int n, double x) {
  double size = ::fabs(x), value = size;
  if (size < hankelFrom) {
    value = besselSeries<false>(n, size, 1).sum.high;
  } else if (::isfinite(size)) {
    double sum = 1;
#pragma unroll 1
    for (int k = 32; k > 0; --k)
      sum = 1 - sum * hankelRatio(n, size, k);
    // The result is finite a little further than the exponential.
    double shift = size > 700 ? 16 : 0;
    value = ::exp(size - shift) * (sum / ::sqrt(6.2831853071795864769 * size)) *
            (size > 700 ? 8886110.5205078726368 : 1);
  }
  return n ? ::copysign(value, x) : value;
}

/// From orders 0 and 1 upwards.
__device__ inline double besselUpTo(int n, double x, double value, double next) {
  for (int k = 1; k < n && ::isfinite(next); ++k) {
    double above = 2.0 * k / x * next - value;
    value = next, next = above;
  }
  return n ? next : value;
}

__device__ inline double jn(int n, double x) {
  if (n < 0)
    return __builtin_nan("");
  double first = besselJ(0, x), second = besselJ(1, x);
  if (n < 2 || !(::fabs(x) < n))
    return besselUpTo(n, x, first, second);
  // Upwards the errors would grow, so the ratios of neighbours come from above.
  double ratio = 0, product = 1;
  for (double k = n + 20 + ::floor(6 * ::sqrt(double(n))); k > 1; --k) {
    ratio = x / (2 * k - x * ratio);
    product *= k <= n ? ratio : 1;
  }
  return product * (::fabs(second) > ::fabs(first) ? second : first * x / (2 - x * ratio));
}

__device__ inline double yn(int n, double x) {
  return n < 0 ? __builtin_nan("") : besselUpTo(n, x, besselY(0, x), besselY(1, x));
}

__device__ inline float jnf(int n, float x) { return __cucl::jn(n, x); }
__device__ inline float ynf(int n, float x) { return __cucl::yn(n, x); }

#define CU_REWRITE_BESSEL(name, function, n)                                                       \
  __device__ inline double name(double x) { return function(n, x); }                               \
  __device__ inline float name##f(float x) { return function(n, x); }
CU_REWRITE_BESSEL(j0, besselJ, 0)
CU_REWRITE_BESSEL(j1, besselJ, 1)
CU_REWRITE_BESSEL(y0, besselY, 0)
CU_REWRITE_BESSEL(y1, besselY, 1)
CU_REWRITE_BESSEL(cyl_bessel_i0, besselI, 0)
CU_REWRITE_BESSEL(cyl_bessel_i1, besselI, 1)

} // namespace __cucl
