// The `memory` probe's wrappers, which hold a pointer to its object.
#pragma once

#include "origin.h"

#ifdef __CUDACC__
#include "bounds.h"
#endif

#ifdef __CUDA_ARCH__
#define CUPROBE_ON_DEVICE(...) __VA_ARGS__
#else
#define CUPROBE_ON_DEVICE(...)
#endif
#define CUPROBE_METHOD __host__ __device__ __forceinline__
#define CUPROBE_WRAPPER static CUPROBE_METHOD

namespace cuprobe {

enum Test : unsigned { testsIndex = 1, testsObject = 2 };

/// A pointer that remembers where it came from, or an array of \p count elements.
template <class T, size_t count, unsigned tests> struct Held {
  Site site;
  T* base;
  Origin origin;
  long long offset;

  // An array of one element often stands for a longer one at the end of a struct.
  static constexpr bool hasLength = tests & testsIndex && count > 1;
  static constexpr bool hasObject = tests & testsObject || (tests && count <= 1);

  CUPROBE_METHOD Held operator+(long long i) const { return {site, base, origin, offset + i}; }
  CUPROBE_METHOD Held operator-(long long i) const { return *this + -i; }
  template <class Index> CUPROBE_METHOD T& operator[](Index i) const { return *at(+i); }
  CUPROBE_METHOD T& operator*() const { return *at(offset); }
  CUPROBE_METHOD T* operator->() const { return at(offset); }

  /// Few instructions and no branch. False proves nothing.
  template <class Index> CUPROBE_METHOD bool isPlainlyGood(Index i) const {
    bool isGood = !hasLength || Address(i) < count;
    if constexpr (!hasObject) {
      return isGood;
    } else if constexpr (sizeof(T) & (sizeof(T) - 1) || alignof(T) > Bounds::alignment) {
      return false;
    } else {
      Address distance = (const volatile char*)base - origin.anchor;
      bool isAligned =
          origin.space() == localSpace || !origin.name || !(Address(base) % alignof(T));
      bool isInside = isAligned & !(distance % sizeof(T)) & (distance <= origin.ahead);
      unsigned before = isInside ? unsigned(distance) / sizeof(T) : 0;
      unsigned length = isInside ? origin.ahead / sizeof(T) : 0;
      if constexpr (sizeof(Index) > 4)
        return isGood & (Address(i) + before < length);
      else if constexpr (std::is_signed<Index>::value)
        return isGood & (unsigned(i) + before < length);
      else
        return isGood & (i < length - before);
    }
  }

  template <class Index> CUPROBE_METHOD T* at(Index i) const {
    CUPROBE_ON_DEVICE(if (__builtin_expect(!isPlainlyGood(i), 0) &&
                          !isAllowed(i)) return sizeof(T) <= sizeof link.state->sink &&
                              link.state
                          ? (T*)link.state->sink
                          : base);
    return base + i;
  }

#ifdef __CUDACC__
  __device__ __forceinline__ bool isAllowed(long long i) const {
    if (hasLength && Address(i) >= count)
      return Objects().refuse(site, outsideArray, site, 0, count, i, 1), false;
    // A large struct may be allocated in part.
    auto from = (const volatile void*)base, to = (const volatile void*)(base + i);
    return !hasObject ||
           Objects().isWithin(site, origin.flags ? origin : Objects().lookUp(from, to), from, to,
                              sizeof(T) > 16 ? 1 : sizeof(T), alignof(T));
  }
#endif
};

template <unsigned tests, class Base>
CUPROBE_WRAPPER decltype(auto) hold(Site site, Base&& base, const Origin& origin) {
  using Plain = std::remove_reference_t<Base>;
  if constexpr (std::is_class<Plain>::value)
    return static_cast<Base&&>(base);
  else
    return Held<std::remove_reference_t<decltype(*base)>, std::extent<Plain>::value, tests>{
        site, base, origin, 0};
}

#define CUPROBE_BOUNDS(name, tests)                                                                \
  template <class Base>                                                                            \
  CUPROBE_WRAPPER decltype(auto) name(Site site, Base&& base, const Origin& origin = Origin()) {   \
    return hold<tests>(site, static_cast<Base&&>(base), origin);                                   \
  }
// These go around the pointer or array in `p[i]`, `*p` and `p->x`.
CUPROBE_BOUNDS(in, testsIndex | testsObject)
CUPROBE_BOUNDS(inArray, testsIndex)
// `sweep` or `ahead` has tested these, where a fault ends the thread.
CUPROBE_BOUNDS(swept, isTranslated ? testsIndex | testsObject : 0)
CUPROBE_BOUNDS(sweptArray, isTranslated ? testsIndex : 0)

/// Tests one of several accesses: quickly if there is a flag to clear, and otherwise in full.
struct Tester {
  bool* areGood;

  template <class T, size_t count, unsigned tests, class Index>
  CUPROBE_METHOD void operator()(const Held<T, count, tests>& held, Index i) const {
    if (areGood)
      *areGood &= held.isPlainlyGood(+i);
    else
      held.at(+i);
  }
  /// In another instance of a template, the text is a class with its own `[]`.
  template <class Other, class Index>
  CUPROBE_METHOD void operator()(const Other&, const Index&) const {}
};

/// Tests the accesses of the next statements, with one branch for all.
template <class Accesses> CUPROBE_WRAPPER void ahead(const Accesses& test) {
  bool areGood = true;
  test(Tester{&areGood});
  if (__builtin_expect(!areGood, 0))
    test(Tester{});
}

/// Is called with the first value of a loop's counter, and tests the first and last rounds.
template <class Counter, bool isInclusive, class Limit, class Step, class Accesses> struct Sweep {
  Limit limit;
  Step step;
  const Accesses& test;

  CUPROBE_METHOD Counter operator()(Counter first) const {
    using Common = decltype(first + limit);
    using Distance = std::make_unsigned_t<Common>;
    if (isInclusive ? Common(first) > Common(limit) : Common(first) >= Common(limit))
      return first;
    // The end of the range needs no division, but the counter may step over it.
    Counter end = Counter(limit - !isInclusive);
    bool areGood = true;
    test(Tester{&areGood}, first), test(Tester{&areGood}, end);
    if (__builtin_expect(areGood, 1))
      return first;
    Distance rest = step > 0 ? Distance(end - first) % Distance(step) : Distance(end - first);
    CUPROBE_ON_DEVICE(_Pragma("unroll 1"))
    for (int round = 0; round < 2; ++round)
      test(Tester{}, round ? Counter(end - rest) : first);
    return first;
  }
};

template <class Counter, bool isInclusive, class Limit, class Step, class Accesses>
CUPROBE_WRAPPER Sweep<Counter, isInclusive, Limit, Step, Accesses> sweep(Limit limit, Step step,
                                                                         const Accesses& test) {
  return {limit, step, test};
}

} // namespace cuprobe
