#include "Sweeps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

/// In statements. Indices that are worked out far ahead take registers.
constexpr long LongestGroup = 16;

/// The outermost statement in a block or loop that cannot run without \p S.
const Stmt *statementOf(const Stmt *S, const Roots &In) {
  for (const Stmt *Above; (Above = In.parent(*S)); S = Above) {
    if (isa<CompoundStmt>(Above))
      return S;
    if (const auto *Loop = dyn_cast<ForStmt>(Above))
      return Loop->getBody() == S ? S : nullptr;
    const auto *Logic = dyn_cast<BinaryOperator>(Above);
    const auto *Choice = dyn_cast<ConditionalOperator>(Above);
    const auto *Branch = dyn_cast<IfStmt>(Above);
    bool Always = Logic    ? !Logic->isLogicalOp() || Logic->getLHS() == S
                  : Choice ? Choice->getCond() == S
                  : Branch ? Branch->getCond() == S
                           : isa<Expr, DeclStmt>(Above) &&
                                 !isa<BinaryConditionalOperator>(Above);
    if (!Always)
      return nullptr;
  }
  return nullptr;
}

bool hasSubscript(const Stmt *S) {
  return S && (isa<ArraySubscriptExpr>(S) ||
               llvm::any_of(S->children(), hasSubscript));
}

bool canJump(const Stmt *S) {
  return S && (isa<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt, LabelStmt,
                   SwitchCase, AsmStmt>(S) ||
               llvm::any_of(S->children(), canJump));
}

class Sweeper {
public:
  /// The test goes before \p Region, which is a loop or some statements.
  Sweeper(ArrayRef<const Stmt *> Region, const Roots &In, const Finder &F)
      : Region(Region), Loop(dyn_cast<ForStmt>(Region.front())), In(In), F(F) {}

  std::optional<Sweep> find(const ArraySubscriptExpr &Access) {
    if (!(Loop ? readLoop() : readFirstStatement()) ||
        !isBase(*Access.getBase()) || degree(*Access.getIdx()) > Linear ||
        !copy(Access.getBase()->getSourceRange(), Result.Base) ||
        !copy(Access.getIdx()->getSourceRange(), Result.Index))
      return std::nullopt;
    return Result;
  }

private:
  enum Degree { Fixed, Linear, Other };

  bool copy(SourceRange Range, std::string &Text) const {
    Text = Finder::copyOf(F.writtenIn(In.Function, Range)).value_or("");
    return !Text.empty();
  }

  bool readLoop() {
    return readStart() && readLimit() && readStep() && Result.Locals.empty() &&
           !canJump(Loop->getBody());
  }

  bool readFirstStatement() {
    auto Text = F.writtenIn(In.Function, Region.front()->getSourceRange());
    if (Text)
      Result.Start = *Text;
    return Text && Region.front()->getBeginLoc().isFileID();
  }

  bool readStart() {
    const Expr *First = nullptr;
    if (const auto *Group = dyn_cast_if_present<DeclStmt>(Loop->getInit())) {
      Counter = Group->isSingleDecl()
                    ? dyn_cast<VarDecl>(Group->getSingleDecl())
                    : nullptr;
      if (Counter && Counter->getInitStyle() == VarDecl::CInit)
        First = Counter->getInit();
    } else if (const auto *Assignment =
                   dyn_cast_if_present<BinaryOperator>(Loop->getInit());
               Assignment && Assignment->getOpcode() == BO_Assign) {
      Counter = variableOf(*Assignment->getLHS());
      First = Assignment->getRHS();
    }
    std::optional<Spelled> Start =
        First && Counter && !isa<InitListExpr>(First)
            ? F.writtenIn(In.Function, First->getSourceRange())
            : std::nullopt;
    if (!Start || !In.isPlain(*Counter) || !isWide(Counter->getType()))
      return false;
    Result.Start = *Start;
    Result.Type = Counter->getType().getCanonicalType().getAsString();
    Result.Counter = Counter->getName();
    return llvm::all_of(In.changes(*Counter), [&](const Expr *Change) {
      return Change == Loop->getInit() || Change == Loop->getInc() ||
             !isInRegion(*Change);
    });
  }

