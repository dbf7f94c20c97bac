#include "Tracer.h"

using namespace clang;

namespace curewrite::tracing {

/// A larger constant object is not worked out at each use.
static constexpr int64_t MaxConstantBytes = 64;

IntegerType Tracer::integerType(QualType T) const {
  if (!T->isIntegralOrEnumerationType() || T->isIncompleteType())
    return {};
  return {std::min(Context.getIntWidth(T), 64U),
          T->isSignedIntegerOrEnumerationType()};
}

const Value *Tracer::truth(const Value *V) {
  if (V->Target)
    return V->MayBeNull ? Pool.mixed(V, V) : Pool.number(1);
  if (V->Known)
    return Pool.number(*V->Known != 0);
  const Value &Plain = V->unconverted();
  if (Plain.Is == Value::Form::Binary &&
      (BinaryOperator::isComparisonOp(Plain.Op) ||
       BinaryOperator::isLogicalOp(Plain.Op)))
    return &Plain;
  return Pool.binary(BO_NE, V, Pool.number(0));
}

const Value *Tracer::evaluateName(const ValueDecl *D) {
  if (const Value *Address = Top->Variables.lookup(D))
    return Address;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
    return Pool.number(Enumerator->getInitVal().tryExtValue().value_or(-1));
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return evaluate(Binding->getBinding());
  if (isa<FunctionDecl>(D)) {
    Region *&Code = Globals[D];
    if (!Code)
      Code = Pool.region({.Kind = Storage::Handle, .Declaration = D});
    return Pool.address(Code);
  }
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable)
    return Pool.fresh();
  if (Current->IsOnDevice && !indexVariable(*D).empty())
    return Pool.address(IndexVariables[indexVariable(*D)]);

  QualType T = Variable->getType();
  const Expr *Initializer = Variable->getAnyInitializer();
  if (T.isConstQualified() && T->isArithmeticType() && Initializer &&
      !isa<ParmVarDecl>(Variable) && !Initializer->isValueDependent() &&
      Initializer->isEvaluatable(Context)) {
    const Value *Address = newObject(T);
    Expr::EvalResult Folded;
    // The user's formula is kept, so that a check can see a division in it.
    bool KeepsFormula = isUserCode(*Variable) && StepsLeft > 0 &&
                        isa<BinaryOperator>(Initializer->IgnoreParenCasts());
    write(
        Address, T,
        !KeepsFormula && Initializer->EvaluateAsInt(Folded, Context) &&
                !isa<UnaryExprOrTypeTraitExpr>(Initializer->IgnoreParenCasts())
            ? Pool.number(Folded.Val.getInt().tryExtValue().value_or(-1))
            : evaluate(Initializer));
    return Address;
  }
  if (T.isConstQualified() && T->isRecordType() && Initializer &&
      !isa<ParmVarDecl>(Variable) &&
      memorySpace(*Variable) == MemorySpace::None && isUserCode(*Variable) &&
      StepsLeft > 0 && sizeInBytes(T, Context) <= MaxConstantBytes &&
      !Initializer->isValueDependent() && Initializer->isEvaluatable(Context)) {
    const Value *Address = newObject(T, Variable);
    initialize(Address, T, Initializer);
    return Address;
  }
  if (Variable->hasLocalStorage() || T->isReferenceType())
    return Store.asAddress(Pool.fresh(unsureTraits()));
  return global(*Variable);
}

