// Thrust's iterators, and its pointers and references to device memory.
#pragma once

#include "functional.h"

#include <iterator>
#include <ostream>
#include <system_error>

namespace cucl {

template <class Iterator>
using ValueOf = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

/// Where an iterator's elements are. Of several iterators, the highest counts.
enum Place { anywhere, hostMemory, deviceMemory };

template <class T> constexpr auto placeOf(int) -> decltype(Place(T::place)) { return T::place; }
template <class T, class = typename std::iterator_traits<T>::iterator_category>
constexpr Place placeOf(long) {
  return std::is_function<std::remove_pointer_t<T>>::value ? anywhere : hostMemory;
}
template <class T> constexpr Place placeOf(...) { return anywhere; }
template <class... Ts> constexpr Place placeOfAll = std::max({anywhere, placeOf<Ts>(0)...});

/// The operators of a random-access iterator that has `advance()`, `position()` and `operator*`.
template <class Self, class Value, class Reference> struct Iterator {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Value;
  using difference_type = ptrdiff_t;
  using pointer = void;
  using reference = Reference;

  // clang-format off
  __host__ __device__ Reference operator[](ptrdiff_t n) const { return *(static_cast<const Self&>(*this) + n); }
  __host__ __device__ friend Self& operator+=(Self& i, ptrdiff_t n) { i.advance(n); return i; }
  __host__ __device__ friend Self& operator-=(Self& i, ptrdiff_t n) { return i += -n; }
  __host__ __device__ friend Self& operator++(Self& i) { return i += 1; }
  __host__ __device__ friend Self& operator--(Self& i) { return i -= 1; }
  __host__ __device__ friend Self operator++(Self& i, int) { return (i += 1) - 1; }
  __host__ __device__ friend Self operator--(Self& i, int) { return (i -= 1) + 1; }
  __host__ __device__ friend Self operator+(Self i, ptrdiff_t n) { return i += n; }
  __host__ __device__ friend Self operator+(ptrdiff_t n, Self i) { return i += n; }
  __host__ __device__ friend Self operator-(Self i, ptrdiff_t n) { return i -= n; }
  __host__ __device__ friend ptrdiff_t operator-(const Self& a, const Self& b) { return a.position() - b.position(); }
#define CUCL_COMPARE(operator_) \
  __host__ __device__ friend bool operator operator_(const Self& a, const Self& b) { return (a - b) operator_ 0; }
  CUCL_COMPARE(==) CUCL_COMPARE(!=) CUCL_COMPARE(<) CUCL_COMPARE(<=) CUCL_COMPARE(>) CUCL_COMPARE(>=)
  // clang-format on
};

} // namespace cucl

