#include "Accesses.h"

#include "EvenBarriers.h"
#include "Sweeps.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::instrument {
namespace {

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

/// Whether other threads may be able to write it.
bool mayBeInMemory(const Expr &E) {
  const Expr *Whole = wholeOf(&E);
  if (isa<DeclRefExpr>(Whole)) {
    const VarDecl *Variable = variableOf(*Whole);
    return Variable &&
           (Variable->getType()->isReferenceType() ||
            (!Variable->hasLocalStorage() &&
             !Variable->getType().isConstant(Variable->getASTContext()) &&
             isUserCode(*Variable) &&
             memorySpace(*Variable) != MemorySpace::Constant));
  }
  return Whole->isLValue() &&
         isa<MemberExpr, ArraySubscriptExpr, UnaryOperator, CallExpr,
             ExplicitCastExpr>(Whole) &&
         (!isa<UnaryOperator>(Whole) ||
          cast<UnaryOperator>(Whole)->getOpcode() == UO_Deref);
}

/// A range-based loop's own variables have no text.
bool isImplicit(const Expr &E) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return isImplicit(*Unary->getSubExpr()->IgnoreImpCasts());
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  return E.getBeginLoc().isInvalid() || (Name && Name->getDecl()->isImplicit());
}

/// It may stand where only a constant can.
bool isConstant(const Expr &E) {
  const VarDecl *Variable = variableOf(*wholeOf(&E));
  return Variable && Variable->isConstexpr();
}

/// A reference to it would claim an alignment that it may not have.
bool isPacked(const Expr &Place) {
  const Expr *E = Place.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isPacked(*Element->getBase());
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && (Field->hasAttr<PackedAttr>() ||
                   Field->getParent()->hasAttr<PackedAttr>() ||
                   Field->getParent()->hasAttr<MaxFieldAlignmentAttr>() ||
                   (!Member->isArrow() && isPacked(*Member->getBase())));
}

/// An array at an object's end may be allocated in part.
bool isOpenEnded(QualType T) {
  const RecordDecl *Class = T->getAsRecordDecl();
  if (!Class || Class->field_empty())
    return T->isArrayType() || Class;
  return Class->isUnion() ||
         isOpenEnded(llvm::to_vector(Class->fields()).back()->getType());
}

bool makesPointer(const CastExpr &Cast) {
  QualType From = Cast.getSubExpr()->getType(), To = Cast.getType();
  if (From->isPointerType() && To->isPointerType())
    return From->getPointeeType().isConstQualified() &&
           !To->getPointeeType().isConstQualified();
  return Cast.getCastKind() == CK_IntegralToPointer ||
         (Cast.isLValue() && From.isConstQualified() && !To.isConstQualified());
}

class AccessVisitor {
public:
  AccessVisitor(Finder &F, const FunctionDecl &Function, Usages &Uses,
                Orderings &Order, Prologue &Start)
      : F(F), Function(Function), In(Uses.rootsOf(Function)), Uses(Uses),
        Order(Order), Start(Start) {}

  void visit(const Stmt &S) {
    if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
      if (Cast->getCastKind() == CK_LValueToRValue)
        access(*Cast->getSubExpr(), "read");
      Traits |= makesPointer(*Cast) ? FindsPointers : 0;
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
      if (Binary->isAssignmentOp())
        access(*Binary->getLHS(),
               Binary->isCompoundAssignmentOp() ? "update" : "write");
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
      visitUnary(*Unary);
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&S)) {
      if (Element->getBase() == Element->getLHS())
        bounds(*Element, *Element->getBase());
      else if (F.Probes & Memory)
        F.skip(S.getBeginLoc(), "the index stands before the pointer");
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      if (Member->isArrow() && !isa<CXXThisExpr, CXXOperatorCallExpr>(
                                   Member->getBase()->IgnoreImpCasts()))
        bounds(*Member, *Member->getBase());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      if (const VarDecl *Variable = variableOf(*Name))
        visitName(*Name, *Variable);
    } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(&S)) {
      visitRange(*Loop);
    } else if (const auto *Assembly = dyn_cast<GCCAsmStmt>(&S)) {
      visitAssembly(*Assembly);
    } else if (std::optional<CallSite> Call = asCall(S)) {
      visitCall(*Call);
    } else if (isa<CallExpr>(S)) {
      Traits |= AnyTrait;
    }
  }

  unsigned Traits = 0;

