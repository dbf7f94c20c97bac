// Loads, stores, atomics and barriers in device code.
#include "Finder.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

/// What a library's function does to order threads, weakest first.
enum class Ordering { None, Fence, Warp, Block };

/// The object that an lvalue is a member or an element of.
const Expr *wholeOf(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && !Member->isArrow() &&
      !Member->getMemberDecl()->getType()->isReferenceType())
    return wholeOf(Member->getBase()->IgnoreImpCasts());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    if (const Expr *Base = Element->getBase()->IgnoreParenImpCasts();
        Base->getType()->isArrayType())
      return wholeOf(Base);
  return E;
}

bool mayBeInMemory(const Expr &E) {
  const Expr *Whole = wholeOf(&E);
  const auto *Name = dyn_cast<DeclRefExpr>(Whole);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Name)
    return Variable && (Variable->getType()->isReferenceType() ||
                        memorySpace(*Variable) == MemorySpace::Shared);
  return Whole->isLValue() &&
         isa<MemberExpr, ArraySubscriptExpr, UnaryOperator, CallExpr,
             ExplicitCastExpr>(Whole) &&
         (!isa<UnaryOperator>(Whole) ||
          cast<UnaryOperator>(Whole)->getOpcode() == UO_Deref);
}

class DeviceVisitor {
public:
  explicit DeviceVisitor(Finder &F) : F(F) {}

  void visit(const Stmt &S) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        access(*Cast->getSubExpr(), "read");
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
      if (Binary->isAssignmentOp())
        access(*Binary->getLHS(),
               Binary->isCompoundAssignmentOp() ? "update" : "write");
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
      visitUnary(*Unary);
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S)) {
      if (Element->getBase() == Element->getLHS())
        bounds(*Element, *Element->getBase());
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      if (Member->isArrow() && !isa<CXXThisExpr, CXXOperatorCallExpr>(
                                   Member->getBase()->IgnoreImpCasts()))
        bounds(*Member, *Member->getBase());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
          Variable && memorySpace(*Variable) == MemorySpace::Shared)
        F.mark(Name->getSourceRange(), Role::Shared, "shared");
    } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&S)) {
      if (StringRef(Assembly->getAsmString()).contains('['))
        F.skip(S.getBeginLoc(), "inline PTX accesses memory");
    } else if (std::optional<CallSite> Call = asCall(S)) {
      visitCall(*Call);
    }
  }

