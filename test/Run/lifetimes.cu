// Constructors and destructors run when, and as often as, C++ says.
// RUN: %run %s
#include "expect.h"

#include <new>

struct Trace {
  unsigned long long hash = 1;
  HD void note(int event) { hash = hash * 131 + event; }
};

struct Tracked {
  Trace &trace;
  int id;
  Tracked *self = this;
  HD Tracked(Trace &trace, int id) : trace(trace), id(id) { trace.note(id); }
  HD Tracked(const Tracked &other) : Tracked(other.trace, other.id + 10) {}
  HD Tracked &operator=(const Tracked &other) { trace.note(50 + other.id); return *this; }
  HD ~Tracked() { trace.note(self == this ? -id : 999); }
  HD explicit operator bool() const { return id % 3 != 0; }
};

HD long long scopes(int n) {
  Trace t;
  for (int i = 0; i < 5; ++i) {
    Tracked a(t, i);
    if (i == n % 7) continue;
    Tracked b(t, 20 + i);
    switch (n % 4) {
    case 0: { Tracked c(t, 30); break; }
    case 1: { Tracked c(t, 31); continue; }
    default: t.note(7);
    }
    if (i == n % 5) break;
  }
  for (Tracked a(t, 1), b(t, 2); a.id < 3; ++a.id) t.note(a.id);
  if (Tracked c{t, n}) t.note(1); else t.note(2);
  int k = n;
  while (Tracked d{t, ++k}) t.note(k);
  return t.hash;
}

HD Tracked make(Trace &t, int id) { return Tracked(t, id); }
HD Tracked named(Trace &t, int id) { Tracked result(t, id); result.id += 1; return result; }
HD Tracked either(Trace &t, int id) { return id % 2 ? make(t, 3) : Tracked(t, 4); }
HD int byValue(Tracked copy) { return copy.id; }
HD int early(Trace &t, int n) {
  Tracked a(t, 1);
  if (n > 20) return a.id + make(t, 5).id;
  Tracked b(t, 2);
  return int(t.hash % 100);
}

HD long long temporaries(int n) {
  Trace t;
  {
    t.note(make(t, 1).id);
    t.note(n % 2 && make(t, 2));
    t.note(n % 3 ? make(t, 3).id : named(t, 4).id);
    const Tracked &kept = either(t, n);
    t.note(byValue(kept));
    Tracked copy = named(t, 6);
    copy = make(t, 7);
    for (int i = 0; i < 4 && (i % 2 || make(t, 1)); ++i) t.note(i);
    t.note(early(t, n));
    (void)Tracked(t, 8);
  }
  return t.hash;
}

struct Counter { int value; HD Counter() : value(3) {} HD Counter(const Counter &o) : value(o.value + 1) {} };
struct Whole : Tracked {
  Tracked parts[2];
  Counter counters[3];
  HD Whole(Trace &t) : Tracked(t, 1), parts{{t, 2}, {t, 3}} {}
  HD ~Whole() { trace.note(77); }
};
struct Heir : Tracked { using Tracked::Tracked; int extra = id + 4; };
struct Defaults { int a = 2; int b = a * 3; int c[3] = {b}; };

HD long long members(int n) {
  Trace t;
  {
    Whole whole(t);
    Whole copy = whole;
    t.note(copy.counters[2].value);
    Heir heir(t, n);
    t.note(heir.extra);
    Defaults d{n}, e, many[3] = {{1}};
    t.note(d.c[0] + d.c[2] + e.b + many[0].b + many[2].b);
    alignas(Tracked) char storage[sizeof(Tracked)];
    Tracked *placed = new (storage) Tracked(t, 9);
    placed->~Tracked();
  }
  return t.hash;
}

int main() {
  SAME(scopes);
  SAME(temporaries);
  SAME(members);
  return finish();
}
