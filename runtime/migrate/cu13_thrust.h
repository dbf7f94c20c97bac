// What CCCL 3 removed from Thrust, for CUDA 12 and 13.
// Written by cu-rewrite; it is yours to change.
#ifndef CU13_THRUST_H
#define CU13_THRUST_H

#include <thrust/functional.h>

namespace cu13 {

template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

// Unlike cuda::std::identity, it converts to T.
template <class T = void> struct identity {
  __host__ __device__ constexpr T operator()(const T& value) const { return value; }
};
template <> struct identity<void> {
  template <class T> __host__ __device__ constexpr T operator()(T value) const { return value; }
};

template <class Predicate> struct Negated {
  Predicate predicate;
  template <class... Values> __host__ __device__ bool operator()(const Values&... values) {
    return !predicate(values...);
  }
  template <class... Values> __host__ __device__ bool operator()(const Values&... values) const {
    return !predicate(values...);
  }
};
template <class Predicate> __host__ __device__ Negated<Predicate> not_fn(Predicate predicate) {
  return {predicate};
}

} // namespace cu13

#endif
