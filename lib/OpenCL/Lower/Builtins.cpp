// CUDA's and the C library's functions and variables.
#include "Lowering.h"

#include "clang/Basic/Builtins.h"

using llvm::dyn_cast;

namespace curewrite::opencl {

Expr *Lowering::indexComponent(StringRef Vector, StringRef Component) {
  Expr *Index =
      M.literal((Vector + "." + Component).str(), M.integer("unsigned int"));
  if (Vector == "threadIdx")
    Index->Does = Effect::PerThread;
  return Index;
}

Expr *Lowering::indexVector(StringRef Vector, QualType T) {
  Expr *List = aggregate(T, nullptr, [&](unsigned I, QualType) {
    return indexComponent(Vector, StringRef("xyz").substr(I, 1));
  });
  return M.operation(Expr::Compound, "", List->Ty, {List});
}

static bool takesOnlyScalars(const clang::CallExpr &E) {
  return llvm::all_of(E.arguments(), [](const clang::Expr *Argument) {
    QualType T = Argument->getType();
    T = T->isPointerType() ? T->getPointeeType() : T;
    return Argument->isPRValue() && (T->isVoidType() || T->isScalarType());
  });
}

/// `make_float4` and its kin.
static bool makesVector(const clang::FunctionDecl &Callee) {
  const clang::RecordDecl *Result = Callee.getReturnType()->getAsRecordDecl();
  return Result && Callee.getIdentifier() && Result->getIdentifier() &&
         Callee.getName() == "make_" + Result->getName().str() &&
         Callee.getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         Callee.getNumParams() == Result->getNumFields();
}

/// The function of the same name and type in `__cucl`, if there is one.
static const clang::FunctionDecl *
ownReplacement(const clang::FunctionDecl &Callee) {
  clang::ASTContext &Context = Callee.getASTContext();
  if (!Callee.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return nullptr;
  const auto *Own = Context.getTranslationUnitDecl()
                        ->lookup(&Context.Idents.get("__cucl"))
                        .find_first<clang::NamespaceDecl>();
  if (Own)
    for (const clang::NamedDecl *D : Own->lookup(Callee.getDeclName()))
      if (const auto *Function = dyn_cast<clang::FunctionDecl>(D);
          Function && Context.hasSameFunctionTypeIgnoringExceptionSpec(
                          Function->getType(), Callee.getType()))
        return Function;
  return nullptr;
}

Expr *Lowering::builtinCall(const clang::CallExpr &E,
                            const clang::FunctionDecl &Callee, Use Need) {
  std::string Name = ruleName(Callee);

  if (makesVector(Callee)) {
    Expr *List = aggregate(E.getType(), nullptr, [&](unsigned I, QualType) {
      return expression(E.getArg(I));
    });
    return M.operation(Expr::Compound, "", List->Ty, {List});
  }

  if (const clang::FunctionDecl *Own = ownReplacement(Callee))
    return callTo(*Own, {}, {E.getArgs(), E.getNumArgs()});
  if (Name == "printf")
    return print(E);
  if (Name == "__trap" || Name == "__builtin_trap")
    return failure("the kernel trapped");
  if (Name == "__assert_fail")
    if (const auto *Text =
            dyn_cast<clang::StringLiteral>(E.getArg(0)->IgnoreImpCasts()))
      return failure("Assertion `" + Text->getBytes() + "` failed");
  if (Name == "__builtin_addressof" || Name == "std::addressof" ||
      Name == "std::__addressof")
    return address(E.getArg(0));

  if (const FunctionRule *Rule = Rules.findFunction(Name))
    if (Expr *Mapped = ruleCall(E, *Rule, Need))
      return Mapped;
  // Such as numeric_limits<T>::max() and __builtin_huge_val().
  if (E.isPRValue() &&
      (Callee.getBuiltinID() || (Callee.isConstexpr() && E.getNumArgs() == 0)))
    if (Expr *Value = fold(E))
      return Value;
  return Rules.whyUnsupported(Name).Refuse && !Callee.isTrivial() ? refuse(Name)
                                                                  : nullptr;
}

Expr *Lowering::droppedArguments(const clang::CallExpr &E) {
  Expr *Effects = nullptr;
  if (const auto *Access =
          dyn_cast<clang::MemberExpr>(E.getCallee()->IgnoreParenImpCasts()))
    Effects = expression(Access->getBase(), Use::Effect);
  for (const clang::Expr *Argument : E.arguments())
    Effects = M.comma(Effects, expression(Argument, Use::Effect));
  return Effects;
}

Expr *Lowering::ruleCall(const clang::CallExpr &E, const FunctionRule &Rule,
                         Use Need) {
  auto CallWith = [&](std::vector<Expr *> Arguments, Effect Does) {
    Expr *Call = M.builtin(Rule.Target, M.valueType(type(E.getType())),
                           std::move(Arguments), Does);
    Call->Where = blame(Here);
    return Call;
  };
  auto Forward = [&](std::vector<Expr *> Arguments, Effect Does) -> Expr * {
    if (!takesOnlyScalars(E))
      return nullptr;
    for (const clang::Expr *Argument : E.arguments())
      Arguments.push_back(exactly(Argument, Argument->getType()));
    return CallWith(std::move(Arguments), Does);
  };
  bool IsAboutBlock =
      llvm::all_of(E.arguments(), [&](const clang::Expr *Group) {
        return isOpaque(Group->getType());
      });

  switch (Rule.Form) {
  case CallForm::Math:
  case CallForm::MathWithExponent:
    return takesOnlyScalars(E) ? mathCall(E, Rule) : nullptr;
  case CallForm::Pure:
    return Forward({}, Effect::None);
  case CallForm::Stateful:
    return Forward({}, Effect::Memory);
  case CallForm::WarpBarrier:
    return Forward({M.boolean(true)}, Effect::WarpBarrier);
  case CallForm::Warp:
    return Forward({M.boolean(true), M.lanes()}, Effect::WarpBarrier);
  case CallForm::Counting:
    return Forward({M.boolean(true), M.scratch()}, Effect::Collective);
  case CallForm::Barrier:
    if (!IsAboutBlock)
      return nullptr;
    return M.comma(
        droppedArguments(E),
        CallWith({M.literal("CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
                            M.integer())},
                 Effect::Barrier));
  case CallForm::BlockQuery: {
    if (!IsAboutBlock)
      return nullptr;
    Expr *Answer = CallWith(
        {}, Rule.Target == "cu_thread_rank" ? Effect::PerThread : Effect::None);
    if (E.getType()->isIntegerType() &&
        context().getTypeSize(E.getType()) != 32)
      Answer = M.cast(Answer->Ty, Answer);
    return M.comma(droppedArguments(E), Answer);
  }
  case CallForm::Index:
    return M.comma(droppedArguments(E), indexVector(Rule.Target, E.getType()));
  case CallForm::FreshLoad:
    return M.dereference(M.cast(M.pointerTo(type(E.getType().withVolatile())),
                                expression(E.getArg(0))));
  case CallForm::Load:
    return M.dereference(expression(E.getArg(0)));
  case CallForm::Store:
    return M.assign(M.dereference(expression(E.getArg(0))),
                    expression(E.getArg(1)));
  case CallForm::Identity:
    if (E.isGLValue())
      return expression(E.getArg(0), Need == Use::Effect ? Use::Value : Need);
    // The algorithm std::move has the same name.
    return E.getDirectCallee()->isInStdNamespace()
               ? nullptr
               : exactly(E.getArg(0), E.getType());
  case CallForm::Hint:
    return M.comma(droppedArguments(E), M.cast(M.voidType(), M.number(0)));
  }
  llvm_unreachable("every form is handled");
}

Expr *Lowering::mathCall(const clang::CallExpr &E, const FunctionRule &Rule) {
  QualType Result = E.getType(), Common = Result;
  bool IsInteger = Result->isIntegerType() && !Rule.IntegerTarget.empty();
  if (!IsInteger && !Result->isRealFloatingType()) {
    bool AllFloat =
        llvm::all_of(E.arguments(), [](const clang::Expr *Argument) {
          return Argument->getType()->isPointerType() ||
                 Argument->getType()->isSpecificBuiltinType(
                     clang::BuiltinType::Float);
        });
    Common = AllFloat ? context().FloatTy : context().DoubleTy;
  }

  std::vector<Expr *> Arguments;
  bool Stores = false;
  for (const clang::Expr *Argument : E.arguments()) {
    bool IsPointer = Argument->getType()->isPointerType();
    bool IsExponent =
        Rule.Form == CallForm::MathWithExponent && !Arguments.empty();
    Stores |= IsPointer;
    Arguments.push_back(exactly(
        Argument, IsPointer || IsExponent ? Argument->getType() : Common));
  }
  bool IsFast = Options.FastMath && !Rule.FastTarget.empty() &&
                Common->isSpecificBuiltinType(clang::BuiltinType::Float);
  return M.builtin(IsInteger ? Rule.IntegerTarget
                   : IsFast  ? Rule.FastTarget
                             : Rule.Target,
                   M.valueType(type(Result)), std::move(Arguments),
                   Stores ? Effect::Memory : Effect::None);
}

Expr *Lowering::failure(const llvm::Twine &Message) {
  static constexpr StringRef Symbol = "cucl::assertion";
  Variable *&Report = BySymbol[Symbol];
  if (!Report) {
    Report =
        M.variable("assertion", M.make(Type{Type::Opaque, "cu_assertion"}));
    Report->Kept = Storage::Device;
    Report->Symbol = Symbol;
  }
  Origin Where = blame(Here);
  clang::PresumedLoc Place =
      Where.File->sources().getPresumedLoc(Where.Range.getBegin());
  std::string Text = llvm::formatv(
      "{0}:{1}: {2}", Path(Place.getFilename()).filename().string(),
      Place.getLine(), Message.str());
  return M.builtin("cu_assert_fail", M.voidType(),
                   {M.addressOf(M.reference(Report)), stringLiteral(Text)},
                   Effect::Memory);
}

} // namespace curewrite::opencl
