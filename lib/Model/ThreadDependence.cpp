#include "cu-rewrite/Model/ThreadDependence.h"

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include <mutex>

using namespace clang;

namespace curewrite {

bool isPerThread(const FunctionDecl &Function) {
  static constexpr StringRef Prefixes[] = {"atomic",
                                           "__nv_atomic_",
                                           "__shfl",
                                           "__match",
                                           "__ballot",
                                           "__all_sync",
                                           "__any_sync",
                                           "__activemask",
                                           "__reduce_",
                                           "clock",
                                           "curand",
                                           "malloc",
                                           "thread_rank",
                                           "thread_index",
                                           "meta_group_rank",
                                           "shfl",
                                           "ballot",
                                           "fetch_",
                                           "__nvvm_read_ptx_sreg_tid",
                                           "__nvvm_read_ptx_sreg_lane"};
  return !isUserCode(Function) && Function.getIdentifier() &&
         llvm::any_of(Prefixes, [&](StringRef Prefix) {
           return Function.getName().starts_with(Prefix);
         });
}

/// Those that give all threads of the block one answer, whatever each passes.
static bool isCollective(const FunctionDecl &Function) {
  return !isUserCode(Function) && Function.getIdentifier() &&
         Function.getName().starts_with("__syncthreads_");
}

bool ThreadDependence::depends(const Expr &E) const {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(E))
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    if (const auto *Binding = dyn_cast<BindingDecl>(Name->getDecl()))
      return depends(*Binding->getDecomposedDecl());
    return indexVariable(*Name->getDecl()) == "threadIdx" ||
           depends(*Name->getDecl());
  }
  if (const auto *This = dyn_cast<CXXThisExpr>(&E))
    return VaryingObjects.contains(This->getType()->getPointeeCXXRecordDecl());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E))
    return depends(*Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return depends(*Default->getExpr());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&E))
    return Opaque->getSourceExpr() && depends(*Opaque->getSourceExpr());
  if (auto Site = asCall(E)) {
    if (isCollective(*Site->Callee))
      return false;
    if (isPerThread(*Site->Callee) || VaryingResults.contains(Site->Callee))
      return true;
  }
  return llvm::any_of(E.children(), [&](const Stmt *Child) {
    const auto *Operand = dyn_cast_if_present<Expr>(Child);
    return Operand && depends(*Operand);
  });
}

/// Goes over all device code until nothing more is found to vary.
class ThreadDependence::Solver {
public:
  explicit Solver(ThreadDependence &Facts) : Facts(Facts) {}

  void solve(const CudaModel &Model) {
    llvm::SetVector<const FunctionDecl *> Functions;
    DeviceCallGraph Graph = buildDeviceCallGraph(Model);
    Functions.insert_range(llvm::make_first_range(Graph.Callees));
    for (const FunctionDecl *Function : Model.WrittenFunctions)
      if (Function->doesThisDeclarationHaveABody() && runsOnDevice(*Function))
        Functions.insert(Function);
    // Results come first, while no parameter is known to vary: a call's result
    // then depends on that call's own arguments and not on another's.
    for (bool Second : {false, true}) {
      PassesArguments = Second;
      do {
        Changed = false;
        for (const FunctionDecl *Function : Functions)
          visitFunction(*Function);
      } while (Changed);
    }
  }

private:
  void mark(llvm::DenseSet<const Decl *> &Set, const Decl *D) {
    Changed |= Set.insert(D).second;
  }

