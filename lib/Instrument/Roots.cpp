#include "Roots.h"

#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace curewrite::instrument {

Roots::Roots(const FunctionDecl &Function)
    : Function(Function), Parents(Function.getBody()) {
  for (const ParmVarDecl *Parameter : Function.parameters())
    ++Declarations[Parameter->getName()];
  forEachStatement(Function, [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S); Name && variableOf(*Name))
      noteUse(*Name, *variableOf(*Name));
    else if (const auto *Group = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Group->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(D))
          ++Declarations[Named->getNameAsString()];
  });
}

void Roots::noteUse(const DeclRefExpr &Name, const VarDecl &Variable) {
  Names.push_back(&Name);
  VariableUse Use = useOf(Name, Parents);
  if (Use.Change)
    Changes[&Variable].push_back(Use.Change);
  if (Use.Escapes)
    Aliased.insert(&Variable);
}

bool Roots::isPlain(const VarDecl &Variable) const {
  return Variable.hasLocalStorage() && !Variable.isImplicit() &&
         Variable.getDeclContext() == &Function &&
         !Variable.getType()->isReferenceType() &&
         !Variable.getType().isVolatileQualified() &&
         !Aliased.contains(&Variable);
}

ArrayRef<const Expr *> Roots::changes(const VarDecl &Variable) const {
  auto Found = Changes.find(&Variable);
  return Found == Changes.end() ? ArrayRef<const Expr *>() : Found->second;
}

bool Roots::isWithin(const Stmt &Inner, const Stmt &Outer) const {
  for (const Stmt *S = &Inner; S; S = parent(*S))
    if (S == &Outer)
      return true;
  return false;
}

/// The instances of a pack share one name.
static bool isOfPack(const VarDecl &Variable) {
  const auto *Owner = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  const FunctionDecl *Pattern =
      Owner ? Owner->getTemplateInstantiationPattern() : nullptr;
  return Pattern && llvm::any_of(Pattern->parameters(), [&](auto *Parameter) {
           return Parameter->isParameterPack() &&
                  Parameter->getName() == Variable.getName();
         });
}

Root Roots::ofObject(const DeclRefExpr &Name) const {
  const VarDecl *Variable = variableOf(Name);
  if (!Variable || Name.hasQualifier() || Name.hasExplicitTemplateArgs() ||
      Name.refersToEnclosingVariableOrCapture() || Variable->isImplicit() ||
      Variable->getName().empty() || Variable->isConstexpr() ||
      Variable->getType()->isReferenceType() || isOfPack(*Variable) ||
      (Variable->getType()->isIncompleteType() && !isDynamicShared(*Variable)))
    return {};
  if (!Variable->hasLocalStorage() && !Variable->isStaticLocal() &&
      memorySpace(*Variable) == MemorySpace::None)
    return {};
  return {Variable, true};
}

Root Roots::ofPlace(const Expr &Place) const {
  const Expr *E = Place.IgnoreParens();
  if (!E->isGLValue())
    return {};
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return ofObject(*Name);
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    return !Field || Field->getType()->isReferenceType() ? Root()
           : Member->isArrow() ? ofPointer(*Member->getBase())
                               : ofPlace(*Member->getBase());
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return ofPointer(*Element->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref ? ofPointer(*Unary->getSubExpr())
                                          : Root();
  const auto *Cast = dyn_cast<CastExpr>(E);
  return Cast ? ofPlace(*Cast->getSubExpr()) : Root();
}

Root Roots::ofPointer(const Expr &Pointer) const {
  const Expr *E = Pointer.IgnoreParens();
  if (!E->getType()->isPointerType())
    return {};
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return variableOf(*Name) ? ofVariable(*variableOf(*Name)) : Root();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getCastKind() == CK_ArrayToPointerDecay
               ? ofPlace(*Cast->getSubExpr())
               : ofPointer(*Cast->getSubExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_AddrOf  ? ofPlace(*Unary->getSubExpr())
           : Unary->getOpcode() == UO_Deref ? Root()
                                            : ofPointer(*Unary->getSubExpr());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Root First = ofPointer(*Choice->getTrueExpr());
    return First == ofPointer(*Choice->getFalseExpr()) ? First : Root();
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary || !(Binary->isAdditiveOp() || Binary->isAssignmentOp()))
    return {};
  return ofPointer(Binary->getLHS()->getType()->isPointerType()
                       ? *Binary->getLHS()
                       : *Binary->getRHS());
}

Root Roots::ofVariable(const VarDecl &Pointer) const {
  if (!isPlain(Pointer) || Pointer.getName().empty() || isOfPack(Pointer))
    return {};
  if (auto [Entry, IsNew] = Assumed.try_emplace(&Pointer); !IsNew)
    return Entry->second;
  llvm::scope_exit Forget([&] { Assumed.erase(&Pointer); });

  Root Found;
  if (isa<ParmVarDecl>(Pointer)) {
    Found = {&Pointer, false};
  } else if (const Expr *First = Pointer.getInit();
             First &&
             !First->isNullPointerConstant(Pointer.getASTContext(),
                                           Expr::NPC_ValueDependentIsNotNull)) {
    if (Found = ofPointer(*First); !Found)
      return {};
  }
  for (const Expr *Change : changes(Pointer)) {
    const auto *Assignment = dyn_cast<BinaryOperator>(Change);
    if (!Assignment || Assignment->getOpcode() != BO_Assign)
      continue;
    Assumed[&Pointer] = Found;
    Root Next = ofPointer(*Assignment->getRHS());
    // An object that is named later may be out of scope where the pointer is
    // used.
    if (!Next || (Found ? Next != Found : Next.IsObject))
      return {};
    Found = Next;
  }
  bool IsHidden = Found.IsObject &&
                  Declarations.lookup(Found.Variable->getName()) >
                      (Found.Variable->getLexicalDeclContext() == &Function);
  return IsHidden ? Root() : Found;
}

} // namespace curewrite::instrument
