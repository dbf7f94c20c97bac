// Runs other programs, never through a shell.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <vector>

namespace curewrite {

using CommandLine = std::vector<std::string>;

/// Files for a tool's standard input and output.
struct Redirects {
  Path Input, Output;
};

/// Runs a tool to its end, and gives what it printed. If it fails, the error
/// holds that.
llvm::Expected<std::string> captureTool(const CommandLine &Command,
                                        const Redirects &Files = {});

inline llvm::Error runTool(const CommandLine &Command) {
  return captureTool(Command).takeError();
}

/// Runs a program on this process's own input and output, and gives the status
/// that a shell would.
llvm::Expected<int> runProgram(const CommandLine &Command);

} // namespace curewrite
