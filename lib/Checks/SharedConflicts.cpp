#include "SharedConflicts.h"

#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite::checks {

/// How many accesses since the last barrier are compared with the next.
static constexpr size_t Window = 24;

bool isBlockBarrier(const Event &E) {
  if (E.Is != Event::Kind::Call || E.Name.empty())
    return false;
  if (E.Name != "sync")
    return E.Name.starts_with("__syncthreads");
  const auto *Group =
      E.Values.empty()
          ? nullptr
          : E.argument(0).IgnoreImpCasts()->getType()->getAsCXXRecordDecl();
  return Group
             ? Group->getName() == "thread_block"
             : ruleName(*E.Callee) == "cooperative_groups::thread_block::sync";
}

static bool mayBeBarrier(const Event &E) {
  if (E.Is != Event::Kind::Call)
    return false;
  if (E.isUnseenCall() || E.Name.starts_with("__syncthreads") ||
      E.Name.starts_with("__barrier") || E.Name.contains("bar_sync"))
    return true;
  // The collectives of CUB and of cooperative groups have barriers inside.
  std::string Name = ruleName(*E.Callee);
  return StringRef(Name).contains("::") && !Name.starts_with("std::") &&
         !E.Name.starts_with("th") && E.Name != "size";
}

/// Other atomic functions are read around on purpose, as in a test before
/// `atomicMax`.
static bool isAtomicSum(const Event &E) {
  return llvm::is_contained({"atomicAdd", "atomicSub", "atomicInc"}, E.Name);
}

bool isWarpFunction(const Event &E) {
  return E.Name == "__syncwarp" ||
         (E.Name.starts_with("__") && E.Name.ends_with("_sync") &&
          !E.Name.starts_with("__barrier") && !E.Name.starts_with("__nvvm"));
}

/// Whether it runs only under some test, the same for all threads, that \p
/// Other is not under.
static bool hasOwnCondition(const Event &E, const Event &Other) {
  for (const Guard *G = E.When; !isUnder(Other.When, G); G = G->Outer)
    if (!G->IsLoopCondition && !G->Condition->has(Varies))
      return true;
  return false;
}

namespace {

struct Access {
  const Event *Is;
  Round When;
  const Sample *Offsets;
  llvm::BitVector Active;
  bool IsPastWarpBarrier = false;
};

class ConflictFinder {
public:
  /// An unknown block is taken to be small, so that indices stay in the arrays.
  explicit ConflictFinder(const Trace &Kernel)
      : Threads(Kernel, WarpSize), Wide(Kernel) {
    for (const Event &E : Kernel.Events)
      if (mayBeBarrier(E))
        for (const Loop *L = E.InLoop; L; L = L->Outer)
          LoopsWithBarrier.insert(L);
  }

  void startOver() { Pending.clear(); }

  void visit(ArrayRef<Event> Events, Round When, bool Reports) {
    for (const Event &E : Events) {
      if (mayBeBarrier(E)) {
        Pending.clear();
        if (When.Number > 0)
          return;
      } else if (isWarpFunction(E)) {
        for (Access &Earlier : Pending)
          Earlier.IsPastWarpBarrier = true;
      } else if ((E.isAccess() || isAtomicSum(E)) &&
                 E.Values[0]->points(Storage::Shared)) {
        add(E, When, Reports);
      }
    }
  }

  std::vector<Conflict> Found;

private:
  std::optional<Access> sample(const Event &E, Round When) {
    const Sample &Offsets = Threads.of(E.Values[0], When);
    auto Active = Offsets.How <= Certainty::Assumed
                      ? Threads.reaching(E.When, Certainty::Guessed, When)
                      : std::nullopt;
    return Active
               ? std::optional(Access{&E, When, &Offsets, std::move(*Active)})
               : std::nullopt;
  }