private:
  /// An expression for the origin that is valid where \p Use is written.
  std::string originText(Root From, const Expr &Use) {
    if (!From || !F.isWrittenIn(Function, Use))
      return "";
    std::string Name = From.Variable->getNameAsString();
    if (!From.IsObject) {
      Start.Parameters.try_emplace(Name);
      return "cuprobe_" + Name;
    }
    std::optional<SiteKey> Key =
        F.mark(From.Variable->getLocation(), Role::Name, {"variable", Name});
    MemorySpace Space = memorySpace(*From.Variable);
    StringRef Maker =
        From.Variable->hasLocalStorage() ? "local"
        : Space == MemorySpace::Shared || Space == MemorySpace::Constant
            ? nameOf(Space)
            : "global";
    return Key ? llvm::formatv("cuprobe::{0}({1}, {2})", Maker,
                               siteNumber(*Key), Name)
                     .str()
               : "";
  }

  void markPointer(const Expr &Pointer, StringRef Probe) {
    F.mark(Pointer.getSourceRange(), Role::Handover,
           {.Function = Probe.str(),
            .Origin = originText(In.ofPointer(Pointer), Pointer)});
  }

  void visitName(const DeclRefExpr &Name, const VarDecl &Variable) {
    if (!Variable.hasLocalStorage() && holdsPointer(Variable.getType()))
      Traits |= FindsPointers;
    if (memorySpace(Variable) != MemorySpace::Shared)
      return;
    unsigned Lost = F.observes() ? LosesPointer | LosesReference : LosesPointer;
    if (!(Uses.of(Function, {&Variable, true}) & Lost))
      return;
    // A use that is an access of its own needs no table.
    const Stmt *User = In.parent(Name);
    while (isa_and_present<ImplicitCastExpr, ArraySubscriptExpr, MemberExpr,
                           ParenExpr>(User) &&
           In.ofPlace(Name) &&
           (In.ofPlace(*cast<Expr>(User)) || In.ofPointer(*cast<Expr>(User))))
      User = In.parent(*User);
    const auto *Binary = dyn_cast_if_present<BinaryOperator>(User);
    const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(User);
    if (F.isWrittenIn(Function, Name) && In.ofPlace(Name) &&
        Name.getLocation().isFileID() &&
        ((Cast && Cast->getCastKind() == CK_LValueToRValue) ||
         (Binary && Binary->isAssignmentOp() &&
          !Binary->getType()->isPointerType())))
      return;
    Traits |= ExposesShared;
    F.mark(Name.getSourceRange(), Role::Shared, {"expose"});
  }

  void visitAssembly(const GCCAsmStmt &S) {
    std::string Text = S.getAsmString();
    auto Has = [&](StringRef Part) { return StringRef(Text).contains(Part); };
    if (Has("["))
      F.skip(S.getBeginLoc(), "inline PTX accesses memory");
    if (!(F.Probes & Race) ||
        !llvm::any_of(std::array{"bar.", "barrier.", "fence", "atom.", "red."},
                      Has))
      return;
    Traits |= HasBarriers;
    if (isa_and_present<CompoundStmt>(In.parent(S)))
      F.mark(S.getSourceRange(), Role::Statement, {"handshake"});
    else
      F.skip(S.getBeginLoc(), "inline PTX orders threads");
  }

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

  bool decays(const Stmt &S) const {
    const Stmt *User = In.parent(S);
    const auto *Cast = dyn_cast_if_present<CastExpr>(User);
    return isa_and_present<ParenExpr>(User)
               ? decays(*User)
               : Cast && Cast->getCastKind() == CK_ArrayToPointerDecay;
  }

  void bounds(const Expr &E, const Expr &Base) {
    const Expr *Written = Base.IgnoreImpCasts();
    if (!(F.Probes & Memory) ||
        !(Written->getType()->isObjectPointerType() ||
          Written->getType()->isArrayType()) ||
        Written->getType()->isVoidPointerType() || isImplicit(*Written) ||
        isConstant(E))
      return;
    Site Details;
    // A row of an array behind a pointer is only an address so far.
    bool IsRow = isa<ArraySubscriptExpr, UnaryOperator>(E) && decays(E);
    const auto *Rows = dyn_cast_if_present<ConstantArrayType>(
        Written->getType()->getAsArrayTypeUnsafe());
    if (!Unaccessed.contains(&E) && (!IsRow || Rows)) {
      bool IsArray = isInNamedArray(Base) || (IsRow && Rows->getZExtSize() > 1);
      Details.Function = IsArray ? "inArray" : "in";
      Details.Origin = IsArray ? "" : originText(In.ofPointer(Base), *Written);
      Details.IsOpenEnded =
          !IsArray && isOpenEnded(Base.getType()->getPointeeType());
      if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
        Details.Swept = findSweep(*Element, In, F);
    }
    F.mark(Written->getSourceRange(), Role::Bounds, std::move(Details));
  }

  void access(const Expr &Place, StringRef Probe) {
    const Expr *E = Place.IgnoreParenImpCasts();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
        Choice && E->isLValue()) {
      access(*Choice->getTrueExpr(), Probe);
      return access(*Choice->getFalseExpr(), Probe);
    }
    Root From = In.ofPlace(*E);
    if (!F.observes() || !mayBeInMemory(*E) || isImplicit(*E) ||
        (From.IsObject && From.Variable->hasLocalStorage()))
      return;
    if (E->refersToBitField() || isPacked(*E))
      return F.skip(E->getBeginLoc(),
                    "a bit-field or a packed member has no address of its own");
    F.mark(E->getSourceRange(), Role::Access,
           {.Function = Probe.str(),
            .Origin = Probe.empty() ? "" : originText(From, *E)});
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
        !Callee.getBuiltinID()) {
      if (!Callee.isTrivial() && !Callee.isDefaulted() && !Callee.hasBody())
        Traits |= AnyTrait;
      if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
          Method && Method->isVirtual())
        Traits |= AnyTrait;
      return F.passOrigins(Call, [&](const Expr &Argument) {
        return isKernel(Callee)
                   ? ""
                   : originText(In.ofPointer(Argument), *Call.Call);
      });
    }
    bool IsKnown = false;
    for (auto [Position, Argument] : llvm::enumerate(Call.Arguments))
      if (StringRef Probe = accessThroughArgument(Call, Position);
          !Probe.empty()) {
        IsKnown = true;
        Accessed.insert(Argument->IgnoreParenImpCasts());
        markPointer(*Argument, Probe);
      }
    if (IsKnown)
      return;
    if (accessesUnseen(Call))
      F.skip(Call.Call->getBeginLoc(), "the probes do not see into '" +
                                           Callee.getNameAsString() +
                                           "' in a kernel");
    if (accessSmallFloats(Call))
      return;
    if (F.Probes & (Race | Hooks))
      order(Call);
    if (isLambdaCallOperator(&Callee))
      return;
    // As by `std::min`.
    for (const Expr *Argument : Call.Arguments)
      if (Argument->isLValue() && Argument->getType().isConstQualified() &&
          Argument->getType()->isArithmeticType() && isa<CallExpr>(Call.Call))
        access(*Argument, "read");
    if (F.Probes & Init)
      lend(Call);
  }

  /// Whether a library's function gets a pointer that it is likely to follow.
  bool accessesUnseen(const CallSite &Call) const {
    std::string Text = ruleName(*Call.Callee);
    StringRef Name = Text;
    if (llvm::is_contained({"memcpy", "memset", "memmove"}, Name))
      return true;
    if (isUserCode(*Call.Callee) || Call.Callee->isVariadic() ||
        llvm::any_of(std::array{"__is", "__cvta", "__builtin", "__assert",
                                "free", "operator", "cuda", "nan"},
                     [&](StringRef Start) {
                       return Name.starts_with(Start) && !Name.contains("::");
                     }))
      return false;
    return llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
      Root From = In.ofPointer(*Argument);
      return Argument->isPRValue() && !Argument->isDefaultArgument() &&
             Argument->getType()->isObjectPointerType() &&
             !(From.IsObject && From.Variable->hasLocalStorage()) &&
             !Argument->isEvaluatable(F.File.context());
    });
  }

  void visitRange(const CXXForRangeStmt &Loop) {
    const Expr &Range = *Loop.getRangeInit();
    // Through a reference, each use is an access of its own.
    if (F.observes() && Range.getType()->isArrayType() &&
        mayBeInMemory(Range) &&
        !Loop.getLoopVariable()->getType()->isReferenceType() &&
        !Range.getType()
             ->getAsArrayTypeUnsafe()
             ->getElementType()
             ->isArrayType())
      F.mark(Range.getSourceRange(), Role::Handover,
             {.Function = "readEach",
              .Origin = originText(In.ofPlace(Range), Range)});
  }

  /// The toolkit's `half` and its kin are classes, whose operators stand for
  /// plain loads and stores.
  bool accessSmallFloats(const CallSite &Call) {
    auto IsSmallFloat = [](const Expr *E) {
      const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
      return Class && !isUserCode(*Class) &&
             (Class->getName().starts_with("__half") ||
              Class->getName().starts_with("__nv_bfloat16"));
    };
    SmallVector<const Expr *> Operands(Call.Arguments);
    if (Call.Object)
      Operands.insert(Operands.begin(), Call.Object);
    if (!llvm::any_of(Operands, IsSmallFloat))
      return false;
    for (const Expr *Operand : Operands)
      if (Operand->isLValue() && IsSmallFloat(Operand))
        access(*Operand, Operand->getType().isConstQualified() ? "read"
                         : Call.Callee->getOverloadedOperator() == OO_Equal
                             ? "write"
                             : "update");
    return llvm::none_of(Operands,
                         [](const Expr *E) { return isWritablePointer(*E); });
  }

  void lend(const CallSite &Call) {
    if (Call.Object && !cast<CXXMethodDecl>(Call.Callee)->isConst() &&
        !Call.Object->getType()->isPointerType())
      access(*Call.Object, "lend");
    for (const Expr *Argument : Call.Arguments) {
      if (isWritablePointer(*Argument))
        markPointer(*Argument, "lendAll");
      else if (Argument->isLValue() &&
               !Argument->getType().isConstQualified() &&
               !Argument->getType()->isIncompleteType())
        access(*Argument, "lend");
    }
  }

  void order(const CallSite &Call) {
    StringRef Probe = Order.probeFor(Call);
    if (Probe.empty())
      return;
    Traits |= HasBarriers;
    if (Order.stopsBlock(Call) && !isRunEvenly(*Call.Call, In))
      Traits |= HasDoubtfulBarriers;
    // The barrier comes after what its argument reads.
    if (Probe == "barrier" && Call.Arguments.size() == 1 &&
        Call.Arguments[0]->isPRValue())
      F.mark(Call.Arguments[0]->getSourceRange(), Role::Handover,
             {"beforeBarrier"});
    else if (ruleName(*Call.Callee) == "__syncthreads")
      F.mark(Call.Call->getSourceRange(), Role::Event, {"syncthreads"});
    else
      F.mark(Call.Call->getSourceRange(), Role::Event, {Probe.str()});
  }

  Finder &F;
  const FunctionDecl &Function;
  const Roots &In;
  Usages &Uses;
  Orderings &Order;
  Prologue &Start;
  llvm::DenseSet<const Expr *> Unaccessed, Accessed;
};

} // namespace

bool holdsPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class)
    return Element->isPointerType() || Element->isReferenceType();
  return !Class->hasDefinition() ||
         llvm::any_of(
             Class->fields(),
             [](const FieldDecl *F) { return holdsPointer(F->getType()); }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return holdsPointer(Base.getType());
         });
}

unsigned findAccesses(Finder &F, const FunctionDecl &Function, Usages &Uses,
                      Orderings &Order, Prologue &Start) {
  AccessVisitor Visitor(F, Function, Uses, Order, Start);
  forEachStatement(Function, [&](const Stmt &S) { Visitor.visit(S); });
  return Visitor.Traits;
}

} // namespace curewrite::instrument
