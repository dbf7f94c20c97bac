// Compiles one source as nvcc would, with Clang in place of NVIDIA's compiler.
#pragma once

#include "cu-rewrite/Toolchain/Workbench.h"

namespace curewrite {

/// The files that were read, as they were named, and whether each is a system
/// header.
using FilesRead = std::map<std::string, bool>;

void addFilesRead(const ParsedFile &Parsed, FilesRead &Files);

/// \p Makes is an object, a fatbin, a cubin or PTX.
llvm::Error compileCuda(const CompileCommand &Source, Product Makes,
                        const Path &Output, Workbench &Bench,
                        FilesRead *Files = nullptr);

/// The host compiler with the flags for a C or C++ source, and that source.
CommandLine hostCompileCommand(const CompileCommand &Source,
                               const Workbench &Bench);

/// The device side's LLVM IR before any optimisation. It needs no toolkit.
llvm::Expected<std::string> deviceIR(const CompileCommand &Source,
                                     const Environment &Env);

/// What `ptxas -v` says of the source's kernels.
llvm::Expected<std::string> resourceReport(CompileCommand Source,
                                           const Environment &Env);

} // namespace curewrite
