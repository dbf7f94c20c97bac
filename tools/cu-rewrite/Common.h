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
  /// The word before the paths, if the subcommand takes one.
  std::string Operand;
  ProjectRequest Request;
  /// Empty if the subcommand reads the paths itself.
  Project Input;
  Environment Env;
};

/// How a subcommand takes the paths that it is given.
enum class Reading {
  /// They hold the sources of programs.
  AsSources,
  /// A file that another includes is read as part of that one.
  InContext,
  /// The same, but there need be none. The project is then empty.
  Optionally,
  ByItself,
};

/// A subcommand registers itself by being constructed.
class Subcommand : public llvm::cl::SubCommand {
public:
  using Action = llvm::Expected<int> (*)(const Invocation &);

  /// \p Operand names a word that comes before the paths.
  Subcommand(llvm::StringRef Name, llvm::StringRef Description, Action Run,
             Reading Paths = Reading::AsSources, llvm::StringRef Operand = "");

  /// The one that the command line named, if any.
  static const Subcommand *chosen();
  llvm::Expected<int> run(std::vector<std::string> CompilerFlags) const;

private:
  Action Run;
  Reading How;
  std::string Operand, Usage;
  llvm::cl::list<std::string> Words;
  llvm::cl::opt<std::string> Database;
  llvm::cl::opt<unsigned, false> Jobs;
  llvm::cl::list<std::string> Excludes;
  llvm::cl::opt<bool> NoIgnore, NoCache, NoToolkit;
};

/// An option of one subcommand.
template <class T> struct Option : llvm::cl::opt<T> {
  Option(Subcommand &Owner, llvm::StringRef Name, llvm::StringRef Help,
         const auto &...More)
      : llvm::cl::opt<T>(Name, llvm::cl::desc(Help), llvm::cl::sub(Owner),
                         llvm::cl::cat(category()), More...) {}
};

enum class OutputFormat { Text, Json };

struct FormatOption : llvm::cl::opt<OutputFormat> {
  explicit FormatOption(Subcommand &Owner);
};

/// `cc` takes nvcc's command line, and so is no Subcommand.
llvm::Expected<int> runCc(llvm::ArrayRef<std::string> Words);

/// Prints them in order, and tells whether any was an error.
bool report(Diagnostics All);

} // namespace curewrite::tool
