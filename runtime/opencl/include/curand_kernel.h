// cuRAND's device API for its XORWOW and Philox generators, with the same sequences.
#pragma once

#include "cucl/device_names.h"

namespace cucl {

/// A normal distribution gives two values at a time. The second waits here.
struct Spare {
  int hasFloat, hasDouble;
  float aFloat;
  double aDouble;
};

} // namespace cucl

/// Marsaglia's xorwow: five words that shift linearly, and a counter.
struct curandStateXORWOW {
  unsigned d, v[5];
  cucl::Spare spare;
};

/// Salmon and others' Philox: four words from each value of a counter.
struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned used;
  cucl::Spare spare;
};

typedef curandStateXORWOW curandState, curandState_t, curandStateXORWOW_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

namespace cucl {

constexpr unsigned xorwowCounterStep = 362437;

CUCL_BOTH void shiftXorwow(unsigned* v) {
  unsigned oldest = v[0] ^ (v[0] >> 2);
  for (int i = 0; i < 4; ++i)
    v[i] = v[i + 1];
  v[4] ^= (v[4] << 4) ^ oldest ^ (oldest << 1);
}

/// A polynomial over GF(2) in the shift, modulo the shift's characteristic polynomial.
struct Jump {
  unsigned words[5];

  __host__ __device__ bool has(int power) const { return words[power / 32] >> power % 32 & 1; }

  __host__ __device__ Jump times(const Jump& other) const {
    // The characteristic polynomial, less its x^160.
    const unsigned modulus[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e};
    Jump product = {};
    for (int power = 159; power >= 0; --power) {
      unsigned overflow = -(product.words[4] >> 31), present = -unsigned(has(power));
      for (int i = 4; i >= 0; --i)
        product.words[i] = (product.words[i] << 1 | (i ? product.words[i - 1] >> 31 : 0)) ^
                           (modulus[i] & overflow) ^ (other.words[i] & present);
    }
    return product;
  }

  /// Moves the generator on, `count` times as far as this jump.
  __host__ __device__ void repeat(unsigned long long count, unsigned* v) const {
    if (!count)
      return;
    Jump whole = {{1}}, square = *this;
    for (; count; count /= 2, square = square.times(square))
      if (count % 2)
        whole = whole.times(square);
    unsigned sum[5] = {};
    for (int power = 0; power < 160; ++power, shiftXorwow(v))
      for (int i = 0; i < 5; ++i)
        sum[i] ^= whole.has(power) ? v[i] : 0;
    for (int i = 0; i < 5; ++i)
      v[i] = sum[i];
  }
};

/// Adds to the two halves of the counter, and works out its four words.
CUCL_BOTH void advancePhilox(curandStatePhilox4_32_10* state, unsigned long long low,
                             unsigned long long high) {
  uint4 c = state->ctr;
  unsigned long long sum = (c.x | (unsigned long long)c.y << 32) + low;
  high += (c.z | (unsigned long long)c.w << 32) + (sum < low);
  c = state->ctr = make_uint4(sum, sum >> 32, high, high >> 32);
  uint2 key = state->key;
#pragma unroll
  for (int round = 0; round < 10; ++round, key.x += 0x9E3779B9, key.y += 0xBB67AE85) {
    unsigned long long a = 0xD2511F53ull * c.x, b = 0xCD9E8D57ull * c.z;
    c = make_uint4((b >> 32) ^ c.y ^ key.x, b, (a >> 32) ^ c.w ^ key.y, a);
  }
  state->output = c;
}

/// In (0, 1], from 32 and from 53 random bits.
CUCL_BOTH float toUnit(unsigned bits) { return fmaf(bits, 0x1p-32f, 0x1p-33f); }
CUCL_BOTH double toUnit(unsigned low, unsigned high) {
  return (low ^ (unsigned long long)high << 21) * 0x1p-53 + 0x1p-54;
}

} // namespace cucl

CUCL_BOTH unsigned curand(curandStateXORWOW* state) {
  cucl::shiftXorwow(state->v);
  return state->v[4] + (state->d += cucl::xorwowCounterStep);
}

