// Thrust's algorithms that sort, and those for sorted ranges.
#pragma once

#include "sort.h"
#include "thrust_selection.h"

#include <map>

CUCL_ON_BOTH_SIDES(begin)
namespace cucl::range {

template <class Keys, class Values, class Order = less<ValueOf<Keys>>>
void sort_by_key(OnDevice device, Keys first, Keys last, Values values, Order order = {}) {
  cucl::sort(device, last - first, first, values, order);
}

template <class Keys, class Values, class Order = less<ValueOf<Keys>>>
void sort_by_key(OnHost host, Keys first, Keys last, Values values, Order order = {}) {
#ifdef __CUDA_ARCH__
  // A thread has no memory to spare, and few elements.
  for (ptrdiff_t i = 1; i < last - first; ++i)
    for (ptrdiff_t j = i; j > 0 && order(at(first, j), at(first, j - 1)); --j) {
      Swap<Keys, Keys>{first, first + 1}(j - 1);
      if constexpr (!std::is_same<ValueOf<Values>, NoValue>::value)
        Swap<Values, Values>{values, values + 1}(j - 1);
    }
#else
  Saved<OnHost, Keys> keys(host, first, last);
  std::multimap<ValueOf<Keys>, size_t, Order> sorted(order);
  for (ptrdiff_t i = 0; i < last - first; ++i)
    sorted.emplace(keys.first[i], i);
  for (const auto& entry : sorted)
    *first++ = entry.first;
  if constexpr (!std::is_same<ValueOf<Values>, NoValue>::value) {
    Saved<OnHost, Values> old(host, values, values + sorted.size());
    for (const auto& entry : sorted)
      *values++ = old.first[entry.second];
  }
#endif
}

template <class W, class Keys, class Order = less<ValueOf<Keys>>>
void sort(W where, Keys first, Keys last, Order order = {}) {
  range::sort_by_key(where, first, last, (NoValue*)nullptr, order);
}

template <class W, class In, class Wanted, class Out, class Order = less<>>
Out lower_bound(W where, In first, In last, Wanted wanted, Wanted end, Out out, Order order = {}) {
  return range::transform(where, wanted, end, out,
                          Bound<In, Order, false>{first, size_t(last - first), order});
}
template <class W, class In, class Wanted, class Out, class Order = less<>>
Out upper_bound(W where, In first, In last, Wanted wanted, Wanted end, Out out, Order order = {}) {
  return range::transform(where, wanted, end, out,
                          Bound<In, Order, true>{first, size_t(last - first), order});
}

template <bool isUpper, class W, class In, class T, class Order>
In boundOf(W where, In first, In last, const T& wanted, Order order) {
  Result<W, size_t> found(where);
  thrust::constant_iterator<T> value(wanted);
  range::transform(where, value, value + 1, found.get(),
                   Bound<In, Order, isUpper>{first, size_t(last - first), order});
  return first + found.take();
}
template <class W, class In, class T, class Order = less<>>
In lower_bound(W where, In first, In last, const T& wanted, Order order = {}) {
  return boundOf<false>(where, first, last, wanted, order);
}
template <class W, class In, class T, class Order = less<>>
In upper_bound(W where, In first, In last, const T& wanted, Order order = {}) {
  return boundOf<true>(where, first, last, wanted, order);
}

template <class W, class In, class T, class Order = less<>>
thrust::pair<In, In> equal_range(W where, In first, In last, const T& wanted, Order order = {}) {
  return {boundOf<false>(where, first, last, wanted, order),
          boundOf<true>(where, first, last, wanted, order)};
}
template <class W, class In, class T, class Order = less<>>
bool binary_search(W where, In first, In last, const T& wanted, Order order = {}) {
  auto found = range::equal_range(where, first, last, wanted, order);
  return found.first != found.second;
}

template <class In, class Order> struct Occurrences {
  Bound<In, Order, false> lower;
  template <class T> size_t operator()(const T& value) {
    return Bound<In, Order, true>{lower.in, lower.count, lower.order}(value)-lower(value);
  }
};
template <class In, class Order> struct Occurs {
  Occurrences<In, Order> count;
  template <class T> bool operator()(const T& value) { return count(value) != 0; }
};
template <class W, class In, class Wanted, class Out, class Order = less<>>
Out binary_search(W where, In first, In last, Wanted wanted, Wanted end, Out out,
                  Order order = {}) {
  return range::transform(where, wanted, end, out,
                          Occurs<In, Order>{{{first, size_t(last - first), order}}});
}

// Merges and sets

/// Moves an element of one range past those of the other that come before it.
template <class Keys, class Passed, class In, class Out> struct Interleave {
  Keys keys;
  Passed passed;
  In in;
  Out out;
  void operator()(size_t i) { at(out, i + passed(at(keys, i))) = at(in, i); }
};
template <class W, class A, class B, class InA, class InB, class Out, class Order>
Out interleave(W where, A a, A aEnd, B b, B bEnd, InA ofA, InB ofB, Out out, Order order) {
  size_t inA = aEnd - a, inB = bEnd - b;
  forEachIndex(where, inA,
               Interleave<A, Bound<B, Order, false>, InA, Out>{a, {b, inB, order}, ofA, out});
  forEachIndex(where, inB,
               Interleave<B, Bound<A, Order, true>, InB, Out>{b, {a, inA, order}, ofB, out});
  return out + (inA + inB);
}
template <class W, class A, class B, class Out, class Order = less<>>
Out merge(W where, A a, A aEnd, B b, B bEnd, Out out, Order order = {}) {
  return interleave(where, a, aEnd, b, bEnd, a, b, out, order);
}
template <class W, class A, class B, class InA, class InB, class Keys, class Out,
          class Order = less<>>
thrust::pair<Keys, Out> merge_by_key(W where, A a, A aEnd, B b, B bEnd, InA ofA, InB ofB, Keys keys,
                                     Out out, Order order = {}) {
  return {range::merge(where, a, aEnd, b, bEnd, keys, order),
          interleave(where, a, aEnd, b, bEnd, ofA, ofB, out, order)};
}

/// The n-th of equal elements in one range has the n-th in the other for its partner.
template <class A, class B, class Order> struct HasPartner {
  Bound<A, Order, false> firstEqual;
  Occurrences<B, Order> inOther;
  bool wanted;
  size_t operator()(size_t i) {
    ValueOf<A> value = at(firstEqual.in, i);
    return (i - firstEqual(value) < inOther(value)) == wanted;
  }
};
template <class W, class A, class B, class Out, class Order>
Out byPartner(W where, A a, A aEnd, B b, B bEnd, Out out, Order order, bool wanted) {
  HasPartner<A, B, Order> chosen{
      {a, size_t(aEnd - a), order}, {{b, size_t(bEnd - b), order}}, wanted};
  return compact(where, a, aEnd, chosen, out);
}
template <class W, class A, class B, class Out, class Order = less<>>
Out set_intersection(W where, A a, A aEnd, B b, B bEnd, Out out, Order order = {}) {
  return byPartner(where, a, aEnd, b, bEnd, out, order, true);
}
template <class W, class A, class B, class Out, class Order = less<>>
Out set_difference(W where, A a, A aEnd, B b, B bEnd, Out out, Order order = {}) {
  return byPartner(where, a, aEnd, b, bEnd, out, order, false);
}
template <class W, class A, class B, class Out, class Order = less<>>
Out set_union(W where, A a, A aEnd, B b, B bEnd, Out out, Order order = {}) {
  Buffer<W, ValueOf<B>> onlyB(where, bEnd - b);
  return range::merge(where, a, aEnd, onlyB.get(),
                      range::set_difference(where, b, bEnd, a, aEnd, onlyB.get(), order), out,
                      order);
}
template <class W, class A, class B, class Out, class Order = less<>>
Out set_symmetric_difference(W where, A a, A aEnd, B b, B bEnd, Out out, Order order = {}) {
  Buffer<W, ValueOf<A>> onlyA(where, aEnd - a);
  Buffer<W, ValueOf<B>> onlyB(where, bEnd - b);
  return range::merge(
      where, onlyA.get(), range::set_difference(where, a, aEnd, b, bEnd, onlyA.get(), order),
      onlyB.get(), range::set_difference(where, b, bEnd, a, aEnd, onlyB.get(), order), out, order);
}

} // namespace cucl::range
CUCL_ON_BOTH_SIDES(end)
