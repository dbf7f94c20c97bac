#include "Usage.h"

#include "Finder.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

/// Tells the index that no two threads of a one-dimensional launch share.
class OwnIndex {
public:
  explicit OwnIndex(const Roots &In) : In(In) {}

  bool matches(const Expr &Index) const {
    const VarDecl *Variable = variableOf(*value(Index));
    if (!Variable)
      return isOperation(Index, BO_Add, [&](const Expr &A, const Expr &B) {
        return isIndex(A, "threadIdx") && isTimesBlock(B, "blockIdx");
      });
    return isLocal(*Variable) && matches(*Variable->getInit()) &&
           llvm::all_of(In.changes(*Variable), [&](const Expr *Change) {
             const auto *Sum = dyn_cast<BinaryOperator>(Change);
             return Sum && Sum->getOpcode() == BO_AddAssign &&
                    isTimesBlock(*Sum->getRHS(), "gridDim");
           });
  }

private:
  static bool isWideInteger(QualType T, const ASTContext &Context) {
    return T->isIntegerType() && Context.getTypeSize(T) >= 32;
  }

  bool isLocal(const VarDecl &Variable) const {
    return In.isPlain(Variable) && !isa<ParmVarDecl>(Variable) &&
           Variable.hasInit() &&
           isWideInteger(Variable.getType(), Variable.getASTContext()) &&
           llvm::none_of(In.names(), [&](const DeclRefExpr *Name) {
             return Name->getDecl() == &Variable &&
                    In.isWithin(*Name, *Variable.getInit());
           });
  }

  /// Without conversions, and through variables that keep their first value.
  const Expr *value(const Expr &Written) const {
    const Expr *E = Written.IgnoreParens();
    if (const auto *Cast = dyn_cast<CastExpr>(E);
        Cast && isWideInteger(E->getType(), In.Function.getASTContext()))
      return value(*Cast->getSubExpr());
    const VarDecl *Variable = variableOf(*E);
    return Variable && isLocal(*Variable) && In.changes(*Variable).empty()
               ? value(*Variable->getInit())
               : E;
  }

  bool isIndex(const Expr &E, StringRef Vector) const {
    const auto *Member = dyn_cast<MemberExpr>(value(E));
    const VarDecl *Variable = Member ? variableOf(*Member->getBase()) : nullptr;
    return Variable && indexVariable(*Variable) == Vector &&
           Member->getMemberDecl()->getName() == "x";
  }

  bool isOperation(
      const Expr &E, BinaryOperatorKind Kind,
      llvm::function_ref<bool(const Expr &, const Expr &)> Operands) const {
    const auto *Binary = dyn_cast<BinaryOperator>(value(E));
    return Binary && Binary->getOpcode() == Kind &&
           (Operands(*Binary->getLHS(), *Binary->getRHS()) ||
            Operands(*Binary->getRHS(), *Binary->getLHS()));
  }

  bool isTimesBlock(const Expr &E, StringRef Vector) const {
    return isOperation(E, BO_Mul, [&](const Expr &A, const Expr &B) {
      return isIndex(A, Vector) && isIndex(B, "blockDim");
    });
  }

  const Roots &In;
};

bool isOwnElement(const Roots &In, const Expr &Place) {
  const Expr *E = Place.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return !Member->isArrow() && isOwnElement(In, *Member->getBase());
  const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
  const VarDecl *Base = Element ? variableOf(*Element->getBase()) : nullptr;
  return isa_and_present<ParmVarDecl>(Base) && In.changes(*Base).empty() &&
         OwnIndex(In).matches(*Element->getIdx());
}

unsigned throughType(QualType Target) {
  return Target.isConstQualified() ? IsRead | IsCommon : AnyAccess;
}

/// Whether the probes around the access can name its origin.
bool namesOrigin(const Finder &F, const Roots &In, const Expr &Place) {
  const Expr *E = Place.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ? F.isWrittenIn(In.Function, *Member->getBase())
                             : namesOrigin(F, In, *Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return isInNamedArray(*Element->getBase()) ||
           F.isWrittenIn(In.Function, *Element->getBase());
  return isa<DeclRefExpr>(E) || F.isWrittenIn(In.Function, *E);
}

} // namespace

StringRef accessThroughArgument(const CallSite &Call, size_t Position) {
  QualType Pointer = Call.Arguments[Position]->getType();
  if (isUserCode(*Call.Callee) || !Pointer->isObjectPointerType() ||
      Pointer->isVoidPointerType())
    return "";
  std::string Text = ruleName(*Call.Callee);
  StringRef Name = Text;
  if (llvm::any_of(std::array{"sincos", "__sincos", "modf", "frexp", "remquo"},
                   [&](StringRef Start) { return Name.starts_with(Start); }))
    return "store";
  // A block's threads share the state of that one generator.
  if (const RecordDecl *State = Pointer->getPointeeType()->getAsRecordDecl();
      State && State->getName().starts_with("curandState") &&
      !State->getName().contains("Mtgp"))
    return Name == "curand_init" ? "store" : "modify";
  if (Position)
    return "";
  if (Name.starts_with("atomic"))
    return Name.ends_with("_block")         ? "blockAtomic"
           : Name.starts_with("atomicExch") ? "atomicWrite"
                                            : "atomic";
  if (llvm::is_contained(
          {"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu", "__ldcv"}, Name))
    return "load";
  return llvm::is_contained({"__stwb", "__stcg", "__stcs", "__stwt"}, Name)
             ? "store"
             : "";
}

