#include "Sweeps.h"

#include "Copyable.h"

#include "cu-rewrite/Model/Expressions.h"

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

/// A type or a constant of its own would be unknown where the test stands.
bool declaresNames(const Stmt *S) {
  if (const auto *Group = dyn_cast_if_present<DeclStmt>(S))
    return !llvm::all_of(Group->decls(), llvm::IsaPred<VarDecl>);
  return S && llvm::any_of(S->children(), declaresNames);
}

class Sweeper {
public:
  /// The test goes before \p Region, which is a loop or some statements. If
  /// \p MaySkip, it cannot report: the access may never be made.
  Sweeper(ArrayRef<const Stmt *> Region, const Roots &In, const Finder &F,
          bool MaySkip = false)
      : Region(Region), Loop(dyn_cast<ForStmt>(Region.front())), In(In), F(F),
        MaySkip(MaySkip) {}

  std::optional<Sweep> find(const ArraySubscriptExpr &Access) {
    if (!(Loop ? readLoop() : readFirstStatement()) ||
        llvm::any_of(Region, declaresNames) || !isBase(*Access.getBase()) ||
        degree(*Access.getIdx()) > Linear ||
        !copy(Access.getBase()->getSourceRange(), Result.Base) ||
        !copy(Access.getIdx()->getSourceRange(), Result.Index) ||
        (MaySkip && !readWholeLoop()))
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
    const auto *Test = dyn_cast_if_present<BinaryOperator>(Loop->getCond());
    Counter = Test ? variableOf(*Test->getLHS()) : nullptr;
    return Counter && readLimit(*Test) && readStart() && readStep() &&
           Result.Locals.empty() && (MaySkip || !canJump(Loop->getBody()));
  }

  bool readWholeLoop() {
    std::optional<Spelled> Text = copyableText(*Loop, In, F);
    if (!Text)
      return false;
    Result.Start = *Text;
    if (Text->text().starts_with("#"))
      Result.PragmaLine = F.File.sources()
                              .getPresumedLoc(In.parent(*Loop)->getBeginLoc())
                              .getLine();
    return true;
  }

  bool readFirstStatement() {
    auto Text = F.writtenIn(In.Function, Region.front()->getSourceRange());
    if (Text)
      Result.Start = *Text;
    return Text && Region.front()->getBeginLoc().isFileID();
  }

  /// The one change of the counter that \p Part of the loop's head always
  /// makes.
  const Expr *changeIn(const Stmt *Part) const {
    const Expr *Found = nullptr;
    for (const Expr *Change : In.changes(*Counter))
      if (Part && In.isWithin(*Change, *Part) && std::exchange(Found, Change))
        return nullptr;
    for (const Stmt *S = Found; S && S != Part;) {
      const auto *List = dyn_cast<BinaryOperator>(S = In.parent(*S));
      if (!List || !List->isCommaOp())
        return nullptr;
    }
    return Found;
  }

  bool readStart() {
    const Expr *First = nullptr;
    if (const auto *Group = dyn_cast_if_present<DeclStmt>(Loop->getInit())) {
      if (llvm::is_contained(Group->decls(), Counter) &&
          Counter->getInitStyle() == VarDecl::CInit)
        First = Counter->getInit();
    } else if (const auto *Assignment = dyn_cast_if_present<BinaryOperator>(
                   changeIn(Loop->getInit()));
               Assignment && Assignment->getOpcode() == BO_Assign) {
      First = Assignment->getRHS();
    }
    std::optional<Spelled> Start =
        First && !isa<InitListExpr>(First)
            ? F.writtenIn(In.Function, First->getSourceRange())
            : std::nullopt;
    if (!Start || !In.isPlain(*Counter) || !isWide(Counter->getType()) ||
        (MaySkip &&
         !(isSteady(*First) && copy(First->getSourceRange(), Result.First))))
      return false;
    Result.Start = *Start;
    Result.Type = Counter->getType().getCanonicalType().getAsString();
    Result.Counter = Counter->getName();
    return llvm::all_of(In.changes(*Counter), [&](const Expr *Change) {
      return Change == In.parent(*First) ||
             Change == changeIn(Loop->getInc()) || !isInRegion(*Change);
    });
  }

  /// They are read before the counter has its first value.
  bool isSteady(const Expr &E) {
    return E.IgnoreImpCasts()->getType()->isBuiltinType() && degree(E) == Fixed;
  }

