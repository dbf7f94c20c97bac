// What device code does with the memory behind a root, across calls.
#pragma once

#include "Roots.h"

#include <map>

namespace curewrite::instrument {

/// As in runtime/probes/origin.h.
enum Usage : unsigned {
  IsRead = 1,
  IsWritten = 2,
  /// Threads reach elements besides that of their own index in the grid.
  IsCommon = 4,
  AnyAccess = IsRead | IsWritten | IsCommon,
  /// A pointer into it, or a reference, gets where its origin does not.
  LosesPointer = 8,
  LosesReference = 16,
};

/// The probe for an argument through which a library's function loads, stores
/// or updates one object. Empty for any other.
llvm::StringRef accessThroughArgument(const CallSite &Call, size_t Position);

struct Finder;

class Usages {
public:
  explicit Usages(Finder &F) : F(F) {}

  const Roots &rootsOf(const clang::FunctionDecl &Function);
  unsigned of(const clang::FunctionDecl &Function, Root Which);

private:
  unsigned ofPlace(const Roots &In, const clang::Expr &Place);
  unsigned ofPointer(const Roots &In, const clang::Expr &Pointer, Root Which);
  unsigned ofArgument(const Roots &In, const CallSite &Call, size_t Position);

  Finder &F;
  std::map<const clang::FunctionDecl *, Roots> Functions;
  std::map<
      std::tuple<const clang::FunctionDecl *, const clang::VarDecl *, bool>,
      unsigned>
      Known;
};

} // namespace curewrite::instrument
