#include "Tracer.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::tracing {

static constexpr unsigned MaxCallDepth = 16;

llvm::SmallVector<const Value *>
Tracer::evaluateAll(llvm::ArrayRef<const Expr *> List) {
  llvm::SmallVector<const Value *> Values;
  Values.reserve(List.size());
  for (const Expr *E : List)
    Values.push_back(evaluate(E));
  return Values;
}

bool Tracer::canEnter(const FunctionDecl &Function) const {
  if (!Function.doesThisDeclarationHaveABody() || Function.isInvalidDecl() ||
      Function.isDependentContext())
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Method && Method->getParent()->getName() == "dim3")
    return true;
  unsigned Depth = 0;
  for (const Activation *A = Top->Is; A; A = A->Caller)
    if (A->Function == &Function || ++Depth > MaxCallDepth)
      return false;
  return StepsLeft > 0 && isUserCode(Function);
}

void Tracer::initializeMembers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Part : Constructor.inits()) {
    const Expr *E = Part->getInit();
    if (Part->isMemberInitializer())
      initialize(field(Top->This, *Part->getMember()),
                 Part->getMember()->getType(), E);
    else if (Part->isBaseInitializer())
      initialize(base(Top->This, *Constructor.getParent(), E->getType()),
                 E->getType(), E);
    else if (Part->isDelegatingInitializer())
      initialize(Top->This, E->getType(), E);
    else
      Store.forget(Now, Top->This, std::nullopt, evaluate(E)->Traits);
  }
}

const Value *Tracer::enter(const FunctionDecl &Function, const Expr *Call,
                           const Value *This, Arguments Given) {
  if (!IsTrial)
    Entered.insert(&Function);
  if (Current->IsOnDevice)
    Out.ReachedOnDevice.insert(&Function);
  bool IsStart = Top->Is->Function == &Function && !Call;
  Frame Callee{IsStart ? Top->Is
                       : &Out.Activations.emplace_back(
                             Activation{&Function, Call, Top->Is}),
               This};
  llvm::SaveAndRestore Inside(Top, &Callee);
  llvm::SaveAndRestore<State *> NoBreak(Broken, nullptr);
  llvm::SaveAndRestore<State *> NoContinue(Continued, nullptr);

  if (This && isLambdaCallOperator(&Function)) {
    llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
    FieldDecl *Outer = nullptr;
    const CXXRecordDecl *Class = cast<CXXMethodDecl>(Function).getParent();
    Class->getCaptureFields(Captures, Outer);
    auto Captured = [&](const FieldDecl *Field, bool IsIndirect) {
      const Value *Address = field(This, *Field);
      return IsIndirect ? Store.asAddress(read(Address, Field->getType()))
                        : Address;
    };
    for (const LambdaCapture &Capture : Class->captures())
      if (const FieldDecl *Field =
              Capture.capturesVariable()
                  ? Captures.lookup(Capture.getCapturedVar())
                  : nullptr)
        Callee.Variables[Capture.getCapturedVar()] =
            Captured(Field, Field->getType()->isReferenceType());
    Callee.This =
        Outer ? Captured(Outer, Outer->getType()->isPointerType()) : nullptr;
  }
  llvm::SmallVector<const Region *> Copies;
  for (auto [Parameter, V] : llvm::zip(Function.parameters(), Given)) {
    QualType T = Parameter->getType();
    if (T->isReferenceType() || T->isRecordType()) {
      Callee.Variables[Parameter] = Store.asAddress(V);
      continue;
    }
    const Value *Address = Callee.Variables[Parameter] =
        newObject(T, Parameter);
    write(Address, T, V);
    Copies.push_back(Address->Target);
  }

  const Guard *Before = Now.When;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    initializeMembers(*Constructor);
  execute(Function.getBody());
  Now = Store.join(std::move(Callee.Returned), std::move(Now));
  Now.When = Before;
  for (const Region *Copy : Copies)
    Now.erase(Copy);
  const Value *Result = std::exchange(Now.Result, nullptr);
  return Result ? Result : Pool.fresh(unsureTraits());
}

void Tracer::passToUnseen(const Value *V, const Expr &Argument,
                          QualType Parameter, bool MayKeep, unsigned Traits) {
  if (!V->Target || V->points(Storage::Handle))
    return;
  if (MayKeep)
    Store.giveAway(Now, V->Target, Traits);
  QualType Pointee = Parameter->getPointeeType();
  if (Pointee.isNull() || Pointee.isConstQualified() || !isTracked(*V->Target))
    return;
  // `&object.member` leaves the other members as they are.
  const Expr *Object = Argument.IgnoreParenCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Object);
  if (Unary && Unary->getOpcode() == UO_AddrOf)
    Object = Unary->getSubExpr()->IgnoreParens();
  else if (!Parameter->isReferenceType() && !Object->getType()->isArrayType())
    Object = nullptr;
  Store.forget(Now, V,
               isa_and_nonnull<MemberExpr>(Object)
                   ? sizeInBytes(Object->getType(), Context)
                   : std::nullopt,
               Traits);
}

/// What `std::function` and the like run is the user's code too.
static bool mayRunUserCode(const FunctionDecl &Callee) {
  return Callee.getOverloadedOperator() == OO_Call ||
         (isUserCode(Callee) && !Callee.isImplicit());
}

