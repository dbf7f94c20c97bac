#include "cu-rewrite/Model/Expressions.h"

#include "cu-rewrite/Model/CallGraph.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace curewrite {

bool isLoop(const Stmt &S) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
}

const Expr *conditionOf(const Stmt &S) {
  return llvm::TypeSwitch<const Stmt *, const Expr *>(&S)
      .Case<IfStmt, ForStmt, WhileStmt, DoStmt, SwitchStmt, CXXForRangeStmt,
            AbstractConditionalOperator>(
          [](const auto *Branch) { return Branch->getCond(); })
      .Case([](const BinaryOperator *Logic) {
        return Logic->isLogicalOp() ? Logic->getLHS() : nullptr;
      })
      .Default(nullptr);
}

bool isBodyOf(const Stmt &Child, const Stmt &Parent) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return &Child == If->getThen() || &Child == If->getElse();
  if (const auto *Loop = dyn_cast<DoStmt>(&Parent))
    return &Child == Loop->getBody();
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt, SwitchCase,
          LabelStmt, AttributedStmt>(Parent))
    return &Child ==
           *std::next(Parent.child_begin(),
                      std::distance(Parent.child_begin(), Parent.child_end()) -
                          1);
  return isa<CompoundStmt>(Parent);
}

const Expr *onlyResultOf(const FunctionDecl &Function) {
  const auto *Body = dyn_cast_if_present<CompoundStmt>(Function.getBody());
  const auto *Return = Body && Body->size() == 1
                           ? dyn_cast<ReturnStmt>(Body->body_front())
                           : nullptr;
  return Return ? Return->getRetValue() : nullptr;
}

std::optional<int64_t> constantOf(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Known;
  if (E.isInstantiationDependent() || !E.EvaluateAsInt(Known, Context))
    return std::nullopt;
  return Known.Val.getInt().tryExtValue();
}

std::pair<StringRef, char> builtInIndex(const Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParenCasts());
  const VarDecl *Variable = Member ? variableOf(*Member->getBase()) : nullptr;
  if (!Variable || indexVariable(*Variable).empty() ||
      !Member->getMemberDecl()->getIdentifier())
    return {};
  return {Variable->getName(), Member->getMemberDecl()->getName()[0]};
}

const ValueDecl *variableOrMemberOf(const Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParenImpCasts());
  if (!Member)
    return variableOf(E);
  return isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

unsigned writtenArguments(const CallExpr &Call) {
  return llvm::count_if(Call.arguments(),
                        [](const Expr *E) { return !E->isDefaultArgument(); });
}

bool isStreamType(QualType T) {
  QualType Pointee = T.getNonReferenceType()->getPointeeType();
  const RecordDecl *Class =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  return Class && Class->getName() == "CUstream_st";
}

const Expr *changedBy(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                  : nullptr;
}

VariableUse useOf(const DeclRefExpr &Name, const ParentMap &Parents) {
  const Stmt *Use = &Name, *User = Parents.getParent(Use);
  bool IsChosen = false;
  while (isa_and_present<ParenExpr, MemberExpr, ConditionalOperator>(User)) {
    IsChosen |= isa<ConditionalOperator>(User);
    Use = std::exchange(User, Parents.getParent(User));
  }
  if (User && changedBy(*User) == Use && !IsChosen)
    return {.Change = cast<Expr>(User)};
  const auto *Cast = dyn_cast_if_present<CastExpr>(User);
  bool IsRead =
      Cast &&
      (Cast->getCastKind() == CK_LValueToRValue ||
       Cast->getCastKind() == CK_ToVoid ||
       // It is bound to a constant reference.
       (Cast->getCastKind() == CK_NoOp && Cast->getType().isConstQualified()));
  return {.Escapes = !IsRead && !Name.getType().isConstQualified()};
}

static bool mayChange(const Stmt *S, const VarDecl &Local,
                      const ParentMap &Parents) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S);
      Name && Name->getDecl() == &Local) {
    VariableUse Use = useOf(*Name, Parents);
    return Use.Change || Use.Escapes;
  }
  // A capture by reference does only what the body does.
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    return mayChange(Lambda->getBody(), Local, Parents);
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return mayChange(Child, Local, Parents);
  });
}

const Expr *lastingValue(const Expr &E) {
  const VarDecl *Local = variableOf(E);
  if (!Local || !Local->isLocalVarDecl() || !Local->hasInit() ||
      Local->getType()->isReferenceType())
    return nullptr;
  Stmt *Body = cast<Decl>(Local->getDeclContext())->getBody();
  if (!Body)
    return nullptr;
  ParentMap Parents(Body);
  // `int i = i`
  for (const Stmt *Above = &E; Above; Above = Parents.getParent(Above))
    if (Above == Local->getInit())
      return nullptr;
  return mayChange(Body, *Local, Parents) ? nullptr : Local->getInit();
}

} // namespace curewrite
