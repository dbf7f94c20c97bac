// Stands for all of CUB's headers. This part has its algorithms over a whole range.
#pragma once

#include <cucl/cub_tiles.h>
#include <cucl/histogram.h>
#include <cucl/segments.h>
#include <cucl/selection.h>
#include <cuda_bf16.h>

// Programs count on getting these with CUB.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <vector>

#include <cstdio>
#include <cstdlib>
#include <limits>

#define CubDebug(call) cub::Debug((cudaError_t)(call), __FILE__, __LINE__)
#define CubDebugExit(call)                                                                         \
  if (CubDebug(call)) {                                                                            \
    exit(1);                                                                                       \
  }

namespace cub {

inline cudaError_t Debug(cudaError_t error, [[maybe_unused]] const char* file,
                         [[maybe_unused]] int line) {
#ifdef CUB_STDERR
  if (error)
    fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", error, file, line, cudaGetErrorString(error));
#endif
  return error;
}

template <class T> struct Traits {
  using UnsignedBits = typename cucl::OrderedBits<T>::Type;
  __host__ __device__ static UnsignedBits TwiddleIn(UnsignedBits bits) {
    return cucl::OrderedBits<T>::in(bits);
  }
  __host__ __device__ static UnsignedBits TwiddleOut(UnsignedBits bits) {
    return cucl::OrderedBits<T>::out(bits);
  }
};

template <class T> struct DoubleBuffer {
  T* d_buffers[2];
  int selector = 0;
  DoubleBuffer(T* current = nullptr, T* alternate = nullptr) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }
};

/// It caches nothing.
struct CachingDeviceAllocator {
  CachingDeviceAllocator(bool = false) {}
  cudaError_t DeviceAllocate(void** pointer, size_t size, cudaStream_t = nullptr) {
    return cudaMalloc(pointer, size);
  }
  cudaError_t DeviceFree(void* pointer) { return cudaFree(pointer); }
  cudaError_t FreeAllCached() { return cudaSuccess; }
};

namespace detail {

using cucl::ValueOf;

/// With no storage, a call only asks how much it needs. It needs none of the caller's.
template <class Work> cudaError_t unlessAsking(void* storage, size_t& bytes, Work work) {
  if (!storage) {
    bytes = 1;
    return cudaSuccess;
  }
  work();
  return cudaPeekAtLastError();
}

template <class Out, class In>
using ResultOf = std::conditional_t<std::is_void<ValueOf<Out>>::value, ValueOf<In>, ValueOf<Out>>;

template <class In> struct Numbered {
  In in;
  __host__ __device__ KeyValuePair<ptrdiff_t, ValueOf<In>> operator()(size_t i) const {
    return {ptrdiff_t(i), cucl::at(in, i)};
  }
};

/// What an empty range gives. Any element takes its place.
template <class Order, class T> KeyValuePair<ptrdiff_t, T> extremeOfNone() {
  using Limits = std::numeric_limits<T>;
  return {-1, std::is_same<Order, ArgMin>::value ? Limits::max() : Limits::lowest()};
}

template <class Order> struct UnlessNone {
  template <class Pair> __host__ __device__ Pair operator()(const Pair& a, const Pair& b) const {
    return a.key < 0 ? b : Order()(a, b);
  }
};

/// Stores the value and its place in its segment, as a pair or apart.
template <class Values, class Places, class Begins> struct StoreExtreme {
  Values values;
  Places places;
  Begins begins;
  template <class Pair> __device__ void operator()(size_t i, const Pair& found) const {
    auto place = found.key < 0 ? 1 : found.key - cucl::at(begins, i);
    if constexpr (std::is_same<Places, NullType>::value) {
      cucl::at(values, i) = ValueOf<Values>(place, found.value);
    } else {
      cucl::at(values, i) = found.value;
      cucl::at(places, i) = place;
    }
  }
};

} // namespace detail

#define CUCL_STORAGE void *storage, size_t &bytes
#define CUCL_STREAM cudaStream_t stream = nullptr
#define CUCL_WORK(...)                                                                             \
  return detail::unlessAsking(storage, bytes, [&] {                                                \
    cucl::OnDevice device{stream};                                                                 \
    __VA_ARGS__;                                                                                   \
  })

