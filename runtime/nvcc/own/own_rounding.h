// Arithmetic that rounds down, up or toward zero. OpenCL rounds only to nearest, so each operation
// finds the exact sign of its error and then takes a step if it must.
#pragma once

#include "own_pairs.h"

namespace __cucl {

enum class Rounding { rd, ru, rz };

/// `excess` has the sign of the exact result less the `nearest`.
template <Rounding mode> __device__ double directed(double nearest, double excess) {
  bool goesDown = mode == Rounding::rd || (mode == Rounding::rz && nearest > 0);
  bool goesUp = mode == Rounding::ru || (mode == Rounding::rz && nearest < 0);
  if (goesDown && excess < 0)
    return ::nextafter(nearest, -__builtin_inf());
  return goesUp && excess > 0 ? ::nextafter(nearest, __builtin_inf()) : nearest;
}

__device__ inline bool isOrdinary(double x) { return x != 0 && ::isfinite(x); }

template <Rounding mode> __device__ double add(double a, double b) {
  double sum = __dadd_rn(a, b);
  // When rounding down, terms that cancel leave a negative zero.
  if (sum == 0 && mode == Rounding::rd)
    return ::signbit(a) || ::signbit(b) ? -0.0 : 0.0;
  bool isOrdered = ::fabs(a) >= ::fabs(b);
  return directed<mode>(sum, (isOrdered ? b : a) - (sum - (isOrdered ? a : b)));
}

// The others work on fractions, where no error can underflow.

template <Rounding mode> __device__ double multiply(double a, double b) {
  double product = __dmul_rn(a, b);
  if (!isOrdinary(a) || !isOrdinary(b))
    return product;
  int ea, eb;
  a = ::frexp(a, &ea), b = ::frexp(b, &eb);
  return directed<mode>(product, ::fma(a, b, -::ldexp(product, -ea - eb)));
}

template <Rounding mode> __device__ double divide(double a, double b) {
  double quotient = a / b;
  if (!isOrdinary(a) || !isOrdinary(b))
    return quotient;
  int ea, eb;
  a = ::frexp(a, &ea), b = ::frexp(b, &eb);
  return directed<mode>(quotient, ::fma(-::ldexp(quotient, eb - ea), b, a) * b);
}

template <Rounding mode> __device__ double root(double a) {
  double nearest = ::sqrt(a), scale = a < 1 ? 0x1p200 : 0x1p-200, scaled = nearest * scale;
  return directed<mode>(nearest, ::fma(-scaled, scaled, a * scale * scale));
}

template <Rounding mode> __device__ double fused(double a, double b, double c) {
  double nearest = ::fma(a, b, c);
  if (!isOrdinary(a) || !isOrdinary(b))
    return add<mode>(__dmul_rn(a, b), c);
  if (!::isfinite(c))
    return nearest;
  if (::isinf(nearest))
    return directed<mode>(nearest, -nearest);
  int ea, eb, ec;
  a = ::frexp(a, &ea), b = ::frexp(b, &eb);
  double addend = ::frexp(c, &ec);
  // Of a term far below the other, only the sign counts.
  if (c != 0 && ec - ea - eb > 60)
    return directed<mode>(nearest, a * b);
  Pair product = exactProduct(a, b);
  double parts[] = {product.low, product.high, ::ldexp(addend, ::max(ec - ea - eb, -200)),
                    -::ldexp(nearest, -ea - eb)};
  // Shewchuk's expansion: parts that do not overlap, of which the last that is not 0 has the sign.
  for (int next = 2; next < 4; ++next)
    for (int i = 0; i < next; ++i) {
      Pair sum = exactSum(parts[next], parts[i]);
      parts[i] = sum.low, parts[next] = sum.high;
    }
  double excess = 0;
  for (int i = 0; i < 4; ++i)
    excess = parts[i] != 0 ? parts[i] : excess;
  return nearest == 0 && excess == 0 && mode == Rounding::rd ? -0.0
                                                             : directed<mode>(nearest, excess);
}

// A double holds the product of two floats, and tells their quotient or root from the next float.
#define CU_REWRITE_DIRECTED(m)                                                                     \
  __device__ inline double __dadd_##m(double a, double b) { return add<Rounding::m>(a, b); }       \
  __device__ inline double __dsub_##m(double a, double b) { return add<Rounding::m>(a, -b); }      \
  __device__ inline double __dmul_##m(double a, double b) { return multiply<Rounding::m>(a, b); }  \
  __device__ inline double __ddiv_##m(double a, double b) { return divide<Rounding::m>(a, b); }    \
  __device__ inline double __drcp_##m(double a) { return divide<Rounding::m>(1, a); }              \
  __device__ inline double __dsqrt_##m(double a) { return root<Rounding::m>(a); }                  \
  __device__ inline double __fma_##m(double a, double b, double c) {                               \
    return fused<Rounding::m>(a, b, c);                                                            \
  }                                                                                                \
  __device__ inline float __fmaf_##m(float a, float b, float c) {                                  \
    return __double2float_##m(add<Rounding::m>(double(a) * b, c));                                 \
  }                                                                                                \
  __device__ inline float __fmaf_ieee_##m(float a, float b, float c) {                             \
    return __cucl::__fmaf_##m(a, b, c);                                                            \
  }                                                                                                \
  __device__ inline float __fadd_##m(float a, float b) { return __cucl::__fmaf_##m(a, 1, b); }     \
  __device__ inline float __fsub_##m(float a, float b) { return __cucl::__fmaf_##m(a, 1, -b); }    \
  __device__ inline float __fmul_##m(float a, float b) {                                           \
    return __double2float_##m(double(a) * b);                                                      \
  }                                                                                                \
  __device__ inline float __fdiv_##m(float a, float b) {                                           \
    return __double2float_##m(double(a) / b);                                                      \
  }                                                                                                \
  __device__ inline float __frcp_##m(float a) { return __double2float_##m(1.0 / a); }              \
  __device__ inline float __fsqrt_##m(float a) { return __double2float_##m(::sqrt(double(a))); }
CU_REWRITE_DIRECTED(rd)
CU_REWRITE_DIRECTED(ru)
CU_REWRITE_DIRECTED(rz)

} // namespace __cucl
