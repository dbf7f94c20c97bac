// Loads, stores, atomics and barriers in one device function.
#pragma once

#include "Finder.h"
#include "Ordering.h"
#include "Usage.h"

namespace curewrite::instrument {

/// What holds for a kernel if it does for any function that the kernel reaches.
enum Trait : unsigned {
  HasBarriers = 1,
  ExposesShared = 2,
  /// It may reach memory by other ways than the kernel's pointer parameters.
  FindsPointers = 4,
  /// Some threads might skip one.
  HasDoubtfulBarriers = 8,
  AnyTrait = 15
};

/// Whether a value of the type has a pointer or a reference in it.
bool holdsPointer(clang::QualType T);

/// Marks the sites, and gives the function's own traits. The parameters whose
/// origins the sites name are added to \p Start.
unsigned findAccesses(Finder &F, const clang::FunctionDecl &Function,
                      Usages &Uses, Orderings &Order, Prologue &Start);

} // namespace curewrite::instrument
