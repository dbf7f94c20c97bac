// Finds the macro with which a project tests a call's status, and writes fixes
// that use it.
#pragma once

#include "Check.h"

namespace curewrite::checks {

/// Such as `cudaError` or `CUresult`; null for a type that is no status.
const clang::EnumDecl *statusType(clang::QualType T);

class CheckMacros {
public:
  explicit CheckMacros(const Subject &File);

  /// Puts \p Call, which is a statement of \p Function, into the macro.
  std::optional<Fix> wrap(const clang::CallExpr &Call,
                          const clang::FunctionDecl &Function) const;
  /// Adds a test of `cudaGetLastError()` after the statement.
  std::optional<Fix> follow(const clang::Expr &Launch,
                            const clang::FunctionDecl &Function) const;

private:
  struct Candidate {
    llvm::StringRef Name;
    const clang::MacroInfo *Definition;
    llvm::StringRef Status;
    /// The functions in which it stands around a call, once for each use.
    std::vector<const clang::FunctionDecl *> Users;
    llvm::DenseSet<clang::FileID> Files;
  };
  struct Choice {
    std::string Name;
    bool IsSafe = false, NeedsBraces = false;
    /// Its definition, if the project has none.
    std::optional<Edit> Added;
  };

  void addUses();
  void addUnused();
  bool isVisible(const Candidate &Macro, clang::SourceLocation Use) const;
  bool suits(const Candidate &Macro, const clang::Expr &At,
             llvm::StringRef Argument,
             const clang::FunctionDecl &Function) const;
  std::optional<Choice> choose(llvm::StringRef Status, const clang::Expr &At,
                               llvm::StringRef Argument,
                               const clang::FunctionDecl &Function) const;

  std::optional<Choice> define(clang::FileID Where) const;

  const Subject &File;
  bool LetsCallsFail = false;
  mutable std::map<clang::FileID, std::optional<Choice>> Definitions;
  /// The most used comes first.
  std::vector<Candidate> Candidates;
};

} // namespace curewrite::checks
