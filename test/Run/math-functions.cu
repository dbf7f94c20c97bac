// Each function that the host has too, for floats and doubles, by both its names.
// RUN: %run %s
#include "expect.h"

#include <cmath>

#define UNARY(F) F(acos) F(asin) F(asinh) F(atan) F(atanh) F(cbrt) F(ceil) F(cos) F(cosh) F(erf) F(erfc) F(exp) \
  F(exp2) F(expm1) F(fabs) F(floor) F(ilogb) F(lgamma) F(llrint) F(llround) F(log) F(log10) F(log1p) F(log2)    \
  F(logb) F(lrint) F(lround) F(nearbyint) F(rint) F(round) F(sin) F(sinh) F(sqrt) F(tan) F(tanh) F(tgamma) F(trunc)
#define BINARY(F) F(atan2) F(copysign) F(fdim) F(fmax) F(fmin) F(fmod) F(hypot) F(nextafter) F(pow) F(remainder)
#define BEYOND_STD(F) F(cospi) F(erfcinv) F(erfcx) F(erfinv) F(exp10) F(normcdf) F(normcdfinv) F(rcbrt) F(rsqrt) F(sinpi)

#define CALL1(name) *out++ = name(x); *out++ = name##f(xf); *out++ = std::name(xf);
#define CALL2(name) *out++ = name(x, -2); *out++ = name##f(3, xf); *out++ = std::name(xf, 0.25);
#define CALL_BEYOND(name) *out++ = name(x); *out++ = name##f(xf);

constexpr int Room = 200;

HD void evaluate(double x, double *out) {
  const float xf = x;
  UNARY(CALL1)
  BINARY(CALL2)
  BEYOND_STD(CALL_BEYOND)
  int quotient;
  float sine, cosine;
  sincosf(xf, &sine, &cosine);
  *out++ = sine - 2 * cosine;
  *out++ = remquo(x * 9, 2.0, &quotient);
  *out++ = quotient;
  *out++ = acosh(x + 1) + fma(x, 2, 3) + fmaf(xf, xf, 1) + scalbn(x, 3) + std::ldexp(xf, -2);
  *out++ = std::isfinite(x) + 2 * std::isinf(xf) ;
}

__global__ void onDevice(double x, double *out) { evaluate(x, out); }

int main() {
  for (double x : {0.3125, 0.875}) {
    Buffer<double> out(Room);
    onDevice<<<1, 1>>>(x, out.data);
    double expected[Room] = {};
    evaluate(x, expected);
    std::vector<double> results = out.read();
    for (int i = 0; i < Room; ++i)
      expect("close", i, std::fabs(results[i] - expected[i]) <= 2e-6 * std::fabs(expected[i]), true);
  }
  return finish();
}
