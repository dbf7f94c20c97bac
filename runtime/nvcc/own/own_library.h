// Device functions that OpenCL lacks, written in CUDA. The translator takes a function of `__cucl`
// in place of the global one of the same name and type.
#pragma once

#include "own_bessel.h"
#include "own_integers.h"
#include "own_rounding.h"
#include "own_textures.h"

#include <cucl/special_functions.h>

namespace __cucl {

#define CU_REWRITE_MATCH_ALL(T)                                                                    \
  __device__ inline unsigned __match_all_sync(unsigned mask, T value, int* allEqual) {             \
    unsigned equal = __match_any_sync(mask, value);                                                \
    *allEqual = equal == __ballot_sync(mask, 1);                                                   \
    return *allEqual ? mask : 0;                                                                   \
  }
CU_REWRITE_WORDS(CU_REWRITE_MATCH_ALL)

__device__ inline int __uni_sync(unsigned mask, int holds) {
  unsigned yes = __ballot_sync(mask, holds), no = __ballot_sync(mask, !holds);
  return !yes || !no;
}

__device__ inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0)
    return mask >> base & 1 ? base : ~0u;
  int step = offset > 0 ? 1 : -1;
  for (unsigned at = base; at < 32; at += step)
    if (mask >> at & 1 && (offset -= step) == 0)
      return at;
  return ~0u;
}

// The SIMD intrinsics work on the bytes (4) or the halves (2) of a word.

template <class Part> __device__ int saturated(int value) {
  constexpr int count = 1 << 8 * sizeof(Part), least = Part(-1) < 0 ? -count / 2 : 0;
  return ::min(::max(value, least), least + count - 1);
}
#define CU_REWRITE_PARTS(name, P, result, ...)                                                     \
  __device__ inline unsigned name(unsigned first __VA_ARGS__) {                                    \
    typedef P Part;                                                                                \
    unsigned word = 0;                                                                             \
    for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Part)) {                              \
      int a = Part(first >> shift);                                                                \
      result;                                                                                      \
    }                                                                                              \
    return word;                                                                                   \
  }
