// Conversions. One that C makes by itself, with the same result, stays
// unwritten.
#include "Lowering.h"

#include "clang/AST/RecordLayout.h"

using llvm::dyn_cast;
using llvm::isa;

namespace curewrite::opencl {

/// CUDA clamps a number that is out of range, where a CPU gives garbage.
Expr *Lowering::floatToInteger(Expr *Value, QualType T) {
  bool IsUnsigned = T->isUnsignedIntegerOrEnumerationType();
  uint64_t Width = context().getTypeSize(T);
  std::string Wide =
      std::string(IsUnsigned ? "u" : "") + (Width > 32 ? "long" : "int");
  const Type *Result = M.valueType(type(T));
  if (Width >= 32)
    return M.builtin("convert_" + Wide + "_sat", Result, {Value});
  return M.cast(
      Result, M.builtin("convert_" + Wide + "_sat", M.integer(Wide), {Value}));
}

/// Whether C gives the lowered \p E the type that C++ gave it.
static bool keepsTypeInC(const clang::Expr *E,
                         const clang::ASTContext &Context) {
  QualType T = E->getType();
  E = E->IgnoreParens();
  if (const auto *Default = dyn_cast<clang::CXXDefaultArgExpr>(E))
    return keepsTypeInC(Default->getExpr(), Context);
  if (!isa<clang::ExplicitCastExpr>(E) && T->isIntegralOrEnumerationType() &&
      (T->isEnumeralType() || Context.getTypeSize(T) < 32 ||
       E->refersToBitField()))
    return false;
  const auto *Implicit = dyn_cast<clang::ImplicitCastExpr>(E);
  if (!Implicit)
    return true;
  switch (Implicit->getCastKind()) {
  case clang::CK_LValueToRValue:
  case clang::CK_NoOp:
  case clang::CK_UserDefinedConversion:
    return keepsTypeInC(Implicit->getSubExpr(), Context);
  case clang::CK_IntegralCast:
  case clang::CK_IntegralToFloating:
  case clang::CK_FloatingCast:
  case clang::CK_NullToPointer:
    return false;
  default:
    return true;
  }
}

Expr *Lowering::exactly(const clang::Expr *E, QualType T) {
  Expr *Value = expression(E);
  if (!T->isScalarType() ||
      (context().hasSameUnqualifiedType(E->getType(), T) &&
       keepsTypeInC(E, context())))
    return Value;
  // A number is easier to read in its new type than behind a cast.
  if (Value->Is == Expr::Literal && Value->Does == Effect::None &&
      context().hasSameUnqualifiedType(E->getType(), T) &&
      context().getTypeSize(T) >= 32)
    if (Expr *Number = fold(*E))
      return Number;
  return M.cast(M.valueType(type(T)), Value);
}

Expr *Lowering::conversion(const clang::CastExpr &E, Use Need) {
  QualType T = E.getType();
  if (E.getCastKind() == clang::CK_ToVoid) {
    Expr *Effect = expression(E.getSubExpr(), Use::Effect);
    return Need == Use::Effect
               ? Effect
               : M.cast(M.voidType(), Effect ? Effect : M.number(0));
  }
  if (Need == Use::Effect && E.getCastKind() == clang::CK_NoOp)
    return expression(E.getSubExpr(), Need);

  Expr *Value = conversionItself(E, Need == Use::Effect ? Use::Value : Need);
  if (isa<clang::ImplicitCastExpr>(E) || E.isGLValue() || !T->isScalarType())
    return Value;
  // Lowering the conversion may have written the cast already.
  const auto *Inner = dyn_cast<clang::ImplicitCastExpr>(E.getSubExpr());
  auto IsWritten = [](clang::CastKind K) {
    return K == clang::CK_FloatingToIntegral ||
           K == clang::CK_IntegralToPointer ||
           K == clang::CK_PointerToIntegral || K == clang::CK_BitCast;
  };
  if (IsWritten(E.getCastKind()) ||
      (Inner && E.getCastKind() == clang::CK_NoOp &&
       Inner->getCastKind() == clang::CK_FloatingToIntegral))
    return Value;
  return M.cast(M.valueType(type(T)), Value);
}

Expr *Lowering::conversionItself(const clang::CastExpr &E, Use Need) {
  const clang::Expr *Operand = E.getSubExpr();
  QualType T = E.getType(), From = Operand->getType();
  auto Written = [&](Expr *Value) {
    return M.cast(M.valueType(type(T)), Value);
  };

  switch (E.getCastKind()) {
  case clang::CK_NoOp:
    if (E.isGLValue() && isa<clang::ExplicitCastExpr>(E) &&
        From.getCVRQualifiers() != T.getCVRQualifiers())
      return atOffset(expression(Operand, Use::Object), 0, T);
    [[fallthrough]];
  case clang::CK_ConstructorConversion:
  case clang::CK_UserDefinedConversion:
    return expression(Operand, Need);
  case clang::CK_ArrayToPointerDecay:
    return expression(Operand, Use::Object);
  case clang::CK_IntegralCast:
    // An enumeration is promoted by its values, not by the type that holds it.
    if (From->isEnumeralType() && isa<clang::ImplicitCastExpr>(E) &&
        !llvm::cast<clang::ImplicitCastExpr>(E).isPartOfExplicitCast()) {
      Expr *Value = expression(Operand);
      bool IsInt = Value->Is == Expr::Reference &&
                   Value->Var->Kept == Storage::Enumerator;
      return IsInt && T->isSpecificBuiltinType(clang::BuiltinType::Int)
                 ? Value
                 : Written(Value);
    }
    [[fallthrough]];
  case clang::CK_LValueToRValue:
  case clang::CK_FunctionToPointerDecay:
  case clang::CK_IntegralToBoolean:
  case clang::CK_PointerToBoolean:
  case clang::CK_IntegralToFloating:
  case clang::CK_FloatingCast:
    std::ignore = type(T->isFunctionPointerType() ? context().IntTy : T);
    return expression(Operand);
  case clang::CK_FloatingToBoolean:
    return M.logical("!=", {expression(Operand), M.number(0)});
  case clang::CK_FloatingToIntegral:
    if (const auto *Literal =
            dyn_cast<clang::FloatingLiteral>(Operand->IgnoreParens());
        Literal && Literal->getValueAsApproximateDouble() < 128)
      return Written(expression(Operand));
    return floatToInteger(expression(Operand), T);
  case clang::CK_NullToPointer:
    return M.comma(expression(Operand, Use::Effect), zero(T));
  case clang::CK_IntegralToPointer:
  case clang::CK_PointerToIntegral:
    return Written(expression(Operand));
  case clang::CK_BitCast: {
    Expr *Value = expression(Operand);
    if (isa<clang::ImplicitCastExpr>(E) && T->isVoidPointerType())
      return Value;
    // nvcc lets one type's pointer read another's data; OpenCL's compilers need
    // telling.
    const Type *Target = M.valueType(type(T));
    bool FromBytes =
        From->isPointerType() && (From->getPointeeType()->isVoidType() ||
                                  From->getPointeeType()->isCharType());
    return M.cast(FromBytes || Target->Is != Type::Pointer
                      ? Target
                      : aliasingPointer(Target),
                  Value);
  }
  case clang::CK_LValueBitCast:
    return M.dereference(
        M.cast(aliasingPointer(M.pointerTo(type(T))), address(Operand)));
  case clang::CK_LValueToRValueBitCast: {
    Variable *Bits = temporary(type(T));
    return M.comma(
        M.copyBytes(M.reference(Bits), expression(Operand, Use::Object)),
        M.reference(Bits));
  }
  case clang::CK_DerivedToBase:
  case clang::CK_UncheckedDerivedToBase:
  case clang::CK_BaseToDerived:
    return classConversion(E);
  default:
    return unsupported(llvm::Twine("this conversion (") + E.getCastKindName() +
                           ")",
                       "use plain numbers, pointers and classes");
  }
}

Expr *Lowering::classConversion(const clang::CastExpr &E) {
  const clang::Expr *Operand = E.getSubExpr();
  bool IsPointer = E.getType()->isPointerType();
  auto ClassOf = [&](QualType T) {
    return IsPointer ? T->getPointeeType() : T;
  };
  QualType From = ClassOf(Operand->getType()), To = ClassOf(E.getType());
  if (isOpaque(From))
    return expression(Operand, IsPointer ? Use::Value : Use::Object);

  bool Downwards = E.getCastKind() == clang::CK_BaseToDerived;
  int64_t Offset = 0;
  const clang::CXXRecordDecl *Class =
      (Downwards ? To : From)->getAsCXXRecordDecl();
  for (const clang::CXXBaseSpecifier *Step : E.path()) {
    if (Step->isVirtual())
      return unsupported("a virtual base class", "inherit without 'virtual'");
    const clang::CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Offset += context()
                  .getASTRecordLayout(Class)
                  .getBaseClassOffset(Base)
                  .getQuantity();
    Class = Base;
  }
  auto Convert = [&](Expr *Object) {
    if (Downwards)
      return atOffset(Object, -Offset, To);
    QualType Derived = From;
    for (const clang::CXXBaseSpecifier *Step : E.path())
      Object =
          base(Object,
               *std::exchange(Derived, Step->getType())->getAsCXXRecordDecl(),
               Step->getType());
    return Object;
  };
  if (!IsPointer)
    return Convert(expression(Operand, Use::Object));
  if (E.getCastKind() == clang::CK_UncheckedDerivedToBase ||
      isa<clang::CXXThisExpr>(Operand->IgnoreParenImpCasts()))
    return M.addressOf(Convert(M.dereference(expression(Operand))));

  // A null pointer stays null.
  const Type *Result = M.valueType(type(E.getType()));
  if (Offset == 0)
    return M.cast(Result, expression(Operand));
  Variable *Pointer = temporary(type(Operand->getType()));
  return M.operation(Expr::Conditional, "", Result,
                     {M.assign(M.reference(Pointer), expression(Operand)),
                      M.addressOf(Convert(M.dereference(M.reference(Pointer)))),
                      zero(E.getType())});
}

} // namespace curewrite::opencl
