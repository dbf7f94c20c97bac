#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace curewrite {

template <class Attribute> static const Attr *written(const Decl &D) {
  for (const Attr *A : D.specific_attrs<Attribute>())
    if (!A->isImplicit())
      return A;
  return nullptr;
}

StringRef nameOf(MemorySpace Space) {
  static constexpr StringRef Names[] = {"", "global", "constant", "managed",
                                        "shared"};
  return Names[static_cast<size_t>(Space)];
}

const Attr *memorySpaceAttribute(const VarDecl &Variable) {
  for (const auto *Annotation : Variable.specific_attrs<AnnotateAttr>())
    if (Annotation->getAnnotation() == "managed")
      return Annotation;
  for (auto *Find : {written<CUDASharedAttr>, written<CUDAConstantAttr>,
                     written<CUDADeviceAttr>})
    if (const Attr *Found = Find(Variable))
      return Found;
  return nullptr;
}

MemorySpace memorySpace(const VarDecl &Variable) {
  const Attr *A = memorySpaceAttribute(Variable);
  return !A                         ? MemorySpace::None
         : isa<AnnotateAttr>(A)     ? MemorySpace::Managed
         : isa<CUDASharedAttr>(A)   ? MemorySpace::Shared
         : isa<CUDAConstantAttr>(A) ? MemorySpace::Constant
                                    : MemorySpace::Device;
}

bool isDynamicShared(const VarDecl &Variable) {
  return memorySpace(Variable) == MemorySpace::Shared &&
         Variable.getType()->isIncompleteArrayType();
}

StringRef indexVariable(const ValueDecl &D) {
  static constexpr StringRef Names[] = {"threadIdx", "blockIdx", "blockDim",
                                        "gridDim"};
  return isa<VarDecl>(D) && D.getIdentifier() &&
                 llvm::is_contained(Names, D.getName()) &&
                 !isUserCode(*D.getCanonicalDecl()) &&
                 D.getDeclContext()->getRedeclContext()->isTranslationUnit()
             ? D.getName()
             : "";
}

bool isKernel(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>();
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return written<CUDADeviceAttr>(Function) && !written<CUDAHostAttr>(Function);
}

std::string ruleName(const NamedDecl &D) {
  std::string Name = D.getNameAsString();
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Outer = dyn_cast<NamedDecl>(Scope);
    // Cooperative groups keep a version namespace that is not inline.
    if (Outer && Outer->getIdentifier() && !Scope->isInlineNamespace() &&
        !Outer->getName().starts_with("__v"))
      Name.insert(0, Outer->getName().str() + "::");
  }
  return Name;
}

std::string symbolName(const NamedDecl &D) {
  ASTContext &Context = D.getASTContext();
  std::unique_ptr<MangleContext> Mangler(
      ItaniumMangleContext::create(Context, Context.getDiagnostics()));
  if (!Mangler->shouldMangleCXXName(&D))
    return D.getNameAsString();

  GlobalDecl Symbol;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&D))
    Symbol = {Constructor, Ctor_Complete};
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&D))
    Symbol = {Destructor, Dtor_Complete};
  else if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Symbol = isKernel(*Function)
                 ? GlobalDecl(Function, KernelReferenceKind::Kernel)
                 : GlobalDecl(Function);
  else
    Symbol = cast<VarDecl>(&D);

  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Mangler->mangleCXXName(Symbol, OS);
  return Name;
}

namespace {

class ModelBuilder : public DynamicRecursiveASTVisitor {
public:
  explicit ModelBuilder(CudaModel &Model) : Model(Model) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (!Seen.insert(Function).second || Function->isImplicit())
      return true;
    if (!Function->isTemplateInstantiation())
      Model.WrittenFunctions.push_back(Function);
    if (Function->isTemplated() || !Function->doesThisDeclarationHaveABody())
      return true;

    Model.Definitions.push_back(Function);
    if (isKernel(*Function))
      Model.Kernels.push_back(Function);
    if (Function->isMain())
      Model.Links.HasMain = true;
    else if (!Function->isInlined() &&
             Function->getTemplateSpecializationKind() !=
                 TSK_ImplicitInstantiation)
      addExport(*Function);
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (!Variable->isFileVarDecl() || Variable->isTemplated() ||
        !Seen.insert(Variable).second)
      return true;
    if (memorySpace(*Variable) != MemorySpace::None)
      Model.Variables.push_back(Variable);
    if (Variable->isThisDeclarationADefinition() && !Variable->isInline())
      addExport(*Variable);
    return true;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *Launch) override {
    Model.Launches.push_back(Launch);
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override { return use(E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    return use(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return use(E->getConstructor());
  }

private:
  void addExport(const NamedDecl &D) {
    if (D.hasExternalFormalLinkage())
      Model.Links.Exports.push_back(symbolName(D));
  }

  bool use(const ValueDecl *D) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const auto *Variable = dyn_cast<VarDecl>(D);
    bool IsElsewhere =
        Function ? !Function->isDefined()
                 : Variable && Variable->hasGlobalStorage() &&
                       Variable->hasDefinition() == VarDecl::DeclarationOnly;
    if (IsElsewhere && !D->isTemplated() && isUserCode(*D) &&
        Used.insert(D).second) {
      Model.Links.Imports.push_back(symbolName(*D));
      Model.Links.ImportsDeviceCode |=
          written<CUDADeviceAttr>(*D) || written<CUDAConstantAttr>(*D);
    }
    return true;
  }

  CudaModel &Model;
  llvm::DenseSet<const Decl *> Seen, Used;
};

} // namespace

CudaModel buildModel(ASTContext &Context) {
  CudaModel Model;
  ModelBuilder Builder(Model);
  for (Decl *D : userDeclarations(Context))
    Builder.TraverseDecl(D);
  for (NamedDecl *Found : Context.getTranslationUnitDecl()->lookup(
           &Context.Idents.get("__cuclKernel")))
    if (auto *Template = dyn_cast<FunctionTemplateDecl>(Found))
      for (FunctionDecl *Instance : Template->specializations())
        if (Instance->isDefined())
          Model.Kernels.push_back(Instance->getDefinition());
  return Model;
}

} // namespace curewrite
