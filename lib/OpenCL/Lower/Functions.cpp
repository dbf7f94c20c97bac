// Finds what the kernels reach, and gives each function its C signature: a
// method takes `self`, and a reference or an object that stays in place is a
// pointer.
#include "Lowering.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using llvm::dyn_cast;

namespace curewrite::opencl {

/// A template that instantiates without end must not take the machine with it.
static constexpr size_t MaxFunctions = 20000;

void lower(const DeviceSource &Source, const CompileOptions &Options,
           const OpenCLRules &Rules, const Linker &Link, Module &Out) {
  Out.FuseMultiplyAdd = Options.FuseMultiplyAdd;
  Lowering(Source, Options, Rules, Link, Out).run();
}

void Lowering::run() {
  for (const clang::FunctionDecl *Kernel : buildModel(context()).Kernels) {
    Here = isUserCode(*Kernel) ? Kernel->getLocation()
                               : Kernel->getPointOfInstantiation();
    function(*Kernel);
  }
  for (; !Queue.empty(); Queue.pop_front()) {
    if (M.Functions.size() > MaxFunctions) {
      unsupported("kernels that reach more than " + llvm::Twine(MaxFunctions) +
                      " functions",
                  "split the file");
      return;
    }
    define(Queue.front());
  }
}

Origin Lowering::origin(clang::SourceRange Range) const {
  return {Source.Parsed, Range};
}

Origin Lowering::blame(clang::SourceLocation Loc) const {
  return Current.Work.Entry.File ? Current.Work.Entry : origin(Loc);
}

static constexpr StringRef Unsupported = "opencl-unsupported";

Expr *Lowering::unsupported(const llvm::Twine &What,
                            const llvm::Twine &Advice) {
  if (Current.Work.Entry.File) {
    Expr *StandIn = refuse(Current.Work.EntryName);
    Diagnostic Cause = errorAt(origin(Here), "it needs " + What, "");
    Cause.Level = Severity::Note;
    M.Errors.back().Notes.push_back(std::move(Cause));
    return StandIn;
  }
  M.Errors.push_back(errorAt(
      origin(Here), "cannot translate " + What + " to OpenCL; " + Advice,
      Unsupported));
  return M.number(0);
}

Expr *Lowering::refuse(StringRef Name) {
  if (Current.Work.Entry.File)
    Name = Current.Work.EntryName;
  M.Errors.push_back(errorAt(blame(Here), Rules.refusal(Name), Unsupported));
  return M.number(0);
}

Function *Lowering::function(const clang::FunctionDecl &Declaration) {
  Pending Work{nullptr, Declaration.getDefinition(), Source};
  if (!Work.Definition && isUserCode(Declaration))
    if (auto Foreign = Link(symbolName(Declaration))) {
      Work.Definition = Foreign->Definition;
      Work.Source = Foreign->Source;
    }
  if (!Work.Definition || !Work.Definition->hasBody()) {
    if (isUserCode(Declaration))
      unsupported("the call to '" + ruleName(Declaration) +
                      "', which no file of the project defines for the device,",
                  "add the file that defines it");
    else
      refuse(ruleName(Declaration));
    return nullptr;
  }

  Function *&Known = Functions[Work.Definition];
  if (Known)
    return Known;
  if (!isUserCode(*Work.Definition)) {
    bool InLibrary = Current.Work.Entry.File;
    Work.Entry = blame(Here);
    Work.EntryName = InLibrary ? Current.Work.EntryName : ruleName(Declaration);
  }
  Known = Work.Target = M.make(Function{functionName(*Work.Definition)});
  M.Functions.push_back(Known);
  Queue.push_back(Work);
  return Known;
}

/// Where the text of a function starts: at `template`, if it has that.
static clang::SourceRange writtenRange(const clang::FunctionDecl &Definition) {
  const clang::FunctionDecl *Written =
      Definition.getTemplateInstantiationPattern();
  if (!Written)
    Written = &Definition;
  if (Written->isImplicit() || Written->isDefaulted())
    return {};
  const auto *Template = Written->getDescribedFunctionTemplate();
  if (Template && Written->getNumTemplateParameterLists() == 0)
    return Template->getSourceRange();
  return Written->getSourceRange();
}

void Lowering::define(const Pending &Work) {
  const clang::FunctionDecl &Definition = *Work.Definition;
  Function &F = *Work.Target;
  Current = FunctionState();
  Current.Work = Work;
  Source = Work.Source;
  Here = Definition.getLocation();

  F.Where = origin(writtenRange(Definition));
  F.IsInline = Definition.isInlineSpecified();
  F.AlwaysInline = Definition.hasAttr<clang::AlwaysInlineAttr>();
  F.NeverInline = Definition.hasAttr<clang::NoInlineAttr>();
  F.IsKernel = isKernel(Definition);
  if (F.IsKernel)
    F.Symbol = symbolName(Definition);
  declareParameters(Definition, F);

  Stmts Before, After;
  if (const auto *Bounds = Definition.getAttr<clang::CUDALaunchBoundsAttr>();
      Bounds && F.IsKernel) {
    auto ValueOf = [&](const clang::Expr *E) -> uint64_t {
      return E ? E->EvaluateKnownConstInt(context()).getZExtValue() : 0;
    };
    F.MaxThreads = ValueOf(Bounds->getMaxThreads());
    if (F.MaxThreads)
      Before.push_back(M.statement(M.builtin(
          "cu_launch_bounds", M.voidType(),
          {M.number(F.MaxThreads), M.number(ValueOf(Bounds->getMinBlocks()))},
          Effect::Memory)));
  }
  Stmt *Written = nullptr;
  Current.Scopes.emplace_back();
  if (const auto *Constructor =
          dyn_cast<clang::CXXConstructorDecl>(&Definition))
    runInitializers(*Constructor, Before);
  if (const auto *Destructor = dyn_cast<clang::CXXDestructorDecl>(&Definition))
    destroyPartsOnExit(*Destructor->getParent());
  Written = body(Definition.getBody());
  leaveScopes(0, false, After);

  Written->List.insert(Written->List.begin(), Before.begin(), Before.end());
  llvm::append_range(Written->List, After);
  Written->Bare = false;
  F.Body = Written;
}

void Lowering::declareParameters(const clang::FunctionDecl &Definition,
                                 Function &F) {
  auto Add = [&](StringRef Name, const Type *T) {
    return F.Parameters.emplace_back(M.variable(Name, T));
  };
  QualType Result = Definition.getReturnType();
  F.Result = staysInPlace(Result) ? M.voidType() : M.valueType(type(Result));
  if (staysInPlace(Result))
    Current.Result = Add("result", M.pointerTo(M.valueType(type(Result))));

  if (const auto *Method = dyn_cast<clang::CXXMethodDecl>(&Definition);
      Method && Method->isImplicitObjectMemberFunction()) {
    Current.Self = Add("self", type(Method->getThisType()));
    Current.This = M.reference(Current.Self);
    if (Method->getParent()->isLambda())
      bindCaptures(*Method->getParent());
  }

  if (Definition.isVariadic())
    unsupported("a function with a C-style '...'", "use a variadic template");
  for (const clang::ParmVarDecl *Parameter : Definition.parameters()) {
    Here = Parameter->getLocation();
    QualType T = Parameter->getType();

    bool InPlace = !F.IsKernel && staysInPlace(T);
    Variable *V =
        Add(Parameter->getName().empty() ? "unused" : Parameter->getName(),
            InPlace ? M.pointerTo(type(T)) : type(T));
    V->Where = origin(Parameter->getSourceRange());
    Current.Objects[Parameter] = InPlace || T->isReferenceType()
                                     ? M.dereference(M.reference(V))
                                     : M.reference(V);
  }
}

void Lowering::bindCaptures(const clang::CXXRecordDecl &Closure) {
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  Closure.getCaptureFields(Captures, CapturedThis);
  auto Captured = [&](const clang::FieldDecl &Member) {
    return field(M.dereference(M.reference(Current.Self)), Member);
  };
  for (auto [Outer, Member] : Captures)
    Current.Objects[Outer] = Captured(*Member);
  if (CapturedThis)
    Current.This = CapturedThis->getType()->isPointerType()
                       ? Captured(*CapturedThis)
                       : M.addressOf(Captured(*CapturedThis));
}

void Lowering::runInitializers(const clang::CXXConstructorDecl &Constructor,
                               Stmts &Out) {
  const clang::CXXRecordDecl &Class = *Constructor.getParent();
  for (const clang::CXXCtorInitializer *Init : Constructor.inits())
    fullStatement(Out, [&](Stmts &Steps) {
      Expr *Self = M.dereference(M.reference(Current.Self));
      if (Init->isDelegatingInitializer())
        return initialize(Self, Init->getInit(), Steps);
      if (Init->isBaseInitializer())
        return initialize(base(Self, Class, QualType(Init->getBaseClass(), 0)),
                          Init->getInit(), Steps);
      if (const clang::IndirectFieldDecl *Path = Init->getIndirectMember())
        for (const clang::NamedDecl *Step : Path->chain().drop_back())
          Self = field(Self, *llvm::cast<clang::FieldDecl>(Step));
      initializeField(Self, *Init->getAnyMember(), Init->getInit(), Steps);
    });
}

void Lowering::destroyPartsOnExit(const clang::CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  auto Self = [&] { return M.dereference(M.reference(Current.Self)); };
  for (const clang::CXXBaseSpecifier &Base : Class.bases())
    if (Base.getType().isDestructedType())
      Current.Scopes.back().push_back(
          {base(Self(), Class, Base.getType()), Base.getType()});
  for (const clang::FieldDecl *Member : Class.fields())
    if (Member->getType().isDestructedType() &&
        !Member->isAnonymousStructOrUnion())
      Current.Scopes.back().push_back(
          {field(Self(), *Member), Member->getType()});
}

} // namespace curewrite::opencl
