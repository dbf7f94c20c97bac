// Floating types of 16 and 8 bits: their rounding, and all that half and bfloat16 have in common.
#pragma once

#include "device_names.h"

namespace cucl {

enum Rounding { toNearest, towardZero, upward, downward };

/// A format with `Exponent` and `Fraction` bits. `Largest` is the code of its largest finite value.
template <int Exponent, int Fraction, unsigned Largest = (((1u << Exponent) - 1) << Fraction) - 1>
struct SmallFloat {
  static constexpr unsigned sign = 1u << (Exponent + Fraction), notANumber = sign - 1;
  static constexpr int bias = (1 << (Exponent - 1)) - 1;

  /// From a float or a double.
  template <class T>
  __host__ __device__ static unsigned encode(T x, Rounding mode = toNearest,
                                             bool saturates = false) {
    using Bits = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
    constexpr int digits = sizeof(T) == 4 ? 23 : 52, sourceBias = sizeof(T) == 4 ? 127 : 1023;
    if (x != x)
      return notANumber;
    Bits bits = bitCast<Bits>(x), one = 1;
    bool negative = bits >> (8 * sizeof(T) - 1), away = mode == (negative ? downward : upward);
    int stored = int(bits << 1 >> (digits + 1));
    Bits significand = (bits & ((one << digits) - 1)) | (stored ? one << digits : 0);
    int exponent = (stored ? stored : 1) - sourceBias + bias;
    int shift = digits - Fraction + (exponent < 1 ? 1 - exponent : 0);
    shift = shift < digits + 2 ? shift : digits + 2;

    Bits rest = significand & ((one << shift) - 1), tie = one << (shift - 1);
    unsigned code =
        (unsigned(exponent < 1 ? 0 : exponent - 1) << Fraction) + unsigned(significand >> shift);
    code += mode == toNearest ? rest > tie || (rest == tie && code % 2) : away && rest;
    bool overflows = !saturates && (mode == toNearest || away || stored > 2 * sourceBias);
    return (negative ? sign : 0) | (code <= Largest ? code : Largest + overflows);
  }

  __host__ __device__ static float decode(unsigned code) {
    unsigned size = code & notANumber, bits = size << (23 - Fraction);
    if constexpr (Exponent < 8) {
      constexpr float smallest = 1.0f / (1u << (bias - 1 + Fraction));
      if (size > Largest)
        bits |= 0x7f800000;
      else if (size >> Fraction)
        bits += (127 - bias) << 23;
      else
        bits = bitCast<unsigned>(size * smallest);
    }
    return bitCast<float>(bits | (code & sign ? 1u << 31 : 0));
  }
};

/// Rounds, and clamps as a GPU does.
template <class Integer> __host__ __device__ Integer toInteger(float x, Rounding mode) {
  x = mode == toNearest  ? rintf(x)
      : mode == upward   ? ceilf(x)
      : mode == downward ? floorf(x)
                         : truncf(x);
  constexpr Integer most = std::make_unsigned_t<Integer>(-1) >> std::is_signed<Integer>::value;
  return x != x                       ? 0
         : x >= float(most)           ? most
         : x <= float(Integer(~most)) ? Integer(~most)
                                      : Integer(x);
}

} // namespace cucl

// clang-format off

// T is the type, P its pair and `name` what stands for it in functions' names. Before
// CUCL_SMALL_FLOAT, Format must have toFloat, fromFloat, add, sub, mul and fma, the last four for
// one value in a ushort and for two in an unsigned.

#define CUCL_ROUNDINGS(X, ...) \
  X(rn, toNearest, __VA_ARGS__) X(rz, towardZero, __VA_ARGS__) X(ru, upward, __VA_ARGS__) X(rd, downward, __VA_ARGS__)

#define CUCL_INTEGER_CONVERSION(suffix, mode, T, name, Format, Integer, integer)                     \
  CUCL_BOTH T __##integer##2##name##_##suffix(Integer x) { return T##_raw{(unsigned short)Format::encode(double(x), cucl::mode)}; } \
  CUCL_BOTH Integer __##name##2##integer##_##suffix(T x) { return cucl::toInteger<Integer>(x, cucl::mode); }

#define CUCL_FLOAT_CONVERSION(suffix, mode, T, name, Format)                                         \
  CUCL_BOTH T __float2##name##_##suffix(float x) {                                                   \
    return cucl::mode == cucl::toNearest ? T(x) : T(T##_raw{(unsigned short)Format::encode(x, cucl::mode)}); \
  }

