// Classes have the host's layout, whatever C++ does to pack them.
// RUN: %run %s
// RUN: %cc %s -o %t && %on-gpu %t
#include "expect.h"

#include <cstddef>
#include <cstdint>

struct Empty { HD int one() const { return 1; } };
struct Tail { HD Tail() {} int a = 1; char b = 2; };
struct Reuses : Empty, Tail { char c = 3; };
struct Left { long long l = 10; };
struct Right { int r = 20; HD int twice() const { return 2 * r; } };
struct Both : Left, Right { int own = 30; };

HD int through(const Right *right) { return right ? right->twice() : -1; }

HD long long inheritance(int n) {
  Reuses x;
  Tail other;
  other.b = char(n);
  static_cast<Tail &>(x) = other;
  Both both;
  both.r += n;
  Both *maybe = n % 2 ? &both : nullptr;
  Right *right = &both;
  Right sliced = both;
  return x.a + x.b * 10 + x.c * 1000 + x.one() + through(maybe) * 7 +
         static_cast<Both *>(right)->own + sliced.r + sizeof(Reuses) * 100000;
}

enum class Mode : uint8_t { Off, On = 3 };
struct Flags { unsigned a : 3; int b : 5; bool c : 1; Mode mode : 2; char plain; unsigned long long wide : 45; };

HD long long bitFields(int n) {
  Flags f{unsigned(n), -n, n % 3 != 0, Mode::On, 'x', 0x123456789abULL * n};
  f.a += 5;
  int old = f.b++;
  f.wide >>= n % 7;
  f.c = n & 2;
  Flags all[2] = {f, {}};
  int i = 0;
  int assigned = all[i++].b = 100;
  return (f.a - 8 < 0) + f.a * 3 + f.b * 17 + old + f.c * 1000 + int(f.mode) + f.plain + f.wide + assigned + i + all[1].a;
}

union Word { float f; unsigned u; struct { unsigned short low, high; }; unsigned char bytes[4]; };
struct __attribute__((packed)) Packed { char tag; int value; short more; };
struct alignas(32) Wide { char c; alignas(8) short s; };
struct Cached { mutable int hits = 0; HD int get() const { return ++hits; } };
struct List { struct Node *head; };
struct Node { List rest; int value; };

HD long long unions(int n) {
  Word w = {1.5f * n};
  w.low += 3;
  Packed p[2] = {{1, n, 2}, {3, n * 5, 4}};
  Wide wide{'a', short(n)};
  const Cached cached;
  cached.get();
  Node second{{nullptr}, n}, first{{&second}, 1};
  return w.u + w.bytes[3] + p[1].value + sizeof p + wide.s + (uintptr_t)&wide % 32 + offsetof(Wide, s) +
         cached.get() + first.rest.head->value;
}

__global__ void readArguments(Reuses r, Packed p, Wide w, Flags f, float4 v, Mode m, Empty e, int *out) {
  *out = r.c + p.value + w.s + f.b + int(v.w) + int(m) + e.one();
}

int main() {
  SAME(inheritance);
  SAME(bitFields);
  SAME(unions);
  Buffer<int> out(1);
  readArguments<<<1, 1>>>({}, {1, 10, 2}, {'a', 100}, {1, -7}, make_float4(0, 0, 0, 1000), Mode::On, {}, out.data);
  EXPECT(out.read()[0], 3 + 10 + 100 - 7 + 1000 + 3 + 1);
  return finish();
}
