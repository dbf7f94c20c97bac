#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite {

using Form = Value::Form;

/// A loop that takes more is not followed to its end.
static constexpr unsigned MaxRounds = 40;

std::optional<Extents> knownExtents(const std::array<const Value *, 3> &Shape) {
  if (!Shape[0]->Known || !Shape[1]->Known || !Shape[2]->Known)
    return std::nullopt;
  return Extents{*Shape[0]->Known, *Shape[1]->Known, *Shape[2]->Known};
}

Sampler::Sampler(const Trace &Kernel, int64_t DefaultThreads, WhichBlock Which)
    : Kernel(Kernel) {
  bool IsFlat = !(Kernel.Uses & (FromThreadY | FromThreadZ));
  Extents Defaults{IsFlat ? DefaultThreads : DefaultThreads / 8, IsFlat ? 1 : 4,
                   Kernel.Uses & FromThreadZ ? 2 : 1};
  // The last axis often holds the warps, where the others make up one.
  if (auto X = Kernel.Shape.Block[0]->Known, Y = Kernel.Shape.Block[1]->Known;
      X > 0 && X <= WarpSize && !IsFlat)
    Defaults[Y ? 2 : 1] = std::max<int64_t>(
        2, DefaultThreads / *X / std::max<int64_t>(Y.value_or(1), 1));
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    auto Extent = Kernel.Shape.Block[Axis]->Known;
    KnowsBlock &= Extent.has_value();
    Block[Axis] = std::clamp<int64_t>(Extent.value_or(Defaults[Axis]), 1,
                                      MaxBlockThreads);
    if (Which == WhichBlock::Last)
      BlockIndex[Axis] =
          std::max<int64_t>(Kernel.Shape.Grid[Axis]->Known.value_or(1) - 1, 0);
  }
  if (threads() > MaxBlockThreads) {
    Block = Defaults;
    KnowsBlock = false;
  }
}

/// Above any block size, and a multiple of none.
static int64_t guess(const Value &V) {
  static constexpr int64_t Primes[] = {1031, 1291, 1559, 1847, 2131, 2411, 2693,
                                       2971, 3259, 3541, 3823, 4111, 4391};
  return Primes[(V.Digest >> 20) % std::size(Primes)];
}

Sample Sampler::work(const Value &V, Round When) {
  if (V.Known)
    return {Certainty::Exact, {*V.Known}};
  for (size_t Axis = 0; Axis < 3; ++Axis)
    if (const Value *Extent = Kernel.Shape.Block[Axis];
        Extent && V.equals(*Extent))
      return {Certainty::Assumed, {Block[Axis]}};

  Sample Result;
  auto Fill = [&](std::initializer_list<const Sample *> Operands, auto Each) {
    size_t Count = Operands.size() ? 1 : threads();
    for (const Sample *Operand : Operands) {
      Result.How = std::max(Result.How, Operand->How);
      Count = std::max(Count, Operand->Numbers.size());
    }
    Result.Numbers.resize(Count);
    for (size_t T = 0; T < Count; ++T)
      Result.Numbers[T] = static_cast<int64_t>(Each(static_cast<int64_t>(T)));
    return Result;
  };
  switch (V.Is) {
  case Form::ThreadIndex: {
    int64_t Step = V.Axis == 0   ? 1
                   : V.Axis == 1 ? Block[0]
                                 : Block[0] * Block[1];
    return Fill({}, [&](int64_t T) { return T / Step % Block[V.Axis]; });
  }
  case Form::BlockIndex:
    return {Kernel.Shape.Grid[V.Axis]->Known ? Certainty::Exact
                                             : Certainty::Guessed,
            {BlockIndex[V.Axis]}};
  case Form::PerThread:
  case Form::PerWarp:
    Result.How = Certainty::Data;
    return Fill({}, [&](int64_t T) {
      return scramble(V.Is == Form::PerWarp ? T / WarpSize : T, V.Digest);
    });
  case Form::Address:
    return of(V.A, When);
  case Form::Carried:
    if (V.Carrier != When.Of || When.Number == 0)
      return of(V.A, When);
    if (V.B)
      return of(V.B, {When.Of, When.Number - 1});
    break;
  case Form::Converted: {
    const Sample &A = of(V.A, When);
    return Fill({&A}, [&](int64_t T) { return V.Type.wrap(A[T]); });
  }
  case Form::Choice: {
    const Sample &A = of(V.A, When), &B = of(V.B, When), &C = of(V.C, When);
    return Fill({&A, &B, &C}, [&](int64_t T) {
      return C.How >= Certainty::Data ? scramble(scramble(A[T], B[T]), C[T])
                                      : (C[T] ? A[T] : B[T]);
    });
  }
  case Form::Binary:
  case Form::Mixed:
  case Form::Quotient: {
    if (V.Is != Form::Binary && !V.has(Varies))
      break;
    const Sample &A = of(V.A, When), &B = of(V.B, When);
    if (V.Is == Form::Binary && std::max(A.How, B.How) < Certainty::Data)
      return Fill({&A, &B}, [&](int64_t T) {
        return compute(V.Op, A[T], B[T], V.Type).value_or(0);
      });
    Result.How = Certainty::Data;
    return Fill({&A, &B}, [&](int64_t T) { return scramble(A[T], B[T]); });
  }
  default:
    break;
  }
  return {V.has(Varies) ? Certainty::Unsure : Certainty::Guessed, {guess(V)}};
}

