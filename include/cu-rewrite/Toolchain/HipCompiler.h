// Compiles HIP for an AMD GPU with Clang. Nothing is linked or run.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"

namespace curewrite {

/// Whether the file itself includes one of HIP's headers.
bool isHipSource(const Path &File);

/// Compiles each source to assembly, for the host and for \p Gpu, such as
/// `gfx90a`.
llvm::Error compileHip(llvm::ArrayRef<CompileCommand> Sources,
                       llvm::StringRef Gpu, unsigned Jobs);

} // namespace curewrite
