// How the threads of a block and of a warp work together.
#include "Check.h"
#include "SharedConflicts.h"

#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite::checks {

/// Deeper formulas are not searched.
static constexpr unsigned MaxDepth = 12;

static void divergentBarrier(const Subject &File, Reporter &Report) {
  for (const Trace &Kernel : File.Code->Device) {
    DivergenceFinder Divergence(Kernel, /*InWarp=*/false);
    for (const Event &E : Kernel.Events)
      if (const Guard *G = isBlockBarrier(E)
                               ? Divergence.find(E, /*CountsReturns=*/false)
                               : nullptr)
        Report.warn(E, "only some threads of the block come to this barrier")
            .note(G->At->getBeginLoc(), "this condition differs between them");
  }
}

static void reportConflicts(const Subject &File, Reporter &Report,
                            bool InWarp) {
  for (const Trace &Kernel : File.Code->Device) {
    if (!Kernel.Function || !isKernel(*Kernel.Function))
      continue;
    // One finding for an array in a function: the rest have the same cause.
    llvm::DenseSet<std::pair<const Region *, const FunctionDecl *>> Told;
    for (const Conflict &C : findSharedConflicts(Kernel)) {
      if (C.IsWarpSynchronous != InWarp ||
          !Told.insert({C.Later->region(), C.Later->In->Function}).second)
        continue;
      bool Reads = C.Later->Is != Event::Kind::Write;
      Report
          .warn(*C.Later,
                llvm::formatv(
                    "thread {0} {1} a shared element that thread {2} {3}{4}, "
                    "with no {5} between them",
                    C.LaterThread, Reads ? "reads" : "writes", C.EarlierThread,
                    Reads ? "writes" : "reads",
                    C.IsNextRound ? " in the round before" : "",
                    InWarp ? "__syncwarp()" : "__syncthreads()"))
          .note(C.Earlier->At->getBeginLoc(),
                Reads ? "written here" : "read here");
    }
  }
}

static void missingBarrier(const Subject &File, Reporter &Report) {
  reportConflicts(File, Report, /*InWarp=*/false);
}

static void warpSynchronous(const Subject &File, Reporter &Report) {
  reportConflicts(File, Report, /*InWarp=*/true);
}

/// Whether \p Operand goes into \p Whole as a value, not as part of an address.
static bool isTermOf(const Subject &File, const Stmt &Operand,
                     const Stmt &Whole) {
  const Stmt *Above = File.writtenParent(Operand);
  while (
      Above != &Whole &&
      isa_and_nonnull<BinaryOperator, CallExpr, CastExpr, ConditionalOperator>(
          Above))
    Above = File.writtenParent(*Above);
  return Above == &Whole;
}

/// Whether the write stores something made from what was there before.
static bool isUpdate(const Subject &File, const Event &Write,
                     const Trace &Kernel) {
  const auto *Assignment = dyn_cast<BinaryOperator>(Write.At);
  if (!Assignment || Assignment->isCompoundAssignmentOp())
    return isa<UnaryOperator, CompoundAssignOperator>(Write.At);
  return llvm::any_of(eventsBefore(Write, Kernel).take_back(16),
                      [&](const Event &E) {
                        return E.Is == Event::Kind::Read && E.In == Write.In &&
                               E.Values[0]->equals(*Write.Values[0]) &&
                               isTermOf(File, *E.At, *Assignment);
                      });
}

/// Such as `owner[i] == threadIdx.x`, which picks one thread by data.
static bool mayPickOneThread(const Value &Condition, Sampler &Threads) {
  if (Condition.Is != Value::Form::Binary)
    return Condition.Is == Value::Form::PerThread ||
           Condition.Is == Value::Form::PerWarp ||
           (Condition.A && mayPickOneThread(*Condition.A, Threads)) ||
           (Condition.B && Condition.Is != Value::Form::Carried &&
            mayPickOneThread(*Condition.B, Threads));
  // So does a search for the interval that holds a key.
  if (Condition.Op == BO_LAnd &&
      Threads.of(Condition.A).How == Certainty::Data &&
      Threads.of(Condition.B).How == Certainty::Data)
    return true;
  if (BinaryOperator::isEqualityOp(Condition.Op) &&
      Threads.of(&Condition).How == Certainty::Data)
    for (const Value *Side : {Condition.A, Condition.B})
      if (Side->has(Varies) && Threads.of(Side).How < Certainty::Data)
        return true;
  return (Condition.A->has(Varies) &&
          mayPickOneThread(*Condition.A, Threads)) ||
         (Condition.B->has(Varies) && mayPickOneThread(*Condition.B, Threads));
}