const Sample &Sampler::of(const Value *V, Round When) {
  if (!V->has(FromLoop) || When.Number == 0)
    When = {};
  std::tuple Key(V, When.Of, When.Number);
  if (auto Found = Known.find(Key); Found != Known.end())
    return Found->second;
  Sample Result = work(*V, When);
  if (Result.Numbers.size() > 1 && llvm::all_equal(Result.Numbers))
    Result.Numbers.resize(1);
  return Known.emplace(Key, std::move(Result)).first->second;
}

std::optional<llvm::BitVector> Sampler::reaching(const Guard *Innermost,
                                                 Certainty Worst, Round When) {
  llvm::BitVector Active(threads(), true);
  for (const Guard *G = Innermost; G; G = G->Outer) {
    const Sample &Holds = of(G->Condition, When);
    if (Holds.How > Worst &&
        (G->Condition->has(Varies) || Worst == Certainty::Exact))
      return std::nullopt;
    if (Holds.How >= Certainty::Data ||
        (Holds.How == Certainty::Guessed && !G->Condition->has(Varies)))
      continue;
    for (size_t T = 0; T < threads(); ++T)
      if ((Holds[T] != 0) != G->Holds)
        Active.reset(T);
  }
  return Active;
}

bool Sampler::splits(const Value &Condition, const llvm::BitVector &Active,
                     size_t GroupSize, Round When) {
  // After a reduction, all of a warp's lanes hold the same value.
  if (!Condition.has(Varies) ||
      (Condition.has(FromExchange) && GroupSize == WarpSize))
    return false;
  const Sample &Holds = of(&Condition, When);
  bool IsBinary = Condition.Is == Form::Binary;
  // What this block does tells nothing of the one in which a bound falls.
  bool IsKnown = Holds.How <= Certainty::Assumed && !Condition.has(FromBlock);
  if (!IsKnown && IsBinary && BinaryOperator::isLogicalOp(Condition.Op))
    return splits(*Condition.A, Active, GroupSize, When) ||
           splits(*Condition.B, Active, GroupSize, When);
  if (const Value *Negated = IsBinary ? &Condition.A->unconverted() : nullptr;
      !IsKnown && Negated && Condition.B->Known == 0 &&
      Negated->Is == Form::Binary &&
      (BinaryOperator::isComparisonOp(Negated->Op) ||
       BinaryOperator::isLogicalOp(Negated->Op)))
    return splits(*Negated, Active, GroupSize, When);
  if (Holds.How == Certainty::Unsure)
    return false;

  // An unknown bound can fall anywhere among the threads.
  bool HasBound = !IsKnown && Holds.How <= Certainty::Guessed && IsBinary &&
                  (Holds.How == Certainty::Guessed
                       ? BinaryOperator::isComparisonOp(Condition.Op)
                       : BinaryOperator::isRelationalOp(Condition.Op) &&
                             Condition.B->Known != 0);
  const Sample &Left = HasBound ? of(Condition.A, When) : Holds;
  const Sample *Right = HasBound ? &of(Condition.B, When) : nullptr;
  for (size_t First = 0; First < threads(); First += GroupSize) {
    int64_t Low = INT64_MAX, High = INT64_MIN;
    for (size_t T = First; T < std::min(First + GroupSize, threads()); ++T)
      if (Active[T]) {
        int64_t Distance =
            *compute(BO_Sub, Left[T], Right ? (*Right)[T] : 0, {});
        Low = std::min(Low, Distance);
        High = std::max(High, Distance);
      }
    if (Low >= High)
      continue;
    if (!HasBound || BinaryOperator::isEqualityOp(Condition.Op))
      return true;
    // Unless it is a multiple of the group's size.
    uint64_t Span = llvm::PowerOf2Ceil(static_cast<uint64_t>(High) - Low + 1);
    int Slack = Condition.Op == BO_LE || Condition.Op == BO_GT ? 1 : 0;
    if (Span == 0 || (static_cast<uint64_t>(Low) - Slack) % Span != 0)
      return true;
  }
  return false;
}

bool Sampler::splits(const Guard &G, size_t GroupSize) {
  bool Repeats = G.InLoop && G.Condition->has(FromLoop);
  for (Round When{G.InLoop}; When.Number < (Repeats ? MaxRounds : 1);
       ++When.Number) {
    llvm::BitVector Active = *reaching(G.Outer, Certainty::Unsure, When);
    if (splits(*G.Condition, Active, GroupSize, When))
      return true;
    if (reaching(G.IsLoopCondition ? &G : G.Outer, Certainty::Unsure, When)
            ->none() ||
        (When.Number > 0 && of(G.Condition, When).How > Certainty::Assumed))
      break;
  }
  return false;
}

DivergenceFinder::DivergenceFinder(const Trace &Kernel, bool InWarp)
    : First(Kernel, UsualBlockThreads),
      Last(Kernel, UsualBlockThreads, WhichBlock::Last),
      GroupSize(InWarp ? WarpSize : First.threads()) {}

const Guard *DivergenceFinder::find(const Event &E, bool CountsReturns) {
  const Guard *Found = nullptr;
  for (const Guard *G = E.When; G; G = G->Outer) {
    if (!G->Condition->has(Varies) || !G->At ||
        (G->OthersReturned && !CountsReturns))
      continue;
    auto [Known, IsNew] = Splits.try_emplace(G);
    if (IsNew)
      Known->second = First.splits(*G, GroupSize) || Last.splits(*G, GroupSize);
    if (Known->second)
      Found = G;
  }
  return Found;
}

} // namespace curewrite
