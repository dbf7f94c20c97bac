// A lambda on its way to a kernel, under a type that the file's table of kernels can name.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

namespace cucl {

/// Tells lambdas apart: by their place in the source, and their function's template arguments.
template <unsigned Place, class... Arguments> struct Site;
template <auto> struct Value;

/// `Signature` is void for a generic lambda, which only kernels can call.
template <class Where, size_t Size, size_t Alignment, class Signature> struct Closure {
  alignas(Alignment) char captures[Size];
};

template <class Where, size_t Size, size_t Alignment, class Result, class... Parameters>
struct Closure<Where, Size, Alignment, Result(Parameters...)> {
  alignas(Alignment) mutable char captures[Size];
  static inline Result (*call)(void*, Parameters...);

  Result operator()(Parameters... arguments) const {
    return call(captures, std::forward<Parameters>(arguments)...);
  }
};

template <class R, class C, class... P> auto signatureOf(R (C::*)(P...) const) -> R (*)(P...);
template <class R, class C, class... P> auto signatureOf(R (C::*)(P...)) -> R (*)(P...);
template <class Lambda> auto signatureOf(int) -> decltype(signatureOf(&Lambda::operator()));
template <class Lambda> void* signatureOf(...);

template <class Lambda, class Result, class... Parameters>
void bindCall(Result (*&call)(void*, Parameters...)) {
  call = [](void* lambda, Parameters... arguments) -> Result {
    return (*static_cast<Lambda*>(lambda))(std::forward<Parameters>(arguments)...);
  };
}

enum Callers { deviceOnly, hostToo };

template <class Where, Callers callers = deviceOnly, class Lambda>
auto closure(const Lambda& lambda) {
  static_assert(std::is_trivially_destructible<Lambda>::value,
                "a lambda that goes to a kernel cannot capture an object with a destructor");
  using Signature = std::remove_pointer_t<decltype(signatureOf<Lambda>(0))>;
  Closure<Where, sizeof(Lambda), alignof(Lambda), Signature> wrapped;
  std::memcpy(wrapped.captures, static_cast<const void*>(&lambda), sizeof lambda);
  if constexpr (callers == hostToo && !std::is_void<Signature>::value) {
    [[maybe_unused]] static const bool bound = (bindCall<Lambda>(wrapped.call), true);
  }
  return wrapped;
}

} // namespace cucl
