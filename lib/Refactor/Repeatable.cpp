// Whether one thread can do the work of several, one after the other.
#include "ElementKernel.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

/// Whether the library's function deals with other threads than the caller.
bool involvesOtherThreads(StringRef Name) {
  return llvm::any_of(
      std::array{"__sync",       "__shfl",        "__ballot",
                 "__any",        "__all",         "__uni",
                 "__activemask", "__match_",      "__reduce_",
                 "__barrier",    "__nvvm_bar",    "__nvvm_read_ptx_sreg",
                 "__cluster",    "__mbarrier",    "cooperative_groups::",
                 "cub::Block",   "cub::Warp",     "cub::Shuffle",
                 "nvcuda::",     "cuda::barrier", "cuda::pipeline",
                 "cuda::ptx::"},
      [&](StringRef Start) { return Name.starts_with(Start); });
}

class RepeatCheck {
public:
  RepeatCheck(const ElementKernel &Form, const FunctionDecl &Kernel)
      : Form(Form), Kernel(Kernel) {}

  llvm::Error run(ArrayRef<const FunctionDecl *> Instances) {
    for (const FunctionDecl *Each : Instances)
      checkCalls(*Each);
    checkCalls(Kernel);
    for (const Stmt *S : Form.Work)
      checkElementCode(*S);
    for (const Stmt *S : Form.PerElement)
      checkElementCode(*S);
    for (const Stmt *S : Form.OtherTests)
      checkElementCode(*S);
    for (const Axis &Along : Form.Axes)
      checkBound(Along);
    for (const ParmVarDecl *Parameter : Kernel.parameters())
      if (isChanged(*Parameter, Kernel))
        refuse(Parameter->getLocation(),
               "'" + Parameter->getName() +
                   "' is changed, and the change would carry over to the next "
                   "element");
    return First ? failure(Diagnostics{*First}) : llvm::Error::success();
  }

private:
  void refuse(SourceLocation Loc, const Twine &Reason) {
    if (!First)
      First = diagnosticsOf(refusalAt(Kernel, Loc, Reason)).front();
  }

  void checkCalls(const FunctionDecl &Function) {
    if (!Visited.insert(&Function).second)
      return;
    forEachBelow(Function.getBody(), [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      const auto *Open = dyn_cast<OverloadExpr>(&S);
      if (Variable && memorySpace(*Variable) == MemorySpace::Shared)
        refuse(S.getBeginLoc(), "the threads of a block share '" +
                                    Variable->getName() +
                                    "', and would not be in the same round");
      else if (isa<AsmStmt>(S))
        refuse(S.getBeginLoc(),
               "it is not known whether this assembly depends on the thread");
      else if (Open && involvesOtherThreads(Open->getName().getAsString()))
        refuseCollective(S, Open->getName().getAsString());
      else if (auto Site = asCall(S))
        checkCallee(*Site);
      else if (isa<CallExpr>(S) && !Function.isTemplated())
        refuse(S.getBeginLoc(), "it is not known whether the function behind "
                                "this pointer depends on the thread");
    });
    if (!isKernel(Function) && Function.getParentFunctionOrMethod() == nullptr)
      checkElementCode(*Function.getBody());
  }

  void refuseCollective(const Stmt &S, StringRef Name) {
    refuse(
        S.getBeginLoc(),
        "'" + Name +
            "' involves other threads, which would not be in the same round");
  }

  void checkCallee(const CallSite &Site) {
    const FunctionDecl &Callee = *Site.Callee;
    if (llvm::any_of(Form.Axes, [&](const Axis &Along) {
          return Along.Index->getInit()->IgnoreParenCasts()->getSourceRange() ==
                 Site.Call->getSourceRange();
        }))
      return;
    if (!isUserCode(Callee)) {
      if (involvesOtherThreads(ruleName(Callee)))
        refuseCollective(*Site.Call, ruleName(Callee));
    } else if (Callee.doesThisDeclarationHaveABody()) {
      checkCalls(Callee);
    } else if (!Callee.isTrivial() && !Callee.isImplicit()) {
      refuse(Site.Call->getBeginLoc(),
             "'" + ruleName(Callee) +
                 "' is defined in another file, and may depend on the thread");
    }
  }

