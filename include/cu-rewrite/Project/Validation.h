// Builds an original and a rewritten program, so that their runs can be
// compared.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Targets.h"
#include "cu-rewrite/Toolchain/Process.h"

namespace curewrite {

/// Gives each of \p Rewritten's sources the flags of the one that it was made
/// from, unless a compile database gave it its own.
void inheritFlags(const Project &Original, Project &Rewritten);

/// Compiles each OpenCL file of a written project to PTX and through ptxas.
llvm::Error assembleWrittenProject(const Path &Folder, const Environment &Env);

/// Builds a written project with its own CMake files, and gives its programs.
llvm::Expected<std::vector<Path>> buildWrittenProject(const Path &Folder,
                                                      const Path &BuildFolder,
                                                      bool Traces,
                                                      const Environment &Env);

/// The program that runs and compares two others.
Path compareProgram();

/// Puts both programs, the comparing one and a script `run` into \p Folder.
llvm::Error writeBundle(const Path &Folder, const Path &Original,
                        const Path &Rewritten, const CommandLine &Options,
                        const CommandLine &Arguments);

} // namespace curewrite
