// Reads all of a project's sources, for commands that only look.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite {

/// Hands each side of each source that compiles to \p Visit, with the source's
/// index. Sources are read at once, and the sides of one in turn. Gives the
/// errors of the others.
Diagnostics
forEachParse(const Project &P, const Environment &Env,
             llvm::function_ref<void(size_t, Side, const ParsedFile &)> Visit);

} // namespace curewrite
