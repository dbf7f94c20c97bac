#include "Memory.h"

namespace curewrite::tracing {

using Form = Value::Form;

/// A region with more is a table of data.
static constexpr size_t MaxCells = 96;

static auto position(auto &Regions, const Region *R) {
  return std::ranges::lower_bound(
      Regions, R->Serial, {},
      [](const auto &Entry) { return Entry.first->Serial; });
}

const Contents *State::find(const Region *R) const {
  auto At = position(Regions, R);
  return At != Regions.end() && At->first == R ? At->second.get() : nullptr;
}

Contents &State::change(Region *R) {
  auto At = position(Regions, R);
  if (At == Regions.end() || At->first != R)
    At = Regions.emplace(At, R,
                         std::make_shared<Contents>(Contents{R->Initial}));
  else if (At->second.use_count() > 1)
    At->second = std::make_shared<Contents>(*At->second);
  return *At->second;
}

void State::erase(const Region *R) {
  if (find(R))
    Regions.erase(position(Regions, R));
}

void State::eraseTemporaries(unsigned FirstSerial) {
  Region First{.Serial = FirstSerial};
  Regions.erase(std::remove_if(position(Regions, &First), Regions.end(),
                               [](const auto &Entry) {
                                 return Entry.first->Kind == Storage::Local ||
                                        Entry.first->Kind == Storage::Private;
                               }),
                Regions.end());
}

const Value *Memory::asAddress(const Value *V) {
  if (V->Target)
    return V;
  Region *&Found = UnknownRegions[V->Digest >> 1];
  if (!Found)
    Found = Pool.region({.Escapes = true, .Initial = Pool.fresh(V->Traits)});
  bool IsFixed = !V->has(Varies | FromBlock | FromLoop);
  return Pool.address(Found, IsFixed ? nullptr : Pool.fresh(V->Traits),
                      /*MayBeNull=*/true);
}

const Value *Memory::load(const State &S, const Value *Address, int64_t Size,
                          bool IsPointer) {
  const Value *Background = Address->Target->Initial;
  if (const Contents *Held = S.find(Address->Target)) {
    Background = Held->Background;
    unsigned Traits = 0;
    for (const Cell &C : Held->Cells) {
      auto Distance = C.Offset->minus(*Address->A);
      if (Distance == 0 && C.Size == Size)
        return C.Held;
      if (!Distance || (*Distance < Size && -*Distance < C.Size)) {
        Traits |= C.Held->Traits | FromLoop;
        escape(S, C.Held);
      }
    }
    if (Traits)
      Background = Pool.fresh((Traits & ~FromLoop) | Background->Traits);
  }
  if (Background->Is == Form::Undefined && IsPointer)
    return Background;
  const Value *V = Pool.mixed(Background, Address->A);
  return IsPointer ? asAddress(V) : V;
}

void Memory::store(State &S, const Value *Address, int64_t Size,
                   const Value *V) {
  Contents &Held = S.change(Address->Target);
  const Value *Offset = Address->A;
  bool IsBlurred = !Offset->Known || Held.Cells.size() >= MaxCells;
  unsigned Traits = Held.Background->Traits;
  llvm::SmallVector<const Value *> Lost;
  llvm::erase_if(Held.Cells, [&](const Cell &C) {
    auto Distance = C.Offset->minus(*Offset);
    if (Distance && (*Distance >= Size || -*Distance >= C.Size))
      return false;
    if (Distance != 0 || C.Size != Size)
      Lost.push_back(C.Held);
    return true;
  });
  if (Held.Cells.size() < MaxCells)
    Held.Cells.push_back({Offset, Size, V});
  if (IsBlurred)
    Lost.push_back(V);
  if (Lost.empty())
    return;
  for (const Value *Old : Lost) {
    Traits |= Old->Traits;
    escape(S, Old);
  }
  Held.Background = Pool.fresh(Traits | Offset->Traits);
}

void Memory::escape(const State &S, const Value *V) {
  if (!V || !V->Target || std::exchange(V->Target->Escapes, true))
    return;
  if (const Contents *Held = S.find(V->Target))
    for (const Cell &C : Held->Cells)
      escape(S, C.Held);
}

void Memory::forget(State &S, const Value *Address, std::optional<int64_t> Size,
                    unsigned Traits) {
  Contents &Held = S.change(Address->Target);
  llvm::SmallVector<const Value *> Lost;
  llvm::erase_if(Held.Cells, [&](const Cell &C) {
    auto Distance = C.Offset->minus(*Address->A);
    if (Size && Distance && (*Distance >= *Size || -*Distance >= C.Size))
      return false;
    Lost.push_back(C.Held);
    return true;
  });
  for (const Value *Old : Lost) {
    Traits |= Old->Traits;
    escape(S, Old);
  }
  Held.Background = Pool.fresh(Traits | Held.Background->Traits);
}

void Memory::giveAway(State &S, Region *R, unsigned Traits) {
  R->Escapes = true;
  const Contents *Held = S.find(R);
  if (!Held)
    return;
  llvm::SmallSetVector<Region *, 8> Reached;
  auto AddTargets = [&](const Contents *From) {
    if (From)
      for (const Cell &C : From->Cells)
        if (C.Held->Target && C.Held->Target != R)
          Reached.insert(C.Held->Target);
  };
  AddTargets(Held);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Region *Inner = Reached[Next];
    AddTargets(S.find(Inner));
    Inner->Escapes = true;
    forget(S, Pool.address(Inner), std::nullopt, Traits);
  }
}

