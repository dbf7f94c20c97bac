// CUDA's complex numbers, for host code.
#pragma once

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define CUCL_COMPLEX(C, T, make, real, imag, conjugate, add, subtract, multiply, divide, magnitude, fused) \
  static inline C make(T x, T y) { C z = {x, y}; return z; }                                       \
  static inline T real(C z) { return z.x; }                                                        \
  static inline T imag(C z) { return z.y; }                                                        \
  static inline C conjugate(C z) { return make(z.x, -z.y); }                                       \
  static inline C add(C a, C b) { return make(a.x + b.x, a.y + b.y); }                             \
  static inline C subtract(C a, C b) { return make(a.x - b.x, a.y - b.y); }                        \
  static inline C multiply(C a, C b) { return make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
  static inline C fused(C a, C b, C c) { return add(multiply(a, b), c); }                          \
  static inline T magnitude(C z) { return (T)hypot(z.x, z.y); }                                    \
  static inline C divide(C a, C b) {                                                               \
    T size = magnitude(b);                                                                         \
    C turned = multiply(a, make(b.x / size, -b.y / size));                                         \
    return make(turned.x / size, turned.y / size);                                                 \
  }

CUCL_COMPLEX(cuFloatComplex, float, make_cuFloatComplex, cuCrealf, cuCimagf, cuConjf,
             cuCaddf, cuCsubf, cuCmulf, cuCdivf, cuCabsf, cuCfmaf)
CUCL_COMPLEX(cuDoubleComplex, double, make_cuDoubleComplex, cuCreal, cuCimag, cuConj,
             cuCadd, cuCsub, cuCmul, cuCdiv, cuCabs, cuCfma)

static inline cuComplex make_cuComplex(float x, float y) { return make_cuFloatComplex(x, y); }
static inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return make_cuDoubleComplex(z.x, z.y); }
static inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return make_cuComplex((float)z.x, (float)z.y); }
// clang-format on
