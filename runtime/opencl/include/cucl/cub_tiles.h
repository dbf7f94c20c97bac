// CUB's algorithms that move a block's items, or compare them with their neighbours.
#pragma once

#include "cub_block.h"
#include "merging.h"

#include <climits>

namespace cub {

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <bool IsStriped, int Threads, class Iterator, class T, int Items, class... Otherwise>
__device__ void loadTile(int rank, Iterator tile, T (&items)[Items], int count = INT_MAX,
                         Otherwise... otherwise) {
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    int place = IsStriped ? k * Threads + rank : rank * Items + k;
    if (count == INT_MAX || place < count)
      items[k] = tile[place];
    else
      ((items[k] = otherwise), ...);
  }
}

template <bool IsStriped, int Threads, class Iterator, class T, int Items>
__device__ void storeTile(int rank, Iterator tile, T (&items)[Items], int count = INT_MAX) {
#pragma unroll
  for (int k = 0; k < Items; ++k)
    if (int place = IsStriped ? k * Threads + rank : rank * Items + k;
        count == INT_MAX || place < count)
      tile[place] = items[k];
}

template <class Iterator, class Items, class... Rest>
__device__ void LoadDirectBlocked(int rank, Iterator tile, Items& items, Rest... rest) {
  loadTile<false, 0>(rank, tile, items, rest...);
}
template <int Threads, class Iterator, class Items, class... Rest>
__device__ void LoadDirectStriped(int rank, Iterator tile, Items& items, Rest... rest) {
  loadTile<true, Threads>(rank, tile, items, rest...);
}
template <class Iterator, class Items, class... Rest>
__device__ void StoreDirectBlocked(int rank, Iterator tile, Items& items, Rest... rest) {
  storeTile<false, 0>(rank, tile, items, rest...);
}
template <int Threads, class Iterator, class Items, class... Rest>
__device__ void StoreDirectStriped(int rank, Iterator tile, Items& items, Rest... rest) {
  storeTile<true, Threads>(rank, tile, items, rest...);
}

template <class T, int X, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1>
struct BlockLoad : Stateless {
  CUCL_CONSTRUCTORS(BlockLoad, Stateless)

  template <class Iterator, class... Rest>
  __device__ void Load(Iterator tile, T (&items)[Items], Rest... rest) {
    loadTile<Algorithm == BLOCK_LOAD_STRIPED, X * Y * Z>(cucl::threadRank(), tile, items, rest...);
  }
};

template <class T, int X, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1>
struct BlockStore : Stateless {
  CUCL_CONSTRUCTORS(BlockStore, Stateless)

  template <class Iterator, class... Count>
  __device__ void Store(Iterator tile, T (&items)[Items], Count... count) {
    storeTile<Algorithm == BLOCK_STORE_STRIPED, X * Y * Z>(cucl::threadRank(), tile, items,
                                                           count...);
  }
};

template <class T, int X, int Items, bool = false, int Y = 1, int Z = 1>
struct BlockExchange : WithStorage<cucl::Room<T, X * Y * Z * Items * 33 / 32 + 1>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockExchange, WithStorage<cucl::Room<T, X * Y * Z * Items * 33 / 32 + 1>>)

#define CUCL_EXCHANGE(name, from, to)                                                              \
  template <class Out> __device__ void name(const T(&in)[Items], Out(&out)[Items]) {               \
    exchange(in, out, Layout<from>(), Layout<to>());                                               \
  }                                                                                                \
  __device__ void name(T(&items)[Items]) { name(items, items); }
  CUCL_EXCHANGE(StripedToBlocked, threads, 1)
  CUCL_EXCHANGE(BlockedToStriped, 1, threads)
  CUCL_EXCHANGE(WarpStripedToBlocked, (threads < 32 ? threads : 32), 1)
  CUCL_EXCHANGE(BlockedToWarpStriped, 1, (threads < 32 ? threads : 32))

#define CUCL_SCATTER(name, to)                                                                     \
  template <class Out, class Rank>                                                                 \
  __device__ void name(const T(&in)[Items], Out(&out)[Items], Rank(&ranks)[Items]) {               \
    exchange(in, out, ranks, Layout<to>());                                                        \
  }                                                                                                \
  template <class Rank> __device__ void name(T(&items)[Items], Rank(&ranks)[Items]) {              \
    name(items, items, ranks);                                                                     \
  }
  CUCL_SCATTER(ScatterToBlocked, 1)
  CUCL_SCATTER(ScatterToStriped, threads)

private:
  /// Each `Stripe` threads take turns in their part of the tile.
  template <int Stripe> struct Layout {
    __device__ int operator[](int k) const {
      int rank = cucl::threadRank();
      return (rank / Stripe * Items + k) * Stripe + rank % Stripe;
    }
  };

  /// The gaps spread a blocked layout over the banks of shared memory.
  template <class Out, class From, class To>
  __device__ void exchange(const T (&in)[Items], Out (&out)[Items], const From& from, To to) {
#pragma unroll
    for (int k = 0; k < Items; ++k)
      this->room[from[k] + from[k] / 32] = in[k];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Items; ++k)
      out[k] = this->room[to[k] + to[k] / 32];
  }
};

