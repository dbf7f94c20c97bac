#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/ASTContext.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"

using namespace clang;

namespace curewrite {

using Shape = std::array<uint64_t, 3>;

const Expr *launchPart(const CUDAKernelCallExpr &Launch, LaunchPart Part) {
  auto Position = static_cast<unsigned>(Part);
  const CallExpr *Brackets = Launch.getConfig();
  if (!Brackets || Position >= Brackets->getNumArgs() ||
      Brackets->getArg(Position)->isDefaultArgument())
    return nullptr;
  return Brackets->getArg(Position)->IgnoreUnlessSpelledInSource();
}

/// The first value of a local variable that nothing changes.
static const Expr *lastingValue(const Expr &E, ASTContext &Context) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Local || !Local->isLocalVarDecl() || !Local->hasInit() ||
      Local->getType()->isReferenceType())
    return nullptr;
  const Stmt *Body = cast<Decl>(Local->getDeclContext())->getBody();
  if (!Body || ExprMutationAnalyzer(*Body, Context).isMutated(Local) ||
      Local->getInit()->getSourceRange().fullyContains(E.getSourceRange()))
    return nullptr;
  return Local->getInit();
}

static std::optional<uint64_t> number(const Expr &E, ASTContext &Context) {
  Expr::EvalResult Known;
  if (E.isValueDependent())
    return std::nullopt;
  if (E.EvaluateAsInt(Known, Context))
    return Known.Val.getInt().getZExtValue();
  const Expr *Value = lastingValue(E, Context);
  return Value ? number(*Value, Context) : std::nullopt;
}

static std::optional<Shape> shape(const Expr &Written, ASTContext &Context) {
  const Expr &E = *Written.IgnoreImplicit()->IgnoreParenCasts();
  if (E.isValueDependent())
    return std::nullopt;
  Shape Result{};
  if (Expr::EvalResult Known; E.EvaluateAsRValue(Known, Context) &&
                              Known.Val.isStruct() &&
                              Known.Val.getStructNumFields() == Result.size()) {
    for (auto [I, Extent] : llvm::enumerate(Result))
      Extent = Known.Val.getStructField(I).getInt().getZExtValue();
    return Result;
  }
  const auto *Construction = dyn_cast<CXXConstructExpr>(&E);
  if (!Construction) {
    const Expr *Value = lastingValue(E, Context);
    return Value ? shape(*Value, Context) : std::nullopt;
  }
  if (Construction->getNumArgs() != Result.size())
    return Construction->getConstructor()->isCopyOrMoveConstructor()
               ? shape(*Construction->getArg(0), Context)
               : std::nullopt;
  for (auto [Extent, Argument] : llvm::zip(Result, Construction->arguments())) {
    auto Value = number(*Argument, Context);
    if (!Value)
      return std::nullopt;
    Extent = static_cast<uint32_t>(*Value);
  }
  return Result;
}

std::optional<Shape> constantShape(const CUDAKernelCallExpr &Launch,
                                   LaunchPart Part, ASTContext &Context) {
  if (!launchPart(Launch, Part) ||
      Launch.getConfig()->isInstantiationDependent())
    return std::nullopt;
  return shape(*Launch.getConfig()->getArg(static_cast<unsigned>(Part)),
               Context);
}

} // namespace curewrite
