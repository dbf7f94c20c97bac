// Accesses that can be tested ahead of their place.
#pragma once

#include "Finder.h"
#include "Roots.h"

namespace curewrite::instrument {

/// If each round of a counted loop makes the access, at an index that is linear
/// in the counter, then the first and the last round bound all others. If only
/// some rounds make it, they choose a copy of the loop that does not test it.
/// Failing that, the tests of neighbouring statements go together, so that no
/// branch keeps their loads from overlapping.
std::optional<Sweep> findSweep(const clang::ArraySubscriptExpr &Access,
                               const Roots &In, const Finder &F);

} // namespace curewrite::instrument
