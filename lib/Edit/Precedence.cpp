#include "cu-rewrite/Edit/Precedence.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace curewrite {

static Precedence precedenceOf(BinaryOperatorKind Operator) {
  if (BinaryOperator::isAssignmentOp(Operator))
    return prec::Assignment;
  switch (Operator) {
  case BO_PtrMemD:
  case BO_PtrMemI:
    return prec::PointerToMember;
  case BO_Mul:
  case BO_Div:
  case BO_Rem:
    return prec::Multiplicative;
  case BO_Add:
  case BO_Sub:
    return prec::Additive;
  case BO_Shl:
  case BO_Shr:
    return prec::Shift;
  case BO_Cmp:
    return prec::Spaceship;
  case BO_EQ:
  case BO_NE:
    return prec::Equality;
  case BO_And:
    return prec::And;
  case BO_Xor:
    return prec::ExclusiveOr;
  case BO_Or:
    return prec::InclusiveOr;
  case BO_LAnd:
    return prec::LogicalAnd;
  case BO_LOr:
    return prec::LogicalOr;
  case BO_Comma:
    return prec::Comma;
  default:
    return prec::Relational;
  }
}

Precedence precedenceOf(const Expr &Node) {
  const Expr *E = Node.IgnoreImplicitAsWritten();
  if (const auto *Conversion = dyn_cast<CXXConstructExpr>(E);
      Conversion && Conversion->getNumArgs() > 0 &&
      Conversion->getArg(0)->getSourceRange() == E->getSourceRange())
    return precedenceOf(*Conversion->getArg(0));
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return precedenceOf(Binary->getOpcode());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return precedenceOf(Rewritten->getOperator());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->isPostfix() ? PostfixPrecedence : UnaryPrecedence;
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
    OverloadedOperatorKind Operator = Call->getOperator();
    if (Operator == OO_Call || Operator == OO_Subscript || Operator == OO_Arrow)
      return PostfixPrecedence;
    if (Call->getNumArgs() == 1)
      return UnaryPrecedence;
    return Operator == OO_PlusPlus || Operator == OO_MinusMinus
               ? PostfixPrecedence
               : precedenceOf(BinaryOperator::getOverloadedOpcode(Operator));
  }
  if (isa<AbstractConditionalOperator>(E))
    return prec::Conditional;
  if (isa<CXXThrowExpr>(E))
    return prec::Assignment;
  return isa<CStyleCastExpr, UnaryExprOrTypeTraitExpr, CXXNewExpr,
             CXXDeleteExpr>(E)
             ? UnaryPrecedence
             : PostfixPrecedence;
}

Precedence neededBeside(Precedence Operator, bool IsLeftOperand) {
  if (Operator == prec::Assignment || Operator == prec::Conditional)
    return IsLeftOperand ? prec::LogicalOr : prec::Assignment;
  return IsLeftOperand ? Operator : Operator + 1;
}

Precedence neededWithin(const Expr &Parent, bool IsFirst, bool IsLast) {
  if (isa<ParenExpr>(Parent))
    return prec::Comma;
  if (!IsFirst && !IsLast)
    return prec::Assignment;
  Precedence Own = precedenceOf(Parent);
  return Own >= UnaryPrecedence ? Own : neededBeside(Own, IsFirst);
}

} // namespace curewrite
