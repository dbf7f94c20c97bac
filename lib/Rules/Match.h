// Compares a pattern with the code at one node.
#pragma once

#include "Syntax.h"
#include "cu-rewrite/Rules/Pattern.h"

namespace curewrite::rules {

/// Tokens by their places, less the signs that a split `>>` has beyond them.
struct Stretch {
  clang::SourceRange Range;
  unsigned SignsBefore = 0, SignsAfter = 0;
};

struct Binding {
  Role Is = Role::Sequence;
  Span Tokens;
  /// Invalid for an empty sequence.
  Stretch Place;
  /// What conditions look at. A name has the declaration that it is of.
  clang::DynTypedNode AST;
  std::optional<size_t> Node;
};

/// The code that one item of the pattern matched.
struct Piece {
  /// `$name`, a token's text, or nothing for what the pattern passes over.
  std::string Key;
  Stretch Place;
  bool IsPlaceholder = false;
};

struct Match {
  size_t Root = 0;
  Span Tokens;
  Stretch Whole;
  /// In order.
  std::vector<Piece> Pieces;
  std::map<std::string, Binding> Bound;
};

/// The match that starts with \p Root. Placeholders that \p Known binds must be
/// the same code again.
std::optional<Match> matchAt(const Pattern &Wanted, const Syntax &Code,
                             size_t Root,
                             const std::map<std::string, Binding> &Known = {});

/// False if the file cannot have a match. It needs no `Syntax`.
bool mayOccur(const Pattern &Wanted, const clang::ASTContext &Context);

} // namespace curewrite::rules
