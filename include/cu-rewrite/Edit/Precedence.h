// Where new text needs parentheses to be read as it is meant.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace curewrite {

/// A `clang::prec::Level`, or one of the two below. Higher binds tighter.
using Precedence = int;
inline constexpr Precedence UnaryPrecedence = clang::prec::PointerToMember + 1;
inline constexpr Precedence PostfixPrecedence = UnaryPrecedence + 1;

/// That of its outermost operator as written.
Precedence precedenceOf(const clang::Expr &E);

/// The least that an operand of a binary operator may have.
Precedence neededBeside(Precedence Operator, bool IsLeftOperand);

/// The least that an operand of \p Parent may have. \p IsFirst and \p IsLast
/// tell whether the two begin, or end, with the same token.
Precedence neededWithin(const clang::Expr &Parent, bool IsFirst, bool IsLast);

} // namespace curewrite
