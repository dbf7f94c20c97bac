// The four algorithms over a whole range that CUB's and Thrust's are made of, for a device and for
// the host. They reach the data through objects with an operator().
#pragma once

#include "collectives.h"
#include "launch.h"

#include <algorithm>
#include <numeric>
#include <vector>

/// The libraries' only kernel. The translator finds its instances by this name.
template <class Body> __global__ void __launch_bounds__(256) __cuclKernel(Body body) {
#ifdef __CUDA__
  body();
#else
  void* address = &body;
  cucl::launchConfigured((const void*)__cuclKernel<Body>, &address);
#endif
}

namespace cucl {

constexpr int blockSize = 256;

struct OnHost {};

struct OnDevice {
  cudaStream_t stream = nullptr;

  OnDevice on(cudaStream_t other) const { return {other}; }

  template <class Body> void run(size_t blocks, const Body& body) const {
#ifdef __CUDA__
    __cuclKernel<<<blocks, blockSize, 0, stream>>>(body);
#else
    configure(blocks, blockSize, 0, stream), __cuclKernel(body);
#endif
  }
};

constexpr size_t piecesOf(size_t count, size_t size) { return (count + size - 1) / size; }

/// The element at `i`. Iterators over device memory have their own form, which gives it directly.
template <class Iterator, class = void> struct Access {
  __host__ __device__ static decltype(auto) at(const Iterator& first, size_t i) { return first[i]; }
};
template <class Iterator> struct Access<Iterator, std::void_t<decltype(&Iterator::element)>> {
  __host__ __device__ static decltype(auto) at(const Iterator& first, size_t i) {
    return first.element(i);
  }
};
template <class Iterator> __host__ __device__ decltype(auto) at(const Iterator& first, size_t i) {
  return Access<Iterator>::at(first, i);
}

template <class Iterator> struct Load {
  Iterator first;
  __host__ __device__ decltype(auto) operator()(size_t i) const { return at(first, i); }
};

template <class Iterator> struct Store {
  Iterator first;
  template <class T> __host__ __device__ void operator()(size_t i, const T& value) const {
    at(first, i) = value;
  }
};

// forEachIndex calls visit(i).

template <class Visit> struct ForEach {
  size_t count;
  Visit visit;
  __device__ void operator()() {
    size_t i = size_t(blockIdx.x) * blockSize + threadIdx.x;
    if (i < count)
      visit(i);
  }
};

template <class Visit> void forEachIndex(OnDevice device, size_t count, Visit visit) {
  if (count)
    device.run(piecesOf(count, blockSize), ForEach<Visit>{count, visit});
}

template <class Visit> void forEachIndex(OnHost, size_t count, Visit visit) {
  for (size_t i = 0; i < count; ++i)
    visit(i);
}

// reduce calls store(0, result) for `first` and all load(i), combined in any order.

template <class T, class Input, class Operation, class Output> struct Reduce {
  size_t count;
  Input load;
  Operation operation;
  Output store;
  /// The last pass has one block, which takes `first` in.
  bool isLast;
  T first;

  __device__ void operator()() {
    __shared__ WarpResults<T, blockSize> warps;
    size_t start = size_t(blockIdx.x) * blockSize, i = start + threadIdx.x;
    T value = i < count ? T(load(i)) : first;
    while ((i += size_t(gridDim.x) * blockSize) < count)
      value = operation(value, T(load(i)));
    value = reduceBlock<blockSize>(value, operation,
                                   count - start < blockSize ? count - start : blockSize, warps);
    if (threadIdx.x == 0)
      store(blockIdx.x, count == 0 ? first : isLast ? T(operation(first, value)) : value);
  }
};

template <class T, class Input, class Operation, class Output>
void reduce(OnDevice device, size_t count, Input load, T first, Operation operation, Output store) {
  size_t blocks = std::min<size_t>(piecesOf(count, 8 * blockSize), 1024);
  Workspace partial(blocks * sizeof(T), device.stream);
  if (blocks)
    device.run(blocks, Reduce<T, Input, Operation, Store<T*>>{
                           count, load, operation, {partial.as<T>()}, false, first});
  device.run(1, Reduce<T, Load<T*>, Operation, Output>{
                    blocks, {partial.as<T>()}, operation, store, true, first});
}

template <class T, class Input, class Operation, class Output>
void reduce(OnHost, size_t count, Input load, T first, Operation operation, Output store) {
  for (size_t i = 0; i < count; ++i)
    first = operation(first, T(load(i)));
  store(0, first);
}

// scan calls store(i, before, through), with all that comes before load(i) combined, and the same
// with it. `first` comes before all, if it is given.

template <class T, class Input, class Operation, class Output> struct Scan {
  static constexpr int items = sizeof(T) <= 8 ? 8 : 2, tile = items * blockSize;
  size_t count, span;
  Input load;
  Operation operation;
  Output store;
  /// Each block's total, which the first pass stores and the second reads.
  T* totals;
  bool isFirstPass, hasFirst;
  T first;

  __device__ void operator()() {
    __shared__ WarpResults<T, blockSize> warps;
    T carry = first;
    bool carries = hasFirst && !isFirstPass;
    if (!isFirstPass && blockIdx.x > 0) {
      T earlier = totals[blockIdx.x - 1];
      carry = carries ? T(operation(carry, earlier)) : earlier;
      carries = true;
    }
    size_t begin = blockIdx.x * span, end = begin + span < count ? begin + span : count;
    for (size_t start = begin; start < end; start += tile) {
      // A thread past the end repeats the last element, which only changes what nobody reads.
      size_t own = start + threadIdx.x * items;
      Room<T, items> values;
#pragma unroll
      for (int k = 0; k < items; ++k) {
        T value = load(own + k < end ? own + k : end - 1);
        values[k] = k == 0 ? value : T(operation(values[k - 1], value));
      }
      Scanned<T> block = scanBlock<blockSize>(values[items - 1], operation, warps);
      T base = threadIdx.x == 0 ? carry
               : carries        ? T(operation(carry, block.before))
                                : block.before;
      T before = base;
#pragma unroll
      for (int k = 0; k < items; ++k)
        if (!isFirstPass && own + k < end) {
          T through = carries || threadIdx.x > 0 ? T(operation(base, values[k])) : values[k];
          store(own + k, before, through);
          before = through;
        }
      carry = carries ? T(operation(carry, block.total)) : block.total;
      carries = true;
      __syncthreads();
    }
    if (isFirstPass && threadIdx.x == 0)
      totals[blockIdx.x] = carry;
  }
};

template <class Iterator, bool IsInclusive> struct StoreScan {
  Iterator first;
  template <class T>
  __host__ __device__ void operator()(size_t i, const T& before, const T& through) const {
    at(first, i) = IsInclusive ? through : before;
  }
};

template <class T, class Input, class Operation, class Output>
void scan(OnDevice device, size_t count, Input load, const T* first, Operation operation,
          Output store) {
  using Pass = Scan<T, Input, Operation, Output>;
  if (!count)
    return;
  size_t span = piecesOf(piecesOf(count, Pass::tile), 2048) * Pass::tile,
         blocks = piecesOf(count, span);
  Workspace memory(blocks * sizeof(T), device.stream);
  T* totals = memory.as<T>();
  Pass pass{
      count, span, load, operation, store, totals, true, first != nullptr, first ? *first : T()};
  if (blocks > 1) {
    device.run(blocks - 1, pass);
    device.run(1,
               Scan<T, Load<T*>, Operation, StoreScan<T*, true>>{
                   blocks - 1, blocks, {totals}, operation, {totals}, nullptr, false, false, T()});
  }
  pass.isFirstPass = false;
  device.run(blocks, pass);
}

template <class T, class Input, class Operation, class Output>
void scan(OnHost, size_t count, Input load, const T* first, Operation operation, Output store) {
  T before = first ? *first : T();
  for (size_t i = 0; i < count; ++i) {
    T through = first || i > 0 ? T(operation(before, T(load(i)))) : T(load(i));
    store(i, before, through);
    before = through;
  }
}

/// Host code may ask what a __device__ functor returns only by way of a function of both sides.
template <class Function, class... Values>
__host__ __device__ auto applied(Function& function, Values&... values) {
  return function(values...);
}
template <class Function, class... Values>
using ResultOf = decltype(applied(std::declval<Function&>(), std::declval<Values&>()...));

template <class T> struct Repeated {
  T value;
  __host__ __device__ const T& operator[](size_t) const { return value; }
};

template <class From, class To> struct Copy {
  From from;
  To to;
  __host__ __device__ void operator()(size_t i) const { at(to, i) = at(from, i); }
};

/// Stores each chosen element after those before it, and their number at `total`.
template <class From, class To, class Total> struct Compact {
  From from;
  To to;
  Total total;
  size_t count;
  __host__ __device__ void operator()(size_t i, size_t before, size_t through) const {
    if (through != before)
      at(to, before) = at(from, i);
    if (i + 1 == count)
      at(total, 0) = through;
  }
};

template <class Where, class From, class Chosen, class To, class Total>
void select(Where where, size_t count, From from, Chosen chosen, To to, Total total) {
  const size_t none = 0;
  if (count == 0)
    forEachIndex(where, 1, Copy<Repeated<size_t>, Total>{{0}, total});
  scan(where, count, chosen, &none, plus<size_t>(),
       Compact<From, To, Total>{from, to, total, count});
}

template <class Iterator, class Test> struct Passes {
  Iterator first;
  Test test;
  bool wanted = true;
  __host__ __device__ size_t operator()(size_t i) { return bool(test(at(first, i))) == wanted; }
};

template <class Keys, class Equal> struct StartsRun {
  Keys keys;
  Equal equal;
  __host__ __device__ size_t operator()(size_t i) {
    return i == 0 || !equal(at(keys, i - 1), at(keys, i));
  }
};

// reduceRuns gives each run of equal keys its first key and its combined values.

template <class T> struct Run {
  size_t starts;
  T value;
};

template <class T, class Starts, class Values> struct LoadRun {
  Starts starts;
  Values values;
  __host__ __device__ Run<T> operator()(size_t i) { return {starts(i), T(at(values, i))}; }
};

template <class T, class Operation> struct WithinRun {
  Operation operation;
  __host__ __device__ Run<T> operator()(const Run<T>& a, const Run<T>& b) {
    return {a.starts + b.starts, b.starts ? b.value : T(operation(a.value, b.value))};
  }
};

template <class Keys, class KeysOut, class ValuesOut, class Total> struct StoreRun {
  Keys keys;
  KeysOut keysOut;
  ValuesOut valuesOut;
  Total total;
  size_t count;
  template <class T>
  __host__ __device__ void operator()(size_t i, const Run<T>& before, const Run<T>& through) const {
    if (i == 0 || through.starts != before.starts) {
      at(keysOut, through.starts - 1) = at(keys, i);
      if (i > 0)
        at(valuesOut, before.starts - 1) = before.value;
    }
    if (i + 1 == count) {
      at(valuesOut, through.starts - 1) = through.value;
      at(total, 0) = through.starts;
    }
  }
};

template <class T, class Where, class Keys, class Values, class KeysOut, class ValuesOut,
          class Total, class Equal, class Operation>
void reduceRuns(Where where, size_t count, Keys keys, Values values, KeysOut keysOut,
                ValuesOut valuesOut, Total total, Equal equal, Operation operation) {
  if (count == 0)
    forEachIndex(where, 1, Copy<Repeated<size_t>, Total>{{0}, total});
  scan<Run<T>>(where, count, LoadRun<T, StartsRun<Keys, Equal>, Values>{{keys, equal}, values},
               nullptr, WithinRun<T, Operation>{operation},
               StoreRun<Keys, KeysOut, ValuesOut, Total>{keys, keysOut, valuesOut, total, count});
}

} // namespace cucl