namespace thrust {

using std::advance, std::distance, std::iterator_traits, std::next, std::prev;
template <class It> using iterator_value_t = typename iterator_traits<It>::value_type;
template <class It> using iterator_difference_t = typename iterator_traits<It>::difference_type;
template <class It> struct iterator_value : std::common_type<iterator_value_t<It>> {};
template <class It> struct iterator_difference : std::common_type<iterator_difference_t<It>> {};

using std::system_error;

inline const std::error_category& cuda_category() {
  static struct : std::error_category {
    const char* name() const noexcept override { return "cuda"; }
    std::string message(int code) const override {
      return cudaGetErrorName(cudaError_t(code)) +
             (": " + std::string(cudaGetErrorString(cudaError_t(code))));
    }
  } category;
  return category;
}

inline void throwOn(cudaError_t error) {
  if (error == cudaErrorMemoryAllocation)
    throw std::bad_alloc();
  if (error)
    throw system_error(error, cuda_category());
}

template <class T> class device_ptr;

/// On the host, each use of it is a copy.
template <class T> class device_reference {
  using Value = std::remove_const_t<T>;

public:
  __host__ __device__ explicit device_reference(T* address) : address(address) {}
  device_reference(const device_reference&) = default;

  __host__ __device__ operator Value() const {
#ifdef __CUDA_ARCH__
    return *address;
#else
    Value value;
    throwOn(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost));
    return value;
#endif
  }
  __host__ __device__ device_reference& operator=(const Value& value) {
#ifdef __CUDA_ARCH__
    *address = value;
#else
    throwOn(cudaMemcpy(address, &value, sizeof value, cudaMemcpyHostToDevice));
#endif
    return *this;
  }
  __host__ __device__ device_reference& operator=(const device_reference& other) {
    return *this = Value(other);
  }
  // clang-format off
#define CUCL_UPDATE(operator_) \
  template <class U> __host__ __device__ device_reference& operator operator_(const U& x) { Value value = *this; return *this = value operator_ x; }
  CUCL_UPDATE(+=) CUCL_UPDATE(-=) CUCL_UPDATE(*=) CUCL_UPDATE(/=) CUCL_UPDATE(%=)
  CUCL_UPDATE(&=) CUCL_UPDATE(|=) CUCL_UPDATE(^=) CUCL_UPDATE(<<=) CUCL_UPDATE(>>=)
  __host__ __device__ device_reference& operator++() { return *this += 1; }
  __host__ __device__ device_reference& operator--() { return *this -= 1; }
  __host__ __device__ Value operator++(int) { Value old = *this; return *this += 1, old; }
  __host__ __device__ Value operator--(int) { Value old = *this; return *this -= 1, old; }
  // clang-format on
  __host__ __device__ device_ptr<T> operator&() const { return device_ptr<T>(address); }
  friend std::ostream& operator<<(std::ostream& out, const device_reference& r) {
    return out << Value(r);
  }

private:
  T* address;
};

template <class T>
class device_ptr
    : public cucl::Iterator<device_ptr<T>, std::remove_const_t<T>, device_reference<T>> {
public:
  static constexpr cucl::Place place = cucl::deviceMemory;
  __host__ __device__ device_ptr(std::nullptr_t = nullptr) : address(nullptr) {}
  __host__ __device__ explicit device_ptr(T* address) : address(address) {}
  template <class U, class = std::enable_if_t<std::is_convertible<U*, T*>::value>>
  __host__ __device__ device_ptr(const device_ptr<U>& other) : address(other.get()) {}

  __host__ __device__ T* get() const { return address; }
  __host__ __device__ device_ptr base() const { return *this; }
  __host__ __device__ T& element(size_t i) const { return address[i]; }
  __host__ __device__ device_reference<T> operator*() const { return device_reference<T>(address); }
  __host__ __device__ void advance(ptrdiff_t n) { address += n; }
  __host__ __device__ T* position() const { return address; }

private:
  T* address;
};

template <class T> __host__ __device__ device_ptr<T> device_pointer_cast(T* pointer) {
  return device_ptr<T>(pointer);
}
template <class T> __host__ __device__ T* raw_pointer_cast(device_ptr<T> pointer) {
  return pointer.get();
}
template <class T> __host__ __device__ T* raw_pointer_cast(T* pointer) { return pointer; }

template <class T> __host__ __device__ T& raw_reference_cast(device_reference<T> element) {
  return *(&element).get();
}
template <class T> __host__ __device__ T& raw_reference_cast(T& object) { return object; }

template <class T> device_ptr<T> device_malloc(size_t count) {
  T* memory = nullptr;
  throwOn(cudaMalloc(&memory, count * sizeof(T)));
  return device_ptr<T>(memory);
}
template <class T> void device_free(device_ptr<T> memory) { throwOn(cudaFree(memory.get())); }

template <class T, class... Unused>
struct counting_iterator : cucl::Iterator<counting_iterator<T, Unused...>, T, T> {
  static constexpr cucl::Place place = cucl::anywhere;
  T value;
  __host__ __device__ explicit counting_iterator(T first = T()) : value(first) {}
  __host__ __device__ T operator*() const { return value; }
  __host__ __device__ void advance(ptrdiff_t n) { value += n; }
  __host__ __device__ ptrdiff_t position() const { return value; }
};

