// A file descriptor that is closed with its owner.
#pragma once

#include <unistd.h>
#include <utility>

namespace curewrite {

class Descriptor {
public:
  explicit Descriptor(int Number = -1) : Number(Number) {}
  Descriptor(Descriptor &&Other) noexcept
      : Number(std::exchange(Other.Number, -1)) {}
  Descriptor &operator=(Descriptor &&Other) noexcept {
    std::swap(Number, Other.Number);
    return *this;
  }
  ~Descriptor() {
    if (Number >= 0)
      close(Number);
  }

  int get() const { return Number; }
  explicit operator bool() const { return Number >= 0; }

private:
  int Number;
};

} // namespace curewrite
