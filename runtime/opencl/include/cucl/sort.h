// Stable sorts on a device: by digits for numbers, and by merging for any order.
#pragma once

#include "iterators.h"
#include "merging.h"

#include <functional>

/// As __match_any_sync, and faster, for values below 256. It is in device/warps.h.
__device__ unsigned __cucl_match_byte(unsigned mask, unsigned value);

namespace cucl {

/// In place of the values, where there are only keys.
struct NoValue {};

template <class Key, class Value> struct Columns {
  static constexpr bool hasValues = !std::is_same<Value, NoValue>::value;
  Key* keys;
  Value* values;

  __device__ void take(size_t to, const Columns& other, size_t from) const {
    keys[to] = other.keys[from];
    if constexpr (hasValues)
      values[to] = other.values[from];
  }
};

template <class Key, class Value> struct CopyRow {
  Columns<Key, Value> from, to;
  __device__ void operator()(size_t i) const { to.take(i, from, i); }
};

/// Calls pass(number, from, to) back and forth between `out` and spare columns, ending in `out`.
template <class Key, class Value, class Pass>
void alternate(OnDevice device, size_t count, Columns<Key, Value> in, Columns<Key, Value> out,
               int passes, Pass pass) {
  Workspace keys(count * sizeof(Key), device.stream);
  Workspace values(in.hasValues ? count * sizeof(Value) : 0, device.stream);
  Columns<Key, Value> spare{keys.as<Key>(), values.as<Value>()};
  auto withLeft = [&](int left) { return left % 2 ? spare : out; };
  bool isInPlace = in.keys == out.keys || (in.hasValues && in.values == out.values);
  if (passes == 0 || (isInPlace && passes % 2)) {
    forEachIndex(device, count, CopyRow<Key, Value>{in, withLeft(passes)});
    in = withLeft(passes);
  }
  for (int number = 0; number < passes && count; in = withLeft(passes - ++number))
    pass(number, in, withLeft(passes - number - 1));
}

// By digits. Each thread of a block looks after one digit.

constexpr unsigned digits = blockSize;

template <class Key> struct Digit {
  /// `flip` is all ones for a descending order.
  unsigned shift, mask, flip;

  __device__ unsigned operator()(Key key) const {
    auto bits = OrderedBits<Key>::of(key);
    return (unsigned(bits >> (shift & (8 * sizeof(Key) - 1))) ^ flip) & mask;
  }
};

/// Where each tile's keys with each digit go: the sum of its stretch's entry and its own.
struct Places {
  /// By digit, and then by stretch.
  size_t* ofStretches;
  /// By tile, and then by digit.
  unsigned* inStretch;
  unsigned stretches, tilesInStretch;
};

template <class Key, int Items> struct CountDigits {
  static constexpr int tile = Items * blockSize;
  Stretches range;
  const Key* keys;
  Digit<Key> digitOf;
  Places places;

  __device__ void operator()() const {
    __shared__ unsigned seen[digits];
    seen[threadIdx.x] = 0;
    for (size_t start = range.begin(); start < range.end(); start += tile) {
      int last = range.lastAfter(start, tile, threadIdx.x);
      Room<Key, Items> own;
#pragma unroll
      for (int k = 0; k < Items; ++k)
        own[k] = (keys + start + threadIdx.x)[atMost(k * blockSize, last)];
      places.inStretch[start / tile * digits + threadIdx.x] = seen[threadIdx.x];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < Items; ++k)
        if (k * blockSize <= last)
          atomicAdd(&seen[digitOf(own[k])], 1u);
      __syncthreads();
    }
    places.ofStretches[threadIdx.x * gridDim.x + blockIdx.x] = seen[threadIdx.x];
  }
};