template <class T, class... Unused>
struct constant_iterator : cucl::Iterator<constant_iterator<T, Unused...>, T, T> {
  static constexpr cucl::Place place = cucl::anywhere;
  T value;
  ptrdiff_t index;
  __host__ __device__ explicit constant_iterator(T value = T(), ptrdiff_t index = 0)
      : value(value), index(index) {}
  __host__ __device__ T operator*() const { return value; }
  __host__ __device__ void advance(ptrdiff_t n) { index += n; }
  __host__ __device__ ptrdiff_t position() const { return index; }
};

struct Discarded {
  template <class T> __host__ __device__ void operator=(const T&) const {}
};

template <class... Unused>
struct discard_iterator : cucl::Iterator<discard_iterator<Unused...>, void, Discarded> {
  static constexpr cucl::Place place = cucl::anywhere;
  ptrdiff_t index = 0;
  __host__ __device__ Discarded operator*() const { return {}; }
  __host__ __device__ void advance(ptrdiff_t n) { index += n; }
  __host__ __device__ ptrdiff_t position() const { return index; }
};

template <class Function, class Base>
using Transformed = cucl::ResultOf<Function, cucl::ValueOf<Base>>;

template <class Function, class Base, class... Unused>
struct transform_iterator
    : cucl::Iterator<transform_iterator<Function, Base, Unused...>, Transformed<Function, Base>,
                     Transformed<Function, Base>> {
  static constexpr cucl::Place place = cucl::placeOfAll<Base>;
  Base inner;
  Function function;
  __host__ __device__ transform_iterator(Base inner, Function function)
      : inner(inner), function(function) {}
  __host__ __device__ Transformed<Function, Base> element(size_t i) const {
    return Function(function)(cucl::at(inner, i));
  }
  __host__ __device__ Transformed<Function, Base> operator*() const {
    return Function(function)(cucl::ValueOf<Base>(*inner));
  }
  __host__ __device__ void advance(ptrdiff_t n) { inner += n; }
  __host__ __device__ Base position() const { return inner; }
  __host__ __device__ Base base() const { return inner; }
};

/// What is assigned to it goes through the function.
template <class Function, class Reference> struct Converting {
  Function function;
  Reference target;
  template <class T> __host__ __device__ void operator=(const T& value) {
    target = function(value);
  }
};

template <class Function, class Base>
struct transform_output_iterator
    : cucl::Iterator<transform_output_iterator<Function, Base>, void,
                     Converting<Function, typename iterator_traits<Base>::reference>> {
  static constexpr cucl::Place place = cucl::placeOfAll<Base>;
  Base inner;
  Function function;
  __host__ __device__ transform_output_iterator(Base inner, Function function)
      : inner(inner), function(function) {}
  __host__ __device__ auto element(size_t i) const {
    return Converting<Function, decltype(cucl::at(inner, i))>{function, cucl::at(inner, i)};
  }
  __host__ __device__ auto operator*() const {
    return typename transform_output_iterator::reference{function, *inner};
  }
  __host__ __device__ void advance(ptrdiff_t n) { inner += n; }
  __host__ __device__ Base position() const { return inner; }
};

template <class Elements, class Indices>
struct permutation_iterator
    : cucl::Iterator<permutation_iterator<Elements, Indices>, cucl::ValueOf<Elements>,
                     typename iterator_traits<Elements>::reference> {
  static constexpr cucl::Place place = cucl::placeOfAll<Elements, Indices>;
  Elements elements;
  Indices indices;
  __host__ __device__ permutation_iterator(Elements elements, Indices indices)
      : elements(elements), indices(indices) {}
  __host__ __device__ decltype(auto) element(size_t i) const {
    return cucl::at(elements, cucl::at(indices, i));
  }
  __host__ __device__ decltype(auto) operator*() const {
    return elements[cucl::ValueOf<Indices>(*indices)];
  }
  __host__ __device__ void advance(ptrdiff_t n) { indices += n; }
  __host__ __device__ Indices position() const { return indices; }
};

