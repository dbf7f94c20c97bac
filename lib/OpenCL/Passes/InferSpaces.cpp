// Gives every pointer its named address space, which makes the program OpenCL C
// 1.2. A function is copied for each set of spaces that it is called with.
// Pointers kept in memory must all be global, as the host's are. If one pointer
// does not resolve, the whole program stays generic.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {
namespace {

/// Nothing for a null pointer, or one that is not known yet. Generic for one
/// that can be in several spaces.
using Known = std::optional<Space>;

bool isPointer(const Expr *E) {
  return E->Ty && (E->Ty->Is == Type::Pointer ||
                   (E->Ty->Is == Type::Array && E->Is != Expr::List));
}

Known join(Known A, Known B) {
  return !A ? B : !B || A == B ? A : Space::Generic;
}

using Spaces = llvm::DenseMap<const Variable *, Known>;

struct Instance {
  Function *Original = nullptr;
  /// The pointer variables that are not in memory.
  Spaces Slots;
  Known Result;
  Function *Copy = nullptr;
};

class Inference {
public:
  explicit Inference(Module &M) : M(M) {}

  bool Resolves = true;

  Instance &instance(Function *F, const std::vector<Known> &Arguments) {
    auto [Entry, IsNew] =
        Instances.try_emplace({F, Arguments}, Instance{F, Spaces()});
    if (IsNew && Resolves)
      solve(Entry->second, Arguments);
    return Entry->second;
  }

  Function *copy(Instance &I);
  std::vector<Function *> Copies;

private:
  void solve(Instance &I, const std::vector<Known> &Arguments) {
    Function &F = *I.Original;
    auto Declare = [&](const Variable *V, Known Given) {
      if (V->Ty->Is == Type::Pointer && V->Kept == Storage::Private)
        I.Slots[V] =
            V->Ty->PointsTo == Space::Generic ? Given : V->Ty->PointsTo;
    };
    for (auto [Index, V] : llvm::enumerate(F.Parameters))
      Declare(V, F.IsKernel ? Known() : Arguments[Index]);
    forEachStmt(F.Body, [&](Stmt &S) {
      if (S.Is == Stmt::Declaration)
        Declare(S.Var, {});
    });
    forEachAddressTaken(F.Body, [&](Variable &V) {
      if (auto Slot = I.Slots.find(&V); Slot != I.Slots.end())
        Slot->second = join(Slot->second, Space::Global);
    });

    settle(I);
    for (auto &[V, Slot] : I.Slots)
      Slot = Slot.value_or(Space::Global);
    settle(I);
    I.Result = I.Result.value_or(Space::Global);
    for (auto &[V, Slot] : I.Slots)
      requireNamed(*V->Ty, Slot);
    requireNamed(*F.Result, I.Result);
    forEachExpr(F.Body, [&](Expr *&E) { check(I, *E); });
    forEachStmt(F.Body, [&](Stmt &S) {
      const Type *Target = S.Is == Stmt::Declaration ? S.Var->Ty
                           : S.Is == Stmt::Return    ? F.Result
                                                     : nullptr;
      if (S.Is == Stmt::Declaration && !I.Slots.contains(S.Var))
        checkStored(I, *Target, S.Value);
      else if (S.Is != Stmt::Expression &&
               (!Target || Target->Is != Type::Pointer))
        checkTested(I, S.Value);
    });
  }

  /// Carries spaces along assignments until nothing changes.
  void settle(Instance &I) {
    for (bool Changed = true; std::exchange(Changed, false) && Resolves;) {
      auto Flow = [&](Known &Slot, Expr *Value) {
        Known Joined = join(Slot, pointee(I, Value));
        Changed |= std::exchange(Slot, Joined) != Joined;
      };
      forEachStmt(I.Original->Body, [&](Stmt &S) {
        if (S.Value && S.Is == Stmt::Return &&
            I.Original->Result->Is == Type::Pointer)
          Flow(I.Result, S.Value);
        else if (S.Value && S.Is == Stmt::Declaration &&
                 I.Slots.contains(S.Var))
          Flow(I.Slots[S.Var], S.Value);
      });
      forEachExpr(I.Original->Body, [&](Expr *&E) {
        if (E->is(Expr::Binary, "="))
          if (Variable *V = E->Operands[0]->withoutParens()->Var;
              I.Slots.contains(V))
            Flow(I.Slots[V], E->Operands[1]);
      });
    }
  }

  Known object(Instance &I, const Expr *E) {
    if (E->Is == Expr::Reference)
      return E->Var->Lives;
    if (E->Is == Expr::Member || E->Is == Expr::Paren)
      return object(I, E->Operands[0]);
    if (E->Is == Expr::Index || E->is(Expr::Prefix, "*"))
      return pointee(
          I,
          E->Operands[isPointer(E->Operands[0]) ? 0 : E->Operands.size() - 1]);
    return Space::Private;
  }