  void visitFunction(const FunctionDecl &Function) {
    Current = &Function;
    Divergent = false;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
        visit(Initializer->getInit());
        if (varies(Initializer->getInit()))
          markResult();
      }
    visit(Function.getBody());
  }

  void markResult() {
    if (!PassesArguments)
      mark(Facts.VaryingResults, Current);
  }

  bool varies(const Expr *E) const { return E && Facts.depends(*E); }

  /// Only a thread's own variables are tracked: memory that threads share holds
  /// one value at each address.
  void markTarget(const Expr *Target) {
    Target = Target->IgnoreParenCasts();
    if (const auto *Name = dyn_cast<DeclRefExpr>(Target)) {
      const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
      if (!Variable || !Variable->hasLocalStorage())
        return;
      mark(Facts.Varying, Variable);
      if (Variable->getType()->isReferenceType() && Variable->hasInit())
        markTarget(Variable->getInit());
    } else if (isa<CXXThisExpr>(Target)) {
      mark(WrittenThrough, Current);
      mark(Facts.VaryingObjects, Target->getType()->getPointeeCXXRecordDecl());
      if (isa<CXXConstructorDecl>(Current))
        markResult();
    } else if (const auto *Member = dyn_cast<MemberExpr>(Target)) {
      Member->isArrow() ? markPointee(Member->getBase())
                        : markTarget(Member->getBase());
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target)) {
      markPointee(Element->getBase());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(Target);
               Unary && Unary->getOpcode() == UO_Deref) {
      markPointee(Unary->getSubExpr());
    }
  }

  void markPointee(const Expr *Pointer) {
    Pointer = Pointer->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(Pointer);
    const auto *Name = dyn_cast<DeclRefExpr>(Pointer);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Pointer->getType()->isArrayType() || isa<CXXThisExpr>(Pointer))
      markTarget(Pointer);
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      markTarget(Unary->getSubExpr());
    else if (Variable && WrittenThrough.insert(Variable).second)
      Changed = true;
    if (Variable && Variable->getType()->isPointerType() &&
        Variable->isLocalVarDecl() && Variable->hasInit() &&
        Following.insert(Variable).second) {
      markPointee(Variable->getInit());
      Following.erase(Variable);
    }
  }

  void visitCall(const CallSite &Site) {
    bool IsOpaque = !isUserCode(*Site.Callee) || !Site.Callee->hasBody() ||
                    Site.Callee->isImplicit();
    bool AnyVaries = Divergent || varies(Site.Call);
    for (auto [Argument, Parameter] :
         llvm::zip(Site.Arguments, Site.Callee->parameters())) {
      if (PassesArguments && !IsOpaque && !isKernel(*Site.Callee) &&
          varies(Argument))
        mark(Facts.Varying, Parameter);
      QualType T = Parameter->getType();
      if (T->getPointeeType().isNull() ||
          T->getPointeeType().isConstQualified())
        continue;
      if (T->isReferenceType() &&
          (IsOpaque ? AnyVaries : Facts.depends(*Parameter)))
        markTarget(Argument);
      else if (IsOpaque ? AnyVaries : WrittenThrough.contains(Parameter))
        markPointee(Argument);
    }
    const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
    if (!Site.Object || !Method)
      return;
    if (PassesArguments && varies(Site.Object))
      mark(Facts.VaryingObjects, Method->getParent());
    if (!Method->isConst() &&
        (IsOpaque ? AnyVaries : WrittenThrough.contains(Method)))
      Site.Object->getType()->isPointerType() ? markPointee(Site.Object)
                                              : markTarget(Site.Object);
  }

  void visitEffects(const Stmt &S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && varies(Variable->getInit()))
          mark(Facts.Varying, Variable);
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
      if (Binary->isAssignmentOp() && (Divergent || varies(Binary)))
        markTarget(Binary->getLHS());
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
      if (Unary->isIncrementDecrementOp() && (Divergent || varies(Unary)))
        markTarget(Unary->getSubExpr());
    } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
      if (Return->getRetValue() && (Divergent || varies(Return->getRetValue())))
        markResult();
    } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
      for (const Expr *Output : Assembly->outputs())
        markTarget(Output);
    } else if (isa<BreakStmt, ContinueStmt>(S) && Divergent && Loop) {
      Changed |= UnevenLoops.insert(Loop).second;
    } else if (auto Site = asCall(S)) {
      visitCall(*Site);
    }
  }

  void visit(const Stmt *S) {
    if (!S || isa<LambdaExpr>(S))
      return;
    visitEffects(*S);
    const Expr *Condition = conditionOf(*S);
    bool IsLoop = isLoop(*S);
    bool Splits = varies(Condition) || UnevenLoops.contains(S);
    llvm::SaveAndRestore Inner(Loop, IsLoop || isa<SwitchStmt>(S) ? S : Loop);
    const auto *Counted = dyn_cast<ForStmt>(S);
    for (const Stmt *Child : S->children()) {
      bool RunsFirst = (Child == Condition && !IsLoop) ||
                       (Counted && Child == Counted->getInit());
      llvm::SaveAndRestore Branch(Divergent,
                                  Divergent || (Splits && !RunsFirst));
      visit(Child);
    }
  }

  ThreadDependence &Facts;
  /// Pointers through which, and methods in whose object, a varying value is
  /// stored.
  llvm::DenseSet<const Decl *> WrittenThrough, Following;
  /// Those that some threads leave early.
  llvm::DenseSet<const Stmt *> UnevenLoops;
  const FunctionDecl *Current = nullptr;
  const Stmt *Loop = nullptr;
  bool Divergent = false, Changed = false, PassesArguments = false;
};

const ThreadDependence &ThreadDependence::of(ASTContext &Context) {
  static std::mutex Guard;
  static std::map<const void *, ThreadDependence> Known;
  std::unique_lock Hold(Guard);
  auto [Entry, IsNew] = Known.try_emplace(&Context);
  Hold.unlock();
  if (IsNew) {
    Context.AddDeallocation(
        [](void *Ending) {
          std::scoped_lock Hold(Guard);
          Known.erase(Ending);
        },
        &Context);
    Solver(Entry->second).solve(buildModel(Context));
  }
  return Entry->second;
}

} // namespace curewrite
