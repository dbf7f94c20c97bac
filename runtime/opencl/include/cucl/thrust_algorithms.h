// Thrust's algorithms that go element by element, reduce or scan. Each is written once, and takes
// first where it is to run.
#pragma once

#include "iterators.h"
#include "selection.h"

#include <memory>

// With thrust::seq, a kernel's thread may call them too.
#ifdef __CUDA__
#define CUCL_PRAGMA(words) _Pragma(#words)
#define CUCL_ON_BOTH_SIDES(which) CUCL_PRAGMA(clang force_cuda_host_device which)
#else
#define CUCL_ON_BOTH_SIDES(which)
#endif

CUCL_ON_BOTH_SIDES(begin)
namespace cucl::range {

using thrust::counting_iterator, thrust::identity, thrust::make_permutation_iterator;
using Index = counting_iterator<size_t>;

/// Where an algorithm leaves one value for its caller.
template <class Where, class T> struct Result {
  Room<T> value;
  Result(OnHost) {}
  T* get() { return &value[0]; }
  T take() { return value[0]; }
};

template <class T> struct Result<OnDevice, T> {
  OnDevice device;
  Workspace memory;
  Result(OnDevice device) : device(device), memory(sizeof(T), device.stream, /*forHost=*/true) {}
  T* get() { return memory.as<T>(); }
  T take() {
    thrust::throwOn(cudaStreamSynchronize(device.stream));
    return *get();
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
  Result<W, T> result(where);
  cucl::reduce(where, count, load, first, operation, Store<T*>{result.get()});
  return result.take();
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

template <class W, class Out, class F> Out generate_n(W where, Out out, size_t count, F function) {
  return assign(where, count, out, Generate<F>{function});
}

template <class W, class Out, class Compute, class Stencil, class Test>
Out assignIf(W where, size_t count, Out out, Compute compute, Stencil stencil, Test test) {
  forEachIndex(where, count,
               Only<Passes<Stencil, Test>, Assign<Out, Compute>>{{stencil, test}, {out, compute}});
  return out + count;
}
template <class W, class In, class Out, class F, class Test>
Out transform_if(W where, In first, In last, Out out, F function, Test test) {
  return assignIf(where, last - first, out, One<In, F>{first, function}, first, test);
}
template <class W, class In, class Stencil, class Out, class F, class Test>
Out transform_if(W where, In first, In last, Stencil stencil, Out out, F function, Test test) {
  return assignIf(where, last - first, out, One<In, F>{first, function}, stencil, test);
}
template <class W, class A, class B, class Stencil, class Out, class F, class Test>
Out transform_if(W where, A first, A last, B second, Stencil stencil, Out out, F function,
                 Test test) {
  return assignIf(where, last - first, out, Both<A, B, F>{first, second, function}, stencil, test);
}
template <class W, class Out, class Stencil, class Test, class T>
void replace_if(W where, Out first, Out last, Stencil stencil, Test test, T value) {
  assignIf(where, last - first, first, Load<Repeated<T>>{{value}}, stencil, test);
}
template <class W, class Out, class Test, class T>
void replace_if(W where, Out first, Out last, Test test, T value) {
  range::replace_if(where, first, last, first, test, value);
}
template <class W, class Out, class T> void replace(W where, Out first, Out last, T old, T value) {
  range::replace_if(where, first, last, Is<T>{old}, value);
}
template <class W, class In, class Out, class Test, class T>
Out replace_copy_if(W where, In first, In last, Out out, Test test, T value) {
  Out end = assign(where, last - first, out, Load<In>{first});
  range::replace_if(where, out, end, first, test, value);
  return end;
}
template <class W, class In, class Out, class T>
Out replace_copy(W where, In first, In last, Out out, T old, T value) {
  return range::replace_copy_if(where, first, last, out, Is<T>{old}, value);
}

template <class A, class B> struct Swap {
  A a;
  B b;
  void operator()(size_t i) const {
    ValueOf<A> old = at(a, i);
    at(a, i) = at(b, i);
    at(b, i) = old;
  }
};
template <class W, class A, class B> B swap_ranges(W where, A first, A last, B second) {
  forEachIndex(where, last - first, Swap<A, B>{first, second});
  return second + (last - first);
}

template <class T> constexpr bool isDevicePointer = false;
template <class T> constexpr bool isDevicePointer<thrust::device_ptr<T>> = true;

/// It alone can go between the host and the device.
template <class W, class In, class Out> Out copy(W where, In first, In last, Out out) {
  using T = ValueOf<In>;
  constexpr Place from = placeOfAll<In>, to = placeOfAll<Out>;
  if constexpr (std::is_same<W, OnHost>::value) {
    for (; first != last; ++first, ++out)
      *out = *first;
    return out;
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

template <class W, class Map, class Stencil, class In, class Out, class Test = identity<>>
Out gather_if(W where, Map first, Map last, Stencil stencil, In in, Out out, Test test = {}) {
  auto values = make_permutation_iterator(in, first);
  return assignIf(where, last - first, out, Load<decltype(values)>{values}, stencil, test);
}
template <class W, class In, class Map, class Stencil, class Out, class Test = identity<>>
void scatter_if(W where, In first, In last, Map map, Stencil stencil, Out out, Test test = {}) {
  assignIf(where, last - first, make_permutation_iterator(out, map), Load<In>{first}, stencil,
           test);
}

/// A copy of a range, for an algorithm that writes where it reads.
template <class W, class In> struct Saved : Buffer<W, ValueOf<In>> {
  ValueOf<In>*first, *last;
  Saved(W where, In begin, In end)
      : Buffer<W, ValueOf<In>>(where, end - begin), first(this->get()),
        last(assign(where, end - begin, first, Load<In>{begin})) {}
};

template <class W, class In> void reverse(W where, In first, In last) {
  range::swap_ranges(where, first, first + (last - first) / 2, thrust::make_reverse_iterator(last));
}
template <class W, class In, class Out> Out reverse_copy(W where, In first, In last, Out out) {
  return range::copy_n(where, thrust::make_reverse_iterator(last), last - first, out);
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

template <class Chosen> struct IndexIf {
  Chosen chosen;
  size_t otherwise;
  __host__ __device__ size_t operator()(size_t i) { return chosen(i) ? i : otherwise; }
};
template <class W, class Chosen> size_t firstIndex(W where, size_t count, Chosen chosen) {
  return fold(where, count, IndexIf<Chosen>{chosen, count}, count, minimum<size_t>());
}
template <class W, class In, class Test> In find_if(W where, In first, In last, Test test) {
  return first + firstIndex(where, last - first, Passes<In, Test>{first, test});
}
template <class W, class In, class Test> In find_if_not(W where, In first, In last, Test test) {
  return range::find_if(where, first, last, thrust::not_fn(test));
}
template <class W, class A, class B, class Equal = equal_to<>>
thrust::pair<A, B> mismatch(W where, A first, A last, B second, Equal equal = {}) {
  size_t i =
      firstIndex(where, last - first, Both<A, B, thrust::Not<Equal>>{first, second, {equal}});
  return {first + i, second + i};
}
template <class W, class In, class Order = less<>>
In is_sorted_until(W where, In first, In last, Order order = {}) {
  return first == last ? last
                       : first + 1 +
                             firstIndex(where, last - first - 1,
                                        Both<In, In, Order>{first + 1, first, order});
}
template <class W, class In, class Order = less<>>
bool is_sorted(W where, In first, In last, Order order = {}) {
  return range::is_sorted_until(where, first, last, order) == last;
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
template <class W, class In, class Order = less<ValueOf<In>>>
thrust::pair<In, In> minmax_element(W where, In first, In last, Order order = {}) {
  return {range::min_element(where, first, last, order),
          range::max_element(where, first, last, order)};
}

// Scans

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

template <class W, class In, class Out, class T, class Operation>
Out inclusive_scan(W where, In first, In last, Out out, T start, Operation operation) {
  scan(where, last - first, Load<In>{first}, &start, operation, StoreScan<Out, true>{out});
  return out + (last - first);
}
template <class W, class In, class Out, class F, class... Rest>
Out transform_inclusive_scan(W where, In first, In last, Out out, F function, Rest... rest) {
  auto values = thrust::make_transform_iterator(first, function);
  return range::inclusive_scan(where, values, values + (last - first), out, rest...);
}
template <class W, class In, class Out, class F, class... Rest>
Out transform_exclusive_scan(W where, In first, In last, Out out, F function, Rest... rest) {
  auto values = thrust::make_transform_iterator(first, function);
  return range::exclusive_scan(where, values, values + (last - first), out, rest...);
}
template <class W, class Keys, class In, class Out, class Equal = equal_to<>,
          class Operation = plus<>>
Out inclusive_scan_by_key(W where, Keys first, Keys last, In in, Out out, Equal equal = {},
                          Operation operation = {}) {
  scanRuns<true>(where, last - first, first, in, out, ValueOf<In>(), equal, operation);
  return out + (last - first);
}
template <class W, class Keys, class In, class Out, class T = ValueOf<In>, class Equal = equal_to<>,
          class Operation = plus<>>
Out exclusive_scan_by_key(W where, Keys first, Keys last, In in, Out out, T start = T(),
                          Equal equal = {}, Operation operation = {}) {
  scanRuns<false>(where, last - first, first, in, out, start, equal, operation);
  return out + (last - first);
}

} // namespace cucl::range
CUCL_ON_BOTH_SIDES(end)
