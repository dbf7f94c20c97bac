#include "cu-rewrite/Model/Effects.h"

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Expressions.h"

#include "clang/Basic/Builtins.h"

using namespace clang;

namespace curewrite {

/// Beyond it, a chain of calls is taken to have effects. That ends recursion.
static constexpr unsigned MaxCallDepth = 6;

static bool changesState(const Stmt &Node, unsigned Depth);

static bool isOwnVariable(const Expr &Target) {
  const Expr *E = Target.IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return !Member->isArrow() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           isOwnVariable(*Member->getBase());
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         !Name->refersToEnclosingVariableOrCapture() &&
         !Variable->getType()->isReferenceType();
}

static bool isMathematical(const FunctionDecl &Function) {
  const Builtin::Context &Builtins = Function.getASTContext().BuiltinInfo;
  unsigned ID = Function.getBuiltinID();
  // libdevice has the device's, and what writes there takes a pointer.
  if (Function.getIdentifier() && Function.getName().starts_with("__nv_"))
    return llvm::none_of(Function.parameters(), [](const ParmVarDecl *P) {
      return P->getType()->isPointerType();
    });
  return Function.hasAttr<ConstAttr>() || Function.hasAttr<PureAttr>() ||
         (ID && (Builtins.isConst(ID) ||
                 Builtins.isConstWithoutErrnoAndExceptions(ID) ||
                 Builtins.isConstWithoutExceptions(ID)));
}

static bool callChangesState(const FunctionDecl &Callee, unsigned Depth) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Callee.isTrivial())
    return Callee.getOverloadedOperator() == OO_Equal;
  if (isMathematical(Callee))
    return false;
  if (!Callee.hasBody() || isKernel(Callee) || Depth == MaxCallDepth ||
      (Method && Method->isVirtual()))
    return true;
  bool Changes = false;
  forEachStatement(Callee, [&](const Stmt &S) {
    const Expr *Target = changedBy(S);
    Changes = Changes ||
              (Target ? !isOwnVariable(*Target) : changesState(S, Depth + 1));
  });
  return Changes;
}

static bool changesState(const Stmt &Node, unsigned Depth) {
  if (auto Site = asCall(Node))
    return callChangesState(*Site->Callee, Depth);
  const auto *E = dyn_cast<Expr>(&Node);
  return changedBy(Node) ||
         isa<CallExpr, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AsmStmt,
             AtomicExpr>(Node) ||
         (E && E->isGLValue() && !E->getType().isNull() &&
          E->getType().isVolatileQualified());
}

bool changesState(const Stmt &Node) { return changesState(Node, 0); }

static bool anyChangesState(const Stmt *S) {
  return S && !isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(S) &&
         (changesState(*S) || llvm::any_of(S->children(), anyChangesState));
}

bool hasSideEffects(const Expr &E) { return anyChangesState(&E); }

} // namespace curewrite
