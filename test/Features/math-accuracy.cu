// Each function keeps within the error that CUDA documents, in units of the last place.
// The exception is cospif, where PoCL needs 2 and CUDA allows 1.
// RUN: %run %s
#include "expect.h"

#include <cmath>

using Exact = long double;
constexpr Exact Pi = 3.14159265358979323846264338327950288L;

Exact besselI(int n, Exact x) {
  Exact term = n ? x / 2 : 1, sum = term;
  for (int k = 1; k < 2000; ++k) sum += term *= x * x / (4.0L * k * (k + n));
  return sum;
}
Exact sinOfTurns(Exact x) {
  Exact whole = roundl(x);
  return sinl(Pi * (x - whole)) * (fmodl(whole, 2) ? -1 : 1);
}
/// Where a falling function has the value.
template <class F> Exact where(F f, Exact value) {
  Exact low = -40, high = 40;
  for (int i = 0; i < 90; ++i) (f((low + high) / 2) > value ? low : high) = (low + high) / 2;
  return low;
}
Exact normal(Exact x) { return erfcl(-x / sqrtl(2)) / 2; }

// The name, its arguments, their range, the bounds for floats and doubles, and the true value.
// A bound below 1 is an absolute one.
#define FUNCTIONS(F) \
  F(exp, (x), -80, 80, 2, 1, expl(x)) F(exp2, (x), -120, 120, 2, 1, exp2l(x)) F(exp10, (x), -35, 35, 2, 1, exp10l(x)) \
  F(expm1, (x), -3, 3, 1, 1, expm1l(x)) F(log, (x), 0, 4, 1, 1, logl(x)) F(log2, (x), 0, 4, 1, 1, log2l(x)) \
  F(log10, (x), 0, 4, 2, 1, log10l(x)) F(log1p, (x), -1, 3, 1, 1, log1pl(x)) \
  F(sin, (x), -99, 99, 2, 2, sinl(x)) F(cos, (x), -99, 99, 2, 2, cosl(x)) F(tan, (x), -99, 99, 4, 2, tanl(x)) \
  F(sinpi, (x), -9, 9, 1, 2, sinOfTurns(x)) F(cospi, (x), -9, 9, 2, 2, sinOfTurns(x + 0.5L)) \
  F(asin, (x), -1, 1, 2, 2, asinl(x)) F(acos, (x), -1, 1, 2, 2, acosl(x)) F(atan, (x), -9, 9, 2, 2, atanl(x)) \
  F(atan2, (x, y), -9, 9, 3, 2, atan2l(x, y)) F(pow, (x, y), 0, 20, 4, 2, powl(x, y)) \
  F(sinh, (x), -9, 9, 3, 2, sinhl(x)) F(cosh, (x), -9, 9, 2, 1, coshl(x)) F(tanh, (x), -4, 4, 2, 1, tanhl(x)) \
  F(asinh, (x), -9, 9, 3, 3, asinhl(x)) F(acosh, (x), 1, 9, 4, 3, acoshl(x)) F(atanh, (x), -1, 1, 3, 2, atanhl(x)) \
  F(rsqrt, (x), 0, 9, 2, 1, 1 / sqrtl(x)) F(cbrt, (x), -99, 99, 1, 1, cbrtl(x)) F(rcbrt, (x), -99, 99, 1, 1, 1 / cbrtl(x)) \
  F(hypot, (x, y), -9, 9, 3, 2, hypotl(x, y)) F(rhypot, (x, y), -9, 9, 2, 1, 1 / hypotl(x, y)) \
  F(norm3d, (x, y, x), -9, 9, 3, 2, sqrtl(2 * x * x + y * y)) F(rnorm3d, (x, y, x), -9, 9, 2, 1, 1 / sqrtl(2 * x * x + y * y)) \
  F(norm4d, (x, y, y, y), -9, 9, 3, 2, sqrtl(x * x + 3 * y * y)) F(rnorm4d, (x, y, y, y), -9, 9, 2, 1, 1 / sqrtl(x * x + 3 * y * y)) \
  F(erf, (x), -4, 4, 2, 2, erfl(x)) F(erfc, (x), -3, 9, 4, 5, erfcl(x)) F(erfcx, (x), -5, 30, 4, 4, expl(x * x) * erfcl(x)) \
  F(erfinv, (x), -1, 1, 2, 5, copysignl(fabsl(x) < 0.5 ? -where([](Exact t) { return erfl(-t); }, fabsl(x)) : where(erfcl, 1 - fabsl(x)), x)) \
  F(erfcinv, (x), 0, 0.9, 4, 6, where(erfcl, x)) F(normcdf, (x), -12, 5, 5, 5, normal(x)) \
  F(normcdfinv, (x), 0, 0.45, 5, 8, -where([](Exact t) { return normal(-t); }, x)) \
  F(lgamma, (x), 0, 30, 6, 4, lgammal(x)) F(tgamma, (x), -9, 30, 5, 10, tgammal(x)) \
  F(j0, (x), -8, 8, 9, 7, j0l(x)) F(j1, (x), -8, 8, 9, 7, j1l(x)) F(y0, (x), 0, 8, 9, 7, y0l(x)) F(y1, (x), 0, 8, 9, 7, y1l(x)) \
  F(j0, (x), 8, 60, 2.2e-6, 5e-12, j0l(x)) F(j1, (x), -60, -8, 2.2e-6, 5e-12, j1l(x)) \
  F(y0, (x), 8, 60, 2.2e-6, 5e-12, y0l(x)) F(y1, (x), 8, 60, 2.2e-6, 5e-12, y1l(x)) \
  F(jn, (5, x), -30, 30, 2.2e-6, 5e-12, jnl(5, x)) F(jn, (128, x), 0, 300, 2.2e-6, 5e-12, jnl(128, x)) \
  F(yn, (9, x), 14, 99, 2.2e-6, 5e-12, ynl(9, x)) \
  F(cyl_bessel_i0, (x), -80, 80, 6, 6, besselI(0, x)) F(cyl_bessel_i1, (x), -80, 80, 6, 6, besselI(1, x))

