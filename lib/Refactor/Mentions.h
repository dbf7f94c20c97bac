// Where a function's name stands, and what it means in each place.
#pragma once

#include "cu-rewrite/Refactor/Refactoring.h"

#include "clang/AST/ExprCXX.h"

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

/// A refusal. `propose` names it.
Finding refusal(const clang::SourceManager &SM, clang::SourceLocation Loc,
                const llvm::Twine &Reason);

/// Edits that belong to the change as a whole.
Finding change(const clang::SourceManager &SM, clang::SourceLocation Loc,
               const llvm::Twine &Description, std::vector<Edit> Edits);

bool isIdentifier(llvm::StringRef Text);

/// A declaration of \p Name that code in \p Scope can see without qualifiers.
const clang::NamedDecl *visibleFrom(const clang::DeclContext *Scope,
                                    const clang::IdentifierInfo &Name);

/// The branches within \p Range that the preprocessor left out.
std::vector<Spelled> inactiveCode(clang::SourceRange Range,
                                  const ParsedFile &Parsed);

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