struct DeviceReduce {
  template <class In, class Out, class Operation, class T>
  static cudaError_t Reduce(CUCL_STORAGE, In in, Out out, size_t count, Operation operation,
                            T first, CUCL_STREAM) {
    using Sum = cucl::ResultOf<Operation, T, detail::ValueOf<In>>;
    CUCL_WORK(cucl::reduce(device, count, cucl::Load<In>{in}, Sum(first), operation,
                           cucl::Store<Out>{out}));
  }
  template <class In, class Out, class Operation, class Function, class T>
  static cudaError_t TransformReduce(CUCL_STORAGE, In in, Out out, size_t count,
                                     Operation operation, Function function, T first, CUCL_STREAM) {
    return Reduce(storage, bytes, thrust::make_transform_iterator(in, function), out, count,
                  operation, first, stream);
  }
  template <class In, class Out>
  static cudaError_t Sum(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {
    return Reduce(storage, bytes, in, out, count, cucl::plus<>(), detail::ResultOf<Out, In>(),
                  stream);
  }
  template <class In, class Out>
  static cudaError_t Min(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {
    return Reduce(storage, bytes, in, out, count, cucl::minimum<>(),
                  std::numeric_limits<detail::ValueOf<In>>::max(), stream);
  }
  template <class In, class Out>
  static cudaError_t Max(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {
    return Reduce(storage, bytes, in, out, count, cucl::maximum<>(),
                  std::numeric_limits<detail::ValueOf<In>>::lowest(), stream);
  }
#define CUCL_EXTREME(name)                                                                         \
  template <class In, class Out, class Places,                                                     \
            class = std::enable_if_t<!std::is_integral<Places>::value>>                            \
  static cudaError_t name(CUCL_STORAGE, In in, Out out, Places places, size_t count,               \
                          CUCL_STREAM) {                                                           \
    CUCL_WORK(cucl::reduce(                                                                        \
        device, count, detail::Numbered<In>{in},                                                   \
        detail::extremeOfNone<cub::name, detail::ValueOf<In>>(), detail::UnlessNone<cub::name>(),  \
        detail::StoreExtreme<Out, Places, cucl::Repeated<int>>{out, places, {0}}));                \
  }                                                                                                \
  template <class In, class Out>                                                                   \
  static cudaError_t name(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {               \
    return name(storage, bytes, in, out, NullType(), count, stream);                               \
  }
  CUCL_EXTREME(ArgMin)
  CUCL_EXTREME(ArgMax)

  template <class Keys, class KeysOut, class Values, class Out, class Runs, class Operation>
  static cudaError_t ReduceByKey(CUCL_STORAGE, Keys keys, KeysOut keysOut, Values values, Out out,
                                 Runs runs, Operation operation, size_t count, CUCL_STREAM) {
    CUCL_WORK(cucl::reduceRuns<detail::ValueOf<Values>>(device, count, keys, values, keysOut, out,
                                                        runs, cucl::equal_to<>(), operation));
  }
};

#define CUCL_SEGMENTS size_t segments, Begins begins, Ends ends

struct DeviceSegmentedReduce {
  template <class In, class Out, class Begins, class Ends, class Operation, class T>
  static cudaError_t Reduce(CUCL_STORAGE, In in, Out out, CUCL_SEGMENTS, Operation operation,
                            T first, CUCL_STREAM) {
    using Sum = cucl::ResultOf<Operation, T, detail::ValueOf<In>>;
    CUCL_WORK(cucl::reduceSegments(device, segments, begins, ends, cucl::Load<In>{in}, Sum(first),
                                   operation, cucl::Store<Out>{out}));
  }
#define CUCL_SEGMENTED(name, operation, first)                                                     \
  template <class In, class Out, class Begins, class Ends>                                         \
  static cudaError_t name(CUCL_STORAGE, In in, Out out, CUCL_SEGMENTS, CUCL_STREAM) {              \
    return Reduce(storage, bytes, in, out, segments, begins, ends, cucl::operation<>(), first,     \
                  stream);                                                                         \
  }
  CUCL_SEGMENTED(Sum, plus, (detail::ResultOf<Out, In>()))
  CUCL_SEGMENTED(Min, minimum, std::numeric_limits<detail::ValueOf<In>>::max())
  CUCL_SEGMENTED(Max, maximum, std::numeric_limits<detail::ValueOf<In>>::lowest())

#define CUCL_SEGMENTED_EXTREME(name)                                                               \
  template <class In, class Out, class Begins, class Ends>                                         \
  static cudaError_t name(CUCL_STORAGE, In in, Out out, CUCL_SEGMENTS, CUCL_STREAM) {              \
    CUCL_WORK(cucl::reduceSegments(device, segments, begins, ends, detail::Numbered<In>{in},       \
                                   detail::extremeOfNone<cub::name, detail::ValueOf<In>>(),        \
                                   detail::UnlessNone<cub::name>(),                                \
                                   detail::StoreExtreme<Out, NullType, Begins>{out, {}, begins})); \
  }
  CUCL_SEGMENTED_EXTREME(ArgMin)
  CUCL_SEGMENTED_EXTREME(ArgMax)
};

struct DeviceScan {
  template <class In, class Out, class Operation, class T>
  static cudaError_t ExclusiveScan(CUCL_STORAGE, In in, Out out, Operation operation, T first,
                                   size_t count, CUCL_STREAM) {
    cucl::ResultOf<Operation, T, detail::ValueOf<In>> start = first;
    CUCL_WORK(cucl::scan(device, count, cucl::Load<In>{in}, &start, operation,
                         cucl::StoreScan<Out, false>{out}));
  }
  template <class In, class Out, class Operation>
  static cudaError_t InclusiveScan(CUCL_STORAGE, In in, Out out, Operation operation, size_t count,
                                   CUCL_STREAM) {
    using Value = detail::ValueOf<In>;
    using Sum = cucl::ResultOf<Operation, Value, Value>;
    CUCL_WORK(cucl::scan<Sum>(device, count, cucl::Load<In>{in}, nullptr, operation,
                              cucl::StoreScan<Out, true>{out}));
  }
  template <class In, class Out>
  static cudaError_t ExclusiveSum(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {
    return ExclusiveScan(storage, bytes, in, out, cucl::plus<>(), detail::ValueOf<In>(), count,
                         stream);
  }
  template <class In, class Out>
  static cudaError_t InclusiveSum(CUCL_STORAGE, In in, Out out, size_t count, CUCL_STREAM) {
    return InclusiveScan(storage, bytes, in, out, cucl::plus<>(), count, stream);
  }
  template <class Data>
  static cudaError_t ExclusiveSum(CUCL_STORAGE, Data data, size_t count, CUCL_STREAM) {
    return ExclusiveScan(storage, bytes, data, data, cucl::plus<>(), detail::ValueOf<Data>(), count,
                         stream);
  }
  template <class Data>
  static cudaError_t InclusiveSum(CUCL_STORAGE, Data data, size_t count, CUCL_STREAM) {
    return InclusiveScan(storage, bytes, data, data, cucl::plus<>(), count, stream);
  }

  template <class Keys, class In, class Out, class Operation, class T,
            class Equal = cucl::equal_to<>>
  static cudaError_t ExclusiveScanByKey(CUCL_STORAGE, Keys keys, In in, Out out,
                                        Operation operation, T first, size_t count,
                                        Equal equal = {}, CUCL_STREAM) {
    cucl::ResultOf<Operation, T, detail::ValueOf<In>> start = first;
    CUCL_WORK(cucl::scanRuns<false>(device, count, keys, in, out, start, equal, operation));
  }
  template <class Keys, class In, class Out, class Operation, class Equal = cucl::equal_to<>>
  static cudaError_t InclusiveScanByKey(CUCL_STORAGE, Keys keys, In in, Out out,
                                        Operation operation, size_t count, Equal equal = {},
                                        CUCL_STREAM) {
    using Sum = cucl::ResultOf<Operation, detail::ValueOf<In>, detail::ValueOf<In>>;
    CUCL_WORK(cucl::scanRuns<true>(device, count, keys, in, out, Sum(), equal, operation));
  }
  template <class Keys, class In, class Out, class Equal = cucl::equal_to<>>
  static cudaError_t ExclusiveSumByKey(CUCL_STORAGE, Keys keys, In in, Out out, size_t count,
                                       Equal equal = {}, CUCL_STREAM) {
    return ExclusiveScanByKey(storage, bytes, keys, in, out, cucl::plus<>(), detail::ValueOf<In>(),
                              count, equal, stream);
  }
  template <class Keys, class In, class Out, class Equal = cucl::equal_to<>>
  static cudaError_t InclusiveSumByKey(CUCL_STORAGE, Keys keys, In in, Out out, size_t count,
                                       Equal equal = {}, CUCL_STREAM) {
    return InclusiveScanByKey(storage, bytes, keys, in, out, cucl::plus<>(), count, equal, stream);
  }
};

struct DeviceSelect {
  template <class In, class Out, class Total, class Test>
  static cudaError_t If(CUCL_STORAGE, In in, Out out, Total total, size_t count, Test test,
                        CUCL_STREAM) {
    CUCL_WORK(cucl::select(device, count, in, cucl::Passes<In, Test>{in, test}, out, total));
  }
  template <class In, class Flags, class Out, class Total>
  static cudaError_t Flagged(CUCL_STORAGE, In in, Flags flags, Out out, Total total, size_t count,
                             CUCL_STREAM) {
    CUCL_WORK(cucl::select(device, count, in, cucl::Passes<Flags, thrust::identity<>>{flags}, out,
                           total));
  }
  template <class In, class Out, class Total>
  static cudaError_t Unique(CUCL_STORAGE, In in, Out out, Total total, size_t count, CUCL_STREAM) {
    CUCL_WORK(
        cucl::select(device, count, in, cucl::StartsRun<In, cucl::equal_to<>>{in}, out, total));
  }
};

/// The others end up in reverse order.
struct DevicePartition {
  template <class In, class Out, class Total, class Test>
  static cudaError_t If(CUCL_STORAGE, In in, Out out, Total total, size_t count, Test test,
                        CUCL_STREAM) {
    CUCL_WORK(cucl::divide(device, count, in, cucl::Passes<In, Test>{in, test}, out,
                           thrust::make_reverse_iterator(out + count), total));
  }
  template <class In, class Flags, class Out, class Total>
  static cudaError_t Flagged(CUCL_STORAGE, In in, Flags flags, Out out, Total total, size_t count,
                             CUCL_STREAM) {
    CUCL_WORK(cucl::divide(device, count, in, cucl::Passes<Flags, thrust::identity<>>{flags}, out,
                           thrust::make_reverse_iterator(out + count), total));
  }
};

struct DeviceHistogram {
  template <class In, class Count, class Level>
  static cudaError_t HistogramEven(CUCL_STORAGE, In in, Count* counts, int levels, Level low,
                                   Level high, size_t count, CUCL_STREAM) {
    using Bins = cucl::EvenBins<std::common_type_t<Level, detail::ValueOf<In>>>;
    CUCL_WORK(cucl::histogram(device, count, in, Bins(low, high, levels - 1), counts));
  }
  template <class In, class Count, class Level>
  static cudaError_t HistogramRange(CUCL_STORAGE, In in, Count* counts, int levels,
                                    const Level* bounds, size_t count, CUCL_STREAM) {
    CUCL_WORK(
        cucl::histogram(device, count, in, cucl::BoundedBins<Level>{bounds, levels - 1}, counts));
  }
};

struct DeviceRunLengthEncode {
  template <class In, class Out, class Lengths, class Runs>
  static cudaError_t Encode(CUCL_STORAGE, In in, Out out, Lengths lengths, Runs runs, size_t count,
                            CUCL_STREAM) {
    using Length = detail::ValueOf<Lengths>;
    return DeviceReduce::ReduceByKey(storage, bytes, in, out, thrust::constant_iterator<Length>(1),
                                     lengths, runs, cucl::plus<Length>(), count, stream);
  }
};

struct DeviceMergeSort {
  template <class Keys, class Values, class Order>
  static cudaError_t SortPairs(CUCL_STORAGE, Keys keys, Values values, size_t count, Order order,
                               CUCL_STREAM) {
    CUCL_WORK(cucl::sort(device, count, keys, values, order));
  }
  template <class Keys, class Order>
  static cudaError_t SortKeys(CUCL_STORAGE, Keys keys, size_t count, Order order, CUCL_STREAM) {
    return SortPairs(storage, bytes, keys, (cucl::NoValue*)nullptr, count, order, stream);
  }
  template <class... Rest> static cudaError_t StableSortPairs(CUCL_STORAGE, Rest... rest) {
    return SortPairs(storage, bytes, rest...);
  }
  template <class... Rest> static cudaError_t StableSortKeys(CUCL_STORAGE, Rest... rest) {
    return SortKeys(storage, bytes, rest...);
  }
};

#define CUCL_BITS int firstBit = 0, int endBit = 8 * sizeof(Key), CUCL_STREAM
#define CUCL_SPREAD(...) __VA_ARGS__

// clang-format off
/// The four forms of a sort, of which the first does the work. A DoubleBuffer is sorted in place.
#define CUCL_SORTS(prefix, suffix, Types, Parameters, arguments, ...)                                \
  template <class Key, class Value CUCL_SPREAD Types>                                                \
  static cudaError_t prefix##SortPairs##suffix(CUCL_STORAGE, const Key* keys, Key* keysOut, const Value* values, Value* valuesOut, size_t count, CUCL_SPREAD Parameters) { \
    cucl::Columns<Key, Value> in{const_cast<Key*>(keys), const_cast<Value*>(values)}, out{keysOut, valuesOut}; \
    CUCL_WORK(__VA_ARGS__);                                                                          \
  }                                                                                                  \
  template <class Key, class Value CUCL_SPREAD Types>                                                \
  static cudaError_t prefix##SortPairs##suffix(CUCL_STORAGE, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values, size_t count, CUCL_SPREAD Parameters) { \
    return prefix##SortPairs##suffix(storage, bytes, keys.Current(), keys.Current(), values.Current(), values.Current(), count, CUCL_SPREAD arguments); \
  }                                                                                                  \
  template <class Key CUCL_SPREAD Types>                                                             \
  static cudaError_t prefix##SortKeys##suffix(CUCL_STORAGE, const Key* keys, Key* keysOut, size_t count, CUCL_SPREAD Parameters) { \
    return prefix##SortPairs##suffix<Key, cucl::NoValue>(storage, bytes, keys, keysOut, nullptr, nullptr, count, CUCL_SPREAD arguments); \
  }                                                                                                  \
  template <class Key CUCL_SPREAD Types>                                                             \
  static cudaError_t prefix##SortKeys##suffix(CUCL_STORAGE, DoubleBuffer<Key>& keys, size_t count, CUCL_SPREAD Parameters) { \
    return prefix##SortKeys##suffix(storage, bytes, keys.Current(), keys.Current(), count, CUCL_SPREAD arguments); \
  }
#define CUCL_BOTH_WAYS(prefix, Types, Parameters, arguments, sort, ...)                              \
  CUCL_SORTS(prefix, , Types, Parameters, arguments, cucl::sort(device, count, in, out, false, __VA_ARGS__)) \
  CUCL_SORTS(prefix, Descending, Types, Parameters, arguments, cucl::sort(device, count, in, out, true, __VA_ARGS__))

struct DeviceRadixSort {
  CUCL_BOTH_WAYS(, (), (CUCL_BITS), (firstBit, endBit, stream), sortByDigits, firstBit, endBit)
};

struct DeviceSegmentedRadixSort {
  CUCL_BOTH_WAYS(, (, class Begins, class Ends), (CUCL_SEGMENTS, CUCL_BITS), (segments, begins, ends, firstBit, endBit, stream),
                 sortSegments, segments, begins, ends, firstBit, endBit)
};

struct DeviceSegmentedSort {
  CUCL_BOTH_WAYS(, (, class Begins, class Ends), (CUCL_SEGMENTS, CUCL_STREAM), (segments, begins, ends, stream), sortSegments, segments, begins, ends)
  CUCL_BOTH_WAYS(Stable, (, class Begins, class Ends), (CUCL_SEGMENTS, CUCL_STREAM), (segments, begins, ends, stream), sortSegments, segments, begins, ends)
};
// clang-format on

} // namespace cub
