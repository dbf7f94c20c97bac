// What the preprocessor did in the user's files, which the AST does not keep:
// the tokens it produced, the macros it used and the files it included.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"

#include <map>
#include <vector>

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace curewrite {

struct MacroUse {
  llvm::StringRef Name;
  const clang::MacroInfo *Definition;
  /// From the name to the closing parenthesis.
  clang::SourceRange Range;
  /// False for `#ifdef` and `defined`.
  bool Expanded;
};

struct Inclusion {
  Path Includer, File;
  /// The text between the quotes or angle brackets.
  std::string Spelling;
  /// The folder in which the spelling was found.
  Path SearchDir;
  clang::SourceLocation Hash;
  /// With its quotes or angle brackets.
  clang::CharSourceRange NameRange;
  bool IsSystem;
};

class SourceLog {
public:
  void attachTo(clang::Preprocessor &PP);

  /// What the parser saw, after macro expansion.
  llvm::ArrayRef<clang::Token> tokens() const { return Tokens; }
  std::optional<unsigned> indexOf(clang::SourceLocation Loc) const;

  /// By the place in a file that led to the use.
  const std::multimap<clang::SourceLocation, MacroUse> &macroUses() const {
    return MacroUses;
  }
  llvm::ArrayRef<Inclusion> inclusions() const { return Inclusions; }

private:
  class Listener;

  std::vector<clang::Token> Tokens;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::multimap<clang::SourceLocation, MacroUse> MacroUses;
  std::vector<Inclusion> Inclusions;
};

} // namespace curewrite
