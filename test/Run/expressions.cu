// Expressions and statements that C++ has and C lacks, or reads differently.
// RUN: %run %s
#include "expect.h"

#include <climits>
#include <cstdint>
#include <cstring>

enum Small { Zero, One, Two };
enum Large : unsigned long long { Huge = 1ULL << 40 };
enum class Scoped { A = -2, B };

HD int &pick(int &a, int &b, bool first) { return first ? a : b; }
HD int sum(const int &a, const int &b = 7) { return a + b; }
HD void bump(int *&p) { ++p; }

HD long long lvalues(int n) {
  int a = n, b = 2, values[4] = {1, 2, 3, 4}, i = 0;
  (n % 2 ? a : b) += 10;
  ++++a;
  (a += 2) *= 3;
  (values[i++] = 5)++;
  pick(a, b, n % 3)--;
  int &alias = (i++, b);
  alias ^= 6;
  int *p = values;
  bump(p);
  int(&whole)[4] = values;
  return a + b * 100 + values[0] * 10000 + sum(n * 2) + sum(1.9, 'a') + *p + whole[3] + i + 2 [values];
}

HD long long numbers(int n) {
  Small small = Small(n % 3);
  return (small - 1 < 0) + (Huge >> 38) + int(Scoped::B) + ((n % 2 ? Scoped::A : Scoped::B) < Scoped::B);
}

HD long long literals(int n) {
  bool flag = n * 0.25f;
  char c = '\xff';
  const char *text = n % 2 ? "odd\t\"?\?/" : "even";
  char copy[8] = "abc";
  int narrowed = n;
  narrowed *= 1.5f;
  return 1'000 + 0b101 + 017 + (-1LL >> 70 % 64) + (0xFFFFFFFF + n) + int(1e3L) + flag + c + text[n % 4] + copy[n % 8] +
         (n * 0.5f ? 3 : 4) + sizeof('a') + sizeof(n < 2) + LLONG_MIN / 4 + INT_MIN / 2 + narrowed + -(-n) + u'x';
}

struct Pair { int first; float second; };
struct Range { int from, to; struct It { int v; HD int operator*() const { return v; } HD It &operator++() { ++v; return *this; } HD bool operator!=(It o) const { return v != o.v; } }; HD It begin() const { return {from}; } HD It end() const { return {to}; } };
template <class... Ts> HD int addAll(Ts... values) { return (0 + ... + values); }
template <int N> HD int unrolled(int x) { if constexpr (N == 0) return x; else return unrolled<N - 1>(x * 2 + N); }
namespace table {  constexpr float scale = 0.5f; template <class T> constexpr T pi = T(3.25); }
HD constexpr int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

HD long long modern(int n) {
  int values[3] = {n, 2, 3}, total = 0;
  for (int &v : values) v *= 2;
  for (auto v : Range{1, n % 5 + 1}) total += v;
  auto [first, second] = Pair{n, 2.5f};
  auto &[x, y, z] = values;
  y += first;
  if (int half = n / 2; half > 5) total += half;
  constexpr int big = factorial(6);
  switch (n % 4) { case factorial(1): total += 1; [[fallthrough]]; case 2: int local; local = 2; total += local; }
  auto scaled = [=, &total](auto v) mutable { total += ++values[0]; return v * 2; };
  total += scaled(1);
  total += int(scaled(1.5));
  int i = 0;
again:
  if (++i < n % 3) goto again;
  do total += i; while (--i > 0);
  return total + x + values[1] + z + int(second * table::scale * table::pi<double>) + addAll(1, 'a', 2L) +
         unrolled<3>(n) + big  + table::pi<int>;
}

HD long long punning(int n) {
  float f = n * 1.25f;
  int bits = *reinterpret_cast<int *>(&f);
  reinterpret_cast<unsigned &>(f) ^= 1u << 31;
  uint16_t halves[2];
  memcpy(halves, &f, sizeof f);
  const int constant = n;
  return bits + halves[1] + const_cast<int &>(constant);
}

// CUDA defines what C++ leaves open.
__global__ void beyondRange(long long *out, int width, float large) {
  out[0] = (1u << width) - 1;
  out[1] = -8 >> (width + 3);
  out[2] = 1ULL << 2 * width;
  out[3] = int(large);
  out[4] = unsigned(-large);
  unsigned short narrow = 0xffff;
  narrow <<= width;
  out[5] = narrow;
}

int main() {
  SAME(lvalues);
  SAME(numbers);
  SAME(literals);
  SAME(modern);
  SAME(punning);
  Buffer<long long> out(6);
  beyondRange<<<1, 1>>>(out.data, 32, 1e20f);
  const long long expected[] = {0xffffffff, -1, 0, INT_MAX, 0, 0};
  for (int i = 0; i < 6; ++i) EXPECT(out.read()[i], expected[i]);
  return finish();
}
