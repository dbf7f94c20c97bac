// Whether a launch's threads and their indices fit the data.
#include "MemoryCalls.h"

#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite::checks {

using Form = Value::Form;

static const Value *asOperation(const Value *V, BinaryOperatorKind Op) {
  V = &V->unconverted();
  return V->Is == Form::Binary && V->Op == Op ? V : nullptr;
}

namespace {

/// `Count / Divisor`, or the same as a shift.
struct Division {
  const Value *Whole, *Count;
  uint64_t DivisorDigest;

  static std::optional<Division> of(const Value *V) {
    // max(1, n / b)
    if (const Value &Pick = V->unconverted();
        Pick.Is == Form::Choice && (Pick.A->Known == 1 || Pick.B->Known == 1))
      V = Pick.A->Known == 1 ? Pick.B : Pick.A;
    if (const Value *Quotient = asOperation(V, BO_Div))
      return Division{Quotient, Quotient->A, Quotient->B->Digest};
    if (const Value *Shift = asOperation(V, BO_Shr);
        Shift && Shift->B->Digest < 31)
      return Division{Shift, Shift->A, uint64_t{1} << Shift->B->Digest};
    return std::nullopt;
  }

  /// Whether the count plus \p Addend is a multiple, whatever the unknowns are.
  bool isExact(const Trace &Kernel, int64_t Addend) const {
    Sampler Threads(Kernel);
    int64_t Divisor = Whole->Op == BO_Div ? Threads.of(Whole->B)[0]
                                          : static_cast<int64_t>(DivisorDigest);
    return Divisor <= 0 || (Threads.of(Count)[0] + Addend) % Divisor == 0;
  }
};

} // namespace

/// A comparison of an index into the grid with the bound of that digest.
static const Event *findBoundsTest(const Trace &Kernel, uint64_t Bound) {
  for (const Event &E : Kernel.Events) {
    const Value *Test = E.Is == Event::Kind::Arithmetic ? E.Values[0] : nullptr;
    if (!Test || Test->Is != Form::Binary ||
        !BinaryOperator::isRelationalOp(Test->Op))
      continue;
    for (auto [Index, Limit] :
         {std::pair(Test->A, Test->B), {Test->B, Test->A}})
      if (Index->has(FromBlock) && Index->has(Varies) && Limit->Digest == Bound)
        return &E;
  }
  return nullptr;
}

/// The host has looked at what the division leaves over.
static bool handlesRemainder(const Trace &Host, uint64_t Count,
                             uint64_t Divisor) {
  return llvm::any_of(Host.Events, [&](const Event &E) {
    const Value *V = E.Is == Event::Kind::Arithmetic ? E.Values[0] : nullptr;
    return V && V->A && V->A->Digest == Count &&
           (!V->Known || V->B->Digest + (V->Op == BO_And ? 1 : 0) == Divisor);
  });
}

static void fixRounding(const Subject &File, Reporter::Warning &Warning,
                        const Value &Quotient) {
  const auto *Operator = dyn_cast_if_present<BinaryOperator>(Quotient.Source);
  if (!Operator || Operator->getOpcode() != BO_Div ||
      Operator->getRHS()->HasSideEffects(File.Context))
    return;
  if (auto Divisor = File.written(Operator->getRHS()->getSourceRange()))
    Warning.fix("round up", Safety::Unsafe,
                {{Operator->getLHS()->getSourceRange(), "(",
                  (" + " + Divisor->text() + " - 1)").str()}});
}

