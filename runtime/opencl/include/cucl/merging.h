// What the sorts of a block and of a device share.
#pragma once

#include "collectives.h"

namespace cucl {

template <class T> __host__ __device__ void exchange(T& a, T& b) {
  T old = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(old);
}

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
  /// The two zeros are equal.
  __host__ __device__ static Type of(T number) {
    Type bits = bitCast<Type>(number);
    return in(!isInteger && bits == top ? 0 : bits);
  }
  __host__ __device__ static Type out(Type bits) {
    return std::is_unsigned<T>::value    ? bits
           : !isInteger && !(bits & top) ? Type(~bits)
                                         : Type(bits ^ top);
  }
};

/// Two sorted runs, one after the other.
template <class Index> struct Runs {
  Index left, middle, end;

  /// The pair of runs of `length`, a power of two, that `position` lies in.
  __device__ static Runs around(Index position, Index length, Index count) {
    Index left = position & ~(2 * length - 1);
    return {left, left + length < count ? left + length : count,
            left + 2 * length < count ? left + 2 * length : count};
  }

  /// How far into the left run the merge has come when it reaches `position`.
  template <class Order> __device__ Index leftAt(Index position, Order& comesBefore) const {
    Index done = position - left, low = done > end - middle ? done - (end - middle) : 0;
    for (Index high = done < middle - left ? done : middle - left; low < high;) {
      Index guess = (low + high) / 2;
      if (comesBefore(middle + done - guess - 1, left + guess))
        high = guess;
      else
        low = guess + 1;
    }
    return left + low;
  }

  /// The place of the merge's next element, when it has come to `a` and `b`.
  template <class Order> __device__ Index next(Index& a, Index& b, Order& comesBefore) const {
    return a == middle || (b < end && comesBefore(b, a)) ? b++ : a++;
  }
};

} // namespace cucl
