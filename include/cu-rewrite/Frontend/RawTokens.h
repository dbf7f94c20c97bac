// Tokens of text as it is written: no macros expanded, no branches skipped.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace curewrite {

struct RawToken {
  /// Keywords are `raw_identifier`, like all other names.
  clang::tok::TokenKind Kind;
  llvm::StringRef Text;
  size_t Offset;
  /// Such as `include`, for each token on a directive's line.
  llvm::StringRef Directive;
  bool StartsLine;

  /// A token that starts a continued line has the backslash before it in its
  /// `Text`, and not here.
  llvm::StringRef word() const { return Text.ltrim("\\\r\n"); }
};

/// With comments. The tokens point into \p Text.
std::vector<RawToken> rawTokens(llvm::StringRef Text);

} // namespace curewrite