const Value *Tracer::evaluateCast(const CastExpr &Cast) {
  const Expr *Operand = Cast.getSubExpr();
  const Value *V = evaluate(Operand);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue: {
    const Value *Held = read(Store.asAddress(V), Cast.getType(), Operand);
    if (V->Target && !V->Target->Declaration &&
        isa<DeclRefExpr>(Operand->IgnoreParens()) && Held->Known)
      Now.erase(V->Target);
    return Held;
  }
  case CK_IntegralCast:
    return Pool.converted(V, integerType(Cast.getType()));
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_FloatingToBoolean:
    return truth(V);
  case CK_FloatingToIntegral:
    return V->Is == Value::Form::Quotient
               ? Pool.binary(BO_Div, V->A, V->B)
               : Pool.converted(V, integerType(Cast.getType()));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    QualType From = Operand->getType();
    if (From->isPointerType())
      From = From->getPointeeType();
    for (const CXXBaseSpecifier *Base : Cast.path()) {
      V = base(Store.asAddress(V), *From->getAsCXXRecordDecl(),
               Base->getType());
      From = Base->getType();
    }
    return V;
  }
  case CK_BaseToDerived:
  case CK_Dynamic:
    if (V->Target && V->A->Known == 0 && Cast.getCastKind() != CK_Dynamic)
      return V;
    if (V->Target)
      passToUnseen(V, *Operand, Context.VoidPtrTy, true, unsureTraits());
    return Store.asAddress(Pool.fresh(V->Traits));
  case CK_LValueToRValueBitCast:
    return unknown(Cast.getType(), unsureTraits());
  default:
    return V;
  }
}

const Value *Tracer::operate(BinaryOperatorKind Op, const Value *A,
                             QualType Left, const Value *B, QualType Right,
                             const Expr &At) {
  bool IsAdditive = BinaryOperator::isAdditiveOp(Op);
  if (IsAdditive && Left->isPointerType() != Right->isPointerType()) {
    if (Right->isPointerType()) {
      std::swap(A, B);
      Left = Right;
    }
    return element(Store.asAddress(A),
                   Op == BO_Sub ? Pool.binary(BO_Sub, Pool.number(0), B) : B,
                   Left->getPointeeType());
  }
  if (A->Target || B->Target) {
    if (BinaryOperator::isEqualityOp(Op) && (A->Known == 0 || B->Known == 0))
      return Pool.binary(Op, truth(A->Target ? A : B), Pool.number(0));
    if (!BinaryOperator::isComparisonOp(Op)) {
      Store.escape(Now, A);
      Store.escape(Now, B);
    }
    return Pool.fresh(A->Traits | B->Traits);
  }
  if (!Left->isIntegralOrEnumerationType() && !Left->isPointerType())
    return Op == BO_Div ? Pool.mixed(A, B, Value::Form::Quotient)
                        : Pool.mixed(Pool.mixed(A, B), Pool.number(Op));

  const Value *Result = Pool.binary(Op, A, B, integerType(Left), &At);
  if (!IsTrial &&
      (Op == BO_Rem || Op == BO_And ||
       (Current->IsOnDevice && (BinaryOperator::isComparisonOp(Op) ||
                                (Op == BO_Mul && Result->has(FromBlock))))))
    record(Event::Kind::Arithmetic, At, Result);
  return Result;
}

const Value *Tracer::evaluateUnary(const UnaryOperator &Unary) {
  const Expr *Operand = Unary.getSubExpr();
  QualType T = Operand->getType();
  const Value *V = evaluate(Operand);
  if (Unary.isIncrementDecrementOp()) {
    const Value *Address = Store.asAddress(V);
    const Value *Old = read(Address, T, Operand);
    const Value *New = operate(Unary.isIncrementOp() ? BO_Add : BO_Sub, Old, T,
                               Pool.number(1), Context.IntTy, Unary);
    write(Address, T, New, &Unary);
    return Unary.isGLValue() ? Address : Unary.isPrefix() ? New : Old;
  }
  switch (Unary.getOpcode()) {
  case UO_Deref:
    return Store.asAddress(V);
  case UO_Minus:
    return T->isIntegerType() || V->Known
               ? Pool.binary(BO_Sub, Pool.number(0), V, integerType(T))
               : Pool.mixed(V, V);
  case UO_Not:
    return operate(BO_Sub, Pool.number(-1), T, V, T, Unary);
  case UO_LNot:
    return Pool.binary(BO_EQ, truth(V), Pool.number(0));
  case UO_Real:
  case UO_Imag:
    return Pool.fresh(unsureTraits());
  default:
    return V;
  }
}

