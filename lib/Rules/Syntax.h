// The user's tokens after macro expansion, with the AST's nodes laid over them.
// A pattern is compared with the tokens, and its placeholders take whole nodes,
// so every kind of syntax is covered and the AST decides how it groups.
#pragma once

#include "cu-rewrite/Edit/Precedence.h"
#include "cu-rewrite/Frontend/SourceLog.h"
#include "cu-rewrite/Model/Expressions.h"
#include "cu-rewrite/Model/Origins.h"

#include "clang/AST/ASTTypeTraits.h"

namespace curewrite::rules {

/// Tokens, by the indices of the first and of the one after the last.
struct Span {
  unsigned Begin = 0, End = 0;

  bool empty() const { return Begin == End; }
  auto operator<=>(const Span &) const = default;
};

struct CodeToken {
  clang::tok::TokenKind Kind;
  llvm::StringRef Text;
  clang::SourceLocation Loc;
  /// `>>` and `>>>` are split, since they can close several templates. These
  /// count the signs around this one.
  unsigned SignsBefore = 0, SignsAfter = 0;
  /// For an opening bracket, the index of the closing one.
  unsigned Closer = 0;
};

enum class Role { Expression, Type, Statement, Declaration, Name, Sequence };

/// Whether code is in a template as it is written, or in an instantiation.
enum class Origin { Plain, Template, Instance };

struct SyntaxNode {
  clang::DynTypedNode AST;
  Role Is;
  /// A statement's has its semicolon.
  Span Tokens;
  std::optional<size_t> Parent;
  /// The nodes below it come after it, up to this index.
  size_t SubtreeEnd = 0;
  const clang::FunctionDecl *Function = nullptr;
  Origin From = Origin::Plain;
};

class Syntax {
public:
  Syntax(clang::ASTContext &Context, const SourceLog &Log);

  clang::ASTContext &Context;
  const SourceLog &Log;
  std::vector<CodeToken> Tokens;
  /// Parents first, and only what is written: no implicit conversions.
  std::vector<SyntaxNode> Nodes;

  /// Outermost first.
  llvm::ArrayRef<size_t> startingAt(unsigned Token) const;
  std::optional<Span> spanOf(clang::SourceRange Range) const;
  /// The node for \p AST, or for what it implicitly converts.
  std::optional<size_t> find(const clang::DynTypedNode &AST) const;

  /// The least precedence that can stand in an expression's place.
  Precedence neededAt(size_t Node) const;
  /// Whether it is in parentheses that could be left out.
  bool hasRedundantParentheses(size_t Node) const;
  /// The next statement of the same block.
  std::optional<size_t> nextStatement(size_t Node) const;

  /// They are worked out on first use.
  const PointerOrigins &origins() const {
    return Origins ? *Origins : Origins.emplace(Context);
  }

private:
  mutable std::optional<PointerOrigins> Origins;
  class Builder;
  void readTokens();

  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::vector<llvm::SmallVector<size_t, 2>> Starts;
};

} // namespace curewrite::rules
