#include "WarpUniformity.h"

#include "cu-rewrite/Model/CudaModel.h"

using namespace clang;

namespace curewrite::migrate {

WarpUniformity::WarpUniformity(const Session &S)
    : S(S), Dependence(ThreadDependence::of(S.Parsed.context())) {
  for (const MemberExpr *Member : S.Code.all<MemberExpr>())
    if (auto [Variable, Axis] = builtInIndex(*Member);
        Variable == "threadIdx" && Axis != 'x')
      IsOneDimensional = false;
}

const Expr *WarpUniformity::valueOf(const Expr *E) const {
  E = E->IgnoreParenImpCasts();
  auto [Known, IsNew] = Lasting.try_emplace(E);
  if (IsNew && E->getType()->isIntegerType())
    Known->second = lastingValue(*E);
  return Known->second ? valueOf(Known->second) : E;
}

bool WarpUniformity::isWholeWarps(const Expr *Count) const {
  return constantOf(*valueOf(Count), S.Parsed.context()).value_or(1) % 32 == 0;
}

bool WarpUniformity::isSameForWarp(const Expr *E) const {
  E = valueOf(E);
  if (!Dependence.depends(*E))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return llvm::is_contained({"__any", "__all", "__ballot"},
                              libraryCallee(*Call));
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_LNot && isSameForWarp(Unary->getSubExpr());
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary || Binary->isAssignmentOp())
    return false;
  const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
  if (!IsOneDimensional || builtInIndex(*valueOf(Left)).first != "threadIdx")
    return isSameForWarp(Left) && isSameForWarp(Right);
  if (const auto *Bits = dyn_cast<IntegerLiteral>(valueOf(Right));
      Bits && Binary->getOpcode() == BO_Shr)
    return Bits->getValue().uge(5);
  return llvm::is_contained({BO_Div, BO_LT, BO_GE}, Binary->getOpcode()) &&
         isWholeWarps(Right);
}

bool WarpUniformity::comesFromCaller(const Stmt &Part, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4;
  if (isa<CXXThisExpr>(Part) || Depth > MaxDepth)
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Part)) {
    const auto *Local = dyn_cast<VarDecl>(Name->getDecl());
    return Local && Local->hasLocalStorage() &&
           (isa<ParmVarDecl>(Local) || !Local->hasInit() ||
            Name->refersToEnclosingVariableOrCapture() ||
            comesFromCaller(*Local->getInit(), Depth + 1));
  }
  return llvm::any_of(Part.children(), [&](const Stmt *Child) {
    return Child && comesFromCaller(*Child, Depth);
  });
}

bool WarpUniformity::varies(const Expr *E, bool HasUnknownCallers) const {
  return E &&
         (!isSameForWarp(E) || (HasUnknownCallers && comesFromCaller(*E, 0)));
}

} // namespace curewrite::migrate
