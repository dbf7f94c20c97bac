// CUDA's complex numbers.
#pragma once

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define CUCL_COMPLEX(C, T, make, real, imag, conjugate, add, subtract, multiply, divide, magnitude, fused) \
  CUCL_BOTH C make(T x, T y) { C z = {x, y}; return z; }                                       \
  CUCL_BOTH T real(C z) { return z.x; }                                                        \
  CUCL_BOTH T imag(C z) { return z.y; }                                                        \
  CUCL_BOTH C conjugate(C z) { return make(z.x, -z.y); }                                       \
  CUCL_BOTH C add(C a, C b) { return make(a.x + b.x, a.y + b.y); }                             \
  CUCL_BOTH C subtract(C a, C b) { return make(a.x - b.x, a.y - b.y); }                        \
  CUCL_BOTH C multiply(C a, C b) { return make(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
  CUCL_BOTH C fused(C a, C b, C c) { return add(multiply(a, b), c); }                          \
  CUCL_BOTH T magnitude(C z) { return (T)hypot(z.x, z.y); }                                    \
  CUCL_BOTH C divide(C a, C b) {                                                               \
    T size = magnitude(b);                                                                         \
    C turned = multiply(a, make(b.x / size, -b.y / size));                                         \
    return make(turned.x / size, turned.y / size);                                                 \
  }

CUCL_COMPLEX(cuFloatComplex, float, make_cuFloatComplex, cuCrealf, cuCimagf, cuConjf,
             cuCaddf, cuCsubf, cuCmulf, cuCdivf, cuCabsf, cuCfmaf)
CUCL_COMPLEX(cuDoubleComplex, double, make_cuDoubleComplex, cuCreal, cuCimag, cuConj,
             cuCadd, cuCsub, cuCmul, cuCdiv, cuCabs, cuCfma)

CUCL_BOTH cuComplex make_cuComplex(float x, float y) { return make_cuFloatComplex(x, y); }
CUCL_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return make_cuDoubleComplex(z.x, z.y); }
CUCL_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return make_cuComplex((float)z.x, (float)z.y); }
// clang-format on
