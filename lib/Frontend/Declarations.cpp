// Clang has one hook between a declaration's attributes and its checks: an
// attribute that `#pragma clang attribute` puts on it. This file defines such
// an attribute, and has it put on every function and variable.
#include "Dialect.h"

#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace curewrite {
namespace {

constexpr const char *HookName = "cu_rewrite_dialect";

bool isExecutionSpace(const Attr *A) {
  return isa<CUDAHostAttr, CUDADeviceAttr>(A) && !A->isImplicit();
}

bool isAnnotated(const FunctionDecl &Function) {
  return llvm::any_of(Function.attrs(), isExecutionSpace);
}

void inheritSpaces(const FunctionDecl &From, FunctionDecl &To) {
  for (const Attr *Space : to_vector(From.attrs())) {
    auto IsSame = [&](const Attr *A) {
      return A->getKind() == Space->getKind() && !A->isImplicit();
    };
    if (!isExecutionSpace(Space) || llvm::any_of(To.attrs(), IsSame))
      continue;
    auto *Copy = cast<InheritableAttr>(Space->clone(To.getASTContext()));
    Copy->setInherited(true);
    To.addAttr(Copy);
  }
}

bool isSpecialization(const FunctionDecl &Function) {
  unsigned Lists = Function.getNumTemplateParameterLists();
  return Lists > 0 && !Function.getDescribedFunctionTemplate() &&
         Function.getTemplateParameterList(Lists - 1)->size() == 0;
}

/// Clang finds a specialisation's template only if their spaces are the same.
void matchTemplate(const FunctionDecl &Template, FunctionDecl &New) {
  if (isAnnotated(Template)) {
    New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
    inheritSpaces(Template, New);
  }
}

/// Clang overloads on the execution space. nvcc adds up the spaces of all
/// declarations, so a definition need not repeat them.
void mergeExecutionSpaces(Sema &S, FunctionDecl &New) {
  const DeclContext *Scope = New.getDeclContext()->getRedeclContext();
  if (Scope->isFunctionOrMethod() || !New.getDeclName() ||
      New.hasAttr<CUDAGlobalAttr>())
    return;
  for (NamedDecl *Found : Scope->lookup(New.getDeclName())) {
    FunctionDecl *Old =
        isa<UsingShadowDecl>(Found) ? nullptr : Found->getAsFunction();
    if (!Old || Old == &New || Old->isImplicit() ||
        Old->hasAttr<CUDAGlobalAttr>() ||
        S.SourceMgr.isInSystemHeader(Old->getLocation()))
      continue;
    if (isSpecialization(New) && isa<FunctionTemplateDecl>(Found)) {
      if (Scope->lookup(New.getDeclName()).isSingleResult())
        matchTemplate(*Old, New);
      continue;
    }
    // Code written for Clang has a definition for each side.
    bool AreTwoSides = Old->isDefined() && isAnnotated(New);
    if (AreTwoSides || S.IsOverload(&New, Old, false, false))
      continue;
    inheritSpaces(*Old, New);
    for (FunctionDecl *Earlier : Old->redecls())
      inheritSpaces(New, *Earlier);
  }
}

/// nvcc compiles a `__host__ __device__` function for the device only if a
/// kernel reaches it, which is how Clang treats an inline one.
void compileOnDemand(Sema &S, FunctionDecl &Function) {
  if (!S.getLangOpts().CUDAIsDevice || Function.isInlined() ||
      !Function.hasAttr<CUDAHostAttr>() || !Function.hasAttr<CUDADeviceAttr>())
    return;
  Function.setImplicitlyInline();
  if (S.getLangOpts().GPURelocatableDeviceCode && !Function.isTemplated())
    Function.addAttr(UsedAttr::CreateImplicit(S.Context));
}

void allowOnBothSides(FunctionDecl &Function) {
  if (!Function.hasAttr<CUDAHostAttr>())
    Function.addAttr(CUDAHostAttr::CreateImplicit(Function.getASTContext()));
  if (!Function.hasAttr<CUDADeviceAttr>())
    Function.addAttr(CUDADeviceAttr::CreateImplicit(Function.getASTContext()));
}

/// An empty constructor or destructor never runs, so it needs no annotation.
void allowEmptyConstructors(Sema &S, CXXRecordDecl &Class, SourceLocation Use) {
  for (CXXConstructorDecl *Constructor : Class.ctors())
    if (Constructor->isUserProvided() && Constructor->getNumParams() == 0 &&
        S.CUDA().isEmptyConstructor(Use, Constructor))
      allowOnBothSides(*Constructor);
  if (CXXDestructorDecl *Destructor = Class.getDestructor();
      Destructor && Destructor->isUserProvided() &&
      S.CUDA().isEmptyDestructor(Use, Destructor))
    allowOnBothSides(*Destructor);
}

void adjustVariable(Sema &S, VarDecl &Variable) {
  auto &Collector = static_cast<ErrorCollector &>(*S.Diags.getClient());
  if (SourceLocation Loc = std::exchange(Collector.RefusedShared, {});
      Loc.isValid())
    Variable.addAttr(CUDASharedAttr::Create(S.Context, SourceRange(Loc)));

  bool IsShared = Variable.hasAttr<CUDASharedAttr>();
  // `__device__ __shared__` is the same as `__shared__`.
  if (SourceLocation Loc = std::exchange(Collector.RefusedDevice, {});
      Loc.isValid() && !IsShared)
    Collector.addError(
        errorAt(S.SourceMgr, Loc,
                "a local variable in this memory space must be static",
                "compile-error"));
  if (Variable.hasExternalStorage() ||
      (!IsShared && !Variable.hasAttr<CUDADeviceAttr>() &&
       !Variable.hasAttr<CUDAConstantAttr>()))
    return;
  QualType Element = S.Context.getBaseElementType(Variable.getType());
  CXXRecordDecl *Class = nullptr;
  if (!Element->isDependentType()) {
    if (!Element->isRecordType() ||
        !S.isCompleteType(Variable.getLocation(), Element))
      return;
    Class = Element->getAsCXXRecordDecl();
    if (Class->hasTrivialDefaultConstructor() && Class->hasTrivialDestructor())
      return;
  }
  // nvcc never constructs a function's __shared__ object. Nor does Clang
  // construct an alias, and it makes no other use of one inside a function.
  if (IsShared && Variable.isLocalVarDecl())
    Variable.addAttr(AliasAttr::CreateImplicit(S.Context, ""));
  else if (Class)
    allowEmptyConstructors(S, *Class, Variable.getLocation());
}

struct Hook : ParsedAttrInfo {
  Hook() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, HookName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *Variable = dyn_cast<VarDecl>(D))
      adjustVariable(S, *Variable);
    else if (!S.SourceMgr.isInSystemHeader(D->getLocation())) {
      mergeExecutionSpaces(S, cast<FunctionDecl>(*D));
      compileOnDemand(S, cast<FunctionDecl>(*D));
    }
    return AttributeApplied;
  }
};