CUCL_BOTH void skipahead(unsigned long long count, curandStateXORWOW* state) {
  cucl::Jump{{2}}.repeat(count, state->v);
  state->d += unsigned(count) * cucl::xorwowCounterStep;
}

/// Subsequences lie 2^67 values apart, which leaves the counter as it is.
CUCL_BOTH void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  cucl::Jump{{0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}}.repeat(count, state->v);
}

CUCL_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                           unsigned long long offset, curandStateXORWOW* state) {
  // Marsaglia's starting values, and cuRAND's numbers for mixing the seed into them.
  unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573u,
           high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  *state = {6615241 + low + high,
            {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
            {}};
  skipahead_sequence(subsequence, state);
  skipahead(offset, state);
}

CUCL_BOTH void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  state->used += count % 4;
  cucl::advancePhilox(state, count / 4 + state->used / 4, 0);
  state->used %= 4;
}

CUCL_BOTH void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  cucl::advancePhilox(state, 0, count);
}

CUCL_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                           unsigned long long offset, curandStatePhilox4_32_10* state) {
  *state = {
      make_uint4(0, 0, subsequence, subsequence >> 32), {}, make_uint2(seed, seed >> 32), 0, {}};
  skipahead(offset, state);
}

CUCL_BOTH unsigned curand(curandStatePhilox4_32_10* state) {
  uint4 words = state->output;
  unsigned used = state->used++;
  if (used == 3)
    skipahead(0, state);
  return used == 0 ? words.x : used == 1 ? words.y : used == 2 ? words.z : words.w;
}

CUCL_BOTH uint4 curand4(curandStatePhilox4_32_10* state) {
  unsigned x = curand(state), y = curand(state), z = curand(state);
  return make_uint4(x, y, z, curand(state));
}

template <class State> __host__ __device__ float curand_uniform(State* state) {
  return cucl::toUnit(curand(state));
}

CUCL_BOTH float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  uint4 bits = curand4(state);
  return make_float4(cucl::toUnit(bits.x), cucl::toUnit(bits.y), cucl::toUnit(bits.z),
                     cucl::toUnit(bits.w));
}

CUCL_BOTH double curand_uniform_double(curandStateXORWOW* state) {
  unsigned low = curand(state);
  return cucl::toUnit(low, curand(state));
}

CUCL_BOTH double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

// The Box-Muller transform.

template <class State> __host__ __device__ float2 curand_normal2(State* state) {
  float radius = sqrtf(-2 * logf(curand_uniform(state))),
        angle = curand_uniform(state) * 6.2831855f;
  return make_float2(radius * sinf(angle), radius * cosf(angle));
}

template <class State> __host__ __device__ double2 curand_normal2_double(State* state) {
  unsigned a = curand(state), b = curand(state), c = curand(state), d = curand(state);
  double radius = sqrt(-2 * log(cucl::toUnit(a, b))),
         angle = cucl::toUnit(c, d) * 6.283185307179586;
  return make_double2(radius * sin(angle), radius * cos(angle));
}

CUCL_BOTH float4 curand_normal4(curandStatePhilox4_32_10* state) {
  float2 first = curand_normal2(state), second = curand_normal2(state);
  return make_float4(first.x, first.y, second.x, second.y);
}

template <class State> __host__ __device__ float curand_normal(State* state) {
  if (!(state->spare.hasFloat ^= 1))
    return state->spare.aFloat;
  float2 pair = curand_normal2(state);
  state->spare.aFloat = pair.y;
  return pair.x;
}

template <class State> __host__ __device__ double curand_normal_double(State* state) {
  if (!(state->spare.hasDouble ^= 1))
    return state->spare.aDouble;
  double2 pair = curand_normal2_double(state);
  state->spare.aDouble = pair.y;
  return pair.x;
}

template <class State>
__host__ __device__ float curand_log_normal(State* state, float mean, float deviation) {
  return expf(mean + deviation * curand_normal(state));
}
