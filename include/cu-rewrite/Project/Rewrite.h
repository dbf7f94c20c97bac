// Turns an analysis into the changes of a tree, and those into a diff or a
// copy.
#pragma once

#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Project/Analysis.h"

namespace curewrite {

/// Withdraws each fix that would write outside the given paths or into an
/// excluded file.
void confineFixes(const Project &P, Analysis &Found);

/// A fix is not made if one of its files has changed since it was read.
Changes planChanges(const Analysis &Found, Fixes Make);

/// Paths start at the working folder, or at \p Root if that lies elsewhere.
std::string unifiedDiff(const Changes &Planned, const Path &Root);

/// Writes the given files and folders, changed or not, below \p Output.
llvm::Error writeMirror(const Project &P, const Analysis &Found,
                        const Changes &Planned, const Path &Output);

} // namespace curewrite