  void add(const Event &E, Round When, bool Reports) {
    auto Later = sample(E, When);
    if (!Later)
      return;
    // A loop often starts at the thread's own element.
    std::optional<Access> Next;
    if (!When.Of && E.InLoop && E.Values[0]->has(FromLoop) &&
        !LoopsWithBarrier.contains(E.InLoop))
      Next = sample(E, {E.InLoop, 1});
    for (const Access &Earlier : llvm::reverse(Pending))
      if (Reports &&
          (compare(Earlier, *Later) ||
           (Next && Earlier.Is->InLoop != E.InLoop && compare(Earlier, *Next))))
        break;
    if (When.Number > 0)
      return;
    if (Pending.size() == Window)
      Pending.erase(Pending.begin());
    Pending.push_back(std::move(*Later));
  }

  bool compare(const Access &Earlier, const Access &Later) {
    const Event &First = *Earlier.Is, &Second = *Later.Is;
    bool SumsFirst = !First.isAccess();
    if (SumsFirst ? Second.Is != Event::Kind::Read || Later.When.Number > 0 ||
                        Second.expression().getType().isVolatileQualified()
                  : !Second.isAccess() && First.Is != Event::Kind::Write)
      return false;
    if (First.Is == Second.Is || leavesLoopWithBarrier(First, Second) ||
        First.region() != Second.region() ||
        (hasOwnCondition(First, Second) && hasOwnCondition(Second, First)))
      return false;
    bool WritesFirst = First.Is != Event::Kind::Read;
    const Access &Write = WritesFirst ? Earlier : Later;
    const Access &Read = WritesFirst ? Later : Earlier;
    llvm::DenseMap<int64_t, unsigned> Writers;
    for (unsigned T : Write.Active.set_bits())
      Writers[(*Write.Offsets)[T] / 2] = T;

    std::optional<Conflict> Pair;
    bool StaysInWarp = true;
    for (unsigned T : Read.Active.set_bits()) {
      int64_t Offset = (*Read.Offsets)[T];
      auto Writer = Writers.find(Offset / 2);
      // Threads that all store one value may each read it back.
      if (Writer == Writers.end() ||
          (*Write.Offsets)[Writer->second] != Offset || Writer->second == T ||
          (!SumsFirst && Write.Active[T] && (*Write.Offsets)[T] == Offset))
        continue;
      bool IsInWarp = Writer->second / WarpSize == T / WarpSize;
      if (IsInWarp && Earlier.IsPastWarpBarrier)
        continue;
      if (!Pair || (StaysInWarp && !IsInWarp))
        Pair = {&First, &Second, WritesFirst ? Writer->second : T,
                WritesFirst ? T : Writer->second,
                Later.When.Number > 0 && Earlier.When.Of};
      StaysInWarp &= IsInWarp;
    }
    if (!Pair)
      return false;
    Pair->IsWarpSynchronous =
        StaysInWarp && (Threads.knowsBlock() || isFirstWarpOnly(Second) ||
                        Read.Is->expression().getType().isVolatileQualified());
    Found.push_back(*Pair);
    return true;
  }

  /// Only that loop's last round would matter, and the first is what is known.
  bool leavesLoopWithBarrier(const Event &From, const Event &To) const {
    const Loop *Left = From.InLoop;
    while (Left && !LoopsWithBarrier.contains(Left))
      Left = Left->Outer;
    const Loop *Around = To.InLoop;
    while (Around && Around != Left)
      Around = Around->Outer;
    return Around != Left;
  }

  bool isFirstWarpOnly(const Event &E) {
    auto Active = Wide.reaching(E.When, Certainty::Guessed);
    return Active && Active->count() > 1 && Active->find_last() < WarpSize;
  }

  Sampler Threads, Wide;
  llvm::DenseSet<const Loop *> LoopsWithBarrier;
  std::vector<Access> Pending;
};

} // namespace

std::vector<Conflict> findSharedConflicts(const Trace &Kernel) {
  ConflictFinder Finder(Kernel);
  Finder.visit(Kernel.Events, {}, /*Reports=*/true);
  for (const Loop *L : Kernel.Loops) {
    auto Body = ArrayRef(Kernel.Events).slice(L->Begin, L->End - L->Begin);
    Finder.startOver();
    Finder.visit(Body, {L, 0}, /*Reports=*/false);
    Finder.visit(Body, {L, 1}, /*Reports=*/true);
  }
  return std::move(Finder.Found);
}

} // namespace curewrite::checks
