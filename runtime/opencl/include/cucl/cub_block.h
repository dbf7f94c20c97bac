// CUB's reductions and scans for a warp and for a block. The choice of an algorithm changes no
// result, so it is taken and not used.
#pragma once

#include "collectives.h"

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

struct NullType {};

template <int N> struct Log2 {
  static constexpr int VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N - 1);
};
template <int N> struct PowerOfTwo {
  static constexpr bool VALUE = (N & (N - 1)) == 0;
};

template <class T> struct Uninitialized {
  cucl::Room<T> room;
  __host__ __device__ T& Alias() { return room[0]; }
};

template <class K, class V> struct KeyValuePair {
  using Key = K;
  using Value = V;
  K key;
  V value;
  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const K& key, const V& value) : key(key), value(value) {}
  __host__ __device__ bool operator!=(const KeyValuePair& other) const {
    return key != other.key || value != other.value;
  }
};

/// Of equal values, the one with the lower key.
template <class Order> struct ArgFirst {
  template <class Pair> __host__ __device__ Pair operator()(const Pair& a, const Pair& b) const {
    return Order()(b.value, a.value) || (a.value == b.value && b.key < a.key) ? b : a;
  }
};
using ArgMin = ArgFirst<cucl::less<>>;
using ArgMax = ArgFirst<cucl::greater<>>;

#if CUCL_CUDA_VERSION < 13000
using Sum = cucl::plus<>;
using Difference = cucl::minus<>;
using Min = cucl::minimum<>;
using Max = cucl::maximum<>;
using Equality = cucl::equal_to<>;
using Inequality = cucl::not_equal_to<>;
#endif

template <int Width, class T> __device__ T ShuffleIndex(T value, int lane, unsigned) {
  return cucl::shuffle(value, lane, Width);
}
template <int Width, class T> __device__ T ShuffleUp(T value, int distance, int first, unsigned) {
  T other = cucl::shuffleUp(value, distance, Width);
  return cucl::rankIn<Width>() - distance < first ? value : other;
}
template <int Width, class T> __device__ T ShuffleDown(T value, int distance, int last, unsigned) {
  T other = cucl::shuffleDown(value, distance, Width);
  return cucl::rankIn<Width>() + distance > last ? value : other;
}

/// An algorithm that needs no shared memory.
struct Stateless {
  struct TempStorage {
    char unused;
  };
  Stateless() = default;
  __device__ Stateless(TempStorage&) {}
};

template <class Room> struct WithStorage {
  struct TempStorage {
    Room room;
  };
  __device__ WithStorage() : room(own()) {}
  __device__ WithStorage(TempStorage& storage) : room(storage.room) {}

protected:
  Room& room;

private:
  __device__ static Room& own() {
    __shared__ TempStorage storage;
    return storage.room;
  }
};

// Not inherited, since the translator takes only constructors that are written out.
#define CUCL_CONSTRUCTORS(Class, ...)                                                              \
  using TempStorage = typename __VA_ARGS__::TempStorage;                                           \
  __device__ Class() {}                                                                            \
  __device__ Class(TempStorage& storage) : __VA_ARGS__(storage) {}

template <class T, int Items, class Operation>
__device__ T ThreadReduce(const T (&items)[Items], Operation operation) {
  T value = items[0];
#pragma unroll
  for (int k = 1; k < Items; ++k)
    value = operation(value, items[k]);
  return value;
}

template <class T, int Width = 32> struct WarpReduce : Stateless {
  CUCL_CONSTRUCTORS(WarpReduce, Stateless)

  template <class Operation> __device__ T Reduce(T value, Operation operation, int count = Width) {
    return cucl::reduceWarp<Width>(value, operation, count);
  }
  __device__ T Sum(T value, int count = Width) { return Reduce(value, cucl::plus<T>(), count); }
  __device__ T Max(T value, int count = Width) { return Reduce(value, cucl::maximum<T>(), count); }
  __device__ T Min(T value, int count = Width) { return Reduce(value, cucl::minimum<T>(), count); }
};

