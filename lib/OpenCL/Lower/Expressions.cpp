// Expressions, by their kind.
#include "Lowering.h"

#include "llvm/Support/SaveAndRestore.h"

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using llvm::SaveAndRestore;

namespace curewrite::opencl {

/// For Use::Effect the result is null if nothing is left to do.
Expr *Lowering::expression(const clang::Expr *E, Use Need) {
  SaveAndRestore Place(Here,
                       E->getExprLoc().isValid() ? E->getExprLoc() : Here);
  if (Need == Use::Object && E->isPRValue())
    return materialize(E);
  Expr *Result = expressionItself(*E, Need);
  return Need == Use::Effect && Result && !Result->hasSideEffects() ? nullptr
                                                                    : Result;
}

Expr *Lowering::address(const clang::Expr *E) {
  return M.addressOf(expression(E, Use::Object));
}

Expr *Lowering::classValue(const clang::Expr &E, Use Need) {
  if (!isPlainValue(&E) || E.getType()->isArrayType() ||
      E.getType().isDestructedType())
    return materialize(&E);
  const clang::Expr *Inner = skipWrappers(&E);
  if (const auto *Call = dyn_cast<clang::CallExpr>(Inner))
    return call(*Call, Need);
  if (isa<clang::AbstractConditionalOperator, clang::BinaryOperator,
          clang::CastExpr, clang::OpaqueValueExpr, clang::StmtExpr>(Inner) ||
      Inner->isGLValue())
    return Inner == &E ? nullptr : expression(Inner, Need);
  if (!isa<clang::CXXConstructExpr, clang::InitListExpr,
           clang::CXXParenListInitExpr, clang::LambdaExpr,
           clang::ImplicitValueInitExpr, clang::CXXStdInitializerListExpr>(
          Inner))
    return nullptr;
  Expr *Value = initializer(Inner);
  return Value->Is == Expr::List
             ? M.operation(Expr::Compound, "", M.valueType(Value->Ty), {Value})
             : Value;
}

Expr *Lowering::expressionItself(const clang::Expr &E, Use Need) {
  using Kind = clang::Stmt;
  if (E.isPRValue() &&
      (E.getType()->isRecordType() || E.getType()->isArrayType()))
    if (Expr *Value = classValue(E, Need == Use::Effect ? Use::Value : Need))
      return Value;
  if (const auto *Cast = dyn_cast<clang::CastExpr>(&E))
    return conversion(*Cast, Need);
  if (const auto *Call = dyn_cast<clang::CallExpr>(&E))
    return call(*Call, Need);
  if (const auto *Operator = dyn_cast<clang::BinaryOperator>(&E))
    return binary(*Operator, Need);
  if (const auto *Choice = dyn_cast<clang::AbstractConditionalOperator>(&E))
    return conditional(*Choice, Need);

  switch (E.getStmtClass()) {
  case Kind::IntegerLiteralClass:
  case Kind::FloatingLiteralClass:
  case Kind::CharacterLiteralClass:
    return writtenLiteral(E);
  case Kind::StringLiteralClass:
    return stringObject(cast<clang::StringLiteral>(E));
  case Kind::PredefinedExprClass:
    return stringObject(*cast<clang::PredefinedExpr>(E).getFunctionName());
  case Kind::CXXNullPtrLiteralExprClass:
  case Kind::ImplicitValueInitExprClass:
  case Kind::CXXScalarValueInitExprClass:
    return M.cast(M.valueType(type(E.getType())),
                  E.getType()->isVoidType() ? M.number(0) : zero(E.getType()));
  case Kind::ParenExprClass: {
    Expr *Inner = expression(cast<clang::ParenExpr>(E).getSubExpr(), Need);
    return Inner ? M.operation(Expr::Paren, "", Inner->Ty, {Inner}) : nullptr;
  }
  case Kind::DeclRefExprClass:
    return object(*cast<clang::DeclRefExpr>(E).getDecl(), Need);
  case Kind::CXXThisExprClass:
    return M.clone(Current.This);
  case Kind::MemberExprClass:
    return memberAccess(cast<clang::MemberExpr>(E), Need);
  case Kind::ArraySubscriptExprClass: {
    const auto &Subscript = cast<clang::ArraySubscriptExpr>(E);
    Expr *Array = expression(Subscript.getBase());
    return M.index(Array, expression(Subscript.getIdx()));
  }
  case Kind::UnaryOperatorClass:
    return unary(cast<clang::UnaryOperator>(E), Need);
  case Kind::MaterializeTemporaryExprClass: {
    const auto &Temporary = cast<clang::MaterializeTemporaryExpr>(E);
    const clang::Expr *Value = Temporary.getSubExpr();
    if (Need != Use::Object && !Temporary.getExtendingDecl())
      return expression(Value, Need);
    return materialize(Value, Temporary.getExtendingDecl() != nullptr);
  }
  case Kind::InitListExprClass: {
    const auto &List = cast<clang::InitListExpr>(E);
    if (List.getNumInits() == 0)
      return M.cast(M.valueType(type(E.getType())), zero(E.getType()));
    return E.isGLValue() ? expression(List.getInit(0), Need)
                         : exactly(List.getInit(0), E.getType());
  }
  case Kind::ConstantExprClass:
    if (cast<clang::ConstantExpr>(E).isImmediateInvocation())
      if (Expr *Value = fold(E))
        return Value;
    [[fallthrough]];
  case Kind::ExprWithCleanupsClass:
    return expression(cast<clang::FullExpr>(E).getSubExpr(), Need);
  case Kind::CXXDefaultArgExprClass:
    return expression(cast<clang::CXXDefaultArgExpr>(E).getExpr(), Need);
  case Kind::CXXDefaultInitExprClass:
    return expression(cast<clang::CXXDefaultInitExpr>(E).getExpr(), Need);
  case Kind::CXXRewrittenBinaryOperatorClass:
    return expression(
        cast<clang::CXXRewrittenBinaryOperator>(E).getSemanticForm(), Need);
  case Kind::SubstNonTypeTemplateParmExprClass:
    return templateArgument(cast<clang::SubstNonTypeTemplateParmExpr>(E));

  case Kind::OpaqueValueExprClass:
    if (Expr *Known = Current.Opaques.lookup(cast<clang::OpaqueValueExpr>(&E)))
      return M.clone(Known);
    break;
  case Kind::ArrayInitIndexExprClass:
    return M.reference(Current.ArrayIndex);
  case Kind::UnaryExprOrTypeTraitExprClass: {
    const auto &Query = cast<clang::UnaryExprOrTypeTraitExpr>(E);
    QualType T = Query.getTypeOfArgument();
    if (Query.getKind() == clang::UETT_SizeOf && Query.isArgumentType() &&
        T->isArithmeticType() && context().getTypeSize(T) <= 64 &&
        !T->isSpecificBuiltinType(clang::BuiltinType::LongDouble))
      return M.sizeOf(type(T));
    break;
  }
  case Kind::CXXNewExprClass:
    return placementNew(cast<clang::CXXNewExpr>(E));
  case Kind::CXXDeleteExprClass:
    return refuse("operator delete");
  default:
    break;
  }
  // Such as sizeof, offsetof, true and the type traits.
  if (Expr *Value = fold(E))
    return Value;
  return unsupported(llvm::Twine("this kind of expression (") +
                         E.getStmtClassName() + ")",
                     "write it with plain operators and calls");
}

Expr *Lowering::memberOwner(const clang::MemberExpr &E, Use Need) {
  return E.isArrow() ? M.dereference(expression(E.getBase()))
                     : expression(E.getBase(), Need);
}

Expr *Lowering::memberAccess(const clang::MemberExpr &E, Use Need) {
  const auto *Member = dyn_cast<clang::FieldDecl>(E.getMemberDecl());
  if (!Member) {
    Expr *Owner = expression(E.getBase(), Use::Effect);
    Expr *Static = object(*E.getMemberDecl(), Need);
    return Owner && Need == Use::Object
               ? M.dereference(M.comma(Owner, M.addressOf(Static)))
               : M.comma(Owner, Static);
  }
  if (const auto *Name =
          dyn_cast<clang::DeclRefExpr>(E.getBase()->IgnoreParens());
      Name && Need != Use::Object && !indexVariable(*Name->getDecl()).empty())
    return indexComponent(Name->getDecl()->getName(), Member->getName());
  if (Member->isBitField() && Need != Use::Object)
    return readBits(memberOwner(E, Use::Object), *Member);

  // C can read a member of a value, but only if it has the member by name.
  bool NeedsObject =
      Need == Use::Object || Member->isMutable() ||
      !record(*Member->getParent()).Fields.contains(Member->getFieldIndex());
  return field(memberOwner(E, NeedsObject ? Use::Object : Use::Value), *Member);
}

Expr *Lowering::conditionally(const clang::Expr *E, Use Need) {
  SaveAndRestore Conditional(Current.InConditional, true);
  if (Need == Use::Object)
    return address(E);
  Expr *Result = expression(E, Need);
  if (Need == Use::Value || (Result && Result->Ty->Is == Type::Void))
    return Result;
  return M.cast(M.voidType(), Result ? Result : M.number(0));
}

Expr *Lowering::conditional(const clang::AbstractConditionalOperator &E,
                            Use Need) {
  if (E.getType()->isVoidType())
    Need = Use::Effect;
  Expr *Setup = nullptr;
  if (const auto *Short = dyn_cast<clang::BinaryConditionalOperator>(&E))
    Current.Opaques[Short->getOpaqueValue()] =
        stable(expression(Short->getCommon(), Use::Object), Setup);

  Expr *Condition = expression(E.getCond());
  Expr *IfTrue = conditionally(E.getTrueExpr(), Need);
  Expr *IfFalse = conditionally(E.getFalseExpr(), Need);
  const Type *T = Need == Use::Effect ? M.voidType() : type(E.getType());
  T = Need == Use::Object ? M.pointerTo(T) : M.valueType(T);
  Expr *Result = M.comma(Setup, M.operation(Expr::Conditional, "", T,
                                            {Condition, IfTrue, IfFalse}));
  return Need == Use::Object ? M.dereference(Result) : Result;
}

Expr *Lowering::stable(Expr *Object, Expr *&Setup) {
  if (!Object->hasSideEffects())
    return Object;
  Variable *Address = temporary(M.pointerTo(Object->Ty));
  Setup = M.comma(Setup, M.assign(M.reference(Address), M.addressOf(Object)));
  return M.dereference(M.reference(Address));
}

} // namespace curewrite::opencl
