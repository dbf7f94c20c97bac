// Where a function's name stands, and what it means in each place.
#pragma once

#include "Common.h"

namespace curewrite::refactor {

struct Mention {
  enum class Kind { Declaration, ExplicitInstantiation, UsingDeclaration, Use };
  Kind Is;
  clang::SourceLocation Loc;
  /// What is declared, or what the use may mean.
  std::vector<const clang::FunctionDecl *> Functions;
  /// For a use: the innermost call around it, and whether it is that one's
  /// callee.
  const clang::CallExpr *Call = nullptr;
  bool IsCallee = false;
  const clang::DeclContext *Scope = nullptr;
};

/// Follows one function's name through all parses of a project.
class NamedFunction {
public:
  explicit NamedFunction(llvm::StringRef Name);

  llvm::StringRef name() const { return Name; }
  /// Without namespaces and classes.
  llvm::StringRef spelling() const;
  bool is(const clang::NamedDecl &D) const;
  bool isSpelledIn(llvm::StringRef Text) const;

  /// A template's come once as it is written, and again for each instantiation.
  std::vector<Mention> read(const ParsedFile &Parsed);

  /// Fails if no parse declared it, and names the nearest function.
  llvm::Error requireFound() const;
  /// Refusals for text that means the function in one use and something else in
  /// another.
  FindingList ambiguities() const;
  /// Where the name stands and no parse told its meaning: in inactive branches,
  /// unused macros and templates, and files that nothing compiles.
  std::vector<std::pair<Spelled, Diagnostic>>
  unseen(const FileTexts &Texts) const;

private:
  class Finder;

  std::string Name;
  bool IsDeclared = false;
  std::set<std::string> OtherFunctions;
  std::map<FileRange, Diagnostic> Ours;
  std::set<FileRange> Others;
};

} // namespace curewrite::refactor
