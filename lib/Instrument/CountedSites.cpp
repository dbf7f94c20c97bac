// The statements and branches that the profile counts.
#include "Finder.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace curewrite::instrument {

/// Null unless it is decided while the program runs.
static const Expr *countedCondition(const Stmt &S) {
  return llvm::TypeSwitch<const Stmt *, const Expr *>(&S)
      .Case([](const IfStmt *If) {
        return If->isConstexpr() || If->hasVarStorage() ? nullptr
                                                        : If->getCond();
      })
      .Case<ForStmt, WhileStmt>([](const auto *Loop) {
        return Loop->getConditionVariable() ? nullptr : Loop->getCond();
      })
      .Case([](const DoStmt *Loop) { return Loop->getCond(); })
      .Default(nullptr);
}

void findCounted(Finder &F, const FunctionDecl &Function) {
  forEachStatement(Function, [&](const Stmt &S) {
    const Expr *Condition = countedCondition(S);
    if (Condition && !Condition->isEvaluatable(F.File.context()))
      F.mark(Condition->getSourceRange(), Role::Branch, {"branch"});
    if (!isa<CompoundStmt, IfStmt, ForStmt, WhileStmt, DoStmt>(S))
      return;
    const auto *Loop = dyn_cast<ForStmt>(&S);
    for (const Stmt *Child : S.children()) {
      if (!Child || !F.writtenIn(Function, Child->getSourceRange()) ||
          !Child->getBeginLoc().isFileID())
        continue;
      const auto *If = dyn_cast<IfStmt>(&S);
      bool IsBody = If ? Child == If->getThen() || Child == If->getElse()
                       : Loop && Child == Loop->getBody();
      if (isa<CompoundStmt>(S) && isa<Expr, DeclStmt, ReturnStmt>(Child))
        F.mark(Child->getSourceRange(), Role::Statement, {"statement"});
      else if (IsBody && isa<BinaryOperator, UnaryOperator>(Child))
        F.mark(Child->getSourceRange(), Role::Event, {"statement"});
    }
  });
}

} // namespace curewrite::instrument
