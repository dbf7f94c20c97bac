#include "WarpUniformity.h"

#include "cu-rewrite/Model/CudaModel.h"

using namespace clang;

namespace curewrite::migrate {

StringRef threadAxis(const Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParenCasts());
  const auto *Base =
      Member ? dyn_cast<DeclRefExpr>(Member->getBase()->IgnoreParenImpCasts())
             : nullptr;
  return Base && indexVariable(*Base->getDecl()) == "threadIdx"
             ? Member->getMemberDecl()->getName()
             : "";
}

WarpUniformity::WarpUniformity(const Session &S)
    : S(S), Dependence(ThreadDependence::of(S.Parsed.context())) {
  llvm::DenseSet<const Expr *> Read;
  for (const ImplicitCastExpr *Cast : S.Code.all<ImplicitCastExpr>())
    if (Cast->getCastKind() == CK_LValueToRValue)
      Read.insert(Cast->getSubExpr()->IgnoreParens());
  for (const DeclRefExpr *Name : S.Code.all<DeclRefExpr>())
    if (!Read.contains(Name) && !Name->getType().isConstQualified())
      Changed.insert(Name->getDecl());
  for (const MemberExpr *Member : S.Code.all<MemberExpr>())
    IsOneDimensional &=
        threadAxis(*Member) != "y" && threadAxis(*Member) != "z";
}

const Expr *WarpUniformity::valueOf(const Expr *E) const {
  E = E->IgnoreParenImpCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Local || !Local->isLocalVarDecl() || !Local->hasInit() ||
      !Local->getType()->isIntegerType() || Changed.contains(Local) ||
      // `int i = i`
      !S.SM.isBeforeInTranslationUnit(Local->getEndLoc(), Name->getLocation()))
    return E;
  return valueOf(Local->getInit());
}

bool WarpUniformity::isWholeWarps(const Expr *Count) const {
  Count = valueOf(Count);
  auto Value = Count->isValueDependent()
                   ? std::nullopt
                   : Count->getIntegerConstantExpr(S.Parsed.context());
  return Value && Value->countr_zero() >= 5;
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
  if (!IsOneDimensional || threadAxis(*valueOf(Left)) != "x")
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
