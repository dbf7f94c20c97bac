// Where the tool's own data and the LLVM programs that it runs are.
#pragma once

#include "cu-rewrite/Support/Files.h"

namespace curewrite {

/// The folder that holds `rules/` and `runtime/`.
const Path &dataFolder();

Path llvmProgram(llvm::StringRef Name);

inline Path clangProgram() { return llvmProgram("clang++"); }

/// libclc's OpenCL library for NVIDIA GPUs.
Path libclcLibrary();

} // namespace curewrite
