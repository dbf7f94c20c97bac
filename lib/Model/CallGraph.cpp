#include "cu-rewrite/Model/CallGraph.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ParentMapContext.h"

using namespace clang;

namespace curewrite {

static const FunctionDecl *definitionOf(const FunctionDecl *Function) {
  return Function->getDefinition() ? Function->getDefinition()
                                   : Function->getCanonicalDecl();
}

std::optional<CallSite> asCall(const Stmt &S) {
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return {{Construction,
             definitionOf(Construction->getConstructor()),
             nullptr,
             {Construction->getArgs(), Construction->getNumArgs()}}};
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call || !Call->getDirectCallee())
    return std::nullopt;
  CallSite Site{Call,
                definitionOf(Call->getDirectCallee()),
                nullptr,
                {Call->getArgs(), Call->getNumArgs()}};
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (const auto *MethodCall = dyn_cast<CXXMemberCallExpr>(Call))
    Site.Object = MethodCall->getImplicitObjectArgument();
  else if (isa<CXXOperatorCallExpr>(Call) && Method &&
           !Method->isExplicitObjectMemberFunction())
    Site.Object = Site.Arguments.consume_front();
  return Site;
}

const VarDecl *variableOf(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

static void walk(const Stmt *S, llvm::function_ref<void(const Stmt &)> Visit) {
  if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
    return;
  Visit(*S);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    for (const Expr *Capture : Lambda->capture_inits())
      walk(Capture, Visit);
  else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(S))
    walk(Argument->getExpr(), Visit);
  else if (const auto *Initializer = dyn_cast<CXXDefaultInitExpr>(S))
    walk(Initializer->getExpr(), Visit);
  else
    for (const Stmt *Child : S->children())
      walk(Child, Visit);
}

void forEachStatement(const FunctionDecl &Function,
                      llvm::function_ref<void(const Stmt &)> Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      walk(Initializer->getInit(), Visit);
  walk(Function.getBody(), Visit);
}

DeviceCallGraph buildDeviceCallGraph(const CudaModel &Model) {
  llvm::SetVector<const FunctionDecl *> Reached;
  for (const FunctionDecl *Function : Model.Definitions)
    if (isKernel(*Function) || isDeviceOnly(*Function))
      Reached.insert(Function);

  DeviceCallGraph Graph;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const FunctionDecl *Caller = Reached[Next];
    auto &Callees = Graph.Callees[Caller];
    auto Add = [&](const FunctionDecl *Callee) {
      if (!Callee || Callee->isTrivial())
        return;
      Callee = definitionOf(Callee);
      Callees.insert(Callee);
      if (isUserCode(*Callee) && Callee->hasBody())
        Reached.insert(Callee);
    };
    auto Destroy = [&](QualType T) {
      if (const auto *Class =
              T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
        Add(Class->hasDefinition() ? Class->getDestructor() : nullptr);
    };
    forEachStatement(*Caller, [&](const Stmt &S) {
      if (auto Site = asCall(S))
        Add(Site->Callee);
      else if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Add(dyn_cast<FunctionDecl>(Name->getDecl()));
      else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
        Destroy(Temporary->getType());
      else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
        for (const Decl *D : Declarations->decls())
          if (const auto *Local = dyn_cast<VarDecl>(D);
              Local && Local->hasLocalStorage())
            Destroy(Local->getType());
    });
  }
  return Graph;
}

const FunctionDecl *enclosingFunction(const DynTypedNode &Node,
                                      ASTContext &Context) {
  if (const auto *D = Node.get<Decl>())
    return cast_if_present<FunctionDecl>(D->getParentFunctionOrMethod());
  for (const DynTypedNode &Parent : Context.getParents(Node)) {
    if (const auto *Function = Parent.get<FunctionDecl>())
      return Function;
    if (const auto *Lambda = Parent.get<LambdaExpr>();
        Lambda && Lambda->getBody() == Node.get<Stmt>())
      return Lambda->getCallOperator();
    if (const FunctionDecl *Function = enclosingFunction(Parent, Context))
      return Function;
  }
  return nullptr;
}

static const FunctionDecl *annotatedOwner(const FunctionDecl *Function) {
  const auto *Outer =
      cast_if_present<FunctionDecl>(Function->getParentFunctionOrMethod());
  bool IsAnnotated = llvm::any_of(Function->attrs(), [](const Attr *A) {
    return isa<CUDAHostAttr, CUDADeviceAttr>(A) && !A->isImplicit();
  });
  return Outer && isLambdaCallOperator(Function) && !IsAnnotated
             ? annotatedOwner(Outer)
             : Function;
}

bool runsOnDevice(const FunctionDecl &Function) {
  const FunctionDecl &Owner = *annotatedOwner(&Function);
  return isKernel(Owner) || Owner.hasAttr<CUDADeviceAttr>();
}

bool runsOnHost(const FunctionDecl &Function) {
  const FunctionDecl &Owner = *annotatedOwner(&Function);
  return !runsOnDevice(Owner) || Owner.hasAttr<CUDAHostAttr>();
}

} // namespace curewrite
