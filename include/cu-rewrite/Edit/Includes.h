// Adds #include lines.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"

namespace curewrite {

/// The edit that makes \p Within's file include \p Header, which has its quotes
/// or angle brackets. Nothing if the file does so before \p Within already.
std::optional<Edit> includeEdit(const Spelled &Within, llvm::StringRef Header);

/// Where a line of declarations can go in \p Within's file: after the #include
/// lines that come before \p Within, and outside any #if but the include guard.
Spelled afterIncludes(const Spelled &Within);

} // namespace curewrite
