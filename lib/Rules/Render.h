// Writes a plan's new text. What the replacement shares with the match stays as
// it is written, and no comment is lost.
#pragma once

#include "Plan.h"

namespace curewrite::rules {

struct Rendering {
  Spelled Whole;
  /// With the replacements of the matches inside it.
  std::string Text;
  /// The same with no parentheses around it, and its precedence then.
  std::string Bare;
  Precedence Binds = PostfixPrecedence;
  std::vector<Edit> Edits;
  /// Matches in these places are replaced by its edits, and not by their own.
  std::vector<FileRange> Absorbs;
};

/// \p Inner are those of the outermost matches inside it, in order. It fails if
/// one is no part of a placeholder.
llvm::Expected<Rendering> render(const Plan &P,
                                 llvm::ArrayRef<const Rendering *> Inner);

} // namespace curewrite::rules
