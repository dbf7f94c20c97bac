#include "EvenBarriers.h"

#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

class Evenness {
public:
  explicit Evenness(const Roots &In) : In(In) {}

  bool isReached(const Stmt &S) {
    const Stmt *Above = In.parent(S);
    if (!Above)
      return &S == In.Function.getBody();
    if (!isReached(*Above) ||
        isa<SwitchStmt, CXXForRangeStmt, BinaryConditionalOperator>(Above))
      return false;
    if (!isLoop(*Above))
      return isSame(conditionOf(*Above));
    return !Assumed.insert(Above).second ||
           (isSame(conditionOf(*Above)) && isLeftEvenly(*Above));
  }

private:
  bool isLeftEvenly(const Stmt &S) {
    if (isa<BreakStmt, ContinueStmt>(S))
      return isReached(S);
    return llvm::all_of(S.children(), [&](const Stmt *Child) {
      return !Child || isLoop(*Child) || isLeftEvenly(*Child);
    });
  }

  bool isSame(const VarDecl &Variable) {
    if (StringRef Index = indexVariable(Variable); !Index.empty())
      return Index != "threadIdx";
    if (Variable.isUsableInConstantExpressions(Variable.getASTContext()) ||
        !Assumed.insert(&Variable).second)
      return true;
    return In.isPlain(Variable) &&
           (isa<ParmVarDecl>(Variable) || isSame(Variable.getInit())) &&
           llvm::all_of(In.changes(Variable), [&](const Expr *Change) {
             return isSame(Change) && isReached(*Change);
           });
  }

  bool isSame(const Stmt *S) {
    if (!S || isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr,
                  UnaryExprOrTypeTraitExpr, SubstNonTypeTemplateParmExpr>(S))
      return true;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return isa<EnumConstantDecl>(Name->getDecl()) ||
             (variableOf(*Name) && isSame(*variableOf(*Name)));
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const auto *Member = dyn_cast<MemberExpr>(S);
    bool IsOperation =
        Unary ? Unary->getOpcode() != UO_Deref
        : Member
            ? !Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl()) &&
                  !Member->getMemberDecl()->getType()->isReferenceType()
            : isa<ParenExpr, CastExpr, ConstantExpr, BinaryOperator,
                  ConditionalOperator>(S);
    return IsOperation && llvm::all_of(S->children(), [&](const Stmt *Child) {
             return isSame(Child);
           });
  }

  const Roots &In;
  /// Variables and loops that have been looked into. One that is uneven makes
  /// the whole answer false.
  llvm::DenseSet<const void *> Assumed;
};

} // namespace

bool isRunEvenly(const Stmt &S, const Roots &In) {
  bool Jumps = false;
  forEachStatement(In.Function,
                   [&](const Stmt &Each) { Jumps |= isa<LabelStmt>(Each); });
  return isKernel(In.Function) && !Jumps && Evenness(In).isReached(S);
}

} // namespace curewrite::instrument
