// The math library, the intrinsics and the standard library in kernels.
// RUN: %run %s -- --expt-relaxed-constexpr
#include "expect.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cuComplex.h>
#include <cuda/std/array>
#include <cuda/std/utility>
#include <limits>
#include <math_constants.h>
#include <tuple>
#include <utility>

HD long long near(double x) { return llround(x * 64); }

HD long long mathematics(int n) {
  float x = n * 0.375f + 0.25f;
  int exponent;
  float whole, mantissa = frexpf(x, &exponent), fraction = modff(x, &whole);
  return near(sqrtf(x * x)) + near(std::sqrt(n * n)) + near(pow(2.0, n % 5)) + near(powf(4, 0.5f)) + near(fabs(-x)) +
         abs(3 - n) + (abs(-n) - 50 < 0) + labs(-5L) + near(std::abs(-x)) + min(n, 7) + max(n, 9u) + near(max(x, 2.5)) +
         near(fminf(x, NAN)) + near(std::floor(x)) + near(ldexpf(mantissa, exponent)) + near(whole - fraction) +
         std::isnan(x) + isinf(x / 0.0f) + lroundf(x) + lrint(n + 0.5) + near(fmod(n, 3.0)) + (x < FLT_MAX) + std::signbit(-x);
}

HD long long complexNumbers(int n) {
  cuDoubleComplex a = make_cuDoubleComplex(n, 2), b = cuConj(make_cuDoubleComplex(3, 4));
  cuDoubleComplex z = cuCdiv(cuCfma(a, b, cuCsub(a, b)), b);
  return near(cuCreal(z)) * 1000 + near(cuCimag(z)) + near(cuCabsf(cuComplexDoubleToFloat(b))) + near(CUDART_PI_F);
}

HD long long standard(int n) {
  std::array<int, 3> a{n, 2, 3};
  a[1] += a.back() + int(a.size());
  std::pair<int, float> p = std::make_pair(n, 1.5f);
  std::tuple<int, char, double> t{1, 'a', n * 0.5};
  auto [i, c, d] = t;
  cuda::std::array<int, 2> b{4, n};
  cuda::std::swap(b[0], b[1]);
  int total = 0;
  for (int v : {1, n, 3}) total += v;
  for (int v : a) total += v;
  return total + std::min(n, 5) + std::max({1, n, 9}) + std::clamp(n, 3, 8) + p.first + std::get<1>(t) + i + c + int(d) +
         b[0] + std::numeric_limits<short>::lowest() + (n < std::numeric_limits<float>::infinity());
}

__global__ void intrinsics(long long *out, unsigned x, const float4 *in) {
  const long long results[] = {__popc(x), __clz(x), __ffs(x), __brev(x), __umulhi(x, x), __mul24(-3, 0x1000005),
                               __byte_perm(x, 0, 0x0123), __funnelshift_l(x, x, 8), __float2int_rn(2.5f),
                               __float2int_ru(2.25f), __float_as_int(1.0f), __sad(3, -4, 1), __popcll(-1LL),
                               near(__saturatef(7)), near(__fdividef(1, 4)), near(__ldg(in).z), near(__fmul_rn(2, 3))};
  memcpy(out, results, sizeof results);
}

int main() {
  SAME(mathematics);
  SAME(complexNumbers);
  SAME(standard);
  const long long expected[] = {13, 3, 4, 0x1e6a2c48, 0x14b66dc, -15, 0x78563412, 0x34567812, 2, 3, 0x3f800000, 8, 64, 64, 16, 192, 384};
  Buffer<long long> out(std::size(expected));
  Buffer<float4> in({make_float4(1, 2, 3, 4)});
  intrinsics<<<1, 1>>>(out.data, 0x12345678, in.data);
  for (size_t i = 0; i < std::size(expected); ++i) expect("intrinsic", i, out.read()[i], expected[i]);
  return finish();
}
