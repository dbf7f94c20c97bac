// The parts of the driver.
#pragma once

#include "cu-rewrite/Toolchain/CudaCompiler.h"

namespace curewrite {

/// A rule for make that names \p Files as what \p Target depends on.
std::string dependencyRule(const std::string &Target, const Path &Source,
                           const FilesRead &Files,
                           const DependencyRequest &Request);

/// Adds a source's command to a compile database, in place of an earlier one
/// for the same output. Several processes may do so at once.
llvm::Error recordCommand(const BuildCommand &Build, const Path &Source,
                          const Path &Object);

/// The command for a copy of \p Source with the build's probes in it.
llvm::Expected<CompileCommand> withProbes(CompileCommand Source,
                                          Workbench &Bench);

/// Translates \p Source and compiles the result. Relocatable device code may
/// call into other files, so its translation is put off until the link.
llvm::Error compileForOpenCL(const CompileCommand &Source, const Path &Object,
                             Workbench &Bench);

/// Makes one object of the sources that \p Items have put off.
llvm::Error translateDeferred(llvm::ArrayRef<LinkItem> Items,
                              const Path &Output, Workbench &Bench);

llvm::Error linkForOpenCL(std::vector<LinkItem> Items, const Path &Output,
                          Workbench &Bench);

} // namespace curewrite
