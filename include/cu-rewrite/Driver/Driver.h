// Carries out an nvcc command line.
#pragma once

#include "cu-rewrite/Command/BuildCommand.h"
#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite {

/// Gives the status of the program, if the command runs one, and otherwise 0.
llvm::Expected<int> runBuildCommand(const BuildCommand &Build,
                                    const Environment &Env);

} // namespace curewrite
