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

enum Test : unsigned {
  testsIndex = 1,
  testsObject = 2,
  /// Of a large element, only the first byte.
  testsStart = 4
};

/// A pointer that remembers where it came from, or an array of \p count elements.
template <class T, size_t count, unsigned tests> struct Held {
  Site site;
  T* base;
  Origin origin;
  long long offset;
  /// A test ahead of the loop has found it good in all rounds.
  bool isProven;

  // An array of one element often stands for a longer one at the end of a struct.
  static constexpr bool hasLength = tests & testsIndex && count > 1;
  static constexpr bool hasObject = tests & testsObject || (tests & testsIndex && count <= 1);

  CUPROBE_METHOD Held operator+(long long i) const {
    return {site, base, origin, offset + i, isProven};
  }
  CUPROBE_METHOD Held operator-(long long i) const { return *this + -i; }
  template <class Index> CUPROBE_METHOD T& operator[](Index i) const { return *at(+i); }
  CUPROBE_METHOD T& operator*() const { return *at(offset); }
  CUPROBE_METHOD T* operator->() const { return at(offset); }

  /// Few instructions and no branch. False proves nothing.
  template <class Index> CUPROBE_METHOD bool isPlainlyGood(Index i) const {
    bool isGood = !hasLength || Address(i) < count;
    if constexpr (!hasObject) {
      return isGood;
    } else if constexpr (alignof(T) > Bounds::alignment) {
      return false;
    } else {
      Address distance = (const volatile char*)base - origin.anchor;
      bool isAligned = origin.space() == localSpace || origin.alignment >= alignof(T) ||
                       !(Address(base) % alignof(T));
      // A row's distance differs from one access to the next, so there is nothing to share.
      if constexpr (hasLength)
        return isGood & isAligned & !(distance % alignof(T)) &
               (distance + Address(i) * sizeof(T) <
                (origin.ahead < sizeof(T) ? 0 : origin.ahead - unsigned(sizeof(T) - 1)));
      bool isInside = isAligned & !(unsigned(distance) % sizeof(T)) & (distance <= origin.ahead);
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
#ifdef __CUDA_ARCH__
    if (!isProven && __builtin_expect(!isPlainlyGood(i), 0) && !isAllowed(i))
      return sizeof(T) <= sizeof link.state->sink && link.state ? (T*)link.state->sink : base;
#endif
    return base + i;
  }

#ifdef __CUDACC__
  __device__ __forceinline__ bool isAllowed(long long i) const {
    // It stems from an access that was reported.
    if (isTranslated && link.state &&
        Address(base) - Address(link.state->sink) < sizeof link.state->sink)
      return false;
    if (hasLength && Address(i) >= count)
      return Objects().refuse(site, outsideArray, site, 0, count, i, 1), false;
    auto from = (const volatile void*)base, to = (const volatile void*)(base + i);
    return !hasObject ||
           Objects().isWithin(site, origin.flags ? origin : Objects().lookUp(from, to), from, to,
                              tests & testsStart && sizeof(T) > 16 ? 1 : sizeof(T), alignof(T));
  }
#endif
};

template <unsigned tests, class Base>
CUPROBE_WRAPPER decltype(auto) hold(Site site, Base&& base, const Origin& origin, bool isProven) {
  using Plain = std::remove_reference_t<Base>;
  if constexpr (std::is_class<Plain>::value)
    return static_cast<Base&&>(base);
  else
    return Held<std::remove_reference_t<decltype(*base)>, std::extent<Plain>::value, tests>{
        site, base, origin, 0, isProven};
}

#define CUPROBE_BOUNDS(name, tests)                                                                \
  template <unsigned more = 0, class Base>                                                         \
  CUPROBE_WRAPPER decltype(auto) name(Site site, Base&& base, const Origin& origin = Origin()) {   \
    return hold<(tests) | more>(site, static_cast<Base&&>(base), origin, false);                   \
  }                                                                                                \
  template <unsigned more = 0, class Base>                                                         \
  CUPROBE_WRAPPER decltype(auto) name##Unless(bool isProven, Site site, Base&& base,               \
                                              const Origin& origin = Origin()) {                   \
    return hold<(tests) | more>(site, static_cast<Base&&>(base), origin, isProven);                \
  }