  Known pointee(Instance &I, const Expr *E) {
    if (!isPointer(E))
      return {};
    const std::vector<Expr *> &Of = E->Operands;
    if (E->Is == Expr::Paren || E->is(Expr::Binary, ","))
      return pointee(I, Of.back());
    if (E->Is == Expr::Conditional)
      return join(pointee(I, Of[1]), pointee(I, Of[2]));
    if (E->Is == Expr::Literal)
      return E->Ty->PointsTo == Space::Generic ? Known() : E->Ty->PointsTo;
    if (E->Ty->Is == Type::Array)
      return object(I, E);
    if (E->is(Expr::Prefix, "&"))
      return object(I, Of[0]);
    if (E->modifies() || E->Is == Expr::Binary)
      return pointee(I, Of[isPointer(Of[0]) ? 0 : 1]);
    if (E->Is == Expr::List || E->Is == Expr::Compound)
      return Of.empty() ? Known() : pointee(I, Of[0]);
    if (E->Is == Expr::Cast)
      return isPointer(Of[0]) || Of[0]->Text == "0" ? pointee(I, Of[0])
                                                    : Space::Global;
    if (E->Is == Expr::Call) {
      if (!E->Callee)
        return Space::Generic;
      // A guess about an argument could not be taken back.
      bool Waits = llvm::any_of(Of, [&](Expr *Argument) {
        return isPointer(Argument) && !pointee(I, Argument) &&
               anyExpr(Argument,
                       [](Expr &Part) { return Part.Var != nullptr; });
      });
      return Waits ? Known() : callee(I, *E).Result;
    }
    return I.Slots.lookup_or(E->Var, Space::Global);
  }

  Instance &callee(Instance &I, const Expr &Call) {
    std::vector<Known> Arguments;
    for (auto [Argument, V] : llvm::zip(Call.Operands, Call.Callee->Parameters))
      Arguments.push_back(V->Ty->Is == Type::Pointer
                              ? pointee(I, Argument).value_or(Space::Global)
                              : Known());
    return instance(Call.Callee, Arguments);
  }

  /// Private pointers go unqualified, which drivers do not agree on for arrays.
  void requireNamed(const Type &T, Known Where) {
    Resolves &= Where != Space::Generic &&
                !(Where == Space::Private && T.Is == Type::Pointer &&
                  T.Element->Is == Type::Array);
  }

  /// A local pointer to the start of shared memory looks null.
  void checkTested(Instance &I, const Expr *E) {
    Resolves &= !E || pointee(I, E) != Space::Local;
  }

  void checkStored(Instance &I, const Type &Target, const Expr *Value) {
    if (Value && Target.Is == Type::Pointer)
      Resolves &= join(pointee(I, Value), Space::Global) == Space::Global;
    else
      checkTested(I, Value);
  }

  void check(Instance &I, Expr &E) {
    const std::vector<Expr *> &Of = E.Operands;
    if (E.Var && E.Var->Kept == Storage::Program)
      Resolves &=
          E.Var->Lives == Space::Constant && !E.Var->Ty->containsPointer();
    if (E.is(Expr::Binary, "=")) {
      if (!I.Slots.contains(Of[0]->withoutParens()->Var))
        checkStored(I, *Of[0]->Ty, Of[1]);
    } else if ((E.Is == Expr::List && E.Ty->Is != Type::Pointer) ||
               E.Is == Expr::Designated) {
      for (const Expr *Item : Of)
        Resolves &= Item->Is == Expr::Literal ||
                    join(pointee(I, Item), Space::Global) == Space::Global;
    } else if (E.Is == Expr::Cast && E.Ty->Is == Type::Pointer) {
      requireNamed(*E.Ty, pointee(I, &E));
    } else if (E.Is == Expr::Cast && E.Ty->Is == Type::Integer) {
      // The number may become a pointer again, which is taken for global.
      Resolves &= join(pointee(I, Of[0]), Space::Global) == Space::Global;
    } else if (E.Callee) {
      callee(I, E);
      for (auto [Argument, V] : llvm::zip(Of, E.Callee->Parameters))
        if (V->Ty->Is != Type::Pointer)
          checkTested(I, Argument);
    } else if (E.Is == Expr::Call) {
      Resolves &=
          !E.Text.starts_with("atomic") || pointee(I, Of[0]) != Space::Private;
    } else if (E.branches() || E.is(Expr::Prefix, "!") ||
               (E.Is == Expr::Cast && E.Ty->Is == Type::Bool)) {
      checkTested(I, Of[0]);
      if (E.Is == Expr::Binary)
        checkTested(I, Of[1]);
      Resolves &= pointee(I, &E) != Space::Generic;
    } else if (E.Is == Expr::Binary && E.Text != "," && !isPointer(&E)) {
      Known First = pointee(I, Of[0]), Second = pointee(I, Of[1]);
      Resolves &= join(First, Second) != Space::Generic &&
                  (First == Space::Local) == (Second == Space::Local);
    }
  }