  /// They are read before the counter has its first value.
  bool isSteady(const Expr &E) {
    return E.IgnoreImpCasts()->getType()->isBuiltinType() && degree(E) == Fixed;
  }

  bool readLimit() {
    const auto *Test = dyn_cast_if_present<BinaryOperator>(Loop->getCond());
    if (!Test || (Test->getOpcode() != BO_LT && Test->getOpcode() != BO_LE))
      return false;
    Result.IsInclusive = Test->getOpcode() == BO_LE;
    return variableOf(*Test->getLHS()) == Counter &&
           isSteady(*Test->getRHS()) &&
           copy(Test->getRHS()->getSourceRange(), Result.Limit);
  }

  bool readStep() {
    if (const auto *Unary =
            dyn_cast_if_present<UnaryOperator>(Loop->getInc())) {
      Result.Step = "1";
      return Unary->isIncrementOp() &&
             variableOf(*Unary->getSubExpr()) == Counter;
    }
    const auto *Sum = dyn_cast_if_present<BinaryOperator>(Loop->getInc());
    return Sum && Sum->getOpcode() == BO_AddAssign &&
           variableOf(*Sum->getLHS()) == Counter && isSteady(*Sum->getRHS()) &&
           copy(Sum->getRHS()->getSourceRange(), Result.Step);
  }

  bool isWide(QualType T) const {
    return T->isBuiltinType() && T->isIntegerType() &&
           In.Function.getASTContext().getTypeSize(T) >= 32;
  }

  bool isInRegion(const Stmt &S) const {
    return llvm::any_of(
        Region, [&](const Stmt *Each) { return In.isWithin(S, *Each); });
  }

  bool isInRegion(const Decl &D) const {
    const SourceManager &SM = F.File.sources();
    return SM.isPointWithin(SM.getExpansionLoc(D.getLocation()),
                            SM.getExpansionLoc(Region.front()->getBeginLoc()),
                            SM.getExpansionLoc(Region.back()->getEndLoc()));
  }

  bool isBase(const Expr &Base) {
    const Expr *E = Base.IgnoreParenImpCasts();
    if (const auto *Row = dyn_cast<ArraySubscriptExpr>(E))
      return E->getType()->isArrayType() && isBase(*Row->getBase()) &&
             degree(*Row->getIdx()) <= Linear;
    if (const VarDecl *Variable = variableOf(*E);
        Variable && E->getType()->isArrayType())
      return !isInRegion(*Variable) && In.ofPlace(*E);
    // The origin is named in the test too.
    Root From = In.ofPointer(Base);
    return degree(*E) == Fixed && From && !isInRegion(*From.Variable);
  }

  Degree ofVariable(const VarDecl &Variable) {
    if (&Variable == Counter)
      return Linear;
    if (!indexVariable(Variable).empty() ||
        (!isInRegion(Variable) &&
         Variable.isUsableInConstantExpressions(Variable.getASTContext())))
      return Fixed;
    if (!In.isPlain(Variable) ||
        llvm::any_of(In.changes(Variable),
                     [&](const Expr *Change) { return isInRegion(*Change); }))
      return Other;
    if (!isInRegion(Variable))
      return Fixed;
    // Its declaration is copied, so it must be one of its own in the body.
    const auto *Group = dyn_cast_if_present<DeclStmt>(
        Variable.hasInit() ? In.parent(*Variable.getInit()) : nullptr);
    auto IsNamesake = [&](const DeclRefExpr *Name) {
      return Name->getDecl() != &Variable &&
             Name->getDecl()->getDeclName() == Variable.getDeclName() &&
             isInRegion(*Name);
    };
    if (!Group || !Group->isSingleDecl() ||
        In.parent(*Group) !=
            (Loop ? Loop->getBody() : In.parent(*Region.front())) ||
        llvm::any_of(In.names(), IsNamesake) || !Open.insert(&Variable).second)
      return Other;
    Degree Found = degree(*Variable.getInit());
    Open.erase(&Variable);
    return Group->getBeginLoc().isFileID() &&
                   copy(Group->getSourceRange(),
                        Result.Locals[F.File.sources().getFileOffset(
                            Group->getBeginLoc())])
               ? Found
               : Other;
  }

