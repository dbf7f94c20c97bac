// Launches, allocations, copies, and pointers that leave the probes' sight.
#include "Finder.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

/// The members of `cuprobe::Runtime`.
constexpr llvm::StringLiteral Followed[] = {
    "cudaMalloc",           "cudaMallocManaged", "cudaFree",
    "cudaFreeAsync",        "cudaMemcpy",        "cudaMemcpyAsync",
    "cudaMemset",           "cudaMemsetAsync",   "cudaStreamBeginCapture",
    "cudaStreamEndCapture", "cudaDeviceReset"};

class HostVisitor : public ConstDynamicRecursiveASTVisitor {
public:
  explicit HostVisitor(Finder &F) : F(F) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *D) override {
    const auto *Function = dyn_cast_if_present<FunctionDecl>(D);
    return (Function &&
            (runsOnDevice(*Function) || Function->isDependentContext())) ||
           ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool TraverseLambdaExpr(const LambdaExpr *Lambda) override {
    return runsOnDevice(*Lambda->getCallOperator()) ||
           ConstDynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) override {
    F.mark(Launch->getSourceRange(), Role::Launch, "Launch",
           Launch->getCallee());
    if (const Expr *Bytes = launchPart(*Launch, LaunchPart::SharedBytes))
      F.mark(Bytes->getSourceRange(), Role::Handover, "sharedBytes");
    for (const Expr *Argument : Launch->arguments()) {
      QualType Written = Argument->IgnoreParenImpCasts()->getType();
      if (F.Probes & Memory && !isa<CXXDefaultArgExpr>(Argument) &&
          (Written->isObjectPointerType() || Written->isArrayType()))
        F.mark(Argument->getSourceRange(), Role::Handover, "argument");
    }
    return true;
  }

  bool VisitExpr(const Expr *E) override {
    std::optional<CallSite> Call = asCall(*E);
    if (!Call || isKernel(*Call->Callee) || isa<CUDAKernelCallExpr>(E))
      return true;
    const FunctionDecl &Callee = *Call->Callee;
    const SourceManager &SM = F.File.sources();
    bool IsToolkits = F.Cuda.owns(
        pathOf(SM, SM.getFileID(SM.getExpansionLoc(Callee.getLocation()))));
    const auto *Named =
        isa<CallExpr>(E) ? dyn_cast<DeclRefExpr>(
                               cast<CallExpr>(E)->getCallee()->IgnoreImpCasts())
                         : nullptr;
    if (IsToolkits && Named && llvm::is_contained(Followed, ruleName(Callee))) {
      if (Named->hasQualifier())
        F.skip(E->getBeginLoc(),
               "the probes do not follow a call that is written with '::'");
      else
        F.mark(Named->getLocation(), Role::Runtime, "Runtime",
               Call->Arguments.empty() ? nullptr
                                       : allocated(*Call->Arguments[0]));
    } else if (F.Probes & Init &&
               (IsToolkits || (!Callee.isDefined() && isUserCode(Callee)))) {
      for (const Expr *Argument : Call->Arguments)
        if (isWritablePointer(*Argument) && !isHandle(Argument->getType()))
          F.mark(Argument->getSourceRange(), Role::Handover, "handOver");
    }
    return true;
  }

private:
  static bool isHandle(QualType Pointer) {
    return Pointer->getPointeeType()->isRecordType() &&
           Pointer->getPointeeType()->isIncompleteType();
  }

  static const Expr *allocated(const Expr &Argument) {
    const auto *Address = dyn_cast<UnaryOperator>(Argument.IgnoreParenCasts());
    return Address && Address->getOpcode() == UO_AddrOf ? Address->getSubExpr()
                                                        : &Argument;
  }

  Finder &F;
};

} // namespace

void findInHostCode(Finder &F) {
  HostVisitor Visitor(F);
  for (const Decl *D : userDeclarations(F.File.context()))
    Visitor.TraverseDecl(D);
}

} // namespace curewrite::instrument