/// Calls operation(item, neighbour) for each item. It goes toward the neighbours, so that `out` can
/// be `in`. False if the outermost item has none in the tile.
template <int Step, int Threads, class T, int Items, class Out, class Operation>
__device__ bool withNeighbours(cucl::Room<T, Threads>& room, T (&in)[Items], Out (&out)[Items],
                               Operation operation) {
  constexpr int inner = Step < 0 ? Items - 1 : 0, outer = Items - 1 - inner;
  int neighbour = cucl::threadRank() + Step;
  room[cucl::threadRank()] = in[inner];
  __syncthreads();
#pragma unroll
  for (int k = inner; k != outer; k += Step)
    out[k] = operation(in[k], in[k + Step]);
  if (neighbour < 0 || neighbour >= Threads)
    return false;
  out[outer] = operation(in[outer], room[neighbour]);
  return true;
}

template <class T, int X, int Y = 1, int Z = 1>
struct BlockAdjacentDifference : WithStorage<cucl::Room<T, X * Y * Z>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockAdjacentDifference, WithStorage<cucl::Room<T, threads>>)

  template <int Items, class Out, class Operation, class... Edge>
  __device__ void SubtractLeft(T (&in)[Items], Out (&out)[Items], Operation operation,
                               Edge... before) {
    subtract<-1>(in, out, operation, before...);
  }
  template <int Items, class Out, class Operation, class... Edge>
  __device__ void SubtractRight(T (&in)[Items], Out (&out)[Items], Operation operation,
                                Edge... after) {
    subtract<1>(in, out, operation, after...);
  }

private:
  template <int Step, int Items, class Out, class Operation, class... Edge>
  __device__ void subtract(T (&in)[Items], Out (&out)[Items], Operation operation, Edge... edge) {
    constexpr int outer = Step < 0 ? 0 : Items - 1;
    if (withNeighbours<Step>(this->room, in, out, operation))
      return;
    if constexpr (sizeof...(Edge) == 0)
      out[outer] = in[outer];
    else
      out[outer] = operation(in[outer], edge...);
  }
};

template <class Operation> struct Flipped {
  Operation operation;
  template <class T> __device__ auto operator()(const T& a, const T& b) { return operation(b, a); }
};

template <class T, int X, int Y = 1, int Z = 1>
struct BlockDiscontinuity : WithStorage<cucl::Room<T, X * Y * Z>> {
  CUCL_CONSTRUCTORS(BlockDiscontinuity, WithStorage<cucl::Room<T, X * Y * Z>>)

  template <int Items, class Flag, class Differs, class... Edge>
  __device__ void FlagHeads(Flag (&flags)[Items], T (&in)[Items], Differs differs, Edge... before) {
    if (!withNeighbours<-1>(this->room, in, flags, Flipped<Differs>{differs}))
      flags[0] = (1, ..., differs(before, in[0]));
  }
  template <int Items, class Flag, class Differs, class... Edge>
  __device__ void FlagTails(Flag (&flags)[Items], T (&in)[Items], Differs differs, Edge... after) {
    if (!withNeighbours<1>(this->room, in, flags, differs))
      flags[Items - 1] = (1, ..., differs(in[Items - 1], after));
  }
};

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int Y = 1, int Z = 1>
struct BlockHistogram : Stateless {
  CUCL_CONSTRUCTORS(BlockHistogram, Stateless)

  template <class Count> __device__ void InitHistogram(Count* counts) {
    for (int bin = cucl::threadRank(); bin < Bins; bin += X * Y * Z)
      counts[bin] = 0;
  }
  template <class Count> __device__ void Composite(T (&items)[Items], Count* counts) {
#pragma unroll
    for (int k = 0; k < Items; ++k)
      atomicAdd(counts + items[k], Count(1));
  }
  template <class Count> __device__ void Histogram(T (&items)[Items], Count* counts) {
    InitHistogram(counts);
    __syncthreads();
    Composite(items, counts);
    __syncthreads();
  }
};

// Sorts

template <class Key, class Value, int Count>
using SortRoom = cucl::Room<std::conditional_t<(sizeof(Value) > sizeof(Key)), Value, Key>, Count>;

template <class Key, class Order> struct ByPlace {
  const Key* keys;
  Order order;
  __device__ bool operator()(int a, int b) { return order(keys[a], keys[b]); }
};

