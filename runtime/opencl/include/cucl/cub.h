// Stands for all of CUB's headers. This part has its algorithms over a whole range.
#pragma once

#include <cucl/cub_block.h>
#include <cucl/iterators.h>
#include <cucl/sort.h>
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

template <class K, class V> struct KeyValuePair {
  using Key = K;
  using Value = V;
  K key;
  V value;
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
  template <class Keys, class KeysOut, class Values, class Out, class Runs, class Operation>
  static cudaError_t ReduceByKey(CUCL_STORAGE, Keys keys, KeysOut keysOut, Values values, Out out,
                                 Runs runs, Operation operation, size_t count, CUCL_STREAM) {
    CUCL_WORK(cucl::reduceRuns<detail::ValueOf<Values>>(device, count, keys, values, keysOut, out,
                                                        runs, cucl::equal_to<>(), operation));
  }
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
};

#define CUCL_BITS int firstBit = 0, int endBit = 8 * sizeof(Key), CUCL_STREAM
#define CUCL_RADIX_SORTS(suffix, descends)                                                         \
  template <class Key, class Value>                                                                \
  static cudaError_t SortPairs##suffix(CUCL_STORAGE, const Key* keys, Key* keysOut,                \
                                       const Value* values, Value* valuesOut, size_t count,        \
                                       CUCL_BITS) {                                                \
    cucl::Columns<Key, Value> in{const_cast<Key*>(keys), const_cast<Value*>(values)};              \
    CUCL_WORK(                                                                                     \
        cucl::sortByDigits(device, count, in, {keysOut, valuesOut}, descends, firstBit, endBit));  \
  }                                                                                                \
  template <class Key, class Value>                                                                \
  static cudaError_t SortPairs##suffix(CUCL_STORAGE, DoubleBuffer<Key>& keys,                      \
                                       DoubleBuffer<Value>& values, size_t count, CUCL_BITS) {     \
    return SortPairs##suffix(storage, bytes, keys.Current(), keys.Current(), values.Current(),     \
                             values.Current(), count, firstBit, endBit, stream);                   \
  }                                                                                                \
  template <class Key>                                                                             \
  static cudaError_t SortKeys##suffix(CUCL_STORAGE, const Key* keys, Key* keysOut, size_t count,   \
                                      CUCL_BITS) {                                                 \
    return SortPairs##suffix<Key, cucl::NoValue>(storage, bytes, keys, keysOut, nullptr, nullptr,  \
                                                 count, firstBit, endBit, stream);                 \
  }                                                                                                \
  template <class Key>                                                                             \
  static cudaError_t SortKeys##suffix(CUCL_STORAGE, DoubleBuffer<Key>& keys, size_t count,         \
                                      CUCL_BITS) {                                                 \
    return SortKeys##suffix(storage, bytes, keys.Current(), keys.Current(), count, firstBit,       \
                            endBit, stream);                                                       \
  }

struct DeviceRadixSort {
  CUCL_RADIX_SORTS(, false)
  CUCL_RADIX_SORTS(Descending, true)
};

} // namespace cub