  /// A thread's place in the grid must no longer tell which element it has.
  void checkElementCode(const Stmt &Code) {
    const Expr *Allowed = nullptr;
    forEachBelow(&Code, [&](const Stmt &S) {
      if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
        auto [Variable, Along] = builtInIndex(*Member);
        if (Variable == "blockDim" ||
            (!Variable.empty() &&
             !llvm::is_contained(
                 llvm::map_range(Form.Axes, std::mem_fn(&Axis::Name)), Along)))
          Allowed = Member->getBase()->IgnoreParenImpCasts();
      }
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      if (!Name || Name == Allowed)
        return;
      if (!indexVariable(*Name->getDecl()).empty())
        refuse(S.getBeginLoc(), "'" + Name->getDecl()->getName() +
                                    "' would no longer go with the element");
      for (const DeclStmt *Declared : Form.Shared)
        if (llvm::is_contained(Declared->decls(), Name->getDecl()) &&
            Followed.insert(Declared).second)
          checkElementCode(*Declared);
    });
  }

  /// The loop reads the bound again in each round.
  void checkBound(const Axis &Along) {
    checkElementCode(*Along.Bound);
    if (isChanged(*Along.Index, Kernel))
      refuse(Along.Index->getLocation(),
             "'" + Along.Index->getName() +
                 "' is changed, so it cannot count the rounds");
    forEachBelow(Along.Bound, [&](const Stmt &S) {
      const auto *Unary = dyn_cast<UnaryOperator>(&S);
      const auto *Member = dyn_cast<MemberExpr>(&S);
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *Global = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      bool Loads = isa<ArraySubscriptExpr>(S) ||
                   (Unary && Unary->getOpcode() == UO_Deref) ||
                   (Member && Member->isArrow()) ||
                   (Global && Global->hasGlobalStorage() &&
                    memorySpace(*Global) != MemorySpace::Constant);
      if (Loads && !cast<Expr>(S).getType().isConstQualified())
        refuse(S.getBeginLoc(), "the bound is in memory that the kernel may "
                                "write; copy it to a variable first");
    });
  }

  const ElementKernel &Form;
  const FunctionDecl &Kernel;
  llvm::DenseSet<const void *> Visited, Followed;
  std::optional<Diagnostic> First;
};

} // namespace

bool isChanged(const Decl &Variable, const FunctionDecl &Kernel) {
  auto IsChangedIn = [&](const FunctionDecl &Function) {
    ExprMutationAnalyzer Changes(*Function.getBody(), Function.getASTContext());
    return llvm::any_of(Function.decls(), [&](const Decl *Own) {
      return Own->getLocation() == Variable.getLocation() &&
             Changes.isMutated(Own);
    });
  };
  // In a template as it is written, any use may turn out to be a change.
  if (const FunctionTemplateDecl *Template =
          Kernel.getDescribedFunctionTemplate()) {
    auto Instances = llvm::make_filter_range(
        Template->specializations(), [](const FunctionDecl *Each) {
          return Each->isTemplateInstantiation() && Each->hasBody();
        });
    if (Instances.begin() != Instances.end())
      return llvm::any_of(Instances, [&](const FunctionDecl *Each) {
        return IsChangedIn(*Each->getDefinition());
      });
  }
  return IsChangedIn(Kernel);
}

llvm::Error checkRepeatable(const ElementKernel &Form,
                            const FunctionDecl &Kernel,
                            ArrayRef<const FunctionDecl *> Instances) {
  return RepeatCheck(Form, Kernel).run(Instances);
}

} // namespace curewrite::refactor