static void gridTruncated(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Launch, const Trace &Host) {
    // A kernel that reads the grid's size can make up for a small one.
    if (!Launch.Kernel ||
        (Launch.Kernel->Uses & FromGridSize && !Launch.Kernel->Loops.empty()))
      return;
    const Trace &Kernel = *Launch.Kernel;
    for (auto [Extent, Threads] :
         llvm::zip(Kernel.Shape.Grid, Kernel.Shape.Block)) {
      auto Blocks = Division::of(Extent);
      if (!Blocks || Blocks->isExact(Kernel, 0) ||
          handlesRemainder(Host, Blocks->Count->Digest, Blocks->DivisorDigest))
        continue;
      const Value &Count = *Blocks->Count;
      const Event *Test = findBoundsTest(Kernel, Count.Digest);
      // With no bounds test, only known numbers show that something is left.
      auto HoldsCount = [&](const Event &E) {
        return E.isAccess() && E.Values[0]->has(FromBlock) &&
               E.region()->Size &&
               E.region()->Size->Digest == Count.Digest * E.Bytes;
      };
      bool IsLeftOver =
          Blocks->Whole->Known && Blocks->DivisorDigest == Threads->Digest &&
          (llvm::any_of(Kernel.Events, HoldsCount) ||
           (!Kernel.IsComplete &&
            llvm::any_of(Launch.Values,
                         [&](const Value *V) { return V->equals(Count); })));
      if (!Test && !IsLeftOver)
        continue;
      const Expr *At =
          Blocks->Whole->Source ? Blocks->Whole->Source : &Launch.expression();
      auto Warning = Report.warn(
          At->getExprLoc(),
          "the number of blocks is rounded down, so " +
              (Count.Known && Blocks->Whole->Known
                   ? llvm::formatv("the last {0} of {1} elements get",
                                   *Count.Known % Blocks->DivisorDigest,
                                   *Count.Known)
                         .str()
                   : "the last elements may get") +
              " no thread");
      if (!Launch.At->getSourceRange().fullyContains(At->getSourceRange()))
        Warning.note(Launch.At->getBeginLoc(), "launched here");
      Warning.noteCallers(Launch);
      if (!Test)
        continue;
      Warning.note(Test->At->getBeginLoc(),
                   "the kernel expects a partial block");
      fixRounding(File, Warning, *Blocks->Whole);
    }
  });
}

/// The digest of `n`, if the grid is `n` over the block size, rounded up, and
/// that can leave threads over.
static std::optional<uint64_t> roundedUpCount(const Trace &Kernel) {
  const Value *Grid = Kernel.Shape.Grid[0];
  const Value *Sum = asOperation(Grid, BO_Add);
  auto Blocks = Division::of(Sum ? Sum->A : Grid);
  if (Sum && !Blocks)
    Blocks = Division::of(Sum->B);
  if (!Blocks || Blocks->DivisorDigest != Kernel.Shape.Block[0]->Digest)
    return std::nullopt;
  const Value &Count = Blocks->Count->unconverted();
  bool IsAdjusted =
      Count.Is == Form::Binary && BinaryOperator::isAdditiveOp(Count.Op);
  // n / b + 1, (n - 1) / b + 1, or (n + b - 1) / b.
  if (Sum && !IsAdjusted)
    return Blocks->isExact(Kernel, 0) ? std::nullopt
                                      : std::optional(Count.Digest);
  if (!IsAdjusted || Blocks->isExact(Kernel, 1))
    return std::nullopt;
  return Count.Digest + 1 - (Sum ? 0 : Blocks->DivisorDigest);
}

/// An access that the threads past the end of the data make too.
static const Event *findUnguardedTail(const Event &Launch, const Trace &Host) {
  const Trace &Kernel = *Launch.Kernel;
  auto Count = roundedUpCount(Kernel);
  if (!Count || handlesRemainder(Host, *Count, Kernel.Shape.Block[0]->Digest))
    return nullptr;
  Sampler Threads(Kernel);
  for (const Event &E : Kernel.Events) {
    // Any test of the index, even one that only clamps it, may be the guard.
    if (E.Is == Event::Kind::Arithmetic && E.Values[0]->has(FromBlockX) &&
        E.Values[0]->Op != BO_Mul)
      return nullptr;
    const Value *Address = E.isAccess() ? E.Values[0] : nullptr;
    if (!Address || E.When || !Address->has(FromBlockX) ||
        Threads.threads() < 2)
      continue;
    const Sample &Offsets = Threads.of(Address);
    if (Offsets.How > Certainty::Guessed || Offsets[0] != 0 ||
        Offsets[1] != E.Bytes)
      continue;
    const Value *Size = E.region()->Size;
    if (Size ? Size->Digest == *Count * E.Bytes
             : llvm::any_of(Launch.Values, [&](const Value *V) {
                 return V->Digest == *Count;
               }))
      return &E;
  }
  return nullptr;
}