const Value *Memory::join(const Value *A, const Value *B,
                          const Value *Condition, unsigned Traits) {
  if (!A || A->Is == Form::Undefined)
    return B;
  if (!B || B->Is == Form::Undefined)
    return A;
  if (A->equals(*B))
    return B->MayBeNull || (B->Traits & ~A->Traits) ? B : A;
  Traits |= A->Traits | B->Traits;
  if (!A->Target && !B->Target)
    return Condition ? Pool.choice(Condition, A, B) : Pool.fresh(Traits);
  if (A->Known == 0 || B->Known == 0) {
    const Value *Pointer = A->Target ? A : B;
    return Pool.address(Pointer->Target, Pointer->A, /*MayBeNull=*/true);
  }
  bool MayBeNull = A->MayBeNull || B->MayBeNull;
  if (A->Target == B->Target)
    return Pool.address(A->Target, join(A->A, B->A, Condition, Traits),
                        MayBeNull);

  for (const Value *Either : {A, B})
    if (Either->Target)
      Either->Target->Escapes = true;
  bool AreAlike = A->Target && B->points(A->Target->Kind) &&
                  !A->Target->IsRegistered && !B->Target->IsRegistered;
  Region *Alias =
      Pool.region({.Kind = AreAlike ? A->Target->Kind : Storage::Unknown,
                   .Escapes = true,
                   .IsAlias = true,
                   .Initial = Pool.fresh(Traits)});
  return Pool.address(Alias, Pool.fresh(Traits), MayBeNull || !AreAlike);
}

void Memory::compare(const State &A, const State &B, Region *R,
                     llvm::function_ref<void(const Value *, int64_t,
                                             const Value *, const Value *)>
                         Visit) {
  llvm::SmallDenseSet<int64_t, 8> Seen;
  for (const Contents *Held : {A.find(R), B.find(R)})
    for (const Cell &C :
         Held ? llvm::ArrayRef(Held->Cells) : llvm::ArrayRef<Cell>()) {
      if (!C.Offset->Known || !Seen.insert(*C.Offset->Known).second)
        continue;
      const Value *Address = Pool.address(R, C.Offset);
      bool IsPointer = C.Held->Target != nullptr;
      const Value *First = load(A, Address, C.Size, IsPointer);
      const Value *Second = load(B, Address, C.Size, IsPointer);
      if (First != Second)
        Visit(Address, C.Size, First, Second);
    }
}

State Memory::join(State A, State B) {
  if (!A.IsReached || !B.IsReached)
    return A.IsReached ? std::move(A) : std::move(B);

  // The guards at which the two ways parted tell which one was taken.
  unsigned Traits = 0;
  const Guard *Common = A.When, *OfA = nullptr, *OfB = nullptr;
  for (; !isUnder(B.When, Common); Common = Common->Outer)
    Traits |= (OfA = Common)->Condition->Traits;
  for (const Guard *G = B.When; G != Common; G = G->Outer)
    Traits |= (OfB = G)->Condition->Traits;
  const Value *Condition = nullptr;
  if (OfA && OfB && OfA->Condition == OfB->Condition &&
      OfA->Holds != OfB->Holds) {
    Condition = OfA->Condition;
    if (!OfA->Holds)
      std::swap(A, B);
  }

  State Joined = A;
  Joined.When = Common;
  Joined.Result = join(A.Result, B.Result, Condition, Traits);
  auto JoinRegion = [&](Region *R) {
    const Contents *First = A.find(R), *Second = B.find(R);
    if (First == Second)
      return;
    const Value *Left = First ? First->Background : R->Initial;
    const Value *Right = Second ? Second->Background : R->Initial;
    Contents &Held = Joined.change(R);
    if (Left != Right) {
      Held.Background = Pool.fresh(Traits | Left->Traits | Right->Traits);
      llvm::erase_if(Held.Cells,
                     [](const Cell &C) { return !C.Offset->Known; });
    }
    compare(A, B, R,
            [&](const Value *Address, int64_t Size, const Value *One,
                const Value *Other) {
              const Value *Either = join(One, Other, Condition, Traits);
              if (Either->Target && Either->Target->IsAlias) {
                escape(A, One);
                escape(B, Other);
              }
              store(Joined, Address, Size, Either);
            });
  };
  for (Region *R : llvm::make_first_range(A.Regions))
    JoinRegion(R);
  for (Region *R : llvm::make_first_range(B.Regions))
    if (!A.find(R))
      JoinRegion(R);
  return Joined;
}

} // namespace curewrite::tracing
