// A loop's body is first tried, to see which values it changes. It is then
// recorded with a stand-in for each of those.
#include "Tracer.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::tracing {

static constexpr unsigned MaxRounds = 4;

class Tracer::LoopChanges {
public:
  LoopChanges(Tracer &Owner, const Loop &Carrier)
      : Pool(Owner.Pool), Store(Owner.Store), Carrier(Carrier),
        Entry(Owner.Now), FirstSerial(Pool.nextSerial()) {}

  const State &entry() const { return Entry; }

  /// The state at the start of any round.
  State head() {
    State Head = Entry;
    for (auto [R, Traits] : Backgrounds)
      Head.change(R).Background = Pool.fresh(Traits);
    for (Change &C : llvm::make_second_range(Cells)) {
      Region *Target = C.Joined->Target;
      C.StandIn = Pool.fresh(C.Joined->Traits | FromLoop);
      if (Target == C.Start->Target) {
        C.StandIn->Is = Value::Form::Carried;
        C.StandIn->Carrier = &Carrier;
        C.StandIn->A = Target ? C.Start->A : C.Start;
      }
      Store.store(Head, C.Address, C.Size,
                  Target ? Pool.address(Target, C.StandIn, C.Joined->MayBeNull)
                         : C.StandIn);
    }
    return Head;
  }

  /// Whether the round from \p Head to \p End showed anything new.
  bool learn(const State &Head, const State &End) {
    bool Grew = false;
    if (!End.IsReached)
      return false;
    for (const auto &[R, Held] : End.Regions) {
      const Contents *Old = Head.find(R);
      if (Old == Held.get() || (R->Serial >= FirstSerial && !R->Escapes))
        continue;
      if (R->Serial < FirstSerial &&
          Held->Background != (Old ? Old->Background : R->Initial)) {
        auto [Known, IsNew] = Backgrounds.try_emplace(R, 0);
        Grew |= IsNew || (Held->Background->Traits & ~Known->second & Varies);
        Known->second |= Held->Background->Traits;
      }
      Store.compare(Head, End, R,
                    [&](const Value *Address, int64_t Size, const Value *Before,
                        const Value *After) {
                      if (R->Serial >= FirstSerial)
                        Store.escape(End, After);
                      else if (!Before->equals(*After))
                        Grew |= learn(Address, Size, Before, After);
                    });
    }
    return Grew;
  }

private:
  struct Change {
    const Value *Address;
    int64_t Size;
    const Value *Start, *Joined;
    Value *StandIn = nullptr;
  };

  bool learn(const Value *Address, int64_t Size, const Value *Before,
             const Value *After) {
    const Value *Start = Store.load(Entry, Address, Size, Before->Target);
    auto [Known, IsNew] =
        Cells.try_emplace({Address->Target, *Address->A->Known},
                          Change{Address, Size, Start, Start});
    Change &C = Known->second;
    if (C.StandIn && After->Target == C.Start->Target)
      C.StandIn->B = After->Target ? After->A : After;
    const Value *Old = C.Joined;
    C.Joined = Store.join(Old, After, nullptr, 0);
    auto KindOf = [&](const Value *V) {
      return std::pair(V->Target == C.Start->Target,
                       V->Target ? V->Target->Kind : Storage::Unknown);
    };
    return IsNew || KindOf(Old) != KindOf(C.Joined) ||
           (C.Joined->Traits & ~Old->Traits & (Varies | FromBlock));
  }

  ValuePool &Pool;
  Memory &Store;
  const Loop &Carrier;
  State Entry;
  /// Later regions were made inside the loop.
  unsigned FirstSerial;
  llvm::MapVector<std::pair<Region *, int64_t>, Change> Cells;
  llvm::MapVector<Region *, unsigned> Backgrounds;
};

