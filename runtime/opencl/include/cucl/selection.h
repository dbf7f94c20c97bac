// What is made of a scan: choosing elements, and working on runs of equal keys.
#pragma once

#include "algorithms.h"

namespace cucl {

/// Room for `count` values where an algorithm runs.
template <class Where, class T> struct Buffer {
  std::vector<Room<T>> values;
  Buffer(OnHost, size_t count) : values(count) {}
  T* get() { return reinterpret_cast<T*>(values.data()); }
};

template <class T> struct Buffer<OnDevice, T> {
  Workspace memory;
  Buffer(OnDevice device, size_t count) : memory(count * sizeof(T), device.stream) {}
  T* get() { return memory.as<T>(); }
};

template <class Out, class Compute> struct Assign {
  Out out;
  Compute compute;
  __host__ __device__ void operator()(size_t i) { at(out, i) = compute(i); }
};

template <class Where, class Total>
__host__ __device__ void setIfEmpty(Where where, size_t count, Total total) {
  if (count == 0)
    forEachIndex(where, 1, Copy<Repeated<size_t>, Total>{{0}, total});
}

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
__host__ __device__ void select(Where where, size_t count, From from, Chosen chosen, To to,
                                Total total) {
  const size_t none = 0;
  setIfEmpty(where, count, total);
  scan(where, count, chosen, &none, plus<size_t>(),
       Compact<From, To, Total>{from, to, total, count});
}

/// As Compact. The others go to `rest`.
template <class From, class To, class Rest, class Total> struct Divide {
  Compact<From, To, Total> chosen;
  Rest rest;
  __host__ __device__ void operator()(size_t i, size_t before, size_t through) const {
    chosen(i, before, through);
    if (through == before)
      at(rest, i - before) = at(chosen.from, i);
  }
};

template <class Where, class From, class Chosen, class To, class Rest, class Total>
__host__ __device__ void divide(Where where, size_t count, From from, Chosen chosen, To to,
                                Rest rest, Total total) {
  const size_t none = 0;
  setIfEmpty(where, count, total);
  scan(where, count, chosen, &none, plus<size_t>(),
       Divide<From, To, Rest, Total>{{from, to, total, count}, rest});
}

template <class Iterator, class Test> struct Passes {
  Iterator first;
  Test test;
  __host__ __device__ size_t operator()(size_t i) { return bool(test(at(first, i))); }
};

template <class Keys, class Equal> struct StartsRun {
  Keys keys;
  Equal equal;
  __host__ __device__ size_t operator()(size_t i) {
    return i == 0 || !equal(at(keys, i - 1), at(keys, i));
  }
};

// reduceRuns gives each run of equal keys its first key and its combined values.

template <class T, class Count = size_t> struct Run {
  Count starts;
  T value;
};

template <class R, class Starts, class Values> struct LoadRun {
  Starts starts;
  Values values;
  __host__ __device__ R operator()(size_t i) {
    return {decltype(R::starts)(starts(i)), decltype(R::value)(at(values, i))};
  }
};

template <class R, class Operation> struct WithinRun {
  Operation operation;
  __host__ __device__ R operator()(const R& a, const R& b) {
    return {a.starts + b.starts,
            b.starts ? b.value : decltype(R::value)(operation(a.value, b.value))};
  }
};

template <class Keys, class KeysOut, class ValuesOut, class Total> struct StoreRun {
  Keys keys;
  KeysOut keysOut;
  ValuesOut valuesOut;
  Total total;
  size_t count;
  template <class R>
  __host__ __device__ void operator()(size_t i, const R& before, const R& through) const {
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

template <class R, class Where, class Starts, class Values, class Operation, class Output>
__host__ __device__ void scanAs(Where where, size_t count, Starts starts, Values values,
                                Operation operation, Output store) {
  scan<R>(where, count, LoadRun<R, Starts, Values>{starts, values}, nullptr,
          WithinRun<R, Operation>{operation}, store);
}

template <class T, class Where, class Keys, class Values, class KeysOut, class ValuesOut,
          class Total, class Equal, class Operation>
__host__ __device__ void reduceRuns(Where where, size_t count, Keys keys, Values values,
                                    KeysOut keysOut, ValuesOut valuesOut, Total total, Equal equal,
                                    Operation operation) {
  setIfEmpty(where, count, total);
  StartsRun<Keys, Equal> starts{keys, equal};
  StoreRun<Keys, KeysOut, ValuesOut, Total> store{keys, keysOut, valuesOut, total, count};
  // A narrow count halves what the threads exchange.
  if (count == unsigned(count))
    scanAs<Run<T, unsigned>>(where, count, starts, values, operation, store);
  else
    scanAs<Run<T>>(where, count, starts, values, operation, store);
}

// scanRuns starts a scan anew at each run of equal keys, from `first` if it is exclusive.

template <class T, class Out, class Operation, bool IsInclusive> struct StoreInRun {
  Out out;
  Operation operation;
  T first;
  __host__ __device__ void operator()(size_t i, const Run<T>& before, const Run<T>& through) {
    if (IsInclusive)
      at(out, i) = through.value;
    else
      at(out, i) =
          i == 0 || through.starts != before.starts ? first : T(operation(first, before.value));
  }
};

template <bool IsInclusive, class T, class Where, class Keys, class Values, class Out, class Equal,
          class Operation>
void scanRuns(Where where, size_t count, Keys keys, Values values, Out out, T first, Equal equal,
              Operation operation) {
  // The output may be the keys.
  Buffer<Where, char> starts(where, count);
  forEachIndex(where, count, Assign<char*, StartsRun<Keys, Equal>>{starts.get(), {keys, equal}});
  scanAs<Run<T>>(where, count, Load<char*>{starts.get()}, values, operation,
                 StoreInRun<T, Out, Operation, IsInclusive>{out, operation, first});
}

} // namespace cucl
