// Thrust's complex numbers: arithmetic, and the commonest functions.
#pragma once

#include "device_names.h"

#include <complex>

namespace thrust {

// clang-format off
template <class T> class alignas(2 * sizeof(T)) complex {
public:
  using value_type = T;
  complex() = default;
  __host__ __device__ complex(T re, T im = 0) : re(re), im(im) {}
  template <class U> __host__ __device__ complex(const complex<U>& z) : re(z.real()), im(z.imag()) {}
  template <class U> complex(const std::complex<U>& z) : re(z.real()), im(z.imag()) {}
  operator std::complex<T>() const { return {re, im}; }

  __host__ __device__ T real() const { return re; }
  __host__ __device__ T imag() const { return im; }
  __host__ __device__ void real(T value) { re = value; }
  __host__ __device__ void imag(T value) { im = value; }

  template <class U> __host__ __device__ complex& operator+=(const U& z) { return *this = *this + z; }
  template <class U> __host__ __device__ complex& operator-=(const U& z) { return *this = *this - z; }
  template <class U> __host__ __device__ complex& operator*=(const U& z) { return *this = *this * z; }
  template <class U> __host__ __device__ complex& operator/=(const U& z) { return *this = *this / z; }
  __host__ __device__ complex operator+() const { return *this; }
  __host__ __device__ complex operator-() const { return {-re, -im}; }
  __host__ __device__ friend bool operator==(const complex& a, const complex& b) { return a.re == b.re && a.im == b.im; }
  __host__ __device__ friend bool operator!=(const complex& a, const complex& b) { return !(a == b); }
  friend std::ostream& operator<<(std::ostream& out, const complex& z) { return out << '(' << z.re << ',' << z.im << ')'; }

private:
  T re, im;
};

template <class A, class B>
using Mixed = std::enable_if_t<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value, complex<std::common_type_t<A, B>>>;

#define CUCL_COMPLEX(operator_, First, Second, ...) \
  template <class A, class B> __host__ __device__ Mixed<A, B> operator operator_(const First& a, const Second& b) { return Mixed<A, B>(__VA_ARGS__); }
CUCL_COMPLEX(+, complex<A>, complex<B>, a.real() + b.real(), a.imag() + b.imag())
CUCL_COMPLEX(+, complex<A>, B, a.real() + b, a.imag())
CUCL_COMPLEX(+, A, complex<B>, a + b.real(), b.imag())
CUCL_COMPLEX(-, complex<A>, complex<B>, a.real() - b.real(), a.imag() - b.imag())
CUCL_COMPLEX(-, complex<A>, B, a.real() - b, a.imag())
CUCL_COMPLEX(-, A, complex<B>, a - b.real(), -b.imag())
CUCL_COMPLEX(*, complex<A>, complex<B>, a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real())
CUCL_COMPLEX(*, complex<A>, B, a.real() * b, a.imag() * b)
CUCL_COMPLEX(*, A, complex<B>, a * b.real(), a * b.imag())
CUCL_COMPLEX(/, complex<A>, B, a.real() / b, a.imag() / b)

template <class T> __host__ __device__ T abs(const complex<T>& z) { return std::hypot(z.real(), z.imag()); }
template <class T> __host__ __device__ T arg(const complex<T>& z) { return std::atan2(z.imag(), z.real()); }
template <class T> __host__ __device__ T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <class T> __host__ __device__ complex<T> conj(const complex<T>& z) { return {z.real(), -z.imag()}; }

/// Scaled first, so that the squares do not overflow.
template <class A, class B> __host__ __device__ Mixed<A, B> operator/(const complex<A>& a, const complex<B>& b) {
  B scale = std::fabs(b.real()) + std::fabs(b.imag());
  return a / scale * conj(b / scale) / norm(b / scale);
}
CUCL_COMPLEX(/, A, complex<B>, Mixed<A, B>(a) / b)

template <class A, class B = A> __host__ __device__ Mixed<A, B> polar(A length, B angle = 0) {
  return Mixed<A, B>(length * std::cos(angle), length * std::sin(angle));
}
template <class T> __host__ __device__ complex<T> exp(const complex<T>& z) { return polar(std::exp(z.real()), z.imag()); }
template <class T> __host__ __device__ complex<T> log(const complex<T>& z) { return {std::log(abs(z)), arg(z)}; }
template <class T> __host__ __device__ complex<T> sqrt(const complex<T>& z) {
  T larger = std::sqrt(abs(z) / 2 + std::fabs(z.real()) / 2), smaller = larger ? std::fabs(z.imag()) / (2 * larger) : 0;
  return {z.real() < 0 ? smaller : larger, std::copysign(z.real() < 0 ? larger : smaller, z.imag())};
}
template <class T> __host__ __device__ complex<T> sin(const complex<T>& z) {
  return {std::sin(z.real()) * std::cosh(z.imag()), std::cos(z.real()) * std::sinh(z.imag())};
}
template <class T> __host__ __device__ complex<T> cos(const complex<T>& z) {
  return {std::cos(z.real()) * std::cosh(z.imag()), -std::sin(z.real()) * std::sinh(z.imag())};
}
// clang-format on

} // namespace thrust
