// The options and the output stage of every command that finds and rewrites.
#pragma once

#include "Common.h"
#include "cu-rewrite/Project/TreeReport.h"

namespace curewrite::tool {

/// What a command asks of the output stage.
struct Delivery {
  /// For the report's heading, such as `migrate --to hip`.
  std::string Title;
  Fixes Make = Fixes::All;
  /// Edit in place unless an option asks for something else.
  bool WritesByDefault = false;
  /// The least that makes the exit status 1 if it is left.
  Severity FailsAt = Severity::Warning;
};

struct Outcome {
  FindingList Fixed;
  /// Those with no fix, or whose fix was not wanted or not possible. A note
  /// gives the reason for the last kind.
  FindingList Left;
  /// Why sources were not analysed, and warnings about the run.
  Diagnostics Errors;
  int Status = Done;
  /// Such as `changed 3 files`.
  std::string Summary;
};

/// Declares -o, --write, --diff, --export-fixes, --shard, --report, --survey,
/// --file-timeout and --file-memory.
class RewriteOptions {
public:
  explicit RewriteOptions(Subcommand &Owner);
  ~RewriteOptions();

  /// Reads this shard's sources, with a progress bar on a terminal.
  llvm::Expected<Analysis> analyze(const Invocation &S,
                                   const Analyzer &What) const;

  /// Prints the diff or writes the files, and the report and exported fixes.
  /// Prints no diagnostics.
  llvm::Expected<Outcome> deliver(const Invocation &S, Analysis Found,
                                  const Delivery &How) const;

  /// Prints what is left and the errors on stderr, with a summary, and gives
  /// the exit status.
  int conclude(const Outcome &Result) const;

  /// For a command with an output stage of its own: the survey and the reports.
  llvm::Error writeReports(const TreeReport &Report) const;

  /// Each is empty or false if it was not given.
  Path outputFolder() const;
  bool writesReports() const;
  bool writesInPlace() const;
  bool isSurvey() const;
  bool isSharded() const;
  bool printsDiff() const;
  bool exportsFixes() const;

private:
  struct Options;
  std::unique_ptr<Options> Given;
};

} // namespace curewrite::tool
