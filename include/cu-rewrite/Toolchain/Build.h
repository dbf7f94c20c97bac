// From source to GPU code and to executables.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite {

/// Compiles OpenCL C through Clang and libclc.
llvm::Error compileOpenCLToPtx(const Path &Source, const Path &Ptx,
                               const Toolkit &Cuda);

/// Builds translated sources, whose paths are relative to the written project
/// in \p Root, with the system's C++ compiler.
llvm::Error buildOpenCLProgram(const Path &Root,
                               llvm::ArrayRef<CompileCommand> Sources,
                               const Path &Executable, const Environment &Env);

/// Builds CUDA sources with Clang. Objects go beside the executable.
llvm::Error buildCudaProgram(llvm::ArrayRef<CompileCommand> Sources,
                             const Path &Executable, const Environment &Env);

/// The architecture of the first GPU that NVIDIA's driver has, such as `sm_90`.
std::optional<std::string> findCudaGpu();

/// For a translated source: its flags, less the standard and the
/// preprocessor's.
std::vector<std::string> translatedCompileFlags(const CompileOptions &Options,
                                                Language Lang);

} // namespace curewrite
