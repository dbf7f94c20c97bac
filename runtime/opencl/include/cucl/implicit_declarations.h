// What nvcc declares for host code in a CUDA file without any #include.
#pragma once

#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <limits>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>
#include <utility>

#define CUCL_MIN_MAX(Result, A, B)                                                                 \
  inline Result min(A a, B b) { return (Result)b < (Result)a ? (Result)b : (Result)a; }            \
  inline Result max(A a, B b) { return (Result)a < (Result)b ? (Result)b : (Result)a; }
#define CUCL_INTEGER_MIN_MAX(T)                                                                    \
  CUCL_MIN_MAX(T, T, T)                                                                            \
  CUCL_MIN_MAX(unsigned T, unsigned T, unsigned T)                                                 \
  CUCL_MIN_MAX(unsigned T, T, unsigned T)                                                          \
  CUCL_MIN_MAX(unsigned T, unsigned T, T)
#define CUCL_FLOAT_MIN_MAX(Result, A, B)                                                           \
  inline Result min(A a, B b) { return std::fmin((Result)a, (Result)b); }                          \
  inline Result max(A a, B b) { return std::fmax((Result)a, (Result)b); }

CUCL_INTEGER_MIN_MAX(int)
CUCL_INTEGER_MIN_MAX(long)
CUCL_INTEGER_MIN_MAX(long long)
CUCL_FLOAT_MIN_MAX(float, float, float)
CUCL_FLOAT_MIN_MAX(double, double, double)
CUCL_FLOAT_MIN_MAX(double, float, double)
CUCL_FLOAT_MIN_MAX(double, double, float)

#define CUCL_NAMED_MIN_MAX(prefix, T)                                                              \
  inline T prefix##min(T a, T b) { return min(a, b); }                                             \
  inline T prefix##max(T a, T b) { return max(a, b); }
CUCL_NAMED_MIN_MAX(u, unsigned)
CUCL_NAMED_MIN_MAX(ll, long long)
CUCL_NAMED_MIN_MAX(ull, unsigned long long)

inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// Clang's CUDA headers declare these, and the C library does from glibc 2.41 and 2.42 on.
#if !defined(__CUDA__) || defined(__CU_REWRITE_OWN_HEADERS__)

#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 41
inline double sinpi(double x) {
  double whole = round(x);
  if (x == whole)
    return x * 0;
  return (double)sinl(3.14159265358979323846264338L *
                      (fmod(whole, 2.0) != 0 ? whole - x : x - whole));
}
inline double cospi(double x) {
  long double turn = fabs(remainder(x, 2.0));
  return (double)sinl(3.14159265358979323846264338L * (0.5L - turn));
}
inline float sinpif(float x) { return (float)sinpi(x); }
inline float cospif(float x) { return (float)cospi(x); }
#endif
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
inline double rsqrt(double x) { return 1.0 / sqrt(x); }
inline float rsqrtf(float x) { return (float)rsqrt((double)x); }
#endif
inline float rsqrt(float x) { return rsqrtf(x); }
inline double rcbrt(double x) { return 1.0 / cbrt(x); }
inline float rcbrtf(float x) { return (float)rcbrt(x); }
inline double normcdf(double x) { return (double)erfcl(-x * 0.70710678118654752440L) / 2; }
inline float normcdff(float x) { return (float)normcdf(x); }
inline void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x), *cosine = cospi(x);
}
inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x), *cosine = cospif(x);
}

#define CUCL_SPECIAL_FUNCTIONS(X) X(erfcx) X(erfinv) X(erfcinv) X(normcdfinv)
#define CUCL_DECLARE_SPECIAL(name)                                                                 \
  extern "C" double name(double x);                                                                \
  extern "C" float name##f(float x);
CUCL_SPECIAL_FUNCTIONS(CUCL_DECLARE_SPECIAL)
#endif