template <class Base>
struct reverse_iterator : cucl::Iterator<reverse_iterator<Base>, cucl::ValueOf<Base>,
                                         typename iterator_traits<Base>::reference> {
  static constexpr cucl::Place place = cucl::placeOfAll<Base>;
  Base end;
  __host__ __device__ explicit reverse_iterator(Base end) : end(end) {}
  __host__ __device__ Base base() const { return end; }
  __host__ __device__ decltype(auto) element(size_t i) const {
    return cucl::at(end - ptrdiff_t(i + 1), 0);
  }
  __host__ __device__ decltype(auto) operator*() const { return end[-1]; }
  __host__ __device__ void advance(ptrdiff_t n) { end -= n; }
  struct Position {
    Base end;
    __host__ __device__ ptrdiff_t operator-(const Position& other) const { return other.end - end; }
  };
  __host__ __device__ Position position() const { return {end}; }
};

template <class Tuple> struct zip_iterator;
template <class... Bases>
struct zip_iterator<tuple<Bases...>>
    : cucl::Iterator<zip_iterator<tuple<Bases...>>, tuple<cucl::ValueOf<Bases>...>,
                     tuple<typename iterator_traits<Bases>::reference...>> {
  static constexpr cucl::Place place = cucl::placeOfAll<Bases...>;
  using Elements = tuple<decltype(cucl::at(std::declval<Bases>(), 0))...>;
  tuple<Bases...> bases;
  ptrdiff_t index = 0;

  __host__ __device__ explicit zip_iterator(tuple<Bases...> bases) : bases(bases) {}
  __host__ __device__ Elements element(size_t i) const {
    return elements(index + i, std::index_sequence_for<Bases...>());
  }
  __host__ __device__ auto operator*() const {
    return references(std::index_sequence_for<Bases...>());
  }
  __host__ __device__ void advance(ptrdiff_t n) { index += n; }
  __host__ __device__ auto position() const { return bases.head + index; }
  __host__ __device__ auto get_iterator_tuple() const {
    return advanced(std::index_sequence_for<Bases...>());
  }

private:
  template <size_t... I>
  __host__ __device__ tuple<Bases...> advanced(std::index_sequence<I...>) const {
    return {get<I>(bases) + index...};
  }
  template <size_t... I>
  __host__ __device__ Elements elements(size_t i, std::index_sequence<I...>) const {
    return {cucl::at(get<I>(bases), i)...};
  }
  template <size_t... I> __host__ __device__ auto references(std::index_sequence<I...>) const {
    return typename zip_iterator::reference(get<I>(bases)[index]...);
  }
};

// clang-format off
template <class T> __host__ __device__ auto make_counting_iterator(T first) { return counting_iterator<T>(first); }
template <class T> __host__ __device__ auto make_constant_iterator(T value) { return constant_iterator<T>(value); }
inline __host__ __device__ auto make_discard_iterator() { return discard_iterator<>(); }
template <class B, class F> __host__ __device__ auto make_transform_iterator(B base, F function) { return transform_iterator<F, B>(base, function); }
template <class B, class F> __host__ __device__ auto make_transform_output_iterator(B base, F function) { return transform_output_iterator<F, B>(base, function); }
template <class E, class I> __host__ __device__ auto make_permutation_iterator(E elements, I indices) { return permutation_iterator<E, I>(elements, indices); }
template <class B> __host__ __device__ auto make_reverse_iterator(B end) { return reverse_iterator<B>(end); }
template <class... B> __host__ __device__ auto make_zip_iterator(tuple<B...> bases) { return zip_iterator<tuple<B...>>(bases); }
template <class... B> __host__ __device__ auto make_zip_iterator(B... bases) { return zip_iterator<tuple<B...>>({bases...}); }
// clang-format on

} // namespace thrust
