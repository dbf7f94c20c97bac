// Stable sorts on a device: by digits for numbers, and by merging for any order.
#pragma once

#include "algorithms.h"

namespace cucl {

/// In place of the values, where there are only keys.
struct NoValue {};

/// Turns a number into bits that have the same order.
template <class T> struct OrderedBits {
  using Type = std::conditional_t<
      sizeof(T) == 1, unsigned char,
      std::conditional_t<sizeof(T) == 2, unsigned short,
                         std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>>>;
  static constexpr Type top = Type(1) << (8 * sizeof(T) - 1);
  static constexpr bool isInteger = std::is_integral<T>::value;

  __host__ __device__ static Type in(Type bits) {
    return std::is_unsigned<T>::value   ? bits
           : !isInteger && (bits & top) ? Type(~bits)
                                        : Type(bits ^ top);
  }
  __host__ __device__ static Type out(Type bits) {
    return std::is_unsigned<T>::value    ? bits
           : !isInteger && !(bits & top) ? Type(~bits)
                                         : Type(bits ^ top);
  }
};

template <class Key, class Value> struct Columns {
  Key* keys;
  Value* values;

  __device__ void take(size_t to, const Columns& other, size_t from) const {
    keys[to] = other.keys[from];
    if constexpr (!std::is_same<Value, NoValue>::value)
      values[to] = other.values[from];
  }
};

/// Each warp counts the digits of one stretch of the keys, or moves them to their places.
template <class Key, class Value> struct RadixPass {
  static constexpr int digits = 256, warps = blockSize / 32;
  Columns<Key, Value> from, to;
  size_t count, span;
  /// By digit, and then by warp.
  size_t* offsets;
  unsigned shift, mask;
  bool descends, moves;

  __device__ unsigned digitOf(Key key) const {
    using Bits = OrderedBits<Key>;
    auto bits = bitCast<typename Bits::Type>(key);
    // The two zeros are equal.
    bits = Bits::in(!Bits::isInteger && bits == Bits::top ? 0 : bits);
    return unsigned((descends ? ~bits : bits) >> shift) & mask;
  }

  __device__ void operator()() const {
    __shared__ unsigned counts[warps][digits];
    unsigned lane = threadIdx.x % 32, own = threadIdx.x / 32;
    size_t warp = size_t(blockIdx.x) * warps + own, allWarps = size_t(gridDim.x) * warps;
    for (unsigned digit = lane; digit < digits; digit += 32)
      counts[own][digit] = 0;
    __syncthreads();
    for (size_t step = 0; step < span; step += 32) {
      size_t i = warp * span + step + lane;
      unsigned digit = i < count ? digitOf(from.keys[i]) : digits;
      if (!moves) {
        if (i < count)
          atomicAdd(&counts[own][digit], 1u);
        continue;
      }
      unsigned same = __match_any_sync(~0u, digit), earlier = __popc(same & ((1u << lane) - 1)),
               seen = 0;
      if (i < count && earlier == 0)
        seen = atomicAdd(&counts[own][digit], unsigned(__popc(same)));
      seen = __shfl_sync(~0u, seen, __ffs(same) - 1);
      if (i < count)
        to.take(offsets[digit * allWarps + warp] + seen + earlier, from, i);
    }
    __syncthreads();
    for (unsigned digit = lane; digit < digits && !moves; digit += 32)
      offsets[digit * allWarps + warp] = counts[own][digit];
  }
};

/// Each thread gives a few elements of the merge of two sorted runs of `length`.
template <class Key, class Value, class Order> struct MergePass {
  Columns<Key, Value> from, to;
  size_t count, length, items;
  Order comesBefore;

  __device__ void operator()(size_t piece) {
    size_t position = piece * items, left = position / (2 * length) * (2 * length);
    size_t middle = left + length < count ? left + length : count;
    size_t end = middle + length < count ? middle + length : count, done = position - left;
    // How many of the elements before this piece come from the left run.
    size_t low = done > end - middle ? done - (end - middle) : 0;
    for (size_t high = done < middle - left ? done : middle - left; low < high;) {
      size_t guess = (low + high) / 2;
      if (comesBefore(from.keys[middle + done - guess - 1], from.keys[left + guess]))
        high = guess;
      else
        low = guess + 1;
    }
    size_t a = left + low, b = middle + done - low;
    for (size_t i = position; i < position + items && i < end; ++i) {
      bool takesRight = a == middle || (b < end && comesBefore(from.keys[b], from.keys[a]));
      to.take(i, from, takesRight ? b++ : a++);
    }
  }
};

/// Sorts columns of its own, between a load and a store.
template <class Key, class Value> class Sorter {
public:
  template <class Keys, class Values>
  Sorter(OnDevice device, size_t count, Keys keys, Values values)
      : device(device), count(count), keyMemory(2 * count * sizeof(Key), device.stream),
        valueMemory(hasValues ? 2 * count * sizeof(Value) : 0, device.stream),
        current{keyMemory.as<Key>(), valueMemory.as<Value>()},
        spare{current.keys + count, current.values + (hasValues ? count : 0)} {
    copy(keys, current.keys, values, current.values);
  }

  void byDigits(bool descends, int firstBit = 0, int endBit = 8 * sizeof(Key)) {
    using Pass = RadixPass<Key, Value>;
    size_t span = std::max<size_t>(piecesOf(count, 32 * 8192), 16) * 32;
    size_t blocks = piecesOf(count, span * Pass::warps), bins = blocks * Pass::warps * Pass::digits;
    Workspace memory(bins * sizeof(size_t), device.stream);
    size_t *offsets = memory.as<size_t>(), none = 0;
    for (int bit = firstBit; bit < endBit && count; bit += 8, std::swap(current, spare)) {
      Pass pass{current,
                spare,
                count,
                span,
                offsets,
                unsigned(bit),
                (1u << std::min(endBit - bit, 8)) - 1,
                descends,
                false};
      device.run(blocks, pass);
      scan(device, bins, Load<size_t*>{offsets}, &none, plus<size_t>(),
           StoreScan<size_t*, false>{offsets});
      pass.moves = true;
      device.run(blocks, pass);
    }
  }

  template <class Order> void byMerging(Order comesBefore) {
    for (size_t length = 1; length < count; length *= 2, std::swap(current, spare)) {
      size_t items = std::min<size_t>(2 * length, 4);
      forEachIndex(device, piecesOf(count, items),
                   MergePass<Key, Value, Order>{current, spare, count, length, items, comesBefore});
    }
  }

  template <class Keys, class Values> void store(Keys keys, Values values) {
    copy(current.keys, keys, current.values, values);
  }

private:
  static constexpr bool hasValues = !std::is_same<Value, NoValue>::value;

  template <class A, class B, class C, class D>
  void copy(A keys, B keysOut, C values, D valuesOut) {
    forEachIndex(device, count, Copy<A, B>{keys, keysOut});
    if constexpr (hasValues)
      forEachIndex(device, count, Copy<C, D>{values, valuesOut});
  }

  OnDevice device;
  size_t count;
  Workspace keyMemory, valueMemory;
  Columns<Key, Value> current, spare;
};

} // namespace cucl
