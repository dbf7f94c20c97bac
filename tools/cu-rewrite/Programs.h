// The steps from a project to a program that several subcommands share.
#pragma once

#include "Common.h"
#include "cu-rewrite/Project/OpenCLProject.h"

namespace curewrite::tool {

/// `--args` and `--program`.
struct ProgramOptions {
  explicit ProgramOptions(Subcommand &Owner);

  llvm::cl::opt<std::string> Arguments, Name;
};

/// \p Wanted, or the only one; on a terminal it asks.
llvm::Expected<std::string> chooseName(llvm::ArrayRef<std::string> Names,
                                       std::string Wanted);

llvm::Expected<std::vector<CompileCommand>>
chooseProgram(llvm::ArrayRef<Target> Targets,
              llvm::ArrayRef<CompileCommand> Sources,
              const std::string &Wanted);

/// Translates into a scratch folder and validates the kernels. Unless that
/// fails and is reported, \p Continue gives the exit status. Otherwise
/// \p Failed gets what could not be translated.
llvm::Expected<int> withTranslation(
    const Project &Input, const Environment &Env,
    llvm::function_ref<llvm::Expected<int>(const OpenCLProject &, const Path &)>
        Continue,
    llvm::function_ref<llvm::Error(const OpenCLProject &, const Diagnostics &)>
        Failed = nullptr);

} // namespace curewrite::tool
