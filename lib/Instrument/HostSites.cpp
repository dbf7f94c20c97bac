// Launches, allocations, copies, and pointers that leave the probes' sight.
#include "Finder.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

/// The members of `cuprobe::Runtime`.
constexpr llvm::StringLiteral Followed[] = {"cudaMalloc",
                                            "cudaMallocManaged",
                                            "cudaMallocPitch",
                                            "cudaMallocAsync",
                                            "cudaFree",
                                            "cudaFreeAsync",
                                            "cudaMemcpy",
                                            "cudaMemcpyAsync",
                                            "cudaMemset",
                                            "cudaMemsetAsync",
                                            "cudaStreamBeginCapture",
                                            "cudaStreamEndCapture",
                                            "cudaDeviceReset"};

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
    if (runsOnDevice(*Lambda->getCallOperator()))
      return true;
    const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator();
    if (!Generic)
      return ConstDynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
    return llvm::all_of(Generic->specializations(), [&](auto *Each) {
      return TraverseStmt(Each->getBody());
    });
  }

  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) override {
    const FunctionDecl *Named = Launch->getDirectCallee();
    const FunctionDecl *Kernel = Named ? Named->getDefinition() : nullptr;
    F.mark(
        Launch->getSourceRange(), Role::Launch,
        {.Function = "Launch",
         .Name =
             Named ? Named->getNameAsString() : nameOf(*Launch->getCallee()),
         .Flags = (launchPart(*Launch, LaunchPart::Stream) ? NamesStream : 0) |
                  (Kernel ? 0 : AnyKernel)});
    if (const Expr *Bytes = launchPart(*Launch, LaunchPart::SharedBytes))
      F.mark(Bytes->getSourceRange(), Role::Handover, {"sharedBytes"});
    auto Block = constantShape(*Launch, LaunchPart::Block, F.File.context());
    if (Named)
      F.Out.addLaunch(Named->getNameAsString(),
                      Block ? (*Block)[0] * (*Block)[1] * (*Block)[2]
                            : LargestBlock);
    if (Named)
      F.passOrigins(*asCall(*Launch), [&](const Expr &Argument) -> std::string {
        QualType Written = Argument.IgnoreParenImpCasts()->getType();
        auto Text = Finder::copyOf(F.inFile(Argument.getSourceRange()));
        // It is evaluated once more.
        return Text && !Argument.HasSideEffects(F.File.context()) &&
                       (Written->isPointerType() || Written->isArrayType() ||
                        Argument.isNullPointerConstant(
                            F.File.context(), Expr::NPC_NeverValueDependent))
                   ? "cuprobe::boundsOf((const void*)(" + *Text + "))"
                   : "";
      });
    std::map<SourceLocation, unsigned> AtOnePlace;
    for (const Expr *Argument : Launch->arguments())
      ++AtOnePlace[Argument->getBeginLoc()];
    for (auto [Position, Argument] : llvm::enumerate(Launch->arguments())) {
      QualType Written = Argument->IgnoreParenImpCasts()->getType();
      if (F.Probes & (Memory | Trace) && !isa<CXXDefaultArgExpr>(Argument) &&
          (Written->isObjectPointerType() || Written->isArrayType()) &&
          // A pack's elements have no positions of their own.
          (!(F.Probes & Trace) || AtOnePlace[Argument->getBeginLoc()] == 1))
        F.mark(Argument->getSourceRange(), Role::Handover,
               {.Function = "argument",
                .Flags = F.Probes & Trace ? unsigned(Position + 1) : 0});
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
    std::string Name = IsToolkits ? ruleName(Callee) : "";
    if (llvm::is_contained(Followed, Name))
      return follow(*Call), true;
    if (isC())
      return true;
    if (Name == "cudaDeviceSynchronize" || Name == "cudaStreamSynchronize" ||
        Name == "cudaEventSynchronize")
      F.mark(E->getSourceRange(), Role::Event, {"Wait"});
    else if (Name == "cudaLaunchKernel" || Name == "cudaLaunchKernelEx" ||
             Name == "cudaLaunchCooperativeKernel")
      F.mark(E->getSourceRange(), Role::Launch,
             {.Function = "Launch",
              .Name = nameOf(*Call->Arguments[Name.ends_with("Ex")]),
              .Flags = NamesStream | AnyKernel | HidesSharedBytes});
    else if (F.Probes & Init &&
             (IsToolkits || (!Callee.isDefined() && isUserCode(Callee))))
      for (const Expr *Argument : Call->Arguments)
        if (isWritablePointer(*Argument) && !isHandle(Argument->getType()))
          F.mark(Argument->getSourceRange(), Role::Handover, {"handOver"});
    return true;
  }

private:
  bool isC() const { return !F.File.context().getLangOpts().CPlusPlus; }

  void follow(const CallSite &Call) {
    const auto *Named = dyn_cast<DeclRefExpr>(
        cast<CallExpr>(Call.Call)->getCallee()->IgnoreImpCasts());
    if (isC())
      F.skip(Call.Call->getBeginLoc(), "the probes do not follow calls in C");
    else if (!Named || Named->hasQualifier() ||
             Call.Arguments.size() >
                 (Call.Callee->getName() == "cudaMallocAsync" ? 3 : 5))
      F.skip(Call.Call->getBeginLoc(),
             "the probes do not follow a call in this form");
    else
      F.mark(Named->getLocation(), Role::Runtime,
             {"Runtime",
              Call.Arguments.empty() ? "" : nameOf(*Call.Arguments[0])});
  }

  static bool isHandle(QualType Pointer) {
    return Pointer->getPointeeType()->isRecordType() &&
           Pointer->getPointeeType()->isIncompleteType();
  }

  /// Of `p` in `(void **)&p`.
  std::string nameOf(const Expr &Argument) const {
    const Expr *E = Argument.IgnoreParenCasts();
    if (const auto *Address = dyn_cast<UnaryOperator>(E);
        Address && Address->getOpcode() == UO_AddrOf)
      E = Address->getSubExpr()->IgnoreParens();
    std::optional<Spelled> Text = F.textOf(E->getSourceRange());
    return Text ? Text->text().take_front(60).str() : "";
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