#define CU_REWRITE_PUT(value) word |= (unsigned(value) & ~0u >> (32 - 8 * sizeof(Part))) << shift
#define CU_REWRITE_PAIRS(name, sign, result)                                                       \
  CU_REWRITE_PARTS(name##2, sign short, int b = Part(second >> shift); result, , unsigned second)  \
  CU_REWRITE_PARTS(name##4, sign char, int b = Part(second >> shift); result, , unsigned second)
#define CU_REWRITE_EITHER_SIGN(name, result)                                                       \
  CU_REWRITE_PAIRS(name##s, signed, result) CU_REWRITE_PAIRS(name##u, unsigned, result)
#define CU_REWRITE_ORDER(name, op)                                                                 \
  CU_REWRITE_EITHER_SIGN(__vcmp##name, CU_REWRITE_PUT(-(a op b)))                                  \
  CU_REWRITE_EITHER_SIGN(__vset##name, CU_REWRITE_PUT(a op b))
#define CU_REWRITE_SINGLES(name, value)                                                            \
  CU_REWRITE_PARTS(name##2, short, CU_REWRITE_PUT(value))                                          \
  CU_REWRITE_PARTS(name##4, signed char, CU_REWRITE_PUT(value))

CU_REWRITE_SINGLES(__vabs, ::abs(a))
CU_REWRITE_SINGLES(__vabsss, saturated<Part>(::abs(a)))
CU_REWRITE_SINGLES(__vneg, -a)
CU_REWRITE_SINGLES(__vnegss, saturated<Part>(-a))
CU_REWRITE_PAIRS(__vadd, signed, CU_REWRITE_PUT(a + b))
CU_REWRITE_PAIRS(__vsub, signed, CU_REWRITE_PUT(a - b))
CU_REWRITE_PAIRS(__vaddss, signed, CU_REWRITE_PUT(saturated<Part>(a + b)))
CU_REWRITE_PAIRS(__vaddus, unsigned, CU_REWRITE_PUT(saturated<Part>(a + b)))
CU_REWRITE_PAIRS(__vsubss, signed, CU_REWRITE_PUT(saturated<Part>(a - b)))
CU_REWRITE_PAIRS(__vsubus, unsigned, CU_REWRITE_PUT(saturated<Part>(a - b)))
CU_REWRITE_PAIRS(__vhaddu, unsigned, CU_REWRITE_PUT((a + b) >> 1))
CU_REWRITE_EITHER_SIGN(__vavg, CU_REWRITE_PUT((a + b + (a + b >= 0)) >> 1))
CU_REWRITE_EITHER_SIGN(__vmax, CU_REWRITE_PUT(::max(a, b)))
CU_REWRITE_EITHER_SIGN(__vmin, CU_REWRITE_PUT(::min(a, b)))
CU_REWRITE_EITHER_SIGN(__vabsdiff, CU_REWRITE_PUT(::abs(a - b)))
CU_REWRITE_EITHER_SIGN(__vsad, word += ::abs(a - b))
CU_REWRITE_PAIRS(__vcmpeq, signed, CU_REWRITE_PUT(-(a == b)))
CU_REWRITE_PAIRS(__vcmpne, signed, CU_REWRITE_PUT(-(a != b)))
CU_REWRITE_PAIRS(__vseteq, signed, CU_REWRITE_PUT(a == b))
CU_REWRITE_PAIRS(__vsetne, signed, CU_REWRITE_PUT(a != b))
CU_REWRITE_ORDER(lt, <)
CU_REWRITE_ORDER(le, <=)
CU_REWRITE_ORDER(gt, >)
CU_REWRITE_ORDER(ge, >=)

// Special functions. The float forms are the double ones, rounded.

#define CU_REWRITE_SPECIAL(name)                                                                   \
  __device__ inline double name(double x) { return cucl::name(x); }                                \
  __device__ inline float name##f(float x) { return cucl::name(x); }
CUCL_SPECIAL_FUNCTIONS(CU_REWRITE_SPECIAL)

template <class T> __device__ double length(int count, const T* values) {
  double result = 0;
  for (int i = 0; i < count; ++i)
    result = ::hypot(result, double(values[i]));
  return result;
}
__device__ inline double norm(int count, const double* values) { return length(count, values); }
__device__ inline float normf(int count, const float* values) { return length(count, values); }
__device__ inline double rnorm(int count, const double* values) {
  return 1 / length(count, values);
}
__device__ inline float rnormf(int count, const float* values) { return 1 / length(count, values); }

__device__ inline int exponent(long n) { return n < -9999 ? -9999 : n > 9999 ? 9999 : int(n); }
__device__ inline double scalbln(double x, long n) { return ::ldexp(x, exponent(n)); }
__device__ inline float scalblnf(float x, long n) { return ::ldexpf(x, exponent(n)); }

__device__ inline double nan(const char*) { return __builtin_nan(""); }
__device__ inline float nanf(const char*) { return __builtin_nanf(""); }

} // namespace __cucl

#define CU_REWRITE_FOR_FLOATS(name)                                                                \
  __device__ inline float name(float x) { return name##f(x); }
CUCL_SPECIAL_FUNCTIONS(CU_REWRITE_FOR_FLOATS)
CU_REWRITE_FOR_FLOATS(j0)
CU_REWRITE_FOR_FLOATS(j1)
CU_REWRITE_FOR_FLOATS(y0)
CU_REWRITE_FOR_FLOATS(y1)
CU_REWRITE_FOR_FLOATS(cyl_bessel_i0)
CU_REWRITE_FOR_FLOATS(cyl_bessel_i1)
__device__ inline float jn(int n, float x) { return jnf(n, x); }
__device__ inline float yn(int n, float x) { return ynf(n, x); }
__device__ inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