const Value *Tracer::evaluateBinary(const BinaryOperator &Binary) {
  const Expr *Left = Binary.getLHS(), *Right = Binary.getRHS();
  BinaryOperatorKind Op = Binary.getOpcode();
  if (Binary.isLogicalOp()) {
    bool IsAnd = Op == BO_LAnd;
    const Value *First = condition(*Left), *Second = nullptr;
    auto Continue = [&] { Second = condition(*Right); };
    branch(
        First, *Left, [&] { IsAnd ? Continue() : void(); },
        [&] { IsAnd ? void() : Continue(); });
    if (!Second)
      return First;
    if (First->Known || Second->Known == !IsAnd)
      return Second;
    return Pool.binary(Op, First, Second);
  }
  if (Binary.isAssignmentOp()) {
    const Value *New = evaluate(Right);
    const Value *Address = addressOf(Left);
    QualType T = Left->getType();
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Binary)) {
      New = operate(BinaryOperator::getOpForCompoundAssignment(Op),
                    read(Address, T, Left), Compound->getComputationLHSType(),
                    New, Right->getType(), Binary);
      if (T->isIntegerType())
        New = Pool.converted(New, integerType(T));
    }
    write(Address, T, New, &Binary);
    return Binary.isGLValue() ? Address : New;
  }
  const Value *A = evaluate(Left), *B = evaluate(Right);
  if (Binary.isPtrMemOp()) {
    passToUnseen(A, *Left, Context.VoidPtrTy, true, unsureTraits());
    return Pool.fresh(unsureTraits());
  }
  return Op == BO_Comma
             ? B
             : operate(Op, A, Left->getType(), B, Right->getType(), Binary);
}

const Value *Tracer::evaluateChoice(const Expr &Test, const Expr *Then,
                                    const Expr *Else) {
  // `c ? a : b` of two variables is an lvalue, which is mostly just read.
  bool Reads =
      Then->isGLValue() && Then->getType()->isScalarType() && Else->isGLValue();
  auto Take = [&](const Expr *Side) {
    const Value *V = evaluate(Side);
    if (Reads)
      V = read(Store.asAddress(V), Side->getType(), Side);
    Now.Result = V;
  };
  branch(condition(Test), Test, [&] { Take(Then); }, [&] { Take(Else); });
  const Value *Result = std::exchange(Now.Result, nullptr);
  if (!Result)
    return Pool.fresh();
  if (!Reads)
    return Result;
  const Value *Address = newObject(Then->getType());
  write(Address, Then->getType(), Result);
  return Address;
}

const Value *Tracer::evaluateOther(const Expr &E) {
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&E)) {
    llvm::APSInt Whole(64, /*isUnsigned=*/false);
    bool IsExact = false;
    Literal->getValue().convertToInteger(Whole, llvm::APFloat::rmTowardZero,
                                         &IsExact);
    return IsExact ? Pool.number(Whole.getExtValue()) : Pool.fresh();
  }
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr>(E))
    return Pool.number(0);
  if (isa<CXXThrowExpr>(E)) {
    Now = State::unreached();
    return Pool.fresh();
  }
  if (const auto *Block = dyn_cast<StmtExpr>(&E)) {
    execute(Block->getSubStmt());
    return unknown(E.getType(), unsureTraits());
  }
  // Clang's own headers make `threadIdx.x` a property.
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&E))
    if (const auto *Property =
            dyn_cast<MSPropertyRefExpr>(Pseudo->getSyntacticForm())) {
      int64_t Axis = Property->getPropertyDecl()->getName().front() - 'x';
      return read(Pool.advanced(addressOf(Property->getBaseExpr()),
                                Pool.number(4 * Axis)),
                  E.getType());
    }

  unsigned Traits = isa<UnaryExprOrTypeTraitExpr>(E) ? +FromSizeof : 0U;
  if (Expr::EvalResult Folded; E.isPRValue() && !E.isValueDependent() &&
                               E.EvaluateAsInt(Folded, Context))
    return Pool.number(Folded.Val.getInt().extOrTrunc(64).getSExtValue(),
                       Traits);
  if (Traits || isa<StringLiteral, PredefinedExpr, CXXTypeidExpr>(E))
    return Pool.fresh(Traits);
  for (const Stmt *Child : E.children())
    if (const auto *Operand = dyn_cast_if_present<Expr>(Child))
      passToUnseen(evaluate(Operand), *Operand, Context.VoidPtrTy, true,
                   unsureTraits());
  return unknown(E.getType(), unsureTraits());
}

