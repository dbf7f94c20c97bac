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
  /// Inactive branches, each from its directive to the one that ends it.
  llvm::ArrayRef<clang::SourceRange> skipped() const { return Skipped; }
  /// Each reading of one of the user's files.
  llvm::ArrayRef<clang::FileID> files() const { return Files; }
  /// Whether a directive or a macro told the sides apart.
  bool testsSide() const { return TestsSide; }

private:
  class Listener;

  std::vector<clang::Token> Tokens;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::multimap<clang::SourceLocation, MacroUse> MacroUses;
  std::vector<Inclusion> Inclusions;
  std::vector<clang::SourceRange> Skipped;
  std::vector<clang::FileID> Files;
  bool TestsSide = false;
};

} // namespace curewrite