  Degree degree(const Expr &Written) {
    const Expr *E = Written.IgnoreParens();
    if (isa<IntegerLiteral, UnaryExprOrTypeTraitExpr,
            SubstNonTypeTemplateParmExpr>(E))
      return Fixed;
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return isa<EnumConstantDecl>(Name->getDecl()) ? Fixed
             : variableOf(*Name) ? ofVariable(*variableOf(*Name))
                                 : Other;
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return !Member->isArrow() && isa<FieldDecl>(Member->getMemberDecl()) &&
                     !Member->getMemberDecl()->getType()->isReferenceType() &&
                     degree(*Member->getBase()) == Fixed
                 ? Fixed
                 : Other;
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      Degree Inner = degree(*Cast->getSubExpr());
      return E->getType()->isFloatingType() ||
                     (Inner == Linear && !isWide(E->getType()))
                 ? Other
                 : Inner;
    }
    auto IsFixed = [&](const Stmt *Part) {
      return degree(*cast<Expr>(Part)) == Fixed;
    };
    if (isa<ConditionalOperator>(E))
      return llvm::all_of(E->children(), IsFixed) ? Fixed : Other;
    if (std::optional<CallSite> Call = asCall(*E))
      return !isUserCode(*Call->Callee) &&
                     llvm::is_contained({"min", "max", "__mul24", "__umul24"},
                                        StringRef(ruleName(*Call->Callee))) &&
                     llvm::all_of(Call->Arguments, IsFixed)
                 ? Fixed
                 : Other;
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (!Binary || Binary->isAssignmentOp() || Binary->isCommaOp())
      return Other;
    Degree Left = degree(*Binary->getLHS()), Right = degree(*Binary->getRHS());
    if (Binary->isAdditiveOp())
      return std::max(Left, Right);
    if (Binary->getOpcode() == BO_Mul)
      return static_cast<Degree>(std::min<int>(Left + Right, Other));
    if (Binary->getOpcode() == BO_Shl && Right == Fixed)
      return Left;
    return Left == Fixed && Right == Fixed ? Fixed : Other;
  }

  ArrayRef<const Stmt *> Region;
  const ForStmt *Loop;
  const Roots &In;
  const Finder &F;
  const VarDecl *Counter = nullptr;
  llvm::DenseSet<const VarDecl *> Open;
  Sweep Result;
};

} // namespace

std::optional<Sweep> findSweep(const ArraySubscriptExpr &Access,
                               const Roots &In, const Finder &F) {
  const Stmt *Own = statementOf(&Access, In);
  if (!Own)
    return std::nullopt;
  const Stmt *Above = In.parent(*Own);
  while (isa_and_present<CompoundStmt>(Above))
    Above = statementOf(Above, In) == Above ? In.parent(*Above) : nullptr;
  if (auto Found = isa_and_present<ForStmt>(Above)
                       ? Sweeper(Above, In, F).find(Access)
                       : std::nullopt)
    return Found;

  const auto *Block = dyn_cast<CompoundStmt>(In.parent(*Own));
  if (!Block || !isa<Expr, DeclStmt, ReturnStmt>(Own))
    return std::nullopt;
  auto End = llvm::find(Block->body(), Own) + 1, First = End - 1;
  while (First != Block->body_begin() && isa<Expr, DeclStmt>(First[-1]) &&
         !canJump(First[-1]) && End - First < LongestGroup)
    --First;
  for (; First != End; ++First)
    if (auto Found = hasSubscript(*First)
                         ? Sweeper({First, End}, In, F).find(Access)
                         : std::nullopt)
      return Found;
  return std::nullopt;
}

} // namespace curewrite::instrument