/// Moves each item from the place `from[k]` of the blocked tile.
template <int Items, class T>
__device__ void gatherTile(void* room, T (&items)[Items], int (&from)[Items]) {
  __syncthreads();
  storeTile<false, 0>(cucl::threadRank(), static_cast<T*>(room), items);
  __syncthreads();
#pragma unroll
  for (int k = 0; k < Items; ++k)
    items[k] = static_cast<T*>(room)[from[k]];
}

/// A stable sort of the first `count` items, from a blocked layout.
template <int Threads, bool ToStriped, class Key, int Items, class Order, class... Value>
__device__ void sortTile(void* room, Order order, int count, Key (&keys)[Items],
                         Value (&... values)[Items]) {
  int rank = cucl::threadRank(), own = rank * Items, from[Items];
#pragma unroll
  for (int round = 0; round < Items; ++round)
#pragma unroll
    for (int k = round % 2; k + 1 < Items; k += 2)
      if (own + k + 1 < count && order(keys[k + 1], keys[k])) {
        cucl::exchange(keys[k], keys[k + 1]);
        (cucl::exchange(values[k], values[k + 1]), ...);
      }
  Key* staged = static_cast<Key*>(room);
  for (int width = 1; width < Threads; width *= 2) {
    __syncthreads();
    storeTile<false, 0>(rank, staged, keys);
    __syncthreads();
    int left = (rank & -2 * width) * Items;
    cucl::Runs<int> runs{left, cucl::atMost(left + width * Items, count),
                         cucl::atMost(left + 2 * width * Items, count)};
    ByPlace<Key, Order> comesBefore{staged, order};
    int a = own < count ? runs.leftAt(own, comesBefore) : 0, b = runs.middle + own - a;
#pragma unroll
    for (int k = 0; k < Items; ++k) {
      from[k] = own + k < count ? runs.next(a, b, comesBefore) : own + k;
      keys[k] = staged[from[k]];
    }
    (gatherTile(room, values, from), ...);
  }
  if constexpr (ToStriped) {
#pragma unroll
    for (int k = 0; k < Items; ++k)
      from[k] = k * Threads + rank;
    gatherTile(room, keys, from);
    (gatherTile(room, values, from), ...);
  }
}

template <class Key, int X, int Items, class Value = NullType, int Y = 1, int Z = 1>
struct BlockMergeSort : WithStorage<SortRoom<Key, Value, X * Y * Z * Items>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockMergeSort, WithStorage<SortRoom<Key, Value, threads * Items>>)

  template <class Order>
  __device__ void Sort(Key (&keys)[Items], Order order, int count = threads * Items, Key = {}) {
    sortTile<threads, false>(&this->room, order, count, keys);
  }
  template <class Order>
  __device__ void Sort(Key (&keys)[Items], Value (&values)[Items], Order order,
                       int count = threads * Items, Key = {}) {
    sortTile<threads, false>(&this->room, order, count, keys, values);
  }
  template <class... Arguments> __device__ void StableSort(Arguments&&... arguments) {
    Sort(arguments...);
  }
};

template <class Key, bool Descends> struct ByBits {
  int firstBit, endBit;
  __device__ auto bitsOf(Key key) const {
    using Bits = typename cucl::OrderedBits<Key>::Type;
    return Bits(cucl::OrderedBits<Key>::of(key) << (8 * sizeof(Key) - endBit)) >>
           (8 * sizeof(Key) - endBit + firstBit);
  }
  __device__ bool operator()(Key a, Key b) const {
    return firstBit < endBit && (Descends ? bitsOf(b) < bitsOf(a) : bitsOf(a) < bitsOf(b));
  }
};

template <class Key, int X, int Items, class Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int = 0, int Y = 1, int Z = 1>
struct BlockRadixSort : WithStorage<SortRoom<Key, Value, X * Y * Z * Items>> {
  static constexpr int threads = X * Y * Z;
  CUCL_CONSTRUCTORS(BlockRadixSort, WithStorage<SortRoom<Key, Value, threads * Items>>)

#define CUCL_BLOCK_SORT(name, descends, toStriped)                                                 \
  __device__ void name(Key(&keys)[Items], int firstBit = 0, int endBit = 8 * sizeof(Key)) {        \
    sortTile<threads, toStriped>(&this->room, ByBits<Key, descends>{firstBit, endBit},             \
                                 threads * Items, keys);                                           \
  }                                                                                                \
  __device__ void name(Key(&keys)[Items], Value(&values)[Items], int firstBit = 0,                 \
                       int endBit = 8 * sizeof(Key)) {                                             \
    sortTile<threads, toStriped>(&this->room, ByBits<Key, descends>{firstBit, endBit},             \
                                 threads * Items, keys, values);                                   \
  }
  CUCL_BLOCK_SORT(Sort, false, false)
  CUCL_BLOCK_SORT(SortDescending, true, false)
  CUCL_BLOCK_SORT(SortBlockedToStriped, false, true)
  CUCL_BLOCK_SORT(SortDescendingBlockedToStriped, true, true)
};

} // namespace cub