void Tracer::noteOrigin(const Expr &Pointer, Storage Kind) {
  const void *Holder = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Pointer))
    Holder = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Pointer))
    Holder = Member->getMemberDecl();
  for (const void *Key : {Holder, static_cast<const void *>(&Pointer)})
    if (Storage &Known = Out.Origins.try_emplace(Key, Kind).first->second;
        Known != Kind)
      Known = Storage::Unknown;
}

const Value *Tracer::evaluate(const Expr *E) {
  --StepsLeft;
  --FileStepsLeft;
  if (!E || E->isTypeDependent() || E->containsErrors())
    return Pool.fresh(unsureTraits());
  const Value *V = evaluateNode(E->IgnoreParens());
  if (Out.NotesOrigins && !IsTrial && V->Target && E->isPRValue() &&
      E->getType()->isPointerType())
    noteOrigin(*E->IgnoreParenCasts(), V->Target->Kind);
  return V;
}

const Value *Tracer::evaluateNode(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return evaluateName(Name->getDecl());
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E))
    return Pool.number(Literal->getValue().zextOrTrunc(64).getSExtValue());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(*Unary);
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const Value *Object = addressOf(Member->getBase());
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl())) {
      const Value *Address = field(Object, *Field);
      return Field->getType()->isReferenceType()
                 ? Store.asAddress(read(Address, Field->getType()))
                 : Address;
    }
    return evaluateName(Member->getMemberDecl());
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    const Value *Array = addressOf(Subscript->getBase());
    return element(Array, evaluate(Subscript->getIdx()), E->getType());
  }
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return launch(*Launch);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return evaluateCall(*Call);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return evaluateChoice(*Choice->getCond(), Choice->getTrueExpr(),
                          Choice->getFalseExpr());
  if (isa<CXXThisExpr>(E))
    return Top->This ? Top->This : Store.asAddress(Pool.fresh(unsureTraits()));
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return evaluate(Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return evaluate(Default->getExpr());
  if (const auto *Given = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return evaluate(Given->getReplacement());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
    return evaluate(Opaque->getSourceExpr());
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E)) {
    // Its destructor is not followed.
    const Value *Address = evaluate(Bound->getSubExpr());
    Store.escape(Now, Address);
    return Address;
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    const Value *V = evaluate(Temporary->getSubExpr());
    if (!E->getType()->isScalarType())
      return V;
    const Value *Address = newObject(E->getType());
    write(Address, E->getType(), V);
    return Address;
  }
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && (E->getType()->isScalarType() || List->isGLValue()))
    return List->getNumInits() ? evaluate(List->getInit(0)) : Pool.number(0);
  if (isa<CXXConstructExpr, InitListExpr, LambdaExpr>(E)) {
    const Value *Address = newObject(E->getType());
    initialize(Address, E->getType(), E);
    return Address;
  }
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return evaluateNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    const Value *Address = addressOf(Delete->getArgument());
    if (Delete->isArrayForm())
      Store.forget(Now, Address, std::nullopt, 0);
    else
      destroy(Address, Delete->getDestroyedType(), Delete);
    if (const FunctionDecl *Operator = Delete->getOperatorDelete();
        Operator && Operator->hasBody() && isUserCode(*Operator))
      Store.escape(Now, Address);
    else
      record(Event::Kind::Delete, *Delete, Address);
    return Pool.fresh();
  }
  return evaluateOther(*E);
}

} // namespace curewrite::tracing
