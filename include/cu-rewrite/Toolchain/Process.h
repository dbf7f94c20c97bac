// Runs other programs, never through a shell.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <vector>

namespace curewrite {

using CommandLine = std::vector<std::string>;

/// Runs a tool to its end. If it fails, the error holds what it printed.
llvm::Error runTool(const CommandLine &Command);

/// Runs a program on this process's own input and output, and gives the status
/// that a shell would.
llvm::Expected<int> runProgram(const CommandLine &Command);

} // namespace curewrite
