// Numbers of about 32 digits, as the sum of two doubles.
#pragma once

namespace __cucl {

struct Pair {
  double high, low;
};

__device__ inline Pair exactSum(double a, double b) {
  double sum = a + b, share = sum - a;
  return {sum, (a - (sum - share)) + (b - share)};
}

__device__ inline Pair exactProduct(double a, double b) {
  double product = __dmul_rn(a, b);
  return {product, ::fma(a, b, -product)};
}

__device__ inline Pair plus(Pair a, Pair b) {
  Pair sum = exactSum(a.high, b.high);
  return exactSum(sum.high, sum.low + a.low + b.low);
}

__device__ inline Pair times(Pair a, Pair b) {
  Pair product = exactProduct(a.high, b.high);
  return exactSum(product.high, product.low + a.high * b.low + a.low * b.high);
}

__device__ inline Pair over(Pair a, Pair b) {
  double first = a.high / b.high;
  return exactSum(first, plus(a, times(b, {-first, 0})).high / b.high);
}

/// For a finite x above 0, by the series of 2 atanh((m - 1) / (m + 1)).
__device__ inline Pair logarithm(double x) {
  int exponent;
  double m = ::frexp(x, &exponent);
  if (m < 0.7)
    m *= 2, --exponent;
  Pair power = over({m - 1, 0}, exactSum(m, 1)), square = times(power, power);
  Pair sum = times({0.6931471805599453, 2.3190468138462996e-17}, {double(exponent), 0});
  for (double k = 0.5; ::fabs(power.high) > 1e-33; ++k, power = times(power, square))
    sum = plus(sum, over(power, {k, 0}));
  return sum;
}

} // namespace __cucl
