// Thrust's function objects, placeholders and tuples.
#pragma once

#include "algorithms.h"
#include "merging.h"

#include <tuple>

// Programs count on getting these with Thrust and CUB.
#if defined(__CUDA__) && __has_include(<cuda/std/functional>)
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#else
#include "cuda_std.h"
#endif

// CUDA 12.2 came with 2.1, 13.0 with 3.0, and so on.
#define THRUST_VERSION                                                                             \
  (CUCL_CUDA_VERSION / 1000 * 100000 - 1000000 + CUCL_CUDA_VERSION % 1000 * 10 -                   \
   (CUCL_CUDA_VERSION < 13000 && CUCL_CUDA_VERSION % 1000 ? 100 : 0))
#define THRUST_MAJOR_VERSION (THRUST_VERSION / 100000)
#define THRUST_MINOR_VERSION (THRUST_VERSION / 100 % 1000)
#define CUB_VERSION THRUST_VERSION

namespace thrust {

using cucl::bit_and, cucl::bit_or, cucl::bit_xor, cucl::divides, cucl::equal_to, cucl::greater,
    cucl::greater_equal, cucl::less, cucl::less_equal, cucl::logical_and, cucl::logical_or,
    cucl::maximum, cucl::minimum, cucl::minus, cucl::modulus, cucl::multiplies, cucl::not_equal_to,
    cucl::plus;
using std::max, std::min;

template <class T = void> struct identity {
  template <class U> __host__ __device__ U operator()(const U& x) const { return x; }
};
template <class T = void> struct negate {
  template <class U> __host__ __device__ U operator()(const U& x) const { return -x; }
};
template <class T = void> struct square {
  template <class U> __host__ __device__ U operator()(const U& x) const { return x * x; }
};

// Here, the standard library's own calls of swap() do not find it.
namespace unlisted {
template <class T> __host__ __device__ void swap(T& a, T& b) { cucl::exchange(a, b); }
} // namespace unlisted
using namespace unlisted;

template <class T = void> struct logical_not {
  template <class U> __host__ __device__ bool operator()(const U& x) const { return !x; }
};
template <class A = void, class B = void> struct project1st {
  template <class T, class U> __host__ __device__ T operator()(const T& a, const U&) const {
    return a;
  }
};
template <class A = void, class B = void> struct project2nd {
  template <class T, class U> __host__ __device__ U operator()(const T&, const U& b) const {
    return b;
  }
};

template <class Test> struct Not {
  Test test;
  template <class... Ts> __host__ __device__ bool operator()(const Ts&... values) {
    return !test(values...);
  }
};
template <class Test> __host__ __device__ Not<Test> not_fn(Test test) { return {test}; }

// Unlike the standard library's, these can be copied to a device byte by byte, and assigned there.

template <class A, class B> struct pair {
  using first_type = A;
  using second_type = B;
  A first;
  B second;

  __host__ __device__ pair() : first(), second() {}
  __host__ __device__ pair(const A& first, const B& second) : first(first), second(second) {}
  template <template <class, class> class Other, class C, class D,
            class = typename Other<C, D>::second_type>
  __host__ __device__ pair(const Other<C, D>& other) : first(other.first), second(other.second) {}
  operator std::pair<A, B>() const { return {first, second}; }

  __host__ __device__ int compare(const pair& other) const {
    return first < other.first       ? -1
           : !(first == other.first) ? 1
           : second < other.second   ? -1
                                     : !(second == other.second);
  }
};
template <class A, class B> __host__ __device__ pair<A, B> make_pair(A first, B second) {
  return {first, second};
}

template <class... Ts> struct tuple {
  __host__ __device__ void assign(const tuple&) const {}
  __host__ __device__ int compare(const tuple&) const { return 0; }
};

template <class Head, class... Rest> struct tuple<Head, Rest...> {
  Head head;
  tuple<Rest...> rest;

  __host__ __device__ tuple() : head(), rest() {}
  __host__ __device__ tuple(Head first, Rest... others) : head(first), rest(others...) {}
  tuple(const tuple&) = default;
  template <class... Us>
  __host__ __device__ tuple(const tuple<Us...>& other) : head(other.head), rest(other.rest) {}

  template <class Other> __host__ __device__ void assign(const Other& other) {
    head = other.head;
    rest.assign(other.rest);
  }
  __host__ __device__ tuple& operator=(const tuple& other) { return assign(other), *this; }
  template <class... Us> __host__ __device__ tuple& operator=(const tuple<Us...>& other) {
    return assign(other), *this;
  }

  template <class A, class B> __host__ __device__ tuple& operator=(const pair<A, B>& other) {
    return head = other.first, rest.head = other.second, *this;
  }

  template <class Other> __host__ __device__ int compare(const Other& other) const {
    return head < other.head ? -1 : head == other.head ? rest.compare(other.rest) : 1;
  }
};

#define CUCL_COMPARE_TUPLES(operator_)                                                             \
  template <class A, class B>                                                                      \
  __host__ __device__ bool operator operator_(const pair<A, B>& a, const pair<A, B>& b) {          \
    return a.compare(b) operator_ 0;                                                               \
  }                                                                                                \
  template <class... A, class... B>                                                                \
  __host__ __device__ bool operator operator_(const tuple<A...>& a, const tuple<B...>& b) {        \
    return a.compare(b) operator_ 0;                                                               \
  }
CUCL_COMPARE_TUPLES(==)
CUCL_COMPARE_TUPLES(!=)
CUCL_COMPARE_TUPLES(<)
CUCL_COMPARE_TUPLES(>)
CUCL_COMPARE_TUPLES(<=)
CUCL_COMPARE_TUPLES(>=)

template <size_t I, class Tuple> struct tuple_element;
template <size_t I, class... Ts>
struct tuple_element<I, tuple<Ts...>> : std::tuple_element<I, std::tuple<Ts...>> {};
template <class Tuple> struct tuple_size;
template <class... Ts>
struct tuple_size<tuple<Ts...>> : std::integral_constant<size_t, sizeof...(Ts)> {};

template <size_t I, class Tuple>
__host__ __device__ auto& get(Tuple&& t, decltype(&t.rest) = nullptr) {
  if constexpr (I == 0)
    return t.head;
  else
    return get<I - 1>(t.rest);
}
template <size_t I, class Pair>
__host__ __device__ auto& get(Pair&& p, decltype(&p.second) = nullptr) {
  if constexpr (I == 0)
    return p.first;
  else
    return p.second;
}
template <class... Ts> __host__ __device__ tuple<Ts...> make_tuple(Ts... values) {
  return {values...};
}
template <class... Ts> __host__ __device__ tuple<Ts&...> tie(Ts&... objects) {
  return {objects...};
}

template <class Function> struct zip_function {
  Function function;
  __host__ __device__ zip_function(Function function) : function(function) {}
  template <template <class...> class Tuple, class... Ts>
  __host__ __device__ decltype(auto) operator()(Tuple<Ts...> all) {
    return spread(all, std::index_sequence_for<Ts...>());
  }
  template <class Tuple, size_t... I>
  __host__ __device__ auto spread(Tuple& all, std::index_sequence<I...>) {
    return function(get<I>(all)...);
  }
};
template <class Function> __host__ __device__ auto make_zip_function(Function function) {
  return zip_function<Function>(function);
}

namespace placeholders {

struct Formula {};

template <int I> struct Argument : Formula {
  template <class First, class... Rest>
  __host__ __device__ auto operator()(const First& first, const Rest&... rest) const {
    if constexpr (I == 0)
      return first;
    else
      return Argument<I - 1>()(rest...);
  }
};

template <class T> struct Constant {
  T value;
  template <class... Ts> __host__ __device__ T operator()(const Ts&...) const { return value; }
};

template <class T>
using Operand = std::conditional_t<std::is_base_of<Formula, T>::value, T, Constant<T>>;

template <class Operation, class A, class B> struct Combined : Formula {
  Operand<A> a;
  Operand<B> b;
  template <class... Ts> __host__ __device__ auto operator()(const Ts&... values) const {
    return Operation()(a(values...), b(values...));
  }
};

// clang-format off
#define CUCL_FORMULA(operator_, name)                                                                \
  template <class A, class B, class = std::enable_if_t<std::is_base_of<Formula, A>::value || std::is_base_of<Formula, B>::value>> \
  __host__ __device__ Combined<name<>, A, B> operator operator_(A a, B b) { return {{}, {a}, {b}}; }
CUCL_FORMULA(+, plus) CUCL_FORMULA(-, minus) CUCL_FORMULA(*, multiplies) CUCL_FORMULA(/, divides)
CUCL_FORMULA(%, modulus) CUCL_FORMULA(&, bit_and) CUCL_FORMULA(|, bit_or) CUCL_FORMULA(^, bit_xor)
CUCL_FORMULA(&&, logical_and) CUCL_FORMULA(||, logical_or) CUCL_FORMULA(==, equal_to) CUCL_FORMULA(!=, not_equal_to)
CUCL_FORMULA(<, less) CUCL_FORMULA(<=, less_equal) CUCL_FORMULA(>, greater) CUCL_FORMULA(>=, greater_equal)
    // clang-format on

    inline constexpr Argument<0> _1{};
inline constexpr Argument<1> _2{};
inline constexpr Argument<2> _3{};

} // namespace placeholders
} // namespace thrust

// CUDA 13 moved these here from CUB.
namespace cuda {
#ifndef _CUDA_FUNCTIONAL_MAXIMUM_H
#define _CUDA_FUNCTIONAL_MAXIMUM_H
#define _CUDA_FUNCTIONAL_MINIMUM_H
using cucl::maximum, cucl::minimum;
#endif
} // namespace cuda