/// Sorts each tile in shared memory first, so that equal digits are written in one piece.
template <class Key, class Value> struct MoveByDigit {
  static constexpr bool stagesValues = Columns<Key, Value>::hasValues && sizeof(Value) <= 8;
  using Widest = std::conditional_t<stagesValues && (sizeof(Value) > sizeof(Key)), Value, Key>;
  static constexpr int items = sizeof(Widest) <= 4 ? 16 : 8, tile = items * blockSize;
  static constexpr unsigned warps = blockSize / 32, atOnce = stagesValues ? 3 : 4;

  Stretches range;
  Columns<Key, Value> from, to;
  Digit<Key> digitOf;
  /// A single tile needs none.
  Places places;

  __device__ void operator()() const {
    __shared__ unsigned counts[warps][digits];
    __shared__ WarpResults<unsigned, blockSize> scanning;
    // From a place in the sorted tile to that in the output, by digit.
    __shared__ size_t bases[digits];
    alignas(8) __shared__ char staged[tile * sizeof(Widest)];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32, own = warp * 32 * items + lane;
    size_t start = range.begin(), target = 0;
    if (gridDim.x > 1)
      target =
          places.ofStretches[threadIdx.x * places.stretches + blockIdx.x / places.tilesInStretch] +
          places.inStretch[size_t(blockIdx.x) * digits + threadIdx.x];

    int last = range.lastAfter(start, tile, own);
    int lastOut = range.lastAfter(start, tile, threadIdx.x);
    unsigned ranks[items], moved[items];
    Room<Key, items> keys;
#pragma unroll
    for (int k = 0; k < items; ++k)
      keys[k] = (from.keys + start + own)[atMost(32 * k, last)];
#pragma unroll
    for (unsigned w = 0; w < warps; ++w)
      counts[w][threadIdx.x] = 0;
    __syncthreads();

    // A key's rank among the equal digits of its warp. What is past the end comes last.
#pragma unroll
    for (int k = 0; k < items; ++k) {
      unsigned digit = digitOf(keys[k]) | (32 * k <= last ? 0 : digits - 1), seen = 0;
      unsigned same = __cucl_match_byte(~0u, digit), earlier = __popc(same & ~(~0u << lane));
      unsigned leader = 31 - __clz(same);
      if (lane == leader)
        seen = atomicAdd(&counts[warp][digit], earlier + 1);
      ranks[k] = (__shfl_sync(~0u, seen, leader) + earlier) * digits + digit;
    }
    __syncthreads();

    unsigned total = 0;
#pragma unroll
    for (unsigned w = 0; w < warps; ++w)
      total += counts[w][threadIdx.x];
    unsigned place = scanBlock<blockSize>(total, plus<unsigned>(), scanning).inclusive - total;
    bases[threadIdx.x] = gridDim.x > 1 ? target - place : 0;
#pragma unroll
    for (unsigned w = 0; w < warps; ++w) {
      unsigned inWarp = counts[w][threadIdx.x];
      counts[w][threadIdx.x] = place;
      place += inWarp;
    }
    __syncthreads();

#pragma unroll
    for (int k = 0; k < items; ++k) {
      unsigned digit = ranks[k] % digits;
      ranks[k] = ranks[k] / digits + counts[warp][digit];
      reinterpret_cast<Key*>(staged)[ranks[k]] = keys[k];
      if constexpr (Columns<Key, Value>::hasValues && !stagesValues)
        if (32 * k <= last)
          to.values[bases[digit] + ranks[k]] = from.values[start + own + 32 * k];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < items; ++k) {
      Key key = reinterpret_cast<Key*>(staged)[k * blockSize + threadIdx.x];
      moved[k] = digitOf(key);
      if (k * blockSize <= lastOut)
        (to.keys + threadIdx.x + bases[moved[k]])[k * blockSize] = key;
    }

    if constexpr (stagesValues) {
      Room<Value, items> values;
#pragma unroll
      for (int k = 0; k < items; ++k)
        values[k] = (from.values + start + own)[atMost(32 * k, last)];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < items; ++k)
        reinterpret_cast<Value*>(staged)[ranks[k]] = values[k];
      __syncthreads();
#pragma unroll
      for (int k = 0; k < items; ++k)
        if (k * blockSize <= lastOut)
          (to.values + threadIdx.x + bases[moved[k]])[k * blockSize] =
              reinterpret_cast<Value*>(staged)[k * blockSize + threadIdx.x];
    }
  }
};

