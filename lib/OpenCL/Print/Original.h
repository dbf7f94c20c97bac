// The user's text around the tokens that the parser saw: comments, line breaks
// and the macros that stood for them.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

namespace curewrite::opencl {

/// Tokens of a parse, by their index in its log.
struct Span {
  const ParsedFile *File = nullptr;
  unsigned Begin = 0, End = 0;

  explicit operator bool() const { return File; }
  clang::tok::TokenKind kind(unsigned Index) const;
  Span first() const { return {File, Begin, Begin + 1}; }
  Span last() const { return {File, End - 1, End}; }
};

/// Empty for code that is not the user's.
Span spanOf(const Origin &Where);

/// What stands between a token and the one before it.
struct Gap {
  /// Comments that end the earlier token's line.
  std::string Trailing;
  /// Comments on lines of their own. An empty one is a blank line.
  std::vector<std::string> Lines;
  /// Blanks and comments before the token on its own line, after any
  /// indentation.
  std::string Inline;
  bool BreaksLine = false;
  /// The indentation of the token's line, and the token's offset in that line.
  llvm::StringRef Indent;
  unsigned Column = 0;
};

/// Nothing for a token that a macro produced after its first.
std::optional<Gap> gapBefore(const ParsedFile &File, unsigned Index);

struct Invocation {
  /// All tokens that it expands to.
  Span Tokens;
  std::string Text;
  std::vector<const MacroUse *> Macros;
};

/// The macro use in a file whose expansion starts with this token.
std::optional<Invocation> invocationAt(const ParsedFile &File, unsigned Index);

/// The `#define` line, with its comment.
std::string definitionText(const ParsedFile &File, const MacroUse &Macro);

} // namespace curewrite::opencl