/// Whether all that varies in it was read from memory.
static bool isChosenByData(const Value &V) {
  if (!V.has(Varies) ||
      (V.Is == Value::Form::Mixed && V.A->Is == Value::Form::Unknown &&
       V.A->Traits == FromDeviceMemory))
    return true;
  return V.A && V.Is != Value::Form::Carried && isChosenByData(*V.A) &&
         (!V.B || isChosenByData(*V.B));
}

/// `++bins[data[i]]`. Other updates through an index may follow a permutation.
static bool countsInBins(const Event &Write, Sampler &Threads) {
  const auto *Addition = dyn_cast<CompoundAssignOperator>(Write.At);
  bool Counts =
      isa<UnaryOperator>(Write.At) ||
      (Addition && Addition->getOpcode() == BO_AddAssign &&
       isa<IntegerLiteral>(Addition->getRHS()->IgnoreParenImpCasts()));
  const Value &Address = *Write.Values[0];
  return Counts && Address.Depth <= MaxDepth && isChosenByData(Address) &&
         Threads.of(&Address).How == Certainty::Data &&
         Threads.of(&Address).Numbers.size() > 1;
}

static void plainUpdate(const Subject &File, Reporter &Report) {
  for (const Trace &Kernel : File.Code->Device) {
    if (!Kernel.Function || !isKernel(*Kernel.Function))
      continue;
    Sampler Threads(Kernel);
    for (const Event &E : Kernel.Events) {
      // What follows may be under a lock.
      if (E.Name == "atomicCAS" || E.Name == "atomicExch" ||
          E.Name == "acquire")
        break;
      if (E.Is != Event::Kind::Write ||
          (E.Values[0]->has(Varies) && !countsInBins(E, Threads)) ||
          E.region()->Initial->has(Varies) || !isUpdate(File, E, Kernel))
        continue;
      auto Active = Threads.reaching(E.When, Certainty::Data);
      unsigned Tested = E.Values[0]->Traits;
      for (const Guard *G = E.When; G && Active; G = G->Outer) {
        Tested |= G->Condition->Traits;
        if (G->Condition->Depth > MaxDepth ||
            mayPickOneThread(*G->Condition, Threads))
          Active.reset();
      }
      if (!Active)
        continue;
      bool InBlock = Active->count() > 1 &&
                     (Threads.knowsBlock() || (Kernel.Uses & FromThreadX));
      bool AcrossBlocks =
          Active->any() && E.region()->Kind != Storage::Shared &&
          !(Tested & (FromBlock | FromDeviceMemory)) &&
          (Kernel.Uses & FromBlockX) && Kernel.Shape.Grid[0]->Known != 1;
      if (InBlock || AcrossBlocks)
        Report.warn(E, Twine(InBlock ? "many threads" : "all blocks") +
                           (E.Values[0]->has(Varies)
                                ? " can count in the same element"
                                : " update this one address") +
                           " without an atomic operation");
    }
  }
}

static bool isShuffle(StringRef Name) {
  return Name.starts_with("__shfl") && Name.ends_with("_sync");
}

static bool hasFullMask(const Event &E) {
  return isWarpFunction(E) && !E.Values.empty() && E.Values[0]->Known &&
         static_cast<uint32_t>(*E.Values[0]->Known) == UINT32_MAX;
}

static void fullMaskInBranch(const Subject &File, Reporter &Report) {
  for (const Trace &Kernel : File.Code->Device) {
    DivergenceFinder Divergence(Kernel, /*InWarp=*/true);
    // A lane that has returned holds up nobody, but it has no value to give.
    for (const Event &E : Kernel.Events)
      if (const Guard *G =
              hasFullMask(E)
                  ? Divergence.find(E, /*CountsReturns=*/isShuffle(E.Name))
                  : nullptr)
        Report
            .warn(E,
                  "the mask of '" + E.Name +
                      "' names all 32 lanes, but only some of them come here")
            .note(G->At->getBeginLoc(), "this condition differs within a warp");
  }
}

static void badWidth(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Device, [&](const Event &E) {
    if (!isShuffle(E.Name) || E.Values.size() != 4)
      return;
    if (auto Width = E.Values[3]->Known;
        Width &&
        (*Width < 1 || *Width > WarpSize || !llvm::isPowerOf2_64(*Width)))
      Report.warn(
          E,
          "a shuffle's width must be a power of two up to 32, and this is " +
              Twine(*Width),
          &E.argument(3));
  });
}

ArrayRef<Check> threadChecks() {
  static constexpr Check All[] = {
      {"sync-divergent-barrier", Needs::Device, divergentBarrier},
      {"sync-missing-barrier", Needs::Device, missingBarrier},
      {"sync-plain-update", Needs::Device, plainUpdate},
      {"warp-bad-width", Needs::Device, badWidth},
      {"warp-full-mask-in-branch", Needs::Device, fullMaskInBranch},
      {"warp-synchronous", Needs::Device, warpSynchronous}};
  return All;
}

} // namespace curewrite::checks
