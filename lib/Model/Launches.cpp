#include "cu-rewrite/Model/CallGraph.h"

#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/ASTContext.h"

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

static std::optional<uint64_t> number(const Expr &E, ASTContext &Context) {
  if (auto Known = constantOf(E, Context))
    return *Known;
  const Expr *Value = lastingValue(E);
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
    const Expr *Value = lastingValue(E);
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
