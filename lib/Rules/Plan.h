// Decides whether a match can be replaced faithfully, and with what.
#pragma once

#include "Rule.h"

namespace curewrite::rules {

struct WrittenPiece {
  std::string Key;
  Spelled Text;
  /// An expression's, for a placeholder.
  std::optional<Precedence> Binds;
  /// That of what it has in parentheses, if its old place needed them.
  std::optional<Precedence> BindsWithin;
};

/// A match in terms of the text that the user wrote, with no AST left in it.
struct Plan {
  Spelled Whole;
  std::vector<WrittenPiece> Pieces;
  /// Where each placeholder's code is, if it is not empty.
  std::map<std::string, WrittenPiece> Bound;
  /// Without the empty lists, and with the semicolon or braces that it needs.
  Pattern Replacement;
  /// The least precedence that can take the match's place.
  Precedence Needed = clang::prec::Unknown;
  bool IsInMacroBody = false, IsInMacroArgument = false;
  /// For each item of the replacement, the piece that can stay for it.
  std::vector<std::optional<size_t>> Kept;
};

/// A failure says why the match must stay.
llvm::Expected<Plan> planReplacement(const Rule &R, Match Found,
                                     const Syntax &Code);

} // namespace curewrite::rules