  bool readLimit(const BinaryOperator &Test) {
    Result.IsInclusive = Test.getOpcode() == BO_LE;
    return (Result.IsInclusive || Test.getOpcode() == BO_LT) &&
           isSteady(*Test.getRHS()) &&
           copy(Test.getRHS()->getSourceRange(), Result.Limit);
  }

  bool readStep() {
    const Expr *Step = changeIn(Loop->getInc());
    if (const auto *Unary = dyn_cast_if_present<UnaryOperator>(Step)) {
      Result.Step = "1";
      return Unary->isIncrementOp();
    }
    const auto *Sum = dyn_cast_if_present<BinaryOperator>(Step);
    return Sum && Sum->getOpcode() == BO_AddAssign &&
           isSteady(*Sum->getRHS()) &&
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

  /// Whether it names a variable that is declared after the test.
  bool namesLocal(const Stmt *S) const {
    const auto *Name = dyn_cast_if_present<DeclRefExpr>(S);
    return Name ? isInRegion(*Name->getDecl())
                : S && llvm::any_of(S->children(), [&](const Stmt *Child) {
                    return namesLocal(Child);
                  });
  }

  bool namesLocal(QualType T) const {
    const auto *Deduced = T->getAs<DecltypeType>();
    return Deduced && namesLocal(Deduced->getUnderlyingExpr());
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
    if (!Group || !Group->isSingleDecl() || namesLocal(Variable.getType()) ||
        (MaySkip ? !isa<CompoundStmt>(In.parent(*Group))
                 : In.parent(*Group) !=
                       (Loop ? Loop->getBody() : In.parent(*Region.front()))) ||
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
      return namesLocal(E) ? Other : Fixed;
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
      return E->getType()->isFloatingType() || namesLocal(E->getType()) ||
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
    // A condition may be all that keeps a divisor from being 0.
    if (MaySkip && Binary->isMultiplicativeOp() &&
        Binary->getOpcode() != BO_Mul &&
        !constantOf(*Binary->getRHS(), In.Function.getASTContext()).value_or(0))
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
  bool MaySkip;
  const VarDecl *Counter = nullptr;
  llvm::DenseSet<const VarDecl *> Open;
  Sweep Result;
};

std::optional<Sweep> inEachRound(const ArraySubscriptExpr &Access,
                                 const Roots &In, const Finder &F) {
  const Stmt *Own = statementOf(&Access, In);
  const Stmt *Above = Own ? In.parent(*Own) : nullptr;
  while (isa_and_present<CompoundStmt>(Above))
    Above = statementOf(Above, In) == Above ? In.parent(*Above) : nullptr;
  return isa_and_present<ForStmt>(Above) ? Sweeper(Above, In, F).find(Access)
                                         : std::nullopt;
}

std::optional<Sweep> inSomeRounds(const ArraySubscriptExpr &Access,
                                  const Roots &In, const Finder &F) {
  // Beside the other probes, a second copy would cost more than the tests.
  if (F.observes())
    return std::nullopt;
  // The compiler works this test out.
  if (isInNamedArray(*Access.getBase()) &&
      constantOf(*Access.getIdx(), F.File.context()))
    return std::nullopt;
  for (const Stmt *S = &Access, *Above; (Above = In.parent(*S)); S = Above) {
    // In another instance of the template, the text may not compile.
    if (const auto *If = dyn_cast<IfStmt>(Above); If && If->isConstexpr())
      break;
    if (auto Found = isa<ForStmt>(Above) && isBodyOf(*S, *Above)
                         ? Sweeper(Above, In, F, /*MaySkip=*/true).find(Access)
                         : std::nullopt)
      return Found;
  }
  return std::nullopt;
}

std::optional<Sweep> withNeighbours(const ArraySubscriptExpr &Access,
                                    const Roots &In, const Finder &F) {
  const Stmt *Own = statementOf(&Access, In);
  const auto *Block = Own ? dyn_cast<CompoundStmt>(In.parent(*Own)) : nullptr;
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

} // namespace

std::optional<Sweep> findSweep(const ArraySubscriptExpr &Access,
                               const Roots &In, const Finder &F) {
  for (auto *Find : {inEachRound, inSomeRounds, withNeighbours})
    if (std::optional<Sweep> Found = Find(Access, In, F))
      return Found;
  return std::nullopt;
}

} // namespace curewrite::instrument
