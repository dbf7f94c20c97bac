// Text that looks like code and has placeholders: a rule's pattern, or its
// replacement.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace curewrite::rules {

struct PatternItem {
  enum class Form {
    Token,
    /// An identifier with its qualifiers, such as `std::min`.
    Name,
    /// `$x`
    One,
    /// `$xs...`
    Many,
  };
  Form Is = Form::Token;
  clang::tok::TokenKind Kind = clang::tok::unknown;
  /// A placeholder's is its name, and empty for `$_` and `...`.
  std::string Text;
  /// The blanks, comments and #pragma lines before it.
  std::string Lead;
  /// For a bracket, a template's too: the index of the other one.
  std::optional<size_t> Partner;

  bool isPlaceholder() const { return Is == Form::One || Is == Form::Many; }
};

struct Pattern {
  std::vector<PatternItem> Items;
  /// The comments after the last item.
  std::string Tail;

  bool binds(llvm::StringRef Placeholder) const;
  /// It ends as a statement does, or has a `;` outside all brackets.
  bool hasStatements() const;
  /// It begins as no expression does: `return $x`, `__shared__ $T $name`.
  bool startsStatement() const;
  bool opens(size_t Index) const;
  /// Whether the item is the last token of an operand.
  bool endsOperand(size_t Index) const;
};

/// A failure names the column and the cause.
llvm::Expected<Pattern> parsePattern(llvm::StringRef Text);

/// As a pattern, but it may be empty and have #pragma lines.
llvm::Expected<Pattern> parseReplacement(llvm::StringRef Text);

} // namespace curewrite::rules
