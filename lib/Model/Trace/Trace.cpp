#include "Tracer.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite {

bool isUnder(const Guard *Inner, const Guard *Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner->Outer;
  return Inner == Outer;
}

bool areExclusive(const Event &First, const Event &Second) {
  for (const Guard *A = First.When; A; A = A->Outer)
    for (const Guard *B = Second.When; B; B = B->Outer)
      if (A->Holds != B->Holds && A->Condition->equals(*B->Condition))
        return true;
  return false;
}

const Expr &Event::argument(unsigned Position) const {
  if (auto Site = asCall(*At))
    return *Site->Arguments[Position];
  return *cast<CallExpr>(At)->getArg(Position);
}

std::optional<int64_t> sizeInBytes(QualType T, const ASTContext &Context) {
  if (const auto *Record =
          T.isNull() ? nullptr
                     : T->getBaseElementTypeUnsafe()->getAsRecordDecl();
      Record && Record->isInvalidDecl())
    return std::nullopt;
  if (T.isNull() || T->containsErrors() || T->isIncompleteType() ||
      T->isDependentType() || T->isFunctionType() || T->isPlaceholderType() ||
      T->isUndeducedType() || !T->isConstantSizeType())
    return std::nullopt;
  return Context.getTypeSizeInChars(T).getQuantity();
}

static void addDeclaration(Decl *D, std::vector<Decl *> &All) {
  All.push_back(D);
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    for (Decl *Inner : cast<DeclContext>(D)->noload_decls())
      addDeclaration(Inner, All);
}

std::vector<Decl *> fileScopeDeclarations(ASTContext &Context) {
  std::vector<Decl *> All;
  for (Decl *D : userDeclarations(Context))
    addDeclaration(D, All);
  return All;
}

static std::vector<const FunctionDecl *> functionsOf(ASTContext &Context) {
  llvm::SetVector<const FunctionDecl *> Found;
  Found.insert_range(buildModel(Context).Definitions);
  auto Add = [&](const FunctionDecl *Function) {
    if (Function->doesThisDeclarationHaveABody())
      Found.insert(Function);
  };
  for (size_t Next = 0; Next < Found.size(); ++Next)
    forEachStatement(*Found[Next], [&](const Stmt &S) {
      const auto *Lambda = dyn_cast<LambdaExpr>(&S);
      if (Lambda && Lambda->isGenericLambda())
        llvm::for_each(Lambda->getDependentCallOperator()->specializations(),
                       Add);
      else if (Lambda)
        Add(Lambda->getCallOperator());
    });
  Found.remove_if([](const FunctionDecl *F) {
    return F->isInvalidDecl() || !F->getBody();
  });
  return {Found.begin(), Found.end()};
}

std::unique_ptr<Program> traceProgram(ASTContext &Context, bool NotesOrigins) {
  auto Result = std::make_unique<Program>();
  Result->NotesOrigins = NotesOrigins;
  if (Context.getTranslationUnitDecl()
          ->lookup(&Context.Idents.get("cudaGetLastError"))
          .empty() &&
      !Context.getLangOpts().CUDA)
    return Result;
  Result->Functions = functionsOf(Context);

  // Callers come first, so that a function is seen with its real arguments.
  auto Rank = [](const FunctionDecl &Function) {
    if (isKernel(Function))
      return 3;
    if (!runsOnHost(Function))
      return 4;
    return Function.isMain() ? 0 : Function.isReferenced() ? 2 : 1;
  };
  tracing::Tracer Tracer(Context, *Result);
  for (int Round = 0; Round <= 4; ++Round)
    for (const FunctionDecl *Function : llvm::reverse(Result->Functions))
      if (Rank(*Function) == Round && !Tracer.hasEntered(*Function))
        Tracer.start(*Function);
  return Result;
}

namespace tracing {

using Form = Value::Form;

static constexpr int64_t HostSteps = 150'000, KernelSteps = 40'000,
                         FileSteps = 1'500'000, MinimumSteps = 2'000;
/// How often one launch is followed into its kernel.
static constexpr unsigned MaxRunsOfLaunch = 4;

Tracer::Tracer(ASTContext &Context, Program &Out)
    : Context(Context), Out(Out), Pool(Out.Pool), Store(Pool),
      FileStepsLeft(FileSteps) {
  for (const Decl *D : fileScopeDeclarations(Context)) {
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->hasInit() && !Variable->isTemplated() &&
        !Variable->getType()->isArrayType() &&
        !(Variable->getType().isConstQualified() &&
          Variable->getType()->isArithmeticType()) &&
        !Variable->getType()->isReferenceType() &&
        memorySpace(*Variable) == MemorySpace::None)
      InitializedGlobals.push_back(Variable);
  }
}

Event &Tracer::record(Event::Kind Is, const Stmt &At, Arguments Values) {
  return Current->Events.emplace_back(Event{
      Is, &At, Top->Is, Now.When, InLoop, {Values.begin(), Values.end()}});
}