static void missingTailGuard(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Launch, const Trace &Host) {
    if (const Event *Access =
            Launch.Kernel ? findUnguardedTail(Launch, Host) : nullptr)
      Report.warn(*Access, "the grid is rounded up, but nothing keeps the last "
                           "block's spare threads from this access");
  });
}

static void outOfBounds(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Launch, const Trace &Host) {
    if (!Launch.Kernel || !knownExtents(Launch.Kernel->Shape.Block) ||
        findUnguardedTail(Launch, Host))
      return;
    for (WhichBlock Which : {WhichBlock::First, WhichBlock::Last}) {
      Sampler Threads(*Launch.Kernel, UsualBlockThreads, Which);
      for (const Event &E : Launch.Kernel->Events) {
        const Value *Size = E.isAccess() ? E.region()->Size : nullptr;
        if (!Size || Size->Known.value_or(0) == 0 || !Threads.knowsBlock() ||
            (Which == WhichBlock::Last && !E.Values[0]->has(FromBlock)))
          continue;
        const Sample &Offsets = Threads.of(E.Values[0]);
        auto IsOutside = [&](int64_t Offset) {
          return Offset < 0 || Offset > *Size->Known - E.Bytes;
        };
        if (Offsets.How != Certainty::Exact ||
            llvm::none_of(Offsets.Numbers, IsOutside))
          continue;
        auto Active = Threads.reaching(E.When, Certainty::Exact);
        if (!Active)
          continue;
        for (unsigned T : Active->set_bits())
          if (IsOutside(Offsets[T])) {
            Report
                .warn(E,
                      llvm::formatv(
                          "thread {0} of the {1} block {2} element {3} of {4}",
                          T, Which == WhichBlock::First ? "first" : "last",
                          E.Is == Event::Kind::Write ? "writes" : "reads",
                          Offsets[T] / E.Bytes, *Size->Known / E.Bytes))
                .noteOrigin(*E.region());
            break;
          }
      }
    }
  });
}

/// Follows a value through sums and out of helpers, to the cast that makes it a
/// 64-bit value which is then kept. It may pass through \p Variables variables.
static const Expr *findWidening(const Subject &File, const Stmt *S,
                                const Activation *In, unsigned Variables) {
  auto IsWide = [&](const Stmt *E) {
    QualType T = cast<Expr>(E)->getType();
    return T->isIntegerType() && File.Context.getTypeSize(T) == 64;
  };
  for (const Expr *Widened = nullptr;;) {
    const Stmt *Above = File.parent(*S);
    const auto *Cast = dyn_cast_if_present<CastExpr>(Above);
    const auto *Binary = dyn_cast_if_present<BinaryOperator>(Above);
    const auto *Declarations = dyn_cast_if_present<DeclStmt>(Above);
    if (Cast && Cast->getType()->isIntegerType()) {
      if (!Widened && IsWide(Cast))
        Widened = Cast;
    } else if (isa_and_nonnull<ReturnStmt>(Above) && !Widened && In->Call) {
      Above = In->Call;
      In = In->Caller;
    } else if (Declarations && !Widened && Variables > 0) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Narrow = dyn_cast<VarDecl>(D);
            Narrow && Narrow->getInit() == S)
          for (const DeclRefExpr *Use : File.uses(*Narrow))
            if (const Expr *Found = findWidening(File, Use, In, 0))
              return Found;
      return nullptr;
    } else if (Binary && Binary->isAssignmentOp()) {
      return IsWide(Binary) ? Widened : nullptr;
    } else if (Binary ? !Binary->getType()->isIntegerType() ||
                            !(Binary->isAdditiveOp() ||
                              (Binary->getOpcode() == BO_Mul && Variables > 0))
                      : !isa_and_nonnull<ParenExpr>(Above)) {
      bool IsKept = !Above ||
                    isa<DeclStmt, ReturnStmt, InitListExpr, FullExpr>(Above) ||
                    (Variables > 0 && asCall(*Above) &&
                     isUserCode(*asCall(*Above)->Callee));
      return IsKept && IsWide(S) ? Widened : nullptr;
    }
    S = Above;
  }
}

/// Whether it grows with the grid, as a row does and a remainder does not.
static bool isCoordinate(const Value &Number) {
  const Value &V = Number.unconverted();
  if (V.Is == Form::Binary && (V.Op == BO_Add || V.Op == BO_Mul))
    return (V.A->has(FromBlock) && isCoordinate(*V.A)) ||
           (V.B->has(FromBlock) && isCoordinate(*V.B));
  return V.Is == Form::BlockIndex;
}

