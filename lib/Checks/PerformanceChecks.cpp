// Advice on speed. Correct programs get it too, so it is off by default.
#include "MemoryCalls.h"

#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite::checks {

/// Calls \p Visit with each access of a kernel, and the offsets at which the
/// active threads of the first warp make it.
template <class Visitor>
static void forEachWarpAccess(const Subject &File, Certainty Worst,
                              Visitor Visit) {
  for (const Trace &Kernel : File.Code->Device) {
    Sampler Threads(Kernel);
    for (const Event &E : Kernel.Events) {
      if (!E.isAccess() || !E.Values[0]->has(Varies))
        continue;
      const Sample &Offsets = Threads.of(E.Values[0]);
      auto Active = Threads.reaching(E.When, Certainty::Data);
      if (Offsets.How > Worst || !Active)
        continue;
      llvm::SmallVector<int64_t, WarpSize> InWarp;
      for (unsigned T : Active->set_bits())
        if (T < WarpSize)
          InWarp.push_back(Offsets[T]);
      Visit(E, InWarp);
    }
  }
}

static void stridedAccess(const Subject &File, Reporter &Report) {
  constexpr int64_t SectorBytes = 32;
  forEachWarpAccess(
      File, Certainty::Guessed, [&](const Event &E, ArrayRef<int64_t> Offsets) {
        if (E.region()->Kind == Storage::Shared || Offsets.size() < 8)
          return;
        std::set<int64_t> Sectors;
        for (int64_t Offset : Offsets)
          Sectors.insert(Offset / SectorBytes);
        if (Sectors.size() == Offsets.size() && E.Bytes * 4 <= SectorBytes)
          Report.warn(
              E,
              "each thread of a warp touches a 32-byte sector of its own here; "
              "let neighbouring threads use neighbouring elements");
      });
}

static void bankConflict(const Subject &File, Reporter &Report) {
  constexpr int64_t Banks = 32, WordBytes = 4;
  forEachWarpAccess(
      File, Certainty::Assumed, [&](const Event &E, ArrayRef<int64_t> Offsets) {
        if (E.region()->Kind != Storage::Shared || E.Bytes > WordBytes)
          return;
        std::map<int64_t, std::set<int64_t>> WordsInBank;
        size_t Ways = 0;
        for (int64_t Offset : Offsets) {
          auto &Words = WordsInBank[Offset / WordBytes % Banks];
          Words.insert(Offset / WordBytes);
          Ways = std::max(Ways, Words.size());
        }
        if (Ways >= 4)
          Report.warn(E, Twine(Ways) +
                             " threads of a warp use different words of one "
                             "shared-memory bank here, and take turns");
      });
}

/// Whether \p Use of a pointer only reads what it points to.
static bool onlyReadsThrough(const Subject &File, const Stmt &Use) {
  const Stmt *Element = File.writtenParent(Use);
  const auto *Unary = dyn_cast_if_present<UnaryOperator>(Element);
  if (!isa_and_nonnull<ArraySubscriptExpr>(Element) &&
      !(Unary && Unary->getOpcode() == UO_Deref))
    return false;
  const Stmt *Above = File.parent(*Element);
  while (isa_and_nonnull<ParenExpr, MemberExpr>(Above))
    Above = File.parent(*Above);
  const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Above);
  return Cast && Cast->getCastKind() == CK_LValueToRValue;
}

static void constRestrict(const Subject &File, Reporter &Report) {
  llvm::MapVector<const ParmVarDecl *, bool> IsOnlyRead;
  for (auto [S, Function] : File.Statements)
    if (const auto *Name = dyn_cast<DeclRefExpr>(S);
        Name && isKernel(*Function))
      if (const auto *Parameter = dyn_cast<ParmVarDecl>(Name->getDecl());
          Parameter && Parameter->getType()->isPointerType())
        IsOnlyRead.try_emplace(Parameter, true).first->second &=
            onlyReadsThrough(File, *S);
  for (auto [Parameter, IsInput] : IsOnlyRead) {
    const auto *Kernel = cast<FunctionDecl>(Parameter->getDeclContext());
    QualType T = Parameter->getType();
    bool WritesAnother =
        llvm::any_of(Kernel->parameters(), [&](const ParmVarDecl *Other) {
          return !IsOnlyRead.lookup(Other) && IsOnlyRead.contains(Other);
        });
    if (!IsInput || !WritesAnother || T.isRestrictQualified() ||
        T->getPointeeType().isVolatileQualified())
      continue;
    auto Warning = Report.warn(
        Parameter->getLocation(),
        "the kernel only reads through '" + Parameter->getName() +
            "'; as const __restrict__, its loads can be cached and reordered");
    // A declaration in another file would no longer match if `const` were
    // added.
    if (isa<PointerType>(T) && !Kernel->getPreviousDecl())
      Warning.fix("add __restrict__", Safety::Unsafe,
                  {{Parameter->getLocation(), "__restrict__ "}});
  }
}

static void allocationInLoop(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E, const Trace &T) {
    if (E.Is != Event::Kind::Allocate || !E.InLoop || !isRuntimeCall(E.Name) ||
        E.Name.ends_with("Async"))
      return;
    if (llvm::any_of(ArrayRef(&E, T.Events.data() + E.InLoop->End),
                     [&](const Event &Later) {
                       return releasedBy(Later) == E.region();
                     }))
      Report
          .warn(E, "this memory is allocated and freed in each round of a loop")
          .note(E.InLoop->At->getBeginLoc(), "the loop is here");
  });
}

static void synchronizeInLoop(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E, const Trace &T) {
    if (E.Name != "cudaDeviceSynchronize" || !E.InLoop)
      return;
    auto Body = ArrayRef(T.Events).slice(E.InLoop->Begin,
                                         E.InLoop->End - E.InLoop->Begin);
    // A clock, the user's unseen code or a read by the host may need the wait.
    bool IsNeeded = llvm::any_of(Body, [](const Event &Other) {
      return Other.isAccess() ||
             (Other.Is == Event::Kind::Call && !isRuntimeCall(Other.Name)) ||
             Other.Name.ends_with("Async") ||
             (Other.Kernel && Other.Kernel->Shape.Stream->Known != 0);
    });
    if (!IsNeeded && llvm::any_of(Body, std::mem_fn(&Event::Kernel)))
      Report.warn(
          E, "the host waits for the device in each round of a loop, although "
             "the stream keeps the order");
  });
}

static void partialWarp(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    auto Block = knownExtents(Kernel.Shape.Block);
    int64_t Threads =
        Block ? compute(BO_Mul, (*Block)[0] * (*Block)[2], (*Block)[1], {})
                    .value_or(0)
              : 0;
    if (Threads % WarpSize != 0 && Kernel.Shape.Grid[0]->Known != 1)
      Report.warn(Launch,
                  "a block of " + Twine(Threads) + " threads leaves " +
                      Twine(WarpSize - Threads % WarpSize) +
                      " lanes of its last warp idle",
                  launchPart(*Kernel.Launch, LaunchPart::Block));
  });
}

ArrayRef<Check> performanceChecks() {
  static constexpr Check All[] = {
      {"perf-allocation-in-loop", Needs::Host, allocationInLoop},
      {"perf-bank-conflict", Needs::Device, bankConflict},
      {"perf-const-restrict", Needs::Device, constRestrict},
      {"perf-partial-warp", Needs::Host, partialWarp},
      {"perf-strided-access", Needs::Device, stridedAccess},
      {"perf-synchronize-in-loop", Needs::Host, synchronizeInLoop}};
  return All;
}

} // namespace curewrite::checks