void Tracer::start(const FunctionDecl &Function) {
  bool IsOnDevice = !runsOnHost(Function);
  Trace &Started = (IsOnDevice ? Out.Device : Out.Host).emplace_back();
  Started.Function = &Function;
  Current = &Started;
  Now = {};
  Globals.clear();
  StepsLeft = FileStepsLeft > 0 ? HostSteps : MinimumSteps;
  Frame Outside{&Out.Activations.emplace_back(Activation{&Function})};
  Top = &Outside;
  if (Function.isMain())
    for (const VarDecl *Variable : InitializedGlobals)
      initialize(global(*Variable), Variable->getType(), Variable->getInit());

  unsigned Traits = IsOnDevice && !isKernel(Function) ? +Varies : 0U;
  llvm::SmallVector<const Value *> Given;
  for (const ParmVarDecl *Parameter : Function.parameters())
    Given.push_back(unknown(Parameter->getType(), Traits));
  const Value *This = Store.asAddress(Pool.fresh(Traits));
  if (IsOnDevice) {
    for (auto *Extents : {&Started.Shape.Grid, &Started.Shape.Block})
      std::ranges::generate(*Extents, [&] { return Pool.fresh(); });
    runOnDevice(Started, nullptr, Given, This);
    return;
  }

  Store.escape(Now, enter(Function, nullptr, This, Given));
  for (const auto &[R, Held] : Now.Regions)
    if (R->Escapes || R->Kind == Storage::Static)
      for (const Cell &C : Held->Cells)
        Store.escape(Now, C.Held);
  Started.IsComplete = Now.IsReached;
}

void Tracer::setIndexVariables(const LaunchShape &Shape) {
  auto Set = [&](StringRef Name, unsigned Axis, const Value *V) {
    if (Axis == 0)
      IndexVariables[Name] = Pool.region({.Kind = Storage::Private});
    Store.store(Now, Pool.address(IndexVariables[Name], Pool.number(4L * Axis)),
                4, V);
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *Thread = Pool.fresh(Varies | FromThreadX << Axis, Form::ThreadIndex);
    Value *Block =
        Pool.fresh(Axis ? FromBlockYZ : FromBlockX, Form::BlockIndex);
    Thread->Axis = Block->Axis = Axis;
    Set("threadIdx", Axis,
        Shape.Block[Axis]->Known == 1 ? Pool.number(0, FromThreadX << Axis)
                                      : Thread);
    Set("blockIdx", Axis, Block);
    Set("blockDim", Axis, Shape.Block[Axis]);
    Set("gridDim", Axis, Pool.withTraits(Shape.Grid[Axis], FromGridSize));
  }
}

void Tracer::runOnDevice(Trace &Kernel, const Expr *Launch, Arguments Given,
                         const Value *This) {
  Kernel.IsOnDevice = true;
  llvm::SaveAndRestore InKernel(Current, &Kernel);
  llvm::SaveAndRestore OnHost(Now);
  llvm::SaveAndRestore<const Loop *> NoLoop(InLoop, nullptr);
  llvm::SaveAndRestore Budget(StepsLeft,
                              FileStepsLeft > 0 ? KernelSteps : MinimumSteps);
  Now.When = nullptr;
  DynamicShared = Pool.region({.Kind = Storage::Shared,
                               .Size = Kernel.Shape.SharedBytes,
                               .Initial = Pool.fresh(FromDeviceMemory)});
  setIndexVariables(Kernel.Shape);

  // Each thread has its own copy of an object that is passed by value.
  llvm::SmallVector<const Value *> Copies(Given);
  for (auto [Copy, Parameter] :
       llvm::zip(Copies, Kernel.Function->parameters()))
    if (QualType T = Parameter->getType(); T->isRecordType()) {
      const Value *Own = newObject(T, Parameter);
      llvm::SaveAndRestore AsHost(Kernel.IsOnDevice, false);
      copyObject(Own, Store.asAddress(Copy), T);
      Copy = Own;
    }
  enter(*Kernel.Function, Launch, This, Copies);
  Kernel.IsComplete = true;
}

const Value *Tracer::launch(const CUDAKernelCallExpr &Launch) {
  const CallExpr *Brackets = Launch.getConfig();
  if (!Brackets || Brackets->getNumArgs() < 4)
    return Pool.fresh();
  auto Parts = evaluateAll({Brackets->getArgs(), Brackets->getNumArgs()});
  const Value *Callee = evaluate(Launch.getCallee());
  auto Given = evaluateAll({Launch.getArgs(), Launch.getNumArgs()});

  if (!IsTrial) {
    Trace &Kernel = Out.Device.emplace_back();
    Kernel.Launch = &Launch;
    Kernel.Shape = {.SharedBytes = Parts[2], .Stream = Parts[3]};
    for (auto [Extents, Part] : {std::pair(&Kernel.Shape.Grid, Parts[0]),
                                 {&Kernel.Shape.Block, Parts[1]}})
      for (auto [Axis, Extent] : llvm::enumerate(*Extents))
        Extent =
            read(Pool.advanced(Store.asAddress(Part), Pool.number(4 * Axis)),
                 Context.UnsignedIntTy);
    if (const auto *Function = dyn_cast_if_present<FunctionDecl>(
            Callee->Target ? Callee->Target->Declaration : nullptr))
      Kernel.Function =
          Function->getDefinition() ? Function->getDefinition() : Function;
    record(Event::Kind::Launch, Launch, Given).Kernel = &Kernel;
    if (Kernel.Function && !Current->IsOnDevice &&
        isUserCode(*Kernel.Function) && Kernel.Function->hasBody() &&
        LaunchCounts[{&Launch, Kernel.Function}]++ < MaxRunsOfLaunch)
      runOnDevice(Kernel, &Launch, Given, nullptr);
  }
  forgetWhere([&](const Region &R) {
    return R.Kind == Storage::Managed || R.Kind == Storage::Pinned ||
           R.IsRegistered ||
           (R.Kind == Storage::Unknown &&
            llvm::any_of(Given,
                         [&](const Value *V) { return V->Target == &R; }));
  });
  return Pool.fresh();
}

} // namespace tracing
} // namespace curewrite
