// Thrust's linear congruential engines and its distributions, with the same sequences.
#pragma once

#include "device_names.h"

#include <cstdint>
#include <limits>

namespace thrust {
namespace random {

template <class T, T Multiplier, T Increment, T Modulus> class linear_congruential_engine {
  static_assert(sizeof(T) <= 4 || Modulus == 0, "the product would need more than 64 bits");
  using Wide = unsigned long long;

public:
  using result_type = T;
  static constexpr T multiplier = Multiplier, increment = Increment, modulus = Modulus;
  static constexpr T min = Increment == 0, max = Modulus - 1, default_seed = 1;

  __host__ __device__ explicit linear_congruential_engine(T value = default_seed) { seed(value); }
  __host__ __device__ void seed(T value = default_seed) {
    state = reduced(value) || reduced(Increment) ? reduced(value) : 1;
  }
  __host__ __device__ T operator()() {
    return state = reduced(Wide(state) * Multiplier + Increment);
  }
  /// Two steps are one step with other coefficients.
  __host__ __device__ void discard(Wide count) {
    for (Wide factor = Multiplier, offset = Increment; count; count /= 2) {
      if (count % 2)
        state = reduced(factor * state + offset);
      offset = reduced(factor * offset + offset);
      factor = reduced(factor * factor);
    }
  }

private:
  __host__ __device__ static T reduced(Wide value) {
    if constexpr (Modulus != 0)
      value %= Modulus;
    return T(value);
  }

  T state;
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

template <class T> class Interval {
public:
  using result_type = T;
  __host__ __device__ Interval(T low, T high) : low(low), high(high) {}
  __host__ __device__ T min() const { return low; }
  __host__ __device__ T max() const { return high; }

private:
  T low, high;
};

template <class T = double> struct uniform_real_distribution : Interval<T> {
  __host__ __device__ explicit uniform_real_distribution(T low = 0, T high = 1)
      : Interval<T>(low, high) {}
  template <class Engine> __host__ __device__ T operator()(Engine& engine) {
    T fraction = T(engine() - Engine::min) / (T(Engine::max - Engine::min) + 1);
    return fraction * (this->max() - this->min()) + this->min();
  }
};

template <class T = int> struct uniform_int_distribution : Interval<T> {
  static constexpr T largest = std::numeric_limits<T>::max();
  __host__ __device__ explicit uniform_int_distribution(T low = 0, T high = largest)
      : Interval<T>(low, high) {}
  template <class Engine> __host__ __device__ T operator()(Engine& engine) {
    return T(uniform_real_distribution<double>(this->min(), double(this->max()) + 1)(engine));
  }
};

template <class T = double> class normal_distribution {
public:
  using result_type = T;
  __host__ __device__ explicit normal_distribution(T mean = 0, T deviation = 1)
      : centre(mean), deviation(deviation) {}
  /// It inverts the distribution's nearer tail.
  template <class Engine> __host__ __device__ T operator()(Engine& engine) {
    constexpr auto range = Engine::max - Engine::min;
    constexpr T step = T(1.0 / range);
    auto drawn = engine() - Engine::min;
    bool isAbove = drawn > range / 2;
    T tail = (isAbove ? range - drawn : drawn) * step + step / 2;
    return centre + deviation * T(isAbove ? M_SQRT2 : -M_SQRT2) * T(erfcinv(2 * tail));
  }
  __host__ __device__ T mean() const { return centre; }
  __host__ __device__ T stddev() const { return deviation; }

private:
  T centre, deviation;
};

} // namespace random

using random::default_random_engine, random::linear_congruential_engine, random::minstd_rand,
    random::minstd_rand0, random::normal_distribution, random::uniform_int_distribution,
    random::uniform_real_distribution;

} // namespace thrust
