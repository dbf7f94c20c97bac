// Runs the checks on one parsed file:
//
//   CheckSet::load      the built-in checks and rule files that a config picks
//   CheckSet::run       findings with their fixes, less those under NOLINT
//   Baseline            drops what was there when the checks were adopted
//   toJson, toSarif     the findings for other programs
#pragma once

#include "cu-rewrite/Command/Config.h"
#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite::checks {

struct CheckInfo {
  std::string Name;
  /// One sentence.
  std::string Summary;
  bool IsDefault = true;
  /// False for a rule of the user's.
  bool IsBuiltIn = true;
  /// In Markdown.
  std::string Page;
};

/// By name.
std::vector<CheckInfo> builtInChecks();

/// Turns what `CheckSet::gather` gave for all parses into the findings: in
/// order, each once, and without those that another file answers.
void settle(FindingList &All);

/// Copies are cheap, and can run on several threads at once.
class CheckSet {
public:
  /// \p MoreGlobs, with commas between them, count after those of \p Settings.
  static llvm::Expected<CheckSet> load(const Config &Settings,
                                       llvm::StringRef MoreGlobs = "");

  /// Those that are turned on, by name.
  const std::vector<CheckInfo> &enabled() const;
  const std::vector<CheckInfo> &disabled() const;
  /// The page of a built-in check or of a rule.
  llvm::Expected<std::string> explain(llvm::StringRef Name) const;
  /// Lets the parse read code that uses what CUDA has removed.
  void prepare(CompileCommand &Command) const;
  /// Changes with all that the findings depend on, apart from the source.
  std::string fingerprint() const;

  /// If the file differs between the sides, each side gives the findings in
  /// its own code.
  FindingList run(Side Which, const ParsedFile &Parsed) const;
  /// The same for one of many parses, with what it has to tell the others.
  FindingList gather(Side Which, const ParsedFile &Parsed) const;
  /// For an AST that another program made. It is the only side that is read,
  /// so all checks run on it.
  FindingList run(clang::ASTContext &Context, clang::Preprocessor &PP,
                  const SourceLog &Log) const;

private:
  struct Contents;
  std::shared_ptr<const Contents> Loaded;
};

} // namespace curewrite::checks
