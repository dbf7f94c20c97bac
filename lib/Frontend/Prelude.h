// CUDA's pre-included headers, precompiled once for all files and runs.
#pragma once

#include "cu-rewrite/Support/Cache.h"

#include "clang/Frontend/CompilerInvocation.h"

namespace curewrite {

/// A precompiled header with which \p Invocation parses as it would without.
std::optional<Path>
precompiledPrelude(const clang::CompilerInvocation &Invocation,
                   const Cache &Store);

} // namespace curewrite
