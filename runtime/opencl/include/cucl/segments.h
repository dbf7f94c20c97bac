// Reductions and sorts of many segments of one range. Segments need not touch.
#pragma once

#include "selection.h"
#include "sort.h"

namespace cucl {

/// A block for each segment.
template <class Begins, class Ends, class Pass> struct ReduceSegment {
  Begins begins;
  Ends ends;
  Pass pass;
  __device__ void operator()() {
    size_t begin = at(begins, blockIdx.x), end = at(ends, blockIdx.x);
    pass.over(begin, end < begin ? begin : end, blockIdx.x);
  }
};

template <class Begins, class Ends, class T, class Input, class Operation, class Output>
void reduceSegments(OnDevice device, size_t segments, Begins begins, Ends ends, Input load, T first,
                    Operation operation, Output store) {
  using Pass = Reduce<T, Input, Operation, Output>;
  if (segments)
    device.run(segments, ReduceSegment<Begins, Ends, Pass>{
                             begins, ends, {{0, 1}, load, operation, store, nullptr, first}});
}

/// An element's label is twice its segment's start, plus 1. Outside them it is twice its place.
template <class Begins, class Ends> struct LabelSegment {
  Begins begins;
  Ends ends;
  size_t* labels;
  __device__ void operator()() {
    size_t begin = at(begins, blockIdx.x), end = at(ends, blockIdx.x);
    for (size_t i = begin + threadIdx.x; i < end; i += blockSize)
      labels[i] = 2 * begin + 1;
  }
};

struct LabelAlone {
  size_t *labels, *order;
  __device__ void operator()(size_t i) const { labels[i] = 2 * i, order[i] = i; }
};

template <class Key, class Value> struct TakeLabelled {
  Columns<Key, Value> from, to;
  const size_t *labels, *order;
  __device__ void operator()(size_t i) const {
    if (labels[i] % 2)
      to.take(i, from, order[i]);
  }
};

/// Sorts all by key, and then by segment, which keeps the keys' order.
template <class Key, class Value, class Begins, class Ends>
void sortSegments(OnDevice device, size_t count, Columns<Key, Value> in, Columns<Key, Value> out,
                  bool descends, size_t segments, Begins begins, Ends ends, int firstBit = 0,
                  int endBit = 8 * sizeof(Key)) {
  if (!count || !segments)
    return;
  Buffer<OnDevice, size_t> labels(device, count), order(device, count), moved(device, count);
  Buffer<OnDevice, Key> keys(device, count);
  Buffer<OnDevice, Value> values(device, in.hasValues ? count : 0);
  forEachIndex(device, count, LabelAlone{labels.get(), order.get()});
  device.run(segments, LabelSegment<Begins, Ends>{begins, ends, labels.get()});
  sortByDigits<Key, size_t>(device, count, {in.keys, order.get()}, {keys.get(), order.get()},
                            descends, firstBit, endBit);
  auto ofSorted = thrust::make_permutation_iterator(labels.get(), order.get());
  forEachIndex(device, count, Copy<decltype(ofSorted), size_t*>{ofSorted, moved.get()});
  Columns<size_t, size_t> places{moved.get(), order.get()};
  sortByDigits(device, count, places, places, false, 1, 65 - __builtin_clzll(count));
  // `out` may be `in`.
  Columns<Key, Value> old{keys.get(), values.get()};
  forEachIndex(device, count, CopyRow<Key, Value>{in, old});
  forEachIndex(device, count, TakeLabelled<Key, Value>{old, out, labels.get(), order.get()});
}

} // namespace cucl
