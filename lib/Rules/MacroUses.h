// Finds the macro uses behind expanded tokens, so that a pattern can name them.
#pragma once

#include "Syntax.h"

namespace curewrite::rules {

struct Expansion {
  /// Stands for this use of the macro's body.
  clang::FileID Body;
  const MacroUse *Use;
  Span Tokens;
  /// Where each argument first comes out. Nothing if one never does.
  std::optional<std::vector<Span>> Arguments;
};

/// The use of the macro \p Name whose tokens start at \p Token.
std::optional<Expansion> expansionAt(const Syntax &Code, unsigned Token,
                                     llvm::StringRef Name);

/// Where a token of an argument was before it went into \p Body.
clang::SourceLocation beforeEntering(clang::FileID Body,
                                     clang::SourceLocation Loc,
                                     const clang::SourceManager &SM);

} // namespace curewrite::rules
