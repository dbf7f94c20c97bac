// What calls and launches do with the memory that they are given.
#pragma once

#include "Check.h"

namespace curewrite::checks {

/// The places of the arguments of a `cudaMemcpy` or `cudaMemset` of any form.
struct Transfer {
  unsigned To;
  std::optional<unsigned> From, Count, Direction, Symbol;
  bool IsAsync = false;

  /// To, and From if there is one.
  llvm::SmallVector<unsigned, 2> pointers() const;
};

std::optional<Transfer> asTransfer(const Event &E);

/// The memory that a call or `delete` gives back; null for any other event.
Region *releasedBy(const Event &E);

/// An address, and the expression that names it.
struct Touch {
  const Value *Address;
  const clang::Expr *Named;
  bool Writes;
};

/// What the code itself reads or writes there, or a function such as `memcpy`
/// or `atomicAdd` does for it.
llvm::SmallVector<Touch, 2> touchedBy(const Event &E);

/// What an argument points to, before it is cast to `void *`; null if unknown.
clang::QualType elementType(const Event &E, unsigned Position);

} // namespace curewrite::checks
