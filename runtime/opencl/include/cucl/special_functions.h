// Relatives of the error function that CUDA has on both sides, and neither C nor OpenCL has.
#pragma once

#include "../vector_types.h"
#include "implicit_declarations.h"

// Unrolled, these loops take a GPU's compiler seconds.
#ifdef __CUDA__
#define CUCL_ROLLED _Pragma("unroll 1")
#else
#define CUCL_ROLLED
#endif

namespace cucl {

constexpr double rootOfPi = 1.7724538509055160273;

__host__ __device__ inline double erfcx(double x) {
  if (x < 25) {
    double square = x * x, scaled = ::exp(square) * ::erfc(x);
    return std::isinf(scaled) ? scaled : ::fma(scaled, ::fma(x, x, -square), scaled);
  }
  // Laplace's continued fraction.
  double tail = x;
  CUCL_ROLLED
  for (int k = 12; k > 0; --k)
    tail = x + 0.5 * k / tail;
  return 1 / rootOfPi / tail;
}

/// Newton's method on the logarithm, which is nearly a parabola. For 0 < y <= 1/2.
__host__ __device__ inline double inverseOfTail(double y) {
  double x = ::sqrt(-::log(y));
  CUCL_ROLLED
  for (int round = 0; round < 8; ++round) {
    double scaled = cucl::erfcx(x);
    x += (x < 25 ? ::log(::erfc(x) / y) : ::log(scaled) - x * x - ::log(y)) * scaled * rootOfPi / 2;
  }
  return x;
}

__host__ __device__ inline double erfinv(double y) {
  double size = ::fabs(y);
  if (size > 0.5)
    return size > 1 ? __builtin_nan("")
                    : ::copysign(size == 1 ? __builtin_inf() : inverseOfTail(1 - size), y);
  double x = y * rootOfPi / 2;
  CUCL_ROLLED
  for (int round = 0; round < 5; ++round)
    x -= (::erf(x) - y) * ::exp(x * x) * rootOfPi / 2;
  return x;
}

__host__ __device__ inline double erfcinv(double y) {
  return y > 0 && y < 0.5 ? inverseOfTail(y) : y < 0 ? __builtin_nan("") : cucl::erfinv(1 - y);
}
__host__ __device__ inline double normcdfinv(double p) {
  return -1.4142135623730950488 * cucl::erfcinv(2 * p);
}

} // namespace cucl