  /// The type with its own pointer in \p Outer, and those inside it global.
  const Type *placed(const Type *T, Space Outer = Space::Global) {
    if (T->Members && Visited.insert(T->Members).second)
      for (Field &Part : T->Members->Fields)
        Part.Ty = placed(Part.Ty);
    if (!T->Element)
      return T;
    Type *Result = M.make(*T);
    Result->Element = placed(T->Element);
    if (T->Is == Type::Pointer)
      Result->PointsTo = Outer;
    return Result;
  }

  using Renamed = llvm::DenseMap<Variable *, Variable *>;
  Variable *copy(Instance &I, Renamed &Variables, Variable *V);
  Expr *copy(Instance &I, Renamed &Variables, Expr *E, Known Wanted = {});
  Stmt *copy(Instance &I, Renamed &Variables, Stmt *S);

  Module &M;
  std::map<std::pair<Function *, std::vector<Known>>, Instance> Instances;
  llvm::DenseSet<Record *> Visited;
};

Variable *Inference::copy(Instance &I, Renamed &Variables, Variable *V) {
  if (V->Kept != Storage::Private) {
    V->Ty = V->Ty->containsPointer() ? placed(V->Ty) : V->Ty;
    return V;
  }
  Variable *&Copy = Variables[V];
  if (!Copy) {
    Copy = M.make(*V);
    Copy->Ty = placed(V->Ty, *I.Slots.lookup_or(V, Space::Global));
  }
  return Copy;
}

/// \p Wanted is the space that a null pointer takes from where it stands.
Expr *Inference::copy(Instance &I, Renamed &Variables, Expr *E, Known Wanted) {
  if (!E)
    return nullptr;
  Expr *Result = M.make(*E);
  if (Known Own = pointee(I, E))
    Wanted = Own;
  else if (!isPointer(E))
    Wanted = E->Is == Expr::Binary
                 ? join(pointee(I, E->Operands[0]), pointee(I, E->Operands[1]))
                 : Known();
  if (E->Ty)
    Result->Ty = placed(E->Ty, Wanted.value_or(Space::Global));
  if (E->Var)
    Result->Var = copy(I, Variables, E->Var);
  if (E->Callee)
    Result->Callee = copy(callee(I, *E));
  for (Expr *&Operand : Result->Operands)
    Operand = copy(I, Variables, Operand, E->Callee ? Known() : Wanted);
  return Result;
}

Stmt *Inference::copy(Instance &I, Renamed &Variables, Stmt *S) {
  if (!S)
    return nullptr;
  Stmt *Result = M.make(*S);
  if (S->Var)
    Result->Var = copy(I, Variables, S->Var);
  Result->Value =
      copy(I, Variables, S->Value,
           S->Is == Stmt::Return ? I.Result : I.Slots.lookup(S->Var));
  Result->Step = copy(I, Variables, S->Step);
  for (Stmt **Part : {&Result->Init, &Result->Body, &Result->Else})
    *Part = copy(I, Variables, *Part);
  for (Stmt *&Item : Result->List)
    Item = copy(I, Variables, Item);
  return Result;
}

Function *Inference::copy(Instance &I) {
  if (I.Copy)
    return I.Copy;
  Function *F = I.Copy = M.make(*I.Original);
  Renamed Variables;
  for (Variable *&V : F->Parameters)
    V = copy(I, Variables, V);
  F->Result = placed(F->Result, *I.Result);
  F->Body = copy(I, Variables, F->Body);
  bool HasSiblings = llvm::any_of(
      llvm::make_second_range(Instances), [&](const Instance &Other) {
        return Other.Original == I.Original && &Other != &I;
      });
  static constexpr const char *Names[] = {"", "private", "global", "local",
                                          "constant"};
  for (const Variable *V : F->Parameters)
    if (HasSiblings && V->Ty->Is == Type::Pointer)
      (F->Name += '_') += Names[unsigned(V->Ty->PointsTo)];
  Copies.push_back(F);
  return F;
}

} // namespace

void inferSpaces(Module &M) {
  Inference Solved(M);
  std::vector<Instance *> Kernels;
  for (Function *F : M.Functions)
    if (F->IsKernel)
      Kernels.push_back(&Solved.instance(F, {}));
  M.HasGenericPointers = !Solved.Resolves;
  if (M.HasGenericPointers)
    return reconcileSpaces(M);
  for (Instance *Kernel : Kernels)
    Solved.copy(*Kernel);
  M.Functions = std::move(Solved.Copies);
}

} // namespace curewrite::opencl
