// Unified diffs, made from the edits rather than by comparing whole files.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"

namespace curewrite {

/// The hunks that make \p Applied, which are in order and do not overlap.
std::string diffHunks(llvm::StringRef Original, llvm::ArrayRef<Edit> Applied);

/// The two lines that name a file to `git apply` and `patch -p1`.
std::string diffHeader(llvm::StringRef RelativePath, bool IsNew = false);

} // namespace curewrite
