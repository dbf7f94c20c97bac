#include "Rule.h"

using namespace clang;

namespace curewrite::rules {

/// The rule format's words for it.
static std::vector<StringRef> namesOf(Storage Kind) {
  switch (Kind) {
  case Storage::Local:
  case Storage::Static:
  case Storage::Malloc:
  case Storage::New:
  case Storage::Container:
    return {"host"};
  case Storage::Pinned:
    return {"host", "pinned"};
  case Storage::Managed:
    return {"managed"};
  case Storage::Device:
  case Storage::Symbol:
    return {"global"};
  case Storage::Shared:
    return {"shared"};
  case Storage::Private:
    return {"local"};
  default:
    return {};
  }
}

static std::vector<StringRef> homeOf(const VarDecl &Variable) {
  if (memorySpace(Variable) != MemorySpace::None)
    return {nameOf(memorySpace(Variable))};
  if (Variable.getType()->isReferenceType())
    return {};
  const auto *Owner =
      dyn_cast_if_present<FunctionDecl>(Variable.getParentFunctionOrMethod());
  if (!Owner || !runsOnDevice(*Owner))
    return {"host"};
  return {Variable.hasLocalStorage() ? "local" : "global"};
}

static std::vector<StringRef> targetOf(const Expr &Pointer, const Syntax &Code);

static std::vector<StringRef> homeOf(const Expr &Object, const Syntax &Code) {
  const Expr *E = Object.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return targetOf(*Element->getBase(), Code);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ? targetOf(*Member->getBase(), Code)
                             : homeOf(*Member->getBase(), Code);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_Deref)
    return targetOf(*Unary->getSubExpr(), Code);
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? homeOf(*Variable) : std::vector<StringRef>();
}

static std::vector<StringRef> targetOf(const Expr &Pointer,
                                       const Syntax &Code) {
  const Expr *E = Pointer.IgnoreParenCasts();
  if (E->getType()->isArrayType())
    return homeOf(*E, Code);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return homeOf(*Unary->getSubExpr(), Code);
  if (const auto *Moved = dyn_cast<BinaryOperator>(E);
      Moved && Moved->isAdditiveOp())
    return targetOf(*(Moved->getLHS()->getType()->isPointerType()
                          ? Moved->getLHS()
                          : Moved->getRHS()),
                    Code);
  return namesOf(Code.origins().of(*E));
}

bool liesIn(ArrayRef<std::string> Spaces, const DynTypedNode &AST,
            const Syntax &Code) {
  std::vector<StringRef> Names;
  if (const auto *E = AST.get<Expr>())
    Names =
        E->getType()->isPointerType() ? targetOf(*E, Code) : homeOf(*E, Code);
  else if (const auto *D = AST.get<ValueDecl>();
           D && D->getType()->isPointerType())
    Names = namesOf(Code.origins().of(*D));
  else if (const auto *Variable = AST.get<VarDecl>())
    Names = homeOf(*Variable);
  return llvm::any_of(
      Names, [&](StringRef Name) { return llvm::is_contained(Spaces, Name); });
}

} // namespace curewrite::rules