template <class T, int Width = 32> struct WarpScan : Stateless {
  CUCL_CONSTRUCTORS(WarpScan, Stateless)

  __device__ T Broadcast(T value, unsigned lane) { return cucl::shuffle(value, lane, width); }
  template <class Operation> __device__ void InclusiveScan(T value, T& out, Operation operation) {
    out = cucl::scanWarp<Width>(value, operation);
  }
  template <class Operation>
  __device__ void InclusiveScan(T value, T& out, Operation operation, T& total) {
    InclusiveScan(value, out, operation);
    total = Broadcast(out, Width - 1);
  }
  template <class Operation>
  __device__ void ExclusiveScan(T value, T& out, T first, Operation operation, T& total) {
    InclusiveScan(value, value, operation, total);
    value = cucl::shuffleUp(value, 1, width);
    out = cucl::rankIn<Width>() == 0 ? first : T(operation(first, value));
  }
  template <class Operation>
  __device__ void ExclusiveScan(T value, T& out, T first, Operation operation) {
    ExclusiveScan(value, out, first, operation, value);
  }
  template <class... Total> __device__ void InclusiveSum(T value, T& out, Total&... total) {
    InclusiveScan(value, out, cucl::plus<T>(), total...);
  }
  template <class... Total> __device__ void ExclusiveSum(T value, T& out, Total&... total) {
    ExclusiveScan(value, out, T(), cucl::plus<T>(), total...);
  }

private:
  static constexpr int width = cucl::shuffleWidth(Width);
};

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
struct BlockReduce : WithStorage<cucl::WarpResults<T, X * Y * Z>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockReduce, WithStorage<cucl::WarpResults<T, threads>>)

  template <class Operation>
  __device__ T Reduce(T value, Operation operation, int count = threads) {
    return cucl::reduceBlock<threads>(value, operation, count < threads ? count : threads,
                                      this->room);
  }
  template <int Items, class Operation>
  __device__ T Reduce(T (&items)[Items], Operation operation) {
    return Reduce(ThreadReduce(items, operation), operation);
  }
  __device__ T Sum(T value, int count = threads) { return Reduce(value, cucl::plus<T>(), count); }
  template <int Items> __device__ T Sum(T (&items)[Items]) {
    return Reduce(items, cucl::plus<T>());
  }
};

template <class T, int Threads> struct ScanRoom {
  cucl::WarpResults<T, Threads> warps;
  cucl::Room<T> prefix;
};

/// Each scan takes one value or an array, and last nothing, a place for the block's total, or an
/// object that turns that total into the block's prefix.
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
struct BlockScan : WithStorage<ScanRoom<T, X * Y * Z>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockScan, WithStorage<ScanRoom<T, threads>>)

  template <class In, class Out, class Operation, class... Last>
  __device__ void InclusiveScan(const In& in, Out& out, Operation operation, Last&... last) {
    scan<true>(in, out, operation, false, T(), last...);
  }
  template <class In, class Out, class First, class Operation, class... Last>
  __device__ std::enable_if_t<std::is_convertible<First, T>::value>
  ExclusiveScan(const In& in, Out& out, First first, Operation operation, Last&... last) {
    scan<false>(in, out, operation, true, first, last...);
  }
  template <class In, class Out, class Operation, class Prefix>
  __device__ std::enable_if_t<!std::is_convertible<Operation, T>::value>
  ExclusiveScan(const In& in, Out& out, Operation operation, Prefix& prefix) {
    scan<false>(in, out, operation, false, T(), prefix);
  }
  template <class In, class Out, class... Last>
  __device__ void InclusiveSum(const In& in, Out& out, Last&... last) {
    InclusiveScan(in, out, cucl::plus<T>(), last...);
  }
  template <class In, class Out, class... Last>
  __device__ void ExclusiveSum(const In& in, Out& out, Last&... last) {
    ExclusiveScan(in, out, T(), cucl::plus<T>(), last...);
  }

private:
  __device__ void finish(T, bool&, T&) {}
  __device__ void finish(T total, bool&, T&, T& out) { out = total; }
  template <class Prefix>
  __device__ void finish(T total, bool& hasFirst, T& first, Prefix& prefix) {
    if (cucl::threadRank() < 32) {
      T value = prefix(total);
      if (cucl::threadRank() == 0)
        this->room.prefix[0] = value;
    }
    __syncthreads();
    first = this->room.prefix[0];
    hasFirst = true;
  }

  template <bool IsInclusive, int Items, class Operation, class... Last>
  __device__ void scan(const T (&in)[Items], T (&out)[Items], Operation operation, bool hasFirst,
                       T first, Last&... last) {
    cucl::Scanned<T> block =
        cucl::scanBlock<threads>(ThreadReduce(in, operation), operation, this->room.warps);
    finish(block.total, hasFirst, first, last...);
    if (cucl::threadRank() > 0) {
      first = hasFirst ? T(operation(first, block.before)) : block.before;
      hasFirst = true;
    }
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      T through = hasFirst || k > 0 ? T(operation(first, in[k])) : in[k];
      out[k] = IsInclusive ? through : first;
      first = through;
    }
  }

  template <bool IsInclusive, class Operation, class... Last>
  __device__ void scan(T in, T& out, Operation operation, bool hasFirst, T first, Last&... last) {
    T items[1] = {in};
    scan<IsInclusive>(items, items, operation, hasFirst, first, last...);
    out = items[0];
  }
};

} // namespace cub