const Value *Tracer::callUnseen(const CallSite &Site, const Value *This,
                                Arguments Given) {
  const FunctionDecl *Callee = Site.Callee;
  bool IsUsers = !Callee || mayRunUserCode(*Callee);
  StringRef Name = IsUsers ? "" : libraryName(*Callee);
  if (Now.IsReached && !IsTrial && (IsUsers || !Name.empty())) {
    Event &Call = record(Event::Kind::Call, *Site.Call, Given);
    Call.Callee = Callee;
    Call.Name = Name;
  }
  if (Callee && Callee->isNoReturn())
    Now = State::unreached();

  // The result of a plain function of numbers is as its arguments are.
  const Value *Result = Pool.fresh(IsUsers || This ? unsureTraits() : 0);
  bool MayKeep = IsUsers || This || !Callee->isExternC();
  MayKeep &= !isRuntimeCall(Name) || Name.contains("Launch") ||
             Name.contains("Callback") || Name.contains("Graph");
  for (auto [I, V] : llvm::enumerate(Given)) {
    const Expr &Argument = *Site.Arguments[I];
    if (!IsUsers && !isRuntimeCall(Name) && V->Target && Argument.isGLValue() &&
        Argument.getType().isConstQualified() &&
        Argument.getType()->isArithmeticType())
      recordAccess(Event::Kind::Read, V, Argument.getType(), &Argument);
    if (V->Target)
      Result = Pool.mixed(Result, Pool.fresh(unsureTraits()));
    else
      Result = Pool.mixed(Result, V);
    passToUnseen(V, Argument,
                 Callee && I < Callee->getNumParams()
                     ? Callee->getParamDecl(I)->getType()
                 : Argument.isGLValue()
                     ? Context.getLValueReferenceType(Argument.getType())
                     : Argument.getType(),
                 MayKeep, unsureTraits());
    // A device pointer's bytes may be copied into a table on the device.
    if (const Contents *Held = V->Target ? Now.find(V->Target) : nullptr)
      for (const Cell &C : Held->Cells)
        Store.escape(Now, C.Held);
  }
  if (const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
      Method && This) {
    Store.giveAway(Now, This->Target, unsureTraits());
    if (!Method->isConst() && isTracked(*This->Target))
      Store.forget(
          Now, This,
          IsUsers
              ? std::nullopt
              : sizeInBytes(Method->getFunctionObjectParameterType(), Context),
          unsureTraits());
  }
  if (IsUsers)
    forgetWhere(
        [](const Region &R) { return R.Escapes || R.Kind == Storage::Static; });

  QualType T = Site.Call->getType();
  if (const EnumDecl *Status = T->getAsEnumDecl();
      Status && Status->getName() == "cudaError" && isRuntimeCall(Name) &&
      !Name.ends_with("Query"))
    return Pool.number(0);
  if (Site.Call->isGLValue() || T->isPointerType())
    return Store.asAddress(Pool.fresh(Result->Traits | unsureTraits()));
  return T->isRecordType() ? unknown(T, Result->Traits) : Result;
}

const Value *Tracer::call(const CallSite &Site, const Value *This,
                          Arguments Given) {
  const FunctionDecl &Callee = *Site.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Method && This && Callee.isTrivial()) {
    QualType T = Method->getFunctionObjectParameterType();
    if (Given.size() == 1)
      write(This, T, read(Store.asAddress(Given[0]), T, Site.Arguments[0]),
            Site.Call);
    return This;
  }
  if (!isUserCode(Callee) || Callee.getBuiltinID())
    if (const Value *Result = callLibrary(Site, This, Given))
      return Result;
  bool IsDispatched =
      Method && Site.Object && Method->isVirtual() &&
      Method->getDevirtualizedMethod(Site.Object, false) != Method;
  if (IsDispatched || isKernel(Callee) || !canEnter(Callee))
    return callUnseen(Site, This, Given);
  return enter(Callee, Site.Call, This, Given);
}

void Tracer::construct(const Value *Address, const CXXConstructExpr &Call) {
  CallSite Site = *asCall(Call);
  auto Given = evaluateAll(Site.Arguments);
  if (Call.getType()->isArrayType() || Call.requiresZeroInitialization())
    Store.forget(Now, Address, sizeInBytes(Call.getType(), Context), 0);
  if (!Call.getType()->isArrayType())
    call(Site, Address, Given);
}

const Value *Tracer::evaluateCall(const CallExpr &Call) {
  if (Call.isUnevaluatedBuiltinCall(Context))
    return Pool.fresh();
  CallSite Site = asCall(Call).value_or(
      CallSite{&Call, nullptr, nullptr, {Call.getArgs(), Call.getNumArgs()}});
  if (!Site.Callee)
    if (const Region *Code = evaluate(Call.getCallee())->Target)
      if (const auto *Function =
              dyn_cast_if_present<FunctionDecl>(Code->Declaration))
        Site.Callee =
            Function->getDefinition() ? Function->getDefinition() : Function;
  const Value *This = Site.Object ? addressOf(Site.Object) : nullptr;
  auto Given = evaluateAll(Site.Arguments);
  return Site.Callee ? call(Site, This, Given) : callUnseen(Site, This, Given);
}

} // namespace curewrite::tracing
