// Thrust's algorithms. Each is written once, and takes first where it is to run.
#pragma once

#include "iterators.h"
#include "sort.h"

#include <map>
#include <memory>

namespace cucl::range {

using thrust::counting_iterator, thrust::identity, thrust::make_permutation_iterator;
using Index = counting_iterator<size_t>;

/// Room for `count` values where an algorithm runs.
template <class Where, class T> struct Buffer {
  std::vector<T> values;
  Buffer(OnHost, size_t count) : values(count) {}
  T* get() { return values.data(); }
  T front() const { return values[0]; }
};

template <class T> struct Buffer<OnDevice, T> {
  OnDevice device;
  Workspace memory;
  Buffer(OnDevice device, size_t count)
      : device(device), memory(count * sizeof(T), device.stream) {}
  T* get() { return memory.as<T>(); }
  T front() const {
    Room<T> value;
    thrust::throwOn(cudaMemcpyAsync(&value, memory.as<T>(), sizeof value, cudaMemcpyDeviceToHost,
                                    device.stream));
    return *reinterpret_cast<T*>(&value);
  }
};

/// Calls the function with the element of each of two ranges.
template <class A, class B, class Function> struct Both {
  A a;
  B b;
  Function function;
  __host__ __device__ decltype(auto) operator()(size_t i) { return function(at(a, i), at(b, i)); }
};

template <class A, class Function> struct One {
  A a;
  Function function;
  __host__ __device__ decltype(auto) operator()(size_t i) { return function(at(a, i)); }
};

template <class Out, class Compute> struct Assign {
  Out out;
  Compute compute;
  __host__ __device__ void operator()(size_t i) { at(out, i) = compute(i); }
};

template <class Chosen, class Visit> struct Only {
  Chosen chosen;
  Visit visit;
  __host__ __device__ void operator()(size_t i) {
    if (chosen(i))
      visit(i);
  }
};

template <class T> struct Is {
  T wanted;
  template <class U> __host__ __device__ bool operator()(const U& x) const { return x == wanted; }
};

template <class W, class Out, class Compute>
Out assign(W where, size_t count, Out out, Compute compute) {
  forEachIndex(where, count, Assign<Out, Compute>{out, compute});
  return out + count;
}

template <class W, class T, class Input, class Operation>
T fold(W where, size_t count, Input load, T first, Operation operation) {
  Buffer<W, T> result(where, 1);
  cucl::reduce(where, count, load, first, operation, Store<T*>{result.get()});
  return result.front();
}

// Element by element

template <class W, class In, class F> In for_each(W where, In first, In last, F function) {
  forEachIndex(where, last - first, One<In, F>{first, function});
  return last;
}
template <class W, class In, class F> In for_each_n(W where, In first, size_t count, F function) {
  return range::for_each(where, first, first + count, function);
}
template <class W, class In, class Out, class F>
Out transform(W where, In first, In last, Out out, F function) {
  return assign(where, last - first, out, One<In, F>{first, function});
}
template <class W, class A, class B, class Out, class F>
Out transform(W where, A first, A last, B second, Out out, F function) {
  return assign(where, last - first, out, Both<A, B, F>{first, second, function});
}
template <class W, class Out, class T> Out fill_n(W where, Out out, size_t count, T value) {
  return assign(where, count, out, Load<Repeated<T>>{{value}});
}
template <class W, class Out, class T> void fill(W where, Out first, Out last, T value) {
  range::fill_n(where, first, last - first, value);
}
template <class W, class Out, class F> void tabulate(W where, Out first, Out last, F function) {
  assign(where, last - first, first,
         One<counting_iterator<ptrdiff_t>, F>{counting_iterator<ptrdiff_t>(), function});
}

template <class T> struct Step {
  T first, step;
  __host__ __device__ T operator()(size_t i) const { return first + step * T(i); }
};
template <class W, class Out, class T = ValueOf<Out>>
void sequence(W where, Out first, Out last, T start = 0, std::common_type_t<T> step = 1) {
  assign(where, last - first, first, Step<T>{start, step});
}

template <class F> struct Generate {
  F function;
  __host__ __device__ auto operator()(size_t) { return function(); }
};
template <class W, class Out, class F> void generate(W where, Out first, Out last, F function) {
  assign(where, last - first, first, Generate<F>{function});
}

template <class W, class Out, class Test, class T>
void replace_if(W where, Out first, Out last, Test test, T value) {
  using Set = Copy<Repeated<T>, Out>;
  forEachIndex(where, last - first, Only<Passes<Out, Test>, Set>{{first, test}, {{value}, first}});
}
template <class W, class Out, class T> void replace(W where, Out first, Out last, T old, T value) {
  range::replace_if(where, first, last, Is<T>{old}, value);
}

template <class T> constexpr bool isDevicePointer = false;
template <class T> constexpr bool isDevicePointer<thrust::device_ptr<T>> = true;

/// It alone can go between the host and the device.
template <class W, class In, class Out> Out copy(W where, In first, In last, Out out) {
  using T = ValueOf<In>;
  constexpr Place from = placeOfAll<In>, to = placeOfAll<Out>;
  if constexpr (std::is_same<W, OnHost>::value) {
    return std::copy(first, last, out);
  } else if constexpr (from == hostMemory && to == deviceMemory) {
    // A raw pointer may be either side's, which the runtime can tell.
    size_t count = std::distance(first, last);
    std::vector<Room<T>> staged;
    const void* source = nullptr;
    if constexpr (std::is_pointer<In>::value) {
      source = first;
    } else {
      staged.resize(count);
      source = std::uninitialized_copy(first, last, reinterpret_cast<T*>(staged.data())) - count;
    }
    if constexpr (std::is_same<Out, thrust::device_ptr<T>>::value) {
      thrust::throwOn(
          cudaMemcpyAsync(out.get(), source, count * sizeof(T), cudaMemcpyDefault, where.stream));
      return out + count;
    } else {
      Buffer<W, T> buffer(where, count);
      range::copy(where, static_cast<const T*>(source), static_cast<const T*>(source) + count,
                  thrust::device_ptr<T>(buffer.get()));
      return assign(where, count, out, Load<T*>{buffer.get()});
    }
  } else if constexpr (from == deviceMemory && to == hostMemory) {
    size_t count = last - first;
    if constexpr (!isDevicePointer<In>) {
      Buffer<W, T> buffer(where, count);
      thrust::device_ptr<T> values(buffer.get());
      return range::copy(where, values, assign(where, count, values, Load<In>{first}), out);
    } else if constexpr (std::is_same<Out, T*>::value) {
      thrust::throwOn(
          cudaMemcpyAsync(out, first.get(), count * sizeof(T), cudaMemcpyDefault, where.stream));
      return out + count;
    } else {
      std::vector<Room<T>> staged(count);
      T* values = reinterpret_cast<T*>(staged.data());
      return std::copy(values, range::copy(where, first, last, values), out);
    }
  } else {
    return assign(where, last - first, out, Load<In>{first});
  }
}
template <class W, class In, class Out> Out copy_n(W where, In first, size_t count, Out out) {
  return range::copy(where, first, first + count, out);
}
template <class W, class Map, class In, class Out>
Out gather(W where, Map first, Map last, In in, Out out) {
  return range::copy_n(where, make_permutation_iterator(in, first), last - first, out);
}
template <class W, class In, class Map, class Out>
void scatter(W where, In first, In last, Map map, Out out) {
  range::copy(where, first, last, make_permutation_iterator(out, map));
}

/// A copy of a range, for an algorithm that writes where it reads.
template <class W, class In> struct Saved : Buffer<W, ValueOf<In>> {
  ValueOf<In>*first, *last;
  Saved(W where, In begin, In end)
      : Buffer<W, ValueOf<In>>(where, end - begin), first(this->get()),
        last(assign(where, end - begin, first, Load<In>{begin})) {}
};

template <class W, class In> void reverse(W where, In first, In last) {
  Saved<W, In> old(where, first, last);
  assign(where, last - first, first,
         Load<thrust::reverse_iterator<ValueOf<In>*>>{thrust::make_reverse_iterator(old.last)});
}
template <class W, class In, class Out, class F = minus<ValueOf<In>>>
Out adjacent_difference(W where, In first, In last, Out out, F function = {}) {
  Saved<W, In> old(where, first, last);
  if (first == last)
    return out;
  return range::transform(where, old.first + 1, old.last, old.first,
                          assign(where, 1, out, Load<ValueOf<In>*>{old.first}), function);
}

// Reductions

template <class W, class In, class T = ValueOf<In>, class Operation = plus<T>>
T reduce(W where, In first, In last, T start = T(), Operation operation = {}) {
  return fold(where, last - first, Load<In>{first}, start, operation);
}
template <class W, class In, class F, class T, class Operation>
T transform_reduce(W where, In first, In last, F function, T start, Operation operation) {
  return fold(where, last - first, One<In, F>{first, function}, start, operation);
}
template <class W, class A, class B, class T, class Sum = plus<T>, class Product = multiplies<T>>
T inner_product(W where, A first, A last, B second, T start, Sum sum = {}, Product product = {}) {
  return fold(where, last - first, Both<A, B, Product>{first, second, product}, start, sum);
}
template <class W, class In, class Test> ptrdiff_t count_if(W where, In first, In last, Test test) {
  return fold(where, last - first, Passes<In, Test>{first, test}, size_t(0), plus<size_t>());
}
template <class W, class In, class T> ptrdiff_t count(W where, In first, In last, T value) {
  return range::count_if(where, first, last, Is<T>{value});
}
template <class W, class In, class Test> bool any_of(W where, In first, In last, Test test) {
  return range::count_if(where, first, last, test) != 0;
}
template <class W, class In, class Test> bool none_of(W where, In first, In last, Test test) {
  return range::count_if(where, first, last, test) == 0;
}
template <class W, class In, class Test> bool all_of(W where, In first, In last, Test test) {
  return range::count_if(where, first, last, test) == last - first;
}
template <class W, class A, class B, class Equal = equal_to<>>
bool equal(W where, A first, A last, B second, Equal equal = {}) {
  return range::inner_product(where, first, last, second, 1, logical_and<int>(), equal);
}
template <class W, class In, class Order = less<ValueOf<In>>>
bool is_sorted(W where, In first, In last, Order order = {}) {
  return first == last ||
         !range::inner_product(where, first + 1, last, first, 0, logical_or<int>(), order);
}

template <class Chosen> struct IndexIf {
  Chosen chosen;
  size_t otherwise;
  __host__ __device__ size_t operator()(size_t i) { return chosen(i) ? i : otherwise; }
};
template <class W, class In, class Test> In find_if(W where, In first, In last, Test test) {
  size_t count = last - first;
  return first + fold(where, count, IndexIf<Passes<In, Test>>{{first, test}, count}, count,
                      minimum<size_t>());
}
template <class W, class In, class T> In find(W where, In first, In last, T value) {
  return range::find_if(where, first, last, Is<T>{value});
}

/// Of two indices, that of the element that comes first or last; of equal ones, the lower.
template <class In, class Order, bool Last> struct Extreme {
  In in;
  Order order;
  __host__ __device__ size_t operator()(size_t a, size_t b) {
    size_t low = a < b ? a : b, high = a < b ? b : a;
    return order(at(in, Last ? low : high), at(in, Last ? high : low)) ? high : low;
  }
};
template <class W, class In, class Order = less<ValueOf<In>>>
In min_element(W where, In first, In last, Order order = {}) {
  return first + fold(where, last - first, Load<Index>{Index()}, size_t(0),
                      Extreme<In, Order, false>{first, order});
}
template <class W, class In, class Order = less<ValueOf<In>>>
In max_element(W where, In first, In last, Order order = {}) {
  return first + fold(where, last - first, Load<Index>{Index()}, size_t(0),
                      Extreme<In, Order, true>{first, order});
}

// Scans, and what is made of them

template <class W, class In, class Out, class Operation = plus<ValueOf<In>>>
Out inclusive_scan(W where, In first, In last, Out out, Operation operation = {}) {
  scan<ValueOf<In>>(where, last - first, Load<In>{first}, nullptr, operation,
                    StoreScan<Out, true>{out});
  return out + (last - first);
}
template <class W, class In, class Out, class T = ValueOf<In>, class Operation = plus<T>>
Out exclusive_scan(W where, In first, In last, Out out, T start = T(), Operation operation = {}) {
  scan(where, last - first, Load<In>{first}, &start, operation, StoreScan<Out, false>{out});
  return out + (last - first);
}

template <class W, class In, class Chosen, class Out>
Out compact(W where, In first, In last, Chosen chosen, Out out) {
  Buffer<W, size_t> total(where, 1);
  select(where, last - first, first, chosen, out, total.get());
  return out + total.front();
}
template <class W, class In, class Out, class Test>
Out copy_if(W where, In first, In last, Out out, Test test) {
  return compact(where, first, last, Passes<In, Test>{first, test}, out);
}
template <class W, class In, class Stencil, class Out, class Test>
Out copy_if(W where, In first, In last, Stencil stencil, Out out, Test test) {
  return compact(where, first, last, Passes<Stencil, Test>{stencil, test}, out);
}
template <class W, class In, class Test> In remove_if(W where, In first, In last, Test test) {
  Saved<W, In> old(where, first, last);
  return compact(where, old.first, old.last, Passes<ValueOf<In>*, Test>{old.first, test, false},
                 first);
}
template <class W, class In, class T> In remove(W where, In first, In last, T value) {
  return range::remove_if(where, first, last, Is<T>{value});
}
template <class W, class In, class Equal = equal_to<>>
In unique(W where, In first, In last, Equal equal = {}) {
  Saved<W, In> old(where, first, last);
  return compact(where, old.first, old.last, StartsRun<ValueOf<In>*, Equal>{old.first, equal},
                 first);
}
template <class W, class Keys, class Values, class KeysOut, class Out, class Equal = equal_to<>,
          class Operation = plus<ValueOf<Values>>>
std::pair<KeysOut, Out> reduce_by_key(W where, Keys first, Keys last, Values values,
                                      KeysOut keysOut, Out out, Equal equal = {},
                                      Operation operation = {}) {
  Saved<W, Keys> keys(where, first, last);
  Buffer<W, size_t> total(where, 1);
  reduceRuns<ValueOf<Values>>(where, last - first, keys.first, values, keysOut, out, total.get(),
                              equal, operation);
  size_t runs = total.front();
  return {keysOut + runs, out + runs};
}

// Order

template <class Keys, class Values, class Order = less<ValueOf<Keys>>>
void sort_by_key(OnDevice device, Keys first, Keys last, Values values, Order order = {}) {
  cucl::sort(device, last - first, first, values, order);
}

template <class Keys, class Values, class Order = less<ValueOf<Keys>>>
void sort_by_key(OnHost host, Keys first, Keys last, Values values, Order order = {}) {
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
}

template <class W, class Keys, class Order = less<ValueOf<Keys>>>
void sort(W where, Keys first, Keys last, Order order = {}) {
  range::sort_by_key(where, first, last, (NoValue*)nullptr, order);
}

template <class In, class Order, bool IsUpper> struct Bound {
  In in;
  size_t count;
  Order order;
  template <class T> __host__ __device__ size_t operator()(const T& value) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
      size_t middle = (low + high) / 2;
      if (IsUpper ? !order(value, at(in, middle)) : order(at(in, middle), value))
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }
};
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
  Buffer<W, size_t> found(where, 1);
  thrust::constant_iterator<T> value(wanted);
  range::transform(where, value, value + 1, found.get(),
                   Bound<In, Order, isUpper>{first, size_t(last - first), order});
  return first + found.front();
}
template <class W, class In, class T, class Order = less<>>
In lower_bound(W where, In first, In last, const T& wanted, Order order = {}) {
  return boundOf<false>(where, first, last, wanted, order);
}
template <class W, class In, class T, class Order = less<>>
In upper_bound(W where, In first, In last, const T& wanted, Order order = {}) {
  return boundOf<true>(where, first, last, wanted, order);
}

} // namespace cucl::range
