// What all subcommands share: options for the input, and ways to end.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

#include "llvm/Support/CommandLine.h"

namespace curewrite::tool {

enum ExitStatus : int {
  Done = 0,
  /// Findings, a mismatch, or something left unmigrated.
  Findings = 1,
  /// Bad usage, or input that does not compile.
  BadInput = 2,
};

llvm::cl::OptionCategory &category();

struct Invocation {
  Project Input;
  Environment Env;
};

/// A subcommand registers itself by being constructed.
class Subcommand : public llvm::cl::SubCommand {
public:
  using Action = llvm::Expected<int> (*)(const Invocation &);

  Subcommand(llvm::StringRef Name, llvm::StringRef Description, Action Run);

  /// The one that the command line named, if any.
  static const Subcommand *chosen();
  llvm::Expected<int> run(std::vector<std::string> CompilerFlags) const;

private:
  Action Run;
  llvm::cl::list<std::string> Paths;
  llvm::cl::opt<std::string> Database;
  llvm::cl::opt<unsigned, false> Jobs;
  llvm::cl::opt<bool> NoCache;
};

/// Prints them in order, and tells whether any was an error.
bool report(Diagnostics All);

} // namespace curewrite::tool
