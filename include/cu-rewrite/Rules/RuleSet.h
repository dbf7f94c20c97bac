// Rules that users write in YAML. The same rule is a check, a fix and a query.
//
//   parsePattern     text that looks like code, with $placeholders
//   RuleSet::add     reads a rule file
//   RuleSet::search  matches on the AST, under each rule's conditions
//   RuleSet::run     the matches as findings, with their replacements
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/SourceLog.h"

#include "clang/AST/ASTTypeTraits.h"

namespace curewrite::rules {

struct Example {
  std::string Code;
  bool ShouldMatch = false;
  /// What the code must become, if the example says so.
  std::optional<std::string> Fixed;
  Diagnostic Place;
};

struct RuleInfo {
  std::string Name;
  /// With its placeholders.
  std::string Message;
  /// One sentence, and any further text in Markdown.
  std::string Summary, Explanation;
  Severity Level = Severity::Warning;
  bool HasFix = false, IsSafe = false, IsForDevice = false;
  Diagnostic Place;

  /// Declarations that stand before each example.
  std::string Prelude;
  std::vector<Example> Examples;
};

/// Code that a rule or one of its placeholders matched.
struct MatchedCode {
  /// The AST's name for it, such as `CallExpr`.
  std::string Kind;
  /// Where a message points.
  clang::SourceLocation Loc;
  std::string Text;
};

struct Hit {
  const RuleInfo *Rule;
  std::string Message;
  MatchedCode Whole;
  std::map<std::string, MatchedCode> Bound;
};

struct Rule;

/// Copies are cheap, and can run on several threads at once.
class RuleSet {
public:
  /// Reads a rule file, or each `.yaml` and `.yml` file of a folder.
  llvm::Error add(const Path &FileOrFolder);
  /// Adds a rule named `query` for a code pattern.
  llvm::Error addPattern(llvm::StringRef Text);

  /// In the order they were read.
  std::vector<const RuleInfo *> rules() const;
  bool empty() const { return Rules.empty(); }
  RuleSet only(llvm::function_ref<bool(const RuleInfo &)> IsWanted) const;
  /// Changes with the text of any rule.
  std::string fingerprint() const;

  std::vector<Hit> search(clang::ASTContext &Context,
                          const SourceLog &Log) const;

  /// A match that cannot be replaced faithfully has no fix, and a note that
  /// says why. \p Objections gets the places in macros and templates where this
  /// parse needs the text to stay, for `heedObjections`.
  FindingList run(clang::ASTContext &Context, const SourceLog &Log,
                  FindingList *Objections = nullptr) const;

private:
  std::vector<std::shared_ptr<const Rule>> Rules;
};

/// Lets rules and refactorings read code that uses what CUDA has removed.
inline void readOldCodeToo(CompileCommand &Command) {
  Command.Options.DeclaresRemoved = true;
}

/// Takes the findings and objections of all parses. Drops the objections, and
/// the fixes that they are to.
void heedObjections(FindingList &All);

} // namespace curewrite::rules