constexpr int Points = 512;
struct Sample { double x, y, ofDoubles; float ofFloats; };

__global__ void evaluate(Sample *samples) {
  Sample *s = samples + blockIdx.x;
#define EVALUATE(name, arguments, ...) \
  { double x = s->x, y = s->y; s->ofDoubles = name arguments; } \
  { float x = s->x, y = s->y; s->ofFloats = name##f arguments; } \
  s += Points;
  FUNCTIONS(EVALUATE)
}

__global__ void edges(double *out, double zero) {
  double huge = 1 / zero;
  double values[] = {j0(zero), j1(zero), j0(huge), y0(zero), y1(zero), y0(huge), y1(zero - 1), jn(-1, zero), jn(3, huge),
                     yn(3, zero), cyl_bessel_i0(-huge), cyl_bessel_i1(-huge), nan(""), nanf(""), j0(1.0f + float(zero))};
  for (double value : values) *out++ = value;
}

template <class T> double errorOf(T result, Exact exact, double bound) {
  T rounded = T(exact);
  if (result == rounded) return 0;
  return fabsl(Exact(result) - rounded) / (bound < 1 ? 1 : std::nextafter(std::fabs(rounded), T(INFINITY)) - std::fabs(rounded));
}

void check(const char *name, const Sample *samples, double floatBound, double doubleBound, Exact (*exact)(Exact, Exact)) {
  double ofFloats = 0, ofDoubles = 0;
  for (const Sample *s = samples; s < samples + Points; ++s) {
    auto keep = [](double &worst, double error) { if (!(error <= worst) && worst == worst) worst = error; };
    keep(ofFloats, errorOf(s->ofFloats, exact(float(s->x), float(s->y)), floatBound));
    keep(ofDoubles, errorOf(s->ofDoubles, exact(s->x, s->y), doubleBound));
  }
  ++checks;
  if (!(ofFloats <= floatBound && ofDoubles <= doubleBound) && ++failures)
    printf("%s is off by %g (bound %g) for floats and %g (%g) for doubles\n", name, ofFloats, floatBound, ofDoubles, doubleBound);
}

int main() {
  std::vector<Sample> samples;
#define SPREAD(name, arguments, from, to, ...) \
  for (int i = 0; i < Points; ++i) samples.push_back({from + (to - from) * drand48(), from + (to - from) * drand48()});
  FUNCTIONS(SPREAD)
  Buffer<Sample> buffer(samples);
  evaluate<<<Points, 1>>>(buffer.data);
  samples = buffer.read();
  const Sample *next = samples.data();
#define CHECK(name, arguments, from, to, floatBound, doubleBound, ...) \
  check(#name, next, floatBound, doubleBound, [](Exact x, Exact y) -> Exact { return __VA_ARGS__; }); \
  next += Points;
  FUNCTIONS(CHECK)

  Buffer<double> out(15);
  edges<<<1, 1>>>(out.data, 0);
  const double expected[] = {1, 0, 0, -INFINITY, -INFINITY, 0, NAN, NAN, 0, -INFINITY, INFINITY, -INFINITY, NAN, NAN, 0.7651976866};
  std::vector<double> results = out.read();
  for (int i = 0; i < 15; ++i)
    expect("edge", i, std::isnan(expected[i]) ? std::isnan(results[i]) : results[i] == expected[i] || fabs(results[i] - expected[i]) < 1e-6, true);
  return finish();
}