// These go around the pointer or array in `p[i]`, `*p` and `p->x`. `inUnless` and its kin skip the
// test in one of the `Copies` of a loop.
CUPROBE_BOUNDS(in, testsIndex | testsObject)
CUPROBE_BOUNDS(inArray, testsIndex)
// `sweep` or `ahead` has tested these, where a fault ends the thread.
CUPROBE_BOUNDS(inSwept, isTranslated ? testsIndex | testsObject : 0)
CUPROBE_BOUNDS(inArraySwept, isTranslated ? testsIndex : 0)

/// What quick tests of several accesses have found.
struct Verdict {
  bool areGood = true;
  /// Some are through pointers into memory, which the compiler will not work out by itself.
  bool needsRunning = false;
};

/// Tests one of several accesses: quickly if there is a verdict to add to, and otherwise in full.
struct Tester {
  Verdict* verdict;

  template <class T, size_t count, unsigned tests, class Index>
  CUPROBE_METHOD void operator()(const Held<T, count, tests>& held, Index i) const {
    if (!verdict)
      return (void)held.at(+i);
    verdict->areGood &= held.isPlainlyGood(+i);
    verdict->needsRunning |= Held<T, count, tests>::hasObject && held.origin.space() != localSpace;
  }
  /// In another instance of a template, the text is a class with its own `[]`.
  template <class Other, class Index>
  CUPROBE_METHOD void operator()(const Other&, const Index&) const {}
};

/// Tests the accesses of the next statements, with one branch for all.
template <class Accesses> CUPROBE_WRAPPER void ahead(const Accesses& test) {
  Verdict verdict;
  test(Tester{&verdict});
  if (__builtin_expect(!verdict.areGood, 0))
    test(Tester{});
}

/// Is called with the first value of a loop's counter, and tests the first and last rounds.
template <class Counter, bool isInclusive, class Limit, class Step, class Accesses> struct Sweep {
  Limit limit;
  Step step;
  const Accesses& test;

  using Common = decltype(Counter() + limit);

  /// The counter may step over it, but it needs no division.
  CUPROBE_METHOD Counter end() const { return Counter(limit - !isInclusive); }

  CUPROBE_METHOD Verdict from(Counter first) const {
    Verdict verdict{step > 0};
    test(Tester{&verdict}, first), test(Tester{&verdict}, end());
    verdict.areGood |= isInclusive ? Common(first) > Common(limit) : Common(first) >= Common(limit);
    return verdict;
  }

  CUPROBE_METHOD Counter operator()(Counter first) const {
    using Distance = std::make_unsigned_t<Common>;
    if (__builtin_expect(from(first).areGood, 1))
      return first;
    Distance rest = step > 0 ? Distance(end() - first) % Distance(step) : Distance(end() - first);
    CUPROBE_ON_DEVICE(_Pragma("unroll 1"))
    for (int round = 0; round < 2; ++round)
      test(Tester{}, round ? Counter(end() - rest) : first);
    return first;
  }
};

template <class Counter, bool isInclusive, class Limit, class Step, class Accesses>
CUPROBE_WRAPPER Sweep<Counter, isInclusive, Limit, Step, Accesses> sweep(Limit limit, Step step,
                                                                         const Accesses& test) {
  return {limit, step, test};
}

/// Runs one of two copies of a loop, of which the first lacks the tests that `Sweep::from` made.
struct Copies {
  Verdict verdict;

  template <class Loop> CUPROBE_METHOD void operator|(const Loop& loop) const {
    bool isProven = verdict.areGood;
#if defined(__CUDA_ARCH__) && !defined(CUCL_CUDA_VERSION)
    // A warp that parted would run both copies in turn. But a vote keeps both in the program, where
    // the second may force a thread's own arrays out of registers.
    if (verdict.needsRunning)
      isProven = __all_sync(__activemask(), isProven);
#endif
    if (isProven)
      loop(true);
    else
      loop(false);
  }
};

// These go around a loop, which the number names.
// clang-format off
#define CUPROBE_COPIES(number, ...)                                                                \
  CUPROBE_ON_CUDA(cuprobe::Copies{__VA_ARGS__} |                                                   \
                  [&](bool cuprobe_proven##number) __attribute__((always_inline)) {)
#define CUPROBE_COPIES_END CUPROBE_ON_CUDA(};)
#define CUPROBE_PROVEN(number) (false CUPROBE_ON_CUDA(|| cuprobe_proven##number))
// clang-format on

} // namespace cuprobe
