// Most of the time that a file with Thrust or CUB takes to parse goes into the
// bodies of their templates, which checks do not look at.
#pragma once

#include "clang/AST/ASTConsumer.h"

namespace curewrite {

/// Keeps Clang from instantiating those of system headers, unless it needs them
/// for a type or a constant. Errors in them go unseen, and so do the user's
/// templates that only they use.
std::unique_ptr<clang::ASTConsumer> libraryBodySkipper();

} // namespace curewrite