private:
  void visitUnary(const UnaryOperator &E) {
    if (E.isIncrementDecrementOp()) {
      access(*E.getSubExpr(), "update");
    } else if (E.getOpcode() == UO_AddrOf && !Accessed.contains(&E)) {
      // `&a[n]` is no access.
      const Expr *Object = E.getSubExpr()->IgnoreParens();
      access(*Object, "");
      for (Unaccessed.insert(Object);
           isa<MemberExpr>(Object) && !cast<MemberExpr>(Object)->isArrow();
           Unaccessed.insert(Object))
        Object = cast<MemberExpr>(Object)->getBase()->IgnoreParens();
    } else if (E.getOpcode() == UO_Deref) {
      const Expr *Base = E.getSubExpr();
      for (const BinaryOperator *Sum;
           (Sum = dyn_cast<BinaryOperator>(Base->IgnoreParens())) &&
           Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType();)
        Base = Sum->getLHS();
      if (!isa<CXXThisExpr>(Base->IgnoreImpCasts()))
        bounds(E, *Base);
    }
  }

  void bounds(const Expr &E, const Expr &Base) {
    const Expr *Written = Base.IgnoreImpCasts();
    if (!(F.Probes & Memory) ||
        !(Written->getType()->isObjectPointerType() ||
          Written->getType()->isArrayType()) ||
        Written->getType()->isVoidPointerType() || isImplicit(*Written))
      return;
    // A row of an array behind a pointer is only an address so far.
    bool IsAddress =
        Unaccessed.contains(&E) || (E.getType()->isArrayType() &&
                                    isa<ArraySubscriptExpr, UnaryOperator>(E) &&
                                    !Written->getType()->isConstantArrayType());
    if (!isConstant(E))
      F.mark(Written->getSourceRange(), Role::Bounds, IsAddress ? "" : "in");
  }

  /// It may stand where only a constant can.
  bool isConstant(const Expr &E) const {
    const auto *Name = dyn_cast<DeclRefExpr>(wholeOf(&E));
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && Variable->isConstexpr();
  }

  /// A range-based loop's own variables have no text.
  static bool isImplicit(const Expr &E) {
    if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
      return isImplicit(*Unary->getSubExpr()->IgnoreImpCasts());
    const auto *Name = dyn_cast<DeclRefExpr>(&E);
    return E.getBeginLoc().isInvalid() ||
           (Name && Name->getDecl()->isImplicit());
  }

  void access(const Expr &Place, StringRef Function) {
    const Expr *E = Place.IgnoreParenImpCasts();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
        Choice && E->isLValue()) {
      access(*Choice->getTrueExpr(), Function);
      return access(*Choice->getFalseExpr(), Function);
    }
    if (!(F.Probes & (Init | Race)) || !mayBeInMemory(*E) || isImplicit(*E))
      return;
    const auto *Member = dyn_cast<MemberExpr>(E);
    const auto *Field =
        Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
    if (E->refersToBitField() ||
        (Field && Field->getParent()->hasAttr<PackedAttr>()))
      return F.skip(E->getBeginLoc(),
                    "a bit-field or a packed member has no address of its own");
    F.mark(E->getSourceRange(), Role::Access, Function);
  }

  void visitCall(const CallSite &Call) {
    const FunctionDecl &Callee = *Call.Callee;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
        Method && Method->isTrivial() && Call.Arguments.size() == 1) {
      access(*Call.Arguments[0], "read");
      if (Call.Object)
        access(*Call.Object, "write");
      return;
    }
    if (isUserCode(Callee) && !Callee.isConstexprSpecified() &&
        !Callee.getBuiltinID())
      return;
    std::string Name = ruleName(Callee);
    if (Name.starts_with("atomic") && !Call.Arguments.empty() &&
        Call.Arguments[0]->getType()->isPointerType()) {
      Accessed.insert(Call.Arguments[0]->IgnoreParenImpCasts());
      return F.mark(Call.Arguments[0]->getSourceRange(), Role::Handover,
                    Name.starts_with("atomicExch") ? "atomicWrite" : "atomic");
    }
    if (F.Probes & Race)
      order(Call, Name);
    if (F.Probes & Init && !isLambdaCallOperator(&Callee))
      lend(Call);
  }

  void lend(const CallSite &Call) {
    if (Call.Object && !cast<CXXMethodDecl>(Call.Callee)->isConst() &&
        !Call.Object->getType()->isPointerType())
      access(*Call.Object, "lend");
    for (const Expr *Argument : Call.Arguments) {
      if (isWritablePointer(*Argument))
        F.mark(Argument->getSourceRange(), Role::Handover, "lendAll");
      else if (Argument->isLValue() &&
               !Argument->getType().isConstQualified() &&
               !Argument->getType()->isIncompleteType())
        access(*Argument, "lend");
    }
  }

  void order(const CallSite &Call, StringRef Name) {
    Ordering Does = orderingOf(*Call.Callee);
    if (Does == Ordering::None || !isa<CallExpr>(Call.Call))
      return;
    Expr::EvalResult Mask;
    bool IsWhole = Name == "__syncwarp" &&
                   Call.Arguments[0]->EvaluateAsInt(Mask, F.File.context()) &&
                   Mask.Val.getInt().isAllOnes();
    F.mark(Call.Call->getSourceRange(), Role::Event,
           Does == Ordering::Fence  ? "fence"
           : Does == Ordering::Warp ? (IsWhole ? "warpBarrier" : "partBarrier")
           : Name.starts_with("__syncthreads") ? "barrier"
                                               : "libraryBarrier");
  }

  Ordering orderingOf(const FunctionDecl &Function) {
    std::string Name = ruleName(Function);
    if (Name.starts_with("__syncthreads") || Name.starts_with("__barrier_sync"))
      return Ordering::Block;
    if (Name == "__syncwarp" || Name.starts_with("__threadfence"))
      return Name == "__syncwarp" ? Ordering::Warp : Ordering::Fence;
    if (auto [Known, IsNew] = Orderings.try_emplace(&Function);
        !IsNew || !Function.hasBody())
      return Known->second;
    Ordering Strongest = Ordering::None;
    forEachStatement(Function, [&](const Stmt &S) {
      if (std::optional<CallSite> Call = asCall(S))
        Strongest = std::max(Strongest, orderingOf(*Call->Callee));
    });
    return Orderings[&Function] = Strongest;
  }

  Finder &F;
  llvm::DenseSet<const Expr *> Unaccessed, Accessed;
  llvm::DenseMap<const FunctionDecl *, Ordering> Orderings;
};

} // namespace

void findInDeviceCode(Finder &F, const CudaModel &Model) {
  DeviceVisitor Visitor(F);
  DeviceCallGraph Graph = buildDeviceCallGraph(Model);
  for (const FunctionDecl *Function : llvm::make_first_range(Graph.Callees)) {
    if (!Function->doesThisDeclarationHaveABody() || Function->isDefaulted() ||
        Function->isImplicit() || Function->isDependentContext())
      continue;
    if (Function->isConstexprSpecified() && !isLambdaCallOperator(Function)) {
      if (llvm::any_of(Function->parameters(), [](const ParmVarDecl *P) {
            return P->getType()->isPointerType();
          }))
        F.skip(Function->getLocation(),
               "a constexpr function cannot call the probes");
      continue;
    }
    forEachStatement(*Function, [&](const Stmt &S) { Visitor.visit(S); });
    if (F.Probes & Race && isKernel(*Function))
      F.mark(Function->getBody()->getEndLoc(), Role::End, "end");
  }
}

} // namespace curewrite::instrument