/// Gives the state of those who leave, and puts that of the others in Now.
State Tracer::executeRound(const Stmt &S, const LoopParts &Parts,
                           unsigned &ExitTraits) {
  State Left = State::unreached(), Skipped = State::unreached();
  llvm::SaveAndRestore BreakTarget(Broken, &Left);
  llvm::SaveAndRestore ContinueTarget(Continued, &Skipped);
  auto Test = [&] {
    execute(Parts.Declaration);
    if (!Parts.Condition || !Now.IsReached)
      return;
    const Value *Holds = condition(*Parts.Condition);
    ExitTraits |= Holds->Traits;
    if (Holds->Known.value_or(0) == 0)
      Left = Store.join(std::move(Left), Now);
    if (Holds->Known == 0)
      Now = State::unreached();
    else if (!Holds->Known)
      Now.When = &Out.Guards.emplace_back(
          Guard{Holds, true, Parts.Condition, Now.When, InLoop,
                /*OthersReturned=*/false, /*IsLoopCondition=*/true});
  };

  size_t Scope = Top->Locals.size();
  if (!isa<DoStmt>(S))
    Test();
  execute(Parts.Variable);
  execute(Parts.Body);
  Now = Store.join(std::move(Now), std::move(Skipped));
  execute(Parts.Step);
  if (isa<DoStmt>(S))
    Test();
  leaveScopes(Scope);
  Top->Locals.resize(Scope);
  return Left;
}

/// After the loop, a stand-in no longer means the first round's value.
void Tracer::blurCarriedValues(const State &Entry, unsigned ExitTraits) {
  const State Left = Now;
  for (const auto &[R, Held] : Left.Regions) {
    if (Held.get() == Entry.find(R))
      continue;
    Store.compare(
        Entry, Left, R,
        [&](const Value *Address, int64_t Size, const Value *Before,
            const Value *After) {
          if (!After->has(FromLoop) || Before->equals(*After))
            return;
          const Value *Number = After->Target ? After->A : After;
          const Value *Blurred = Pool.mixed(
              Pool.fresh(Number->has(Varies) ? 0 : ExitTraits & Varies),
              Number->Is == Value::Form::Carried && Number->B ? Number->B
                                                              : Number);
          Store.store(Now, Address, Size,
                      After->Target ? Pool.address(After->Target, Blurred,
                                                   After->MayBeNull)
                                    : Blurred);
        });
  }
}

void Tracer::executeLoop(const Stmt &S, const LoopParts &Parts) {
  if (!Now.IsReached)
    return;
  unsigned ExitTraits = 0, Returns = Top->ReturnCount;
  if (bool Repeats = true;
      isa<DoStmt>(S) && !Parts.Condition->isValueDependent() &&
      Parts.Condition->EvaluateAsBooleanCondition(Repeats, Context) &&
      !Repeats) {
    Now = executeRound(S, Parts, ExitTraits);
    return;
  }

  Loop &Carrier = Out.Loops.emplace_back(Loop{&S, InLoop});
  Carrier.Begin = Current->Events.size();
  size_t LoopCount = Current->Loops.size();
  LoopChanges Changes(*this, Carrier);
  const State Returned = Top->Returned;
  State Left;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    Current->Events.erase(Current->Events.begin() + Carrier.Begin,
                          Current->Events.end());
    Current->Loops.resize(LoopCount);
    Top->Returned = Returned;
    const State Head = Now = Changes.head();
    {
      llvm::SaveAndRestore<const Loop *> Inside(InLoop, &Carrier);
      llvm::SaveAndRestore Trying(IsTrial, IsTrial || Round == 0);
      Left = executeRound(S, Parts, ExitTraits);
    }
    bool Grew = Changes.learn(Head, Now);
    // One round is enough inside another loop's trial.
    if (IsTrial) {
      Left = Store.join(std::move(Left), Changes.head());
      break;
    }
    if (Round > 0 && (!Grew || StepsLeft <= 0))
      break;
  }
  Carrier.End = Current->Events.size();
  Current->Loops.push_back(&Carrier);

  Now = std::move(Left);
  Now.When = Changes.entry().When;
  blurCarriedValues(Changes.entry(), ExitTraits);
  if (Top->ReturnCount != Returns)
    Now.When = guard(Pool.fresh(unsureTraits()), true, Parts.Condition);
}

} // namespace curewrite::tracing
