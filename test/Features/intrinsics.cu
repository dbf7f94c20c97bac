// RUN: %run %s -- --extended-lambda
#include "expect.h"

#include <cmath>

__device__ unsigned a(unsigned i) { return i % 9 ? i * 2654435761u : 0x80007f80; }
__device__ unsigned b(unsigned i) { return i % 4 ? a(i * i + 1) : a(i) ^ i; }

#define BOTH(name) (name##2(a(i), b(i)) * 3 + name##4(a(i), b(i)))
#define SIGNS(name) (BOTH(name##s) * 5 + BOTH(name##u))

/// The function undoes the host's, to a few units in the last place.
template <class F> void inverts(const char *name, F f, long double (*inverse)(long double), double from, double step) {
  std::vector<double> results = onDevice<double>(1, [=] __device__(int i) { return f(from + i * step); });
  for (int i = 0; i < 64; ++i) {
    long double x = results[i], slack = std::abs(x) * 2e-15L, y = from + i * step;
    expect(name, i, (inverse(x - slack) - y) * (inverse(x + slack) - y) <= 0, true);
  }
}

int main() {
  DIGEST(unsigned, 1015989724, [=] __device__(int i) { return BOTH(__vadd) ^ BOTH(__vsub) * 7 ^ BOTH(__vhaddu) * 9; });
  DIGEST(unsigned, 4210097422, [=] __device__(int i) { return BOTH(__vaddss) ^ BOTH(__vaddus) * 7 ^ BOTH(__vsubss) * 9 ^ BOTH(__vsubus) * 11; });
  DIGEST(unsigned, 92204146, [=] __device__(int i) { return SIGNS(__vavg); });
  DIGEST(unsigned, 819947700, [=] __device__(int i) { return SIGNS(__vmax) ^ SIGNS(__vmin) * 7 ^ SIGNS(__vabsdiff) * 9 ^ SIGNS(__vsad) * 11; });
  DIGEST(unsigned, 3919487380, [=] __device__(int i) { return SIGNS(__vcmplt) ^ SIGNS(__vcmpge) * 7 ^ SIGNS(__vsetle) * 9 ^ SIGNS(__vsetgt) * 11; });
  DIGEST(unsigned, 3296127888, [=] __device__(int i) { return BOTH(__vcmpeq) ^ BOTH(__vsetne) * 7; });
  DIGEST(unsigned, 1038691562, [=] __device__(int i) { return __vabs4(a(i)) ^ __vabsss2(a(i)) * 7 ^ __vneg2(a(i)) * 9 ^ __vnegss4(a(i)) * 11; });
  DIGEST(unsigned, 524670501, [=] __device__(int i) { return __dp4a(a(i), b(i), 5u) ^ __dp4a(int(a(i)), int(b(i)), -5) * 7; });
  DIGEST(unsigned, 2335142916, [=] __device__(int i) { return __fns(a(i), i % 32, i % 11 - 5); });
  DIGEST(unsigned, 2886704071, [=] __device__(int i) { return __byte_perm(a(i), b(i), i * 0x111 & 0x7777) ^ __brev(a(i)) ^ __funnelshift_l(a(i), b(i), i); });
  DIGEST(float, 1579524705, [=] __device__(int i) { return scalblnf(1.5f, i * 3 - 300L); });

  DIGEST(unsigned, 1623506830, [=] __device__(int i) { return __dp2a_lo(a(i), b(i), 5u) ^ __dp2a_hi(int(a(i)), int(b(i)), -5) * 7 ^ __nv_bswap32(a(i)) ^ __nv_bswap16(b(i)); });
  DIGEST(unsigned, 2173326471, [=] __device__(int i) {
    unsigned p = a(i), q = b(i), r = p * 77;
    bool high, low, first;
    unsigned chosen = __vibmax_s16x2(p, q, &high, &low) ^ __vibmin_u32(p, q, &first);
    return (chosen + high + 2 * low + 4 * first) ^ __vimax3_s16x2_relu(p, q, r) * 3 ^ __viaddmin_u16x2(p, q, r) * 5 ^
           __viaddmax_s32_relu(p, q, r) * 7u ^ __vimin3_u32(p, q, r) * 9 ^ __vimin_s16x2_relu(p, q) * 11;
  });
  auto shifted = onDevice<unsigned>(1, [=] __device__(int i) {
    unsigned left, right;
    asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(left) : "r"(0x12345678), "r"(0xabcdef01), "r"(i));
    asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(right) : "r"(0x12345678), "r"(0xabcdef01), "r"(i));
    return left ^ right;
  });
  EXPECT(shifted[40], 0xcdef0112 ^ 0xabcdef01);
  auto waited = onDevice<long long>(1, [=] __device__(int) {
    long long start = clock64();
    while (clock64() - start < 5000) {}
    return (clock64() - start) * (clock() != 0);
  });
  EXPECT(waited[0] >= 5000, true);

  inverts("erfinv", [] __device__(double y) { return erfinv(y); }, erfl, -0.984375, 0.03125);
  inverts("erfcinv", [] __device__(double y) { return erfcinv(y); }, erfcl, 0x1p-10, 0.03125);
  inverts("erfcinv", [] __device__(double y) { return erfcinv(y); }, erfcl, 0x1p-960, 0x1p-940);
  return finish();
}
