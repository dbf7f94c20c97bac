// Compiles OpenCL C to PTX, and translated host code to objects.
#pragma once

#include "cu-rewrite/Toolchain/Workbench.h"

namespace curewrite {

/// Only finds out whether Clang can generate GPU code for \p Source.
llvm::Error checkOpenCL(const Path &Source, const Toolkit &Cuda);

/// Makes PTX that NVIDIA's OpenCL loads, for one architecture.
llvm::Error compileOpenCLToPtx(const CompileCommand &Source, const Path &Ptx,
                               Workbench &Bench);

/// For a translated source: its flags, less the standard and the
/// preprocessor's.
std::vector<std::string> translatedCompileFlags(const CompileOptions &Options,
                                                Language Lang);

/// \p Source's paths are relative to the written project in \p Root.
llvm::Error compileTranslated(const Path &Root, const CompileCommand &Source,
                              const std::string &Compiler, const Path &Object,
                              const Workbench &Bench);

/// The texts of the support library as it goes into a project, by their paths
/// from its folder.
llvm::Expected<std::map<Path, std::string>>
supportLibraryFiles(const Toolkit &Cuda);

/// The support library as one object, which the cache keeps for later runs.
/// It has cuBLAS only if the link has CLBlast.
llvm::Expected<Path> compileSupportLibrary(const CompileOptions &Link,
                                           const Workbench &Bench);

/// What follows the support library in a link.
CommandLine supportLibraryDependencies();

} // namespace curewrite
