// Built-in operators. Most are C's. The rest are shifts by any count,
// bit-fields, and assignments used as lvalues.
#include "Lowering.h"

using llvm::dyn_cast;

namespace curewrite::opencl {

/// The most that a value which cannot be negative can be, if that is plain.
static std::optional<uint64_t> upperBound(const clang::Expr *E,
                                          const clang::ASTContext &Context) {
  if (clang::Expr::EvalResult Known; E->EvaluateAsInt(Known, Context))
    return Known.Val.getInt().isNegative()
               ? std::nullopt
               : std::optional(Known.Val.getInt().getLimitedValue(UINT32_MAX));
  E = E->IgnoreParenImpCasts();
  if (E->getType()->isBooleanType())
    return 1;
  if (const auto *Name = dyn_cast<clang::DeclRefExpr>(E))
    if (const auto *Var = dyn_cast<clang::VarDecl>(Name->getDecl());
        Var && Var->isLocalVarDecl() && Var->getType().isConstQualified() &&
        Var->hasInit())
      return upperBound(Var->getInit(), Context);

  const auto *Operator = dyn_cast<clang::BinaryOperator>(E);
  if (!Operator)
    return std::nullopt;
  auto Left = upperBound(Operator->getLHS(), Context);
  auto Right = upperBound(Operator->getRHS(), Context);
  switch (Operator->getOpcode()) {
  case clang::BO_And:
    return Left && Right ? std::min(Left, Right) : Left ? Left : Right;
  case clang::BO_Rem:
    return Right && (Left || E->getType()->isUnsignedIntegerType())
               ? std::optional(*Right - 1)
               : std::nullopt;
  case clang::BO_Mul:
    return Left && Right
               ? std::optional(llvm::SaturatingMultiply(*Left, *Right))
               : std::nullopt;
  default:
    return std::nullopt;
  }
}

bool Lowering::needsClamp(const clang::Expr *Count, QualType Shifted) const {
  return upperBound(Count, context()).value_or(UINT64_MAX) >=
         context().getTypeSize(Shifted);
}

static const clang::MemberExpr *asBitField(const clang::Expr *E) {
  const auto *Access = dyn_cast<clang::MemberExpr>(E->IgnoreParens());
  return Access && E->refersToBitField() ? Access : nullptr;
}

Expr *Lowering::update(const clang::Expr *Target, Use Need,
                       llvm::function_ref<Expr *(Expr *)> Compute) {
  Expr *Setup = nullptr;
  if (const clang::MemberExpr *Access = asBitField(Target);
      Access && Need != Use::Object) {
    const auto &Member = *llvm::cast<clang::FieldDecl>(Access->getMemberDecl());
    Expr *Owner = stable(memberOwner(*Access, Use::Object), Setup);
    Expr *Store =
        writeBits(Owner, Member, Compute(readBits(M.clone(Owner), Member)));
    return M.comma(M.comma(Setup, Store),
                   Need == Use::Effect ? nullptr
                                       : readBits(M.clone(Owner), Member));
  }

  Expr *Object = expression(Target, Use::Object);
  if (Need == Use::Object && Object->withoutParens()->Is != Expr::Reference) {
    // The store may change what the lvalue's own text would mean afterwards.
    Variable *Address = temporary(M.pointerTo(Object->Ty));
    Setup = M.assign(M.reference(Address), M.addressOf(Object));
    Object = M.dereference(M.reference(Address));
  }
  Object = stable(Object, Setup);
  Expr *Store = M.comma(Setup, M.assign(Object, Compute(M.clone(Object))));
  return Need == Use::Object
             ? M.dereference(M.comma(Store, M.addressOf(M.clone(Object))))
             : Store;
}

Expr *Lowering::unary(const clang::UnaryOperator &E, Use Need) {
  const clang::Expr *Operand = E.getSubExpr();
  StringRef Operator = clang::UnaryOperator::getOpcodeStr(E.getOpcode());
  switch (E.getOpcode()) {
  case clang::UO_Extension:
    return expression(Operand, Need);
  case clang::UO_AddrOf:
    return E.getType()->isMemberPointerType()
               ? unsupported("a pointer to a member", "pass the member itself")
               : address(Operand);
  case clang::UO_Deref:
    return M.dereference(expression(Operand));
  case clang::UO_Plus:
    if (E.getType()->isPointerType())
      return expression(Operand);
    [[fallthrough]];
  case clang::UO_Minus:
  case clang::UO_Not:
  case clang::UO_LNot:
    return M.operation(Expr::Prefix, Operator, type(E.getType()),
                       {expression(Operand)});
  default:
    if (!E.isIncrementDecrementOp())
      return unsupported("the operator '" + Operator + "'",
                         "use a class instead");
  }

  if (Need != Use::Object && !asBitField(Operand))
    return M.operation(E.isPrefix() ? Expr::Prefix : Expr::Postfix, Operator,
                       M.valueType(type(E.getType())),
                       {expression(Operand, Use::Object)});
  Variable *Old = E.isPostfix() && Need != Use::Effect
                      ? temporary(type(E.getType()))
                      : nullptr;
  Expr *Store = update(Operand, Old ? Use::Effect : Need, [&](Expr *Value) {
    if (Old)
      Value = M.assign(M.reference(Old), Value);
    return M.operation(Expr::Binary, Operator.take_front(), Value->Ty,
                       {Value, M.number(1)});
  });
  return M.comma(Store, Old ? M.reference(Old) : nullptr);
}

Expr *Lowering::arithmetic(StringRef Operator, QualType T, Expr *Left,
                           const clang::Expr *Right) {
  const Type *Result = M.valueType(type(T));
  if ((Operator == "<<" || Operator == ">>") && needsClamp(Right, T))
    return M.builtin(Operator == "<<" ? "cu_shl" : "cu_shr", Result,
                     {Left, expression(Right)});
  return M.operation(Expr::Binary, Operator, Result, {Left, expression(Right)});
}

Expr *Lowering::binary(const clang::BinaryOperator &E, Use Need) {
  if (E.isAssignmentOp())
    return assignment(E, Need);
  if (E.isPtrMemOp() || E.getOpcode() == clang::BO_Cmp)
    return unsupported("the operator '" + E.getOpcodeStr() + "'",
                       "write it out");

  if (E.isCommaOp()) {
    Expr *First = expression(E.getLHS(), Use::Effect);
    return Need == Use::Object
               ? M.dereference(M.comma(First, address(E.getRHS())))
               : M.comma(First, expression(E.getRHS(), Need));
  }
  bool Clamps = E.isShiftOp() && needsClamp(E.getRHS(), E.getType());
  Expr *Left =
      Clamps ? exactly(E.getLHS(), E.getType()) : expression(E.getLHS());
  if (E.isLogicalOp())
    return M.logical(E.getOpcodeStr(),
                     {Left, conditionally(E.getRHS(), Use::Value)});
  return arithmetic(E.getOpcodeStr(), E.getType(), Left, E.getRHS());
}

Expr *Lowering::assignment(const clang::BinaryOperator &E, Use Need) {
  const clang::Expr *Target = E.getLHS();
  const auto *Compound = dyn_cast<clang::CompoundAssignOperator>(&E);
  QualType Computed =
      Compound ? Compound->getComputationResultType() : E.getType();
  bool Clamps = E.isShiftAssignOp() && needsClamp(E.getRHS(), Computed);
  bool Saturates = Computed->isRealFloatingType() &&
                   E.getType()->isIntegerType() &&
                   !E.getType()->isBooleanType();

  if (Need != Use::Object && !asBitField(Target) && !Clamps && !Saturates) {
    Expr *Object = expression(Target, Use::Object);
    return M.operation(Expr::Binary, E.getOpcodeStr(), M.valueType(Object->Ty),
                       {Object, expression(E.getRHS())});
  }
  return update(Target, Need, [&](Expr *Old) {
    if (!Compound)
      return expression(E.getRHS());
    if (Clamps && (asBitField(Target) ||
                   !context().hasSameUnqualifiedType(Computed, E.getType())))
      Old = M.cast(type(Computed), Old);
    Expr *Value =
        arithmetic(E.getOpcodeStr().drop_back(), Computed, Old, E.getRHS());
    return Saturates ? floatToInteger(Value, E.getType()) : Value;
  });
}

} // namespace curewrite::opencl
