// Arithmetic that rounds down, up and toward zero, bit for bit as the host's processor does it.
// RUN: %run %s
#include "expect.h"

#include <cfenv>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <random>

constexpr int Operations = 14, Modes = 3;
struct Case { double a, b, c; float x, y, z; };

#define ALL(m) \
  *out++ = __dadd_##m(k.a, k.b); *out++ = __dsub_##m(k.a, k.b); *out++ = __dmul_##m(k.a, k.b); \
  *out++ = __ddiv_##m(k.a, k.b); *out++ = __drcp_##m(k.a); *out++ = __dsqrt_##m(k.a); *out++ = __fma_##m(k.a, k.b, k.c); \
  *out++ = __fadd_##m(k.x, k.y); *out++ = __fsub_##m(k.x, k.y); *out++ = __fmul_##m(k.x, k.y); \
  *out++ = __fdiv_##m(k.x, k.y); *out++ = __frcp_##m(k.x); *out++ = __fsqrt_##m(k.x); *out++ = __fmaf_##m(k.x, k.y, k.z);

__global__ void compute(const Case *cases, double *out) {
  Case k = cases[blockIdx.x];
  out += blockIdx.x * Modes * Operations;
  ALL(rd) ALL(ru) ALL(rz)
}

template <class T> void onHost(volatile T a, volatile T b, volatile T c, volatile double *out) {
  out[0] = a + b; out[1] = a - b; out[2] = a * b; out[3] = a / b;
  out[4] = 1 / a; out[5] = std::sqrt(a); out[6] = std::fma(a, b, c);
}

std::mt19937_64 bits;

/// Of any size, or near 1, or special. Short fractions make results that are exact.
template <class T> T any() {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0, 1, 3, Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity()};
  T fraction = bits() % 4 ? std::ldexp(T(bits()), -64) : T(bits() % 16) / 16;
  int reach = bits() % 2 ? 40 : Limits::max_exponent + Limits::digits;
  T size = bits() % 5 ? std::ldexp(fraction, int(bits() % (2 * reach)) - reach) : special[bits() % 7];
  return bits() % 2 ? size : -size;
}

int main() {
  std::vector<Case> cases(20000);
  for (Case &k : cases) {
    k = {any<double>(), any<double>(), any<double>(), any<float>(), any<float>(), any<float>()};
    if (bits() % 4 == 0) k.c = -k.a * k.b, k.z = -k.x * k.y;
  }
  Buffer<Case> in(cases);
  Buffer<double> out(cases.size() * Modes * Operations);
  compute<<<cases.size(), 1>>>(in.data, out.data);
  std::vector<double> results = out.read();

  const double *result = results.data();
  for (const Case &k : cases)
    for (int mode : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}) {
      double expected[Operations];
      fesetround(mode);
      onHost<double>(k.a, k.b, k.c, expected);
      onHost<float>(k.x, k.y, k.z, expected + Operations / 2);
      fesetround(FE_TONEAREST);
      for (int i = 0; i < Operations; ++i, ++result)
        expect("same bits in operation", i,
               std::isnan(expected[i]) ? std::isnan(*result) : !memcmp(result, expected + i, sizeof *result), true);
    }
  return finish();
}
