// Thrust's algorithms that choose some of the elements.
#pragma once

#include "thrust_algorithms.h"

CUCL_ON_BOTH_SIDES(begin)
namespace cucl::range {

template <class W, class In, class Chosen, class Out>
Out compact(W where, In first, In last, Chosen chosen, Out out) {
  Result<W, size_t> total(where);
  select(where, last - first, first, chosen, out, total.get());
  return out + total.take();
}
template <class W, class In, class Out, class Test>
Out copy_if(W where, In first, In last, Out out, Test test) {
  return compact(where, first, last, Passes<In, Test>{first, test}, out);
}
template <class W, class In, class Stencil, class Out, class Test>
Out copy_if(W where, In first, In last, Stencil stencil, Out out, Test test) {
  return compact(where, first, last, Passes<Stencil, Test>{stencil, test}, out);
}
template <class W, class In, class Out, class Test>
Out remove_copy_if(W where, In first, In last, Out out, Test test) {
  return range::copy_if(where, first, last, out, thrust::not_fn(test));
}
template <class W, class In, class Stencil, class Out, class Test>
Out remove_copy_if(W where, In first, In last, Stencil stencil, Out out, Test test) {
  return range::copy_if(where, first, last, stencil, out, thrust::not_fn(test));
}
template <class W, class In, class Out, class T>
Out remove_copy(W where, In first, In last, Out out, T value) {
  return range::remove_copy_if(where, first, last, out, Is<T>{value});
}
template <class W, class In, class Test> In remove_if(W where, In first, In last, Test test) {
  Saved<W, In> old(where, first, last);
  return range::remove_copy_if(where, old.first, old.last, first, test);
}
template <class W, class In, class Stencil, class Test>
In remove_if(W where, In first, In last, Stencil stencil, Test test) {
  Saved<W, In> old(where, first, last);
  Saved<W, Stencil> marks(where, stencil, stencil + (last - first));
  return range::remove_copy_if(where, old.first, old.last, marks.first, first, test);
}
template <class W, class In, class T> In remove(W where, In first, In last, T value) {
  return range::remove_if(where, first, last, Is<T>{value});
}

// Partitions

template <class W, class In, class Stencil, class Yes, class No, class Test>
thrust::pair<Yes, No> partition_copy(W where, In first, In last, Stencil stencil, Yes yes, No no,
                                     Test test) {
  Result<W, size_t> total(where);
  divide(where, last - first, first, Passes<Stencil, Test>{stencil, test}, yes, no, total.get());
  size_t chosen = total.take();
  return {yes + chosen, no + (last - first - chosen)};
}
template <class W, class In, class Yes, class No, class Test>
thrust::pair<Yes, No> partition_copy(W where, In first, In last, Yes yes, No no, Test test) {
  return range::partition_copy(where, first, last, first, yes, no, test);
}
/// The others end up in reverse order, as on CUDA.
template <class W, class In, class Test> In partition(W where, In first, In last, Test test) {
  Saved<W, In> old(where, first, last);
  return range::partition_copy(where, old.first, old.last, first,
                               thrust::make_reverse_iterator(last), test)
      .first;
}
template <class W, class In, class Stencil, class Test>
In partition(W where, In first, In last, Stencil stencil, Test test) {
  Saved<W, In> old(where, first, last);
  Saved<W, Stencil> marks(where, stencil, stencil + (last - first));
  return range::partition_copy(where, old.first, old.last, marks.first, first,
                               thrust::make_reverse_iterator(last), test)
      .first;
}
template <class W, class In, class... Rest>
In stable_partition(W where, In first, In last, Rest... rest) {
  In middle = range::partition(where, first, last, rest...);
  range::reverse(where, middle, last);
  return middle;
}
template <class W, class In, class Test>
bool is_partitioned(W where, In first, In last, Test test) {
  return range::none_of(where, range::find_if_not(where, first, last, test), last, test);
}

// Runs of equal elements

template <class W, class In, class Out, class Equal = equal_to<>>
Out unique_copy(W where, In first, In last, Out out, Equal equal = {}) {
  return compact(where, first, last, StartsRun<In, Equal>{first, equal}, out);
}
template <class W, class In, class Equal = equal_to<>>
In unique(W where, In first, In last, Equal equal = {}) {
  Saved<W, In> old(where, first, last);
  return range::unique_copy(where, old.first, old.last, first, equal);
}
template <class W, class In, class Equal = equal_to<>>
ptrdiff_t unique_count(W where, In first, In last, Equal equal = {}) {
  return fold(where, last - first, StartsRun<In, Equal>{first, equal}, size_t(0), plus<size_t>());
}
template <class W, class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>>
thrust::pair<KeysOut, Out> unique_by_key_copy(W where, Keys first, Keys last, In in,
                                              KeysOut keysOut, Out out, Equal equal = {}) {
  Out end = compact(where, in, in + (last - first), StartsRun<Keys, Equal>{first, equal}, out);
  return {range::unique_copy(where, first, last, keysOut, equal), end};
}
template <class W, class Keys, class In, class Equal = equal_to<>>
thrust::pair<Keys, In> unique_by_key(W where, Keys first, Keys last, In in, Equal equal = {}) {
  Saved<W, Keys> keys(where, first, last);
  Saved<W, In> values(where, in, in + (last - first));
  return range::unique_by_key_copy(where, keys.first, keys.last, values.first, first, in, equal);
}
template <class W, class Keys, class Values, class KeysOut, class Out, class Equal = equal_to<>,
          class Operation = plus<ValueOf<Values>>>
thrust::pair<KeysOut, Out> reduce_by_key(W where, Keys first, Keys last, Values values,
                                         KeysOut keysOut, Out out, Equal equal = {},
                                         Operation operation = {}) {
  Saved<W, Keys> keys(where, first, last);
  Result<W, size_t> total(where);
  reduceRuns<ValueOf<Values>>(where, last - first, keys.first, values, keysOut, out, total.get(),
                              equal, operation);
  size_t runs = total.take();
  return {keysOut + runs, out + runs};
}

} // namespace cucl::range
CUCL_ON_BOTH_SIDES(end)