#define CUCL_ARITHMETIC(T, P, Format, name, operator_)                                               \
  CUCL_BOTH T __h##name(T a, T b) { return T##_raw{Format::name(a.bits, b.bits)}; }                  \
  CUCL_BOTH P __h##name##2(P a, P b) { return P::unpack(Format::name(a.packed(), b.packed())); }     \
  CUCL_BOTH T __h##name##_rn(T a, T b) { volatile unsigned short r = __h##name(a, b).bits; return T##_raw{r}; } \
  CUCL_BOTH T __h##name##_sat(T a, T b) { return fminf(fmaxf(__h##name(a, b), 0.0f), 1.0f); }        \
  CUCL_OPERATOR(T, operator_, __h##name) CUCL_OPERATOR(P, operator_, __h##name##2)

#define CUCL_OPERATOR(T, operator_, function)                                                        \
  CUCL_BOTH T operator operator_(const T& a, const T& b) { return function(a, b); }                  \
  CUCL_BOTH T& operator operator_##=(T& a, const T& b) { return a = function(a, b); }

#define CUCL_COMPARISON(T, P, name, operator_, holds)                                                \
  CUCL_BOTH bool __h##name(T x, T y) { float a = x, b = y; return holds; }                           \
  CUCL_BOTH bool __h##name##u(T x, T y) { return __hisnan(x) || __hisnan(y) || __h##name(x, y); }    \
  CUCL_BOTH P __h##name##2(P a, P b) { return P(float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))); } \
  CUCL_BOTH unsigned __h##name##2_mask(P a, P b) { return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0); } \
  CUCL_BOTH bool __hb##name##2(P a, P b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }      \
  CUCL_BOTH bool operator operator_(const T& a, const T& b) { return float(a) operator_ float(b); }  \
  CUCL_BOTH bool operator operator_(const P& a, const P& b) { return a.x operator_ b.x && a.y operator_ b.y; }

#define CUCL_FUNCTION(T, P, name, result)                                                            \
  CUCL_BOTH T h##name(T value) { float x = value; return result; }                                   \
  CUCL_BOTH P h2##name(P a) { return P(h##name(a.x), h##name(a.y)); }

#define CUCL_EXCHANGE(T, P, name, Distance)                                                          \
  __device__ inline T name(unsigned mask, T x, Distance n, int width = 32) { return T##_raw{(unsigned short)name(mask, unsigned(x.bits), n, width)}; } \
  __device__ inline P name(unsigned mask, P x, Distance n, int width = 32) { return P::unpack(name(mask, x.packed(), n, width)); }

#ifdef __CUDA__
#define CUCL_DEVICE_PART(T, P)                                                                       \
  CUCL_EXCHANGE(T, P, __shfl_sync, int) CUCL_EXCHANGE(T, P, __shfl_xor_sync, int)                    \
  CUCL_EXCHANGE(T, P, __shfl_up_sync, unsigned) CUCL_EXCHANGE(T, P, __shfl_down_sync, unsigned)      \
  __device__ inline T atomicAdd(T* address, T value) {                                               \
    for (unsigned short seen = address->bits, found;; seen = found)                                  \
      if ((found = atomicCAS(&address->bits, seen, __hadd(T##_raw{seen}, value).bits)) == seen) return T##_raw{seen}; \
  }                                                                                                  \
  __device__ inline P atomicAdd(P* address, P value) {                                               \
    for (unsigned seen = address->packed(), found;; seen = found)                                    \
      if ((found = atomicCAS((unsigned*)address, seen, __hadd2(P::unpack(seen), value).packed())) == seen) return P::unpack(seen); \
  }
#else
#define CUCL_DEVICE_PART(T, P)
#endif

#define CUCL_SMALL_FLOAT(T, P, name, Format)                                                         \
  struct alignas(2) T##_raw { unsigned short x; };                                                   \
  struct alignas(4) P##_raw { unsigned short x, y; };                                                \
                                                                                                     \
  struct alignas(2) T {                                                                              \
    unsigned short bits;                                                                             \
    T() = default;                                                                                   \
    __host__ __device__ constexpr T(const T##_raw& raw) : bits(raw.x) {}                             \
    __host__ __device__ T(float x) : bits(Format::fromFloat(x)) {}                                   \
    template <class Number, class = std::enable_if_t<std::is_arithmetic<Number>::value>>             \
    __host__ __device__ T(Number x) : bits(sizeof x < 4 ? Format::fromFloat(float(x)) : Format::encode(double(x))) {} \
    __host__ __device__ operator float() const { return Format::toFloat(bits); }                     \
    __host__ __device__ operator T##_raw() const { return {bits}; }                                  \
  };                                                                                                 \
                                                                                                     \
  struct alignas(4) P {                                                                              \
    T x, y;                                                                                          \
    P() = default;                                                                                   \
    __host__ __device__ constexpr P(const T& low, const T& high) : x(low), y(high) {}                \
    __host__ __device__ P(const P##_raw& raw) : x(T##_raw{raw.x}), y(T##_raw{raw.y}) {}              \
    __host__ __device__ operator P##_raw() const { return {x.bits, y.bits}; }                        \
    __host__ __device__ unsigned packed() const { return x.bits | unsigned(y.bits) << 16; }          \
    __host__ __device__ static P unpack(unsigned bits) { return P##_raw{(unsigned short)bits, (unsigned short)(bits >> 16)}; } \
  };                                                                                                 \
                                                                                                     \
  CUCL_BOTH T __float2##name(float x) { return x; }                                                  \
  CUCL_BOTH T __double2##name(double x) { return x; }                                                \
  CUCL_BOTH float __##name##2float(T x) { return x; }                                                \
  CUCL_ROUNDINGS(CUCL_FLOAT_CONVERSION, T, name, Format)                                             \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, short, short)                             \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, unsigned short, ushort)                   \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, int, int)                                 \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, unsigned, uint)                           \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, long long, ll)                            \
  CUCL_ROUNDINGS(CUCL_INTEGER_CONVERSION, T, name, Format, unsigned long long, ull)                  \
  CUCL_BOTH unsigned short __##name##_as_ushort(T x) { return x.bits; }                              \
  CUCL_BOTH short __##name##_as_short(T x) { return (short)x.bits; }                                 \
  CUCL_BOTH T __ushort_as_##name(unsigned short bits) { return T##_raw{bits}; }                      \
  CUCL_BOTH T __short_as_##name(short bits) { return T##_raw{(unsigned short)bits}; }                \
                                                                                                     \
  CUCL_BOTH P make_##name##2(T low, T high) { return P(low, high); }                                 \
  CUCL_BOTH P __halves2##name##2(T low, T high) { return P(low, high); }                             \
  CUCL_BOTH P __##name##2##name##2(T x) { return P(x, x); }                                          \
  CUCL_BOTH P __float2##name##2_rn(float x) { return P(x, x); }                                      \
  CUCL_BOTH P __floats2##name##2_rn(float low, float high) { return P(low, high); }                  \
  CUCL_BOTH P __float22##name##2_rn(float2 a) { return P(a.x, a.y); }                                \
  CUCL_BOTH float2 __##name##22float2(P a) { return make_float2(a.x, a.y); }                         \
  CUCL_BOTH float __low2float(P a) { return a.x; }                                                   \
  CUCL_BOTH float __high2float(P a) { return a.y; }                                                  \
  CUCL_BOTH T __low2##name(P a) { return a.x; }                                                      \
  CUCL_BOTH T __high2##name(P a) { return a.y; }                                                     \
  CUCL_BOTH P __low2##name##2(P a) { return P(a.x, a.x); }                                           \
  CUCL_BOTH P __high2##name##2(P a) { return P(a.y, a.y); }                                          \
  CUCL_BOTH P __lows2##name##2(P a, P b) { return P(a.x, b.x); }                                     \
  CUCL_BOTH P __highs2##name##2(P a, P b) { return P(a.y, b.y); }                                    \
  CUCL_BOTH P __lowhigh2highlow(P a) { return P(a.y, a.x); }                                         \
                                                                                                     \
  CUCL_ARITHMETIC(T, P, Format, add, +)                                                              \
  CUCL_ARITHMETIC(T, P, Format, sub, -)                                                              \
  CUCL_ARITHMETIC(T, P, Format, mul, *)                                                              \
  CUCL_BOTH T __hdiv(T a, T b) { return float(a) / float(b); }                                       \
  CUCL_BOTH P __h2div(P a, P b) { return P(__hdiv(a.x, b.x), __hdiv(a.y, b.y)); }                    \
  CUCL_OPERATOR(T, /, __hdiv) CUCL_OPERATOR(P, /, __h2div)                                           \
  CUCL_BOTH T __hfma(T a, T b, T c) { return T##_raw{Format::fma(a.bits, b.bits, c.bits)}; }         \
  CUCL_BOTH P __hfma2(P a, P b, P c) { return P::unpack(Format::fma(a.packed(), b.packed(), c.packed())); } \
  CUCL_BOTH T __hneg(T a) { return T##_raw{(unsigned short)(a.bits ^ 0x8000)}; }                     \
  CUCL_BOTH T __habs(T a) { return T##_raw{(unsigned short)(a.bits & 0x7fff)}; }                     \
  CUCL_BOTH P __hneg2(P a) { return P(__hneg(a.x), __hneg(a.y)); }                                   \
  CUCL_BOTH P __habs2(P a) { return P(__habs(a.x), __habs(a.y)); }                                   \
  CUCL_BOTH T operator+(const T& a) { return a; }                                                    \
  CUCL_BOTH T operator-(const T& a) { return __hneg(a); }                                            \
  CUCL_BOTH P operator-(const P& a) { return __hneg2(a); }                                           \
  CUCL_BOTH T& operator++(T& a) { return a += T(1.0f); }                                             \
  CUCL_BOTH T& operator--(T& a) { return a -= T(1.0f); }                                             \
  CUCL_BOTH T operator++(T& a, int) { T old = a; ++a; return old; }                                  \
  CUCL_BOTH T operator--(T& a, int) { T old = a; --a; return old; }                                  \
                                                                                                     \
  CUCL_BOTH bool __hisnan(T a) { return __habs(a).bits > Format::infinity; }                         \
  CUCL_BOTH int __hisinf(T a) { return __habs(a).bits != Format::infinity ? 0 : a.bits >> 15 ? -1 : 1; } \
  CUCL_COMPARISON(T, P, eq, ==, a == b) CUCL_COMPARISON(T, P, ne, !=, a < b || a > b)                \
  CUCL_COMPARISON(T, P, lt, <, a < b) CUCL_COMPARISON(T, P, le, <=, a <= b)                          \
  CUCL_COMPARISON(T, P, gt, >, a > b) CUCL_COMPARISON(T, P, ge, >=, a >= b)                          \
  CUCL_BOTH T __hmax(T a, T b) { return __hisnan(b) || a > b || (a == b && a.bits < b.bits) ? a : b; } \
  CUCL_BOTH T __hmin(T a, T b) { return __hisnan(b) || a < b || (a == b && a.bits > b.bits) ? a : b; } \
  CUCL_BOTH P __hmax2(P a, P b) { return P(__hmax(a.x, b.x), __hmax(a.y, b.y)); }                    \
  CUCL_BOTH P __hmin2(P a, P b) { return P(__hmin(a.x, b.x), __hmin(a.y, b.y)); }                    \
                                                                                                     \
  CUCL_FUNCTION(T, P, sqrt, sqrtf(x)) CUCL_FUNCTION(T, P, rsqrt, 1 / sqrtf(x)) CUCL_FUNCTION(T, P, rcp, 1 / x) \
  CUCL_FUNCTION(T, P, exp, expf(x)) CUCL_FUNCTION(T, P, exp2, exp2f(x)) CUCL_FUNCTION(T, P, exp10, powf(10, x)) \
  CUCL_FUNCTION(T, P, log, logf(x)) CUCL_FUNCTION(T, P, log2, log2f(x)) CUCL_FUNCTION(T, P, log10, log10f(x)) \
  CUCL_FUNCTION(T, P, sin, sinf(x)) CUCL_FUNCTION(T, P, cos, cosf(x)) CUCL_FUNCTION(T, P, tanh, tanhf(x)) \
  CUCL_FUNCTION(T, P, floor, floorf(x)) CUCL_FUNCTION(T, P, ceil, ceilf(x))                          \
  CUCL_FUNCTION(T, P, trunc, truncf(x)) CUCL_FUNCTION(T, P, rint, rintf(x))                          \
  CUCL_DEVICE_PART(T, P)

// clang-format on

namespace cucl {

/// Arithmetic through a wider type, which has enough digits for the second rounding to do no harm.
template <int Exponent, int Fraction> struct Widened : SmallFloat<Exponent, Fraction> {
  using Bits = unsigned short;
  using SmallFloat<Exponent, Fraction>::decode;
  using SmallFloat<Exponent, Fraction>::encode;
  static constexpr unsigned infinity = ((1u << Exponent) - 1) << Fraction;

  __host__ __device__ static float toFloat(Bits x) { return decode(x); }
  __host__ __device__ static Bits fromFloat(float x) {
    if constexpr (Exponent < 8)
      return encode(x);
    unsigned bits = bitCast<unsigned>(x);
    return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  __host__ __device__ static Bits fma(Bits a, Bits b, Bits c) {
    return encode(double(decode(a)) * decode(b) + decode(c));
  }
  __host__ __device__ static unsigned fma(unsigned a, unsigned b, unsigned c) {
    return fma(Bits(a), Bits(b), Bits(c)) |
           unsigned(fma(Bits(a >> 16), Bits(b >> 16), Bits(c >> 16))) << 16;
  }
#define CUCL_WIDENED(name, operator_)                                                              \
  __host__ __device__ static Bits name(Bits a, Bits b) {                                           \
    return fromFloat(decode(a) operator_ decode(b));                                               \
  }                                                                                                \
  __host__ __device__ static unsigned name(unsigned a, unsigned b) {                               \
    return name(Bits(a), Bits(b)) | unsigned(name(Bits(a >> 16), Bits(b >> 16))) << 16;            \
  }
  CUCL_WIDENED(add, +)
  CUCL_WIDENED(sub, -)
  CUCL_WIDENED(mul, *)
};

} // namespace cucl