static bool gridGrowsWithData(const Trace &Kernel) {
  const Value &Grid = Kernel.Shape.Grid[0]->unconverted();
  if (Grid.Is == Form::Choice)
    return std::max(Grid.A->Known, Grid.B->Known) >
           UINT32_MAX / MaxBlockThreads;
  if (Grid.Is == Form::Number)
    return Grid.Known > UINT32_MAX / MaxBlockThreads;
  if (!Kernel.Launch || !(Kernel.Uses & FromGridSize) || Kernel.Loops.empty())
    return true;
  // That of a grid-stride loop is mostly sized for the GPU.
  auto Blocks = Division::of(&Grid);
  return Blocks && findBoundsTest(Kernel, Blocks->Count->Digest + 1 -
                                              Blocks->DivisorDigest);
}

static void indexOverflow(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Device, [&](const Event &E, const Trace &Kernel) {
    const Value *Product =
        E.Is == Event::Kind::Arithmetic ? E.Values[0] : nullptr;
    const auto *Operator = dyn_cast<BinaryOperator>(E.At);
    if (!Product || !Product->A || !Operator ||
        Operator->getOpcode() != BO_Mul ||
        File.Context.getTypeSize(Operator->getType()) != 32)
      return;
    const Value &Index =
        (Product->A->has(FromBlock) ? Product->A : Product->B)->unconverted();
    bool IsBlockOffset = Index.Is == Form::BlockIndex;
    // Along y and z, the grid's own limit keeps a block's offset small.
    if (IsBlockOffset && Index.Axis != 0 &&
        llvm::any_of(Kernel.Shape.Block, [&](const Value *Extent) {
          return Product->A->equals(*Extent) || Product->B->equals(*Extent);
        }))
      return;
    if (IsBlockOffset && Index.Axis == 0 && !gridGrowsWithData(Kernel))
      return;
    const Expr *Widened = findWidening(File, E.At, E.In, 1);
    if (!Widened || !isCoordinate(Index))
      return;
    auto Warning =
        Report.warn(Operator->getOperatorLoc(),
                    "this product can wrap in 32 bits before it becomes a '" +
                        Widened->getType().getUnqualifiedType().getAsString(
                            File.Context.getPrintingPolicy()) +
                        "'");
    if (!Widened->getSourceRange().fullyContains(Operator->getSourceRange())) {
      Warning.note(Widened->getBeginLoc(), "it is widened here");
      return;
    }
    // `a * b * c` needs one cast, which the innermost product asks for.
    const Expr *First = Operator->getLHS()->IgnoreImpCasts();
    while (const auto *Inner = dyn_cast<BinaryOperator>(First)) {
      if (Inner->getOpcode() != BO_Mul)
        break;
      First = Inner->getLHS()->IgnoreImpCasts();
    }
    // An unsigned sum may count on wrapping to subtract.
    bool IsPlain = IsBlockOffset && !E.In->Function->isTemplateInstantiation();
    const auto *Sum =
        dyn_cast_if_present<BinaryOperator>(File.writtenParent(*Operator));
    for (; Sum;
         Sum = dyn_cast_if_present<BinaryOperator>(File.writtenParent(*Sum)))
      IsPlain &= Sum->getOpcode() != BO_Sub;
    bool HasParentheses = isa<ParenExpr>(First);
    Warning.fix("multiply in 64 bits", IsPlain ? Safety::Safe : Safety::Unsafe,
                {{First->getSourceRange(),
                  std::string(Widened->getType()->isSignedIntegerType()
                                  ? "static_cast<long long>"
                                  : "static_cast<size_t>") +
                      (HasParentheses ? "" : "("),
                  HasParentheses ? "" : ")"}});
  });
}

ArrayRef<Check> indexChecks() {
  static constexpr Check All[] = {
      {"index-missing-tail-guard", Needs::Device, missingTailGuard},
      {"index-out-of-bounds", Needs::Device, outOfBounds},
      {"index-overflow", Needs::Device, indexOverflow},
      {"launch-grid-truncated", Needs::Device, gridTruncated}};
  return All;
}

} // namespace curewrite::checks
