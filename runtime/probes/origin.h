// The object that a pointer came from.
#pragma once

#include "state.h"

#include <type_traits>

namespace cuprobe {

/// A pointer to data, with whatever qualifiers, or an array.
template <class T>
constexpr bool isAddress = std::is_convertible<T, const volatile void*>::value &&
                           !std::is_class<std::remove_reference_t<T>>::value;

struct Origin {
  enum Flag : unsigned {
    spaceBits = 7,
    isKnown = 8,
    /// Whether a read, or a write, could be part of a race.
    readsMatter = 16,
    writesMatter = 32,
    mayBeRead = 64,
    allMatters = readsMatter | writesMatter | mayBeRead
  };
  const volatile char* start = nullptr;
  Address size = 0;
  /// Of a variable. An allocation is found by its start.
  Site name = 0;
  unsigned flags = 0;
  /// As in `Bounds`.
  unsigned ahead = 0;
  const volatile char* anchor = nullptr;
  /// The anchor has at least this one, if anything lies ahead of it.
  unsigned alignment = 16;

  __host__ __device__ Space space() const { return Space(flags & spaceBits); }
};

/// What may be accessed through a pointer. As a kernel's parameter, it takes no registers.
struct Bounds {
  static constexpr unsigned farthest = 0x7fffffff, alignment = 16;
  /// For memory that the probes do not know.
  static constexpr Address endless = ~Address() / 2;
  Address start = 0, size = endless;
  /// How many bytes from the pointer on are good, if it is aligned for any type. Most indices need
  /// only one comparison with it.
  unsigned ahead = 0;
};

/// What a kernel does with a pointer parameter.
enum Usage : unsigned {
  isRead = 1,
  isWritten = 2,
  /// Threads reach elements besides that of their own index in the grid.
  isCommon = 4,
  /// A pointer into it, or a reference, gets where its origin does not.
  losesOrigin = 8 | 16
};

} // namespace cuprobe