const Roots &Usages::rootsOf(const FunctionDecl &Function) {
  return Functions.try_emplace(&Function, Function).first->second;
}

unsigned Usages::of(const FunctionDecl &Function, Root Which) {
  // A recursive call finds the worst.
  auto [Entry, IsNew] = Known.try_emplace(
      {&Function, Which.Variable, Which.IsObject}, AnyAccess | LosesPointer);
  const Roots &In = rootsOf(Function);
  if (!IsNew || (!Which.IsObject && !In.ofVariable(*Which.Variable)))
    return Entry->second;
  unsigned Found = 0;
  auto Carries = [&](const Stmt *S) {
    const auto *E = dyn_cast_if_present<Expr>(S);
    return E && (In.ofPlace(*E) == Which || In.ofPointer(*E) == Which);
  };
  for (const Expr *E : In.names()) {
    if (!Carries(E)) {
      Found |= variableOf(*E) == Which.Variable ? AnyAccess | LosesPointer : 0;
      continue;
    }
    while (Carries(In.parent(*E)))
      E = cast<Expr>(In.parent(*E));
    Found |=
        In.ofPlace(*E) == Which ? ofPlace(In, *E) : ofPointer(In, *E, Which);
  }
  return Entry->second = Found;
}

unsigned Usages::ofPlace(const Roots &In, const Expr &Place) {
  // Either side of `?:` is accessed as the whole is.
  const Expr *Whole = &Place;
  const Stmt *User = In.parent(Place);
  while (isa_and_present<ConditionalOperator, ParenExpr>(User))
    Whole = cast<Expr>(std::exchange(User, In.parent(*User)));
  const auto *Cast = dyn_cast_if_present<CastExpr>(User);
  const auto *Binary = dyn_cast_if_present<BinaryOperator>(User);
  const auto *Unary = dyn_cast_if_present<UnaryOperator>(User);
  std::optional<CallSite> Call = User ? asCall(*User) : std::nullopt;
  unsigned Access = 0;
  if (Cast && Cast->getCastKind() == CK_LValueToRValue)
    Access = IsRead;
  else if (Binary && Binary->isAssignmentOp())
    Access = Binary->isCompoundAssignmentOp() ? IsRead | IsWritten : IsWritten;
  else if (Unary && Unary->isIncrementDecrementOp())
    Access = IsRead | IsWritten;
  else if (Call && Call->Callee->isTrivial())
    Access = Call->Object == Whole ? IsWritten : IsRead;
  return (Access ? Access : throughType(Place.getType()) | LosesReference) |
         (isOwnElement(In, Place) ? 0 : IsCommon) |
         (namesOrigin(F, In, Place) && !Place.getType()->isArrayType()
              ? 0
              : LosesPointer) |
         (F.isWrittenIn(In.Function, Place) ? 0 : LosesReference);
}

unsigned Usages::ofPointer(const Roots &In, const Expr &Pointer, Root Which) {
  const Stmt *User = In.parent(Pointer);
  unsigned Lost =
      throughType(Pointer.getType()->getPointeeType()) | LosesPointer;
  if (!User || isa<ReturnStmt, AsmStmt>(User))
    return Lost;
  if (const auto *Group = dyn_cast<DeclStmt>(User))
    return llvm::any_of(Group->decls(),
                        [&](const Decl *D) {
                          const auto *Variable = dyn_cast<VarDecl>(D);
                          return Variable && Variable->getInit() == &Pointer &&
                                 In.ofVariable(*Variable) == Which;
                        })
               ? 0
               : Lost;
  const auto *Cast = dyn_cast<CastExpr>(User);
  const auto *Binary = dyn_cast<BinaryOperator>(User);
  if (!isa<Expr>(User) ||
      (Cast && (Cast->getCastKind() == CK_PointerToBoolean ||
                Cast->getCastKind() == CK_ToVoid)) ||
      (Binary && (Binary->isComparisonOp() || Binary->getOpcode() == BO_Sub ||
                  (Binary->isCommaOp() &&
                   Pointer.HasSideEffects(In.Function.getASTContext())))))
    return 0;
  if (std::optional<CallSite> Call = asCall(*User))
    for (auto [Position, Argument] : llvm::enumerate(Call->Arguments))
      if (Argument == &Pointer)
        return ofArgument(In, *Call, Position);
  return Lost;
}

unsigned Usages::ofArgument(const Roots &In, const CallSite &Call,
                            size_t Position) {
  const Expr &Pointer = *Call.Arguments[Position];
  const FunctionDecl &Callee = *Call.Callee;
  unsigned AtMost = throughType(Pointer.getType()->getPointeeType());
  if (!accessThroughArgument(Call, Position).empty())
    return AtMost | (F.isWrittenIn(In.Function, Pointer) ? 0 : LosesPointer);
  if (!isUserCode(Callee) || !Callee.hasBody() ||
      Position >= Callee.getNumParams())
    return AtMost | LosesPointer;
  const ParmVarDecl *Parameter = Callee.getParamDecl(Position);
  bool IsTold = F.passesOrigins(Call) &&
                F.isWrittenIn(In.Function, *Call.Call) &&
                llvm::is_contained(F.toldParameters(Callee), Parameter);
  unsigned Inside = of(Callee, {Parameter, false});
  return (Inside & (AtMost | ~AnyAccess)) | IsCommon |
         (IsTold ? 0 : LosesPointer);
}

} // namespace curewrite::instrument
