// Loops of which the compiler can make a second copy that has fewer tests.
#pragma once

#include "Finder.h"
#include "Roots.h"

namespace curewrite::instrument {

/// The loop's text, with its `#pragma` and its semicolon, if that can be the
/// body of a lambda and neighbouring threads may run different copies of it.
std::optional<Spelled> copyableText(const clang::ForStmt &Loop, const Roots &In,
                                    const Finder &F);

} // namespace curewrite::instrument