ParsedAttrInfoRegistry::Add<Hook> Registration(HookName, "");

class DialectConsumer : public SemaConsumer {
public:
  explicit DialectConsumer(ErrorCollector &Collector) : Collector(Collector) {}

  void InitializeSema(Sema &S) override {
    Collector.Parser = &S;
    ParsedAttr *Attribute =
        Pool.create(&S.Context.Idents.get(HookName), {}, AttributeScopeInfo(),
                    nullptr, 0, ParsedAttr::Form::GNU());
    S.PragmaAttributeStack.emplace_back().Entries.push_back(
        {{},
         Attribute,
         {attr::SubjectMatchRule_function,
          attr::SubjectMatchRule_variable_not_is_parameter},
         true});
  }

  void ForgetSema() override { Collector.Parser = nullptr; }

  /// nvcc takes no notice of an annotation on a defaulted function.
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (auto *Class = dyn_cast<CXXRecordDecl>(Tag))
      for (CXXMethodDecl *Method : Class->methods())
        if (Method->isExplicitlyDefaulted() && isAnnotated(*Method))
          allowOnBothSides(*Method);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->isTemplateInstantiation())
        completeSharedObjects(*Function);
    return true;
  }

private:
  /// Clang has not asked for the type of what it takes for an alias.
  void completeSharedObjects(DeclContext &Scope) {
    for (Decl *D : Scope.noload_decls()) {
      if (auto *Inner = dyn_cast<DeclContext>(D))
        completeSharedObjects(*Inner);
      else if (auto *Variable = dyn_cast<VarDecl>(D);
               Variable && Variable->hasAttr<AliasAttr>() &&
               !Variable->getType()->isDependentType())
        Collector.Parser->RequireCompleteType(
            Variable->getLocation(), Variable->getType(),
            diag::err_typecheck_decl_incomplete_type);
    }
  }

  ErrorCollector &Collector;
  AttributeFactory Factory;
  AttributePool Pool{Factory};
};

} // namespace

std::unique_ptr<ASTConsumer> dialectConsumer(ErrorCollector &Collector) {
  return std::make_unique<DialectConsumer>(Collector);
}

} // namespace curewrite
