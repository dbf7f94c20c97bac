// Whole programs from their sources.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite {

/// `$CC` or `$CXX`, or else the usual name.
std::string systemCompiler(Language Lang);

/// Builds translated sources, whose paths are relative to the written project
/// in \p Root, with the system's C++ compiler.
llvm::Error buildOpenCLProgram(const Path &Root,
                               llvm::ArrayRef<CompileCommand> Sources,
                               const Path &Executable, const Environment &Env);

/// Builds CUDA sources with Clang. With no \p Executable, they are only
/// compiled.
llvm::Error buildCudaProgram(llvm::ArrayRef<CompileCommand> Sources,
                             const std::optional<Path> &Executable,
                             const Environment &Env);

} // namespace curewrite