template <class Key, class Value>
void sortByDigits(OnDevice device, size_t count, Columns<Key, Value> in, Columns<Key, Value> out,
                  bool descends, int firstBit = 0, int endBit = 8 * sizeof(Key)) {
  using Move = MoveByDigit<Key, Value>;
  Stretches range(count, Move::tile, mostBlocks / 2);
  size_t stretches = range.blocks(), tiles = piecesOf(count, Move::tile), none = 0;
  Workspace coarse((stretches * digits + mostBlocks) * sizeof(size_t), device.stream);
  Workspace fine(tiles * digits * sizeof(unsigned), device.stream);
  Places places{coarse.as<size_t>(), fine.as<unsigned>(), unsigned(stretches),
                unsigned(range.span / Move::tile)};
  int passes = std::max(endBit - firstBit + 7, 0) / 8;
  alternate(device, count, in, out, passes, [&](int number, auto from, auto to) {
    int bit = firstBit + 8 * number;
    Digit<Key> digit{unsigned(bit), (1u << std::min(endBit - bit, 8)) - 1, descends ? ~0u : 0};
    if (tiles > 1) {
      device.run(stretches, CountDigits<Key, Move::items>{range, from.keys, digit, places});
      scanWith(places.ofStretches + stretches * digits, device, stretches * digits,
               Load<size_t*>{places.ofStretches}, &none, plus<size_t>(),
               StoreScan<size_t*, false>{places.ofStretches});
    }
    device.run(tiles, Move{{count, Move::tile, tiles}, from, to, digit, places});
  });
}

// By merging

/// Finds where each tile of a merge starts in its left run.
template <class Key, class Order> struct SplitMerge {
  const Key* keys;
  size_t count, length, tile;
  size_t* splits;
  Order order;

  __device__ bool operator()(size_t a, size_t b) { return order(keys[a], keys[b]); }
  __device__ void operator()(size_t i) {
    splits[i] = Runs<size_t>::around(i * tile, length, count).leftAt(i * tile, *this);
  }
};

/// Each block sorts its tile, or gives a tile of the merges of runs of `length`. Only the elements'
/// numbers move in shared memory.
template <class Key, class Value, class Order, bool SortsTile> struct MergeTile {
  static constexpr unsigned items = sizeof(Key) <= 8 ? 8 : 4, tile = items * blockSize;
  static constexpr bool stagesKeys = sizeof(Key) <= 16;
  Columns<Key, Value> from, to;
  size_t count, length;
  const size_t* splits;
  Order order;

  /// The block's elements come from two places.
  struct Sources {
    size_t left, right;
    unsigned fromLeft;
    __device__ size_t operator[](unsigned i) const {
      return i < fromLeft ? left + i : right + (i - fromLeft);
    }
  };

  struct ByNumber {
    const unsigned short* numbers;
    const Key* keys;
    Sources sources;
    Order order;
    __device__ unsigned number(unsigned i) const { return SortsTile ? numbers[i] : i; }
    __device__ const Key& key(unsigned i) const {
      if constexpr (stagesKeys)
        return keys[number(i)];
      else
        return keys[sources[number(i)]];
    }
    __device__ bool operator()(unsigned a, unsigned b) { return order(key(a), key(b)); }

    __device__ void merge(Runs<unsigned> runs, unsigned position, unsigned size,
                          unsigned short* out) {
      unsigned a = runs.leftAt(position, *this), b = runs.middle + position - a;
      for (unsigned i = position; i < position + size && i < runs.end; ++i)
        out[i] = number(runs.next(a, b, *this));
    }
  };

  __device__ void operator()() const {
    __shared__ unsigned short numbers[1 + SortsTile][tile];
    __shared__ Room<Key, stagesKeys ? tile : 1> staged;
    size_t start = size_t(blockIdx.x) * tile;
    unsigned valid = count - start < tile ? unsigned(count - start) : tile, turn = 0;
    Sources sources{start, start, valid};
    if constexpr (!SortsTile) {
      Runs<size_t> runs = Runs<size_t>::around(start, length, count);
      size_t left = splits[blockIdx.x];
      size_t leftEnd = start + valid == runs.end ? runs.middle : splits[blockIdx.x + 1];
      sources = {left, runs.middle + start - left, unsigned(leftEnd - left)};
    }
#pragma unroll
    for (unsigned k = 0; k < items; ++k) {
      unsigned i = k * blockSize + threadIdx.x;
      if constexpr (SortsTile)
        numbers[0][i] = i;
      if constexpr (stagesKeys)
        staged[i] = from.keys[sources[i < valid ? i : 0]];
    }
    __syncthreads();

    for (unsigned width = SortsTile ? 1 : tile / 2; width < tile; width *= 2, turn ^= SortsTile) {
      ByNumber sorted{numbers[turn], from.keys, sources, order};
      if constexpr (stagesKeys)
        sorted.keys = &staged[0];
      unsigned size = 2 * width < items ? 2 * width : items;
      for (unsigned i = threadIdx.x * items; i < (threadIdx.x + 1) * items && i < valid; i += size)
        sorted.merge(SortsTile ? Runs<unsigned>::around(i, width, valid)
                               : Runs<unsigned>{0, sources.fromLeft, valid},
                     i, size, numbers[turn ^ SortsTile]);
      __syncthreads();
    }
#pragma unroll
    for (unsigned k = 0; k < items; ++k)
      if (unsigned i = k * blockSize + threadIdx.x; i < valid)
        to.take(start + i, from, sources[numbers[turn][i]]);
  }
};

template <class Key, class Value, class Order>
void sortByMerging(OnDevice device, size_t count, Columns<Key, Value> columns, Order order) {
  using Merge = MergeTile<Key, Value, Order, false>;
  size_t tile = Merge::tile, tiles = piecesOf(count, tile);
  int passes = 1;
  while (tile << (passes - 1) < count)
    ++passes;
  Workspace memory(tiles * sizeof(size_t), device.stream);
  size_t* splits = memory.as<size_t>();
  alternate(device, count, columns, columns, passes, [&](int number, auto from, auto to) {
    if (number == 0)
      return device.run(tiles,
                        MergeTile<Key, Value, Order, true>{from, to, count, 0, nullptr, order});
    size_t length = tile << (number - 1);
    forEachIndex(device, tiles,
                 SplitMerge<Key, Order>{from.keys, count, length, tile, splits, order});
    device.run(tiles, Merge{from, to, count, length, splits, order});
  });
}

/// Calls work(pointer) for a range's elements in one piece: in place if they are, or else a copy.
template <class T, class Work> void inOnePiece(OnDevice, size_t, T* first, Work work) {
  work(first);
}
template <class T, class Work>
void inOnePiece(OnDevice, size_t, thrust::device_ptr<T> first, Work work) {
  work(first.get());
}
template <class In, class Work> void inOnePiece(OnDevice device, size_t count, In in, Work work) {
  using T = ValueOf<In>;
  Workspace copy(count * sizeof(T), device.stream);
  forEachIndex(device, count, Copy<In, T*>{in, copy.as<T>()});
  work(copy.as<T>());
  forEachIndex(device, count, Copy<T*, In>{copy.as<T>(), in});
}

template <class T, class... Ts> constexpr bool isOneOf = (std::is_same<T, Ts>::value || ...);

template <class Keys, class Values, class Order>
void sort(OnDevice device, size_t count, Keys keys, Values values, Order order) {
  using Key = ValueOf<Keys>;
  constexpr bool ascends = isOneOf<Order, less<Key>, less<>, std::less<Key>, std::less<>>;
  constexpr bool descends =
      isOneOf<Order, greater<Key>, greater<>, std::greater<Key>, std::greater<>>;
  inOnePiece(device, count, keys, [&](Key* firstKey) {
    inOnePiece(device, count, values, [&](ValueOf<Values>* firstValue) {
      Columns<Key, ValueOf<Values>> columns{firstKey, firstValue};
      if constexpr (std::is_arithmetic<Key>::value && (ascends || descends))
        sortByDigits(device, count, columns, columns, descends);
      else
        sortByMerging(device, count, columns, order);
    });
  });
}

} // namespace cucl
