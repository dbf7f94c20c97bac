// CUDA lets a thread return before a barrier. OpenCL needs every thread of the
// block at every barrier. Where that is not already certain, a thread that
// would have left or skipped ahead stays, with `active` false, and does nothing
// but wait with the others.
#include "Barriers.h"
#include "Divergence.h"
#include "cu-rewrite/OpenCL/Passes.h"

#include "llvm/Support/SaveAndRestore.h"

namespace curewrite::opencl {
namespace {

bool anyStmt(Stmt *S, llvm::function_ref<bool(Stmt &)> Test) {
  bool Found = false;
  forEachStmt(S, [&](Stmt &Each) { Found = Found || Test(Each); });
  return Found;
}

/// Whether a jump of this kind leaves \p S.
bool jumpsOut(Stmt *S, Stmt::Kind Jump) {
  if (!S || (Jump != Stmt::Return && S->isLoop()) ||
      (Jump == Stmt::Break && S->Is == Stmt::Switch))
    return false;
  return S->Is == Jump || jumpsOut(S->Body, Jump) || jumpsOut(S->Else, Jump) ||
         llvm::any_of(S->List,
                      [&](Stmt *Child) { return jumpsOut(Child, Jump); });
}

bool modifies(Stmt *S, const Variable *V) {
  return anyExpr(S, [&](Expr &E) {
    return E.modifies() && E.Operands[0]->containingVariable() == V;
  });
}

struct Analyses {
  Divergence Threads;
  Barriers Waiting;
  /// Functions that only some threads call, and that so take `active`.
  llvm::DenseSet<Function *> TakeActive;
  llvm::DenseSet<Expr *> PassActive;
};

class Predicator {
public:
  Predicator(Module &M, Function &F, Analyses &Known)
      : M(M), F(F), Known(Known), Active(M.temporary(M.boolType(), "active")) {}

  void run() {
    Stmts &Body = F.Body->List;
    auto Waits = [&](Stmt *S) { return Known.Waiting.in(S) != Waits::Nobody; };
    auto End = std::ranges::find_if(Body.rbegin(), Body.rend(), Waits).base();
    bool IsCallee = Known.TakeActive.contains(&F);
    auto Begin = IsCallee || Known.Threads.isDivergent(*F.Body)
                     ? Body.begin()
                     : std::find_if(Body.begin(), End,
                                    [&](Stmt *S) { return diverges(S); });
    if (Begin == End)
      return;

    Stmts Out(Body.begin(), Begin), Region(Begin, End), Tail(End, Body.end());
    forEachAddressTaken(F.Body, [&](Variable &V) { AddressTaken.insert(&V); });
    forEachExpr(F.Body, [&](Expr *&E) {
      if (E->modifies())
        Modified.insert(E->Operands[0]->containingVariable());
    });
    requireOwnLabels(Out);
    if (IsCallee) {
      F.Parameters.push_back(Active);
    } else {
      findSteady(Out, M.block(Region));
      Out.push_back(M.declare(Active, M.boolean(true)));
      AllActive = true;
    }
    if (F.Result->Is != Type::Void) {
      Result = M.temporary(F.Result, "result");
      Out.push_back(M.declare(Result));
    }

    predicate(Region, Tail, Out);
    Stmt *Return = M.jump(Stmt::Return);
    Return->Value = Result ? M.reference(Result) : nullptr;
    if (!Tail.empty())
      Out.push_back(M.ifThen(M.logical("!", {active()}), {Return}));
    else if (Result)
      Out.push_back(Return);
    requireOwnLabels(Tail);
    llvm::append_range(Out, Tail);
    Body = std::move(Out);

    // An inactive thread passes on values that it never set, which C leaves
    // undefined.
    forEachStmt(F.Body, [&](Stmt &S) {
      if (S.Is == Stmt::Declaration && !S.Value &&
          S.Var->Kept == Storage::Private && S.Var->Ty->isScalar())
        S.Value = M.number(0);
    });
  }

private:
  struct LoopFlags {
    /// The thread has left the loop, or waits for its next round.
    Variable *Left = nullptr, *Next = nullptr;
  };

  Expr *active() { return M.reference(Active); }
  Stmt *set(Variable *Flag, Expr *Value) {
    return M.statement(M.assign(M.reference(Flag), Value));
  }
  Variable *declareFlag(llvm::StringRef Name, Expr *Value, Stmts &Out) {
    return Out.emplace_back(M.declare(M.temporary(M.boolType(), Name), Value))
        ->Var;
  }
  void resume(Variable *Flag, Stmts &Out) {
    if (Flag)
      Out.push_back(
          set(Active, M.logical("||", {active(), M.reference(Flag)})));
  }
  void refuse(const Stmt &S, llvm::StringRef What) {
    M.Errors.push_back(
        errorAt(S.Where,
                "cannot translate " + What +
                    " where threads may miss a barrier; use 'if' and loops",
                "opencl-barrier"));
  }

  /// Whether some threads may miss a barrier in \p S, or return in it.
  bool diverges(Stmt *S) const {
    auto WaitsInBranch = [&](Expr &E) {
      return E.branches() && Known.Threads.varies(E.Operands[0]) &&
             llvm::any_of(llvm::drop_begin(E.Operands),
                          [&](Expr *Arm) { return Known.Waiting.anyIn(Arm); });
    };
    return anyExpr(S, WaitsInBranch) || anyStmt(S, [&](Stmt &Each) {
             return Known.Threads.isDivergent(Each) &&
                    (Each.Is == Stmt::Return ||
                     Known.Waiting.anyIn(Each.Value) ||
                     Known.Waiting.anyIn(Each.Step));
           });
  }

  // A steady value is the same in all threads, the inactive ones too, so a
  // branch on it can stay a branch.

  void findSteady(const Stmts &Before, Stmt *Region) {
    std::vector<Variable *> Candidates = F.Parameters;
    for (Stmt *S : Before)
      if (S->Is == Stmt::Declaration)
        Candidates.push_back(S->Var);
    for (Variable *V : Candidates)
      if (!Known.Threads.varies(*V) && !modifies(Region, V))
        Steady.insert(V);
  }

  bool isSteady(Expr *E, const Variable *Counter = nullptr) const {
    return !anyExpr(E, [&](Expr &Part) {
      if (Part.modifies())
        return !Counter || Part.Operands[0]->Var != Counter;
      return Part.Does != Effect::None || Part.Callee || Part.isIndirect() ||
             (Part.Var && Part.Var != Counter &&
              Part.Var->Kept != Storage::Enumerator &&
              !Steady.contains(Part.Var));
    });
  }

  void predicate(const Stmts &Written, const Stmts &Later, Stmts &Out) {
    Stmts List, Run;
    for (Stmt *S : Written)
      Known.Waiting.isolate(S, List);
    auto Flush = [&] {
      if (!Run.empty())
        Out.push_back(guard(std::exchange(Run, {})));
    };

    for (auto [I, S] : llvm::enumerate(List)) {
      if (S->Is == Stmt::Declaration) {
        auto Uses = [&](Stmt *User) {
          return anyExpr(User, [&](Expr &E) { return E.Var == S->Var; });
        };
        if (isHarmless(S->Value)) {
          if (S->Value)
            Flush();
          if (S->Value && isSteady(S->Value) && !S->Var->IsTemporary &&
              !Modified.contains(S->Var) && !AddressTaken.contains(S->Var))
            Steady.insert(S->Var);
          Out.push_back(S);
          continue;
        }
        auto RunEnd = std::find_if(List.begin() + I + 1, List.end(),
                                   [&](Stmt *Next) { return endsRun(Next); });
        if (AddressTaken.contains(S->Var) ||
            std::any_of(RunEnd, List.end(), Uses) || llvm::any_of(Later, Uses))
          splitDeclaration(S, Out, Run);
        else
          Run.push_back(S);
      } else if (Known.Waiting.in(S) != Waits::Nobody) {
        Flush();
        waitingStatement(S, Out);
      } else {
        Run.push_back(S);
        if (endsRun(S))
          Flush();
      }
    }
    Flush();
  }

  bool endsRun(Stmt *S) const {
    if (S->Is == Stmt::Declaration)
      return S->Value && isHarmless(S->Value);
    return Known.Waiting.in(S) != Waits::Nobody || jumpsOut(S, Stmt::Return) ||
           jumpsOut(S, Stmt::Break) || jumpsOut(S, Stmt::Continue);
  }

  void splitDeclaration(Stmt *S, Stmts &Out, Stmts &Run) {
    Variable *V = S->Var;
    V->Ty = M.withConst(V->Ty, false);
    Out.push_back(M.declare(V));
    Stmt *Store = nullptr;
    if (V->Ty->Is == Type::Array) {
      Variable *Values = M.temporary(V->Ty, "values");
      Run.push_back(M.declare(Values, S->Value));
      Store = M.statement(M.copyBytes(M.reference(V), M.reference(Values)));
    } else {
      Store = set(V, S->Value);
    }
    Store->Where = S->Where;
    Store->Generated = true;
    Run.push_back(Store);
  }

  void requireOwnLabels(const Stmts &Run) {
    Stmt *Block = M.block(Run);
    forEachStmt(Block, [&](Stmt &S) {
      auto IsTarget = [&](Stmt &L) {
        return L.Is == Stmt::Label && L.Text == S.Text;
      };
      if (S.Is == Stmt::Goto && !anyStmt(Block, IsTarget))
        refuse(S, "a 'goto'");
    });
  }

  /// `if (active) Run`, in which a jump out of the run clears `active`.
  Stmt *guard(Stmts Run) {
    requireOwnLabels(Run);
    Stmt *Block = M.block(std::move(Run));
    SkipLabel.clear();
    replaceJumps(Block, true, true, true);
    if (!SkipLabel.empty())
      Block->List.push_back(M.jump(Stmt::Label, SkipLabel));

    Stmt *First = Block->List.front();
    bool IsFirstGuard = std::exchange(AllActive, false);
    if (Block->List.size() == 1 && First->Is == Stmt::If && !First->Else) {
      if (!IsFirstGuard)
        First->Value = M.logical("&&", {active(), First->Value});
      return First;
    }
    Stmt *Guard = M.ifThen(active(), Block->List);
    Guard->Where = First->Where;
    Guard->Generated = true;
    return Guard;
  }

  void replaceJumps(Stmt *S, bool IsLast, bool Breaks, bool Continues) {
    if (!S)
      return;
    bool Encloses = S->isLoop() || S->Is == Stmt::Switch;
    for (Stmt *Inner : {S->Body, S->Else})
      replaceJumps(Inner, IsLast && !Encloses, Breaks && !Encloses,
                   Continues && !S->isLoop());

    Stmts List;
    for (Stmt *Child : S->List) {
      bool EndsRun = IsLast && Child == S->List.back();
      Variable *Flag = Child->Is == Stmt::Break && Breaks         ? Loop.Left
                       : Child->Is == Stmt::Continue && Continues ? Loop.Next
                                                                  : nullptr;
      if (!Flag && Child->Is != Stmt::Return) {
        replaceJumps(Child, EndsRun, Breaks, Continues);
        List.push_back(Child);
        continue;
      }
      size_t First = List.size();
      if (Flag || Child->Value)
        List.push_back(Flag ? set(Flag, M.boolean(true))
                            : set(Result, Child->Value));
      List.push_back(set(Active, M.boolean(false)));
      List[First]->Where = Child->Where;
      List[First]->Generated = true;
      if (EndsRun)
        continue;
      if (SkipLabel.empty())
        SkipLabel = "skip_" + std::to_string(++Labels);
      List.push_back(M.jump(Stmt::Goto, SkipLabel));
    }
    S->List = std::move(List);
  }

  void predicateBlock(Stmt *Block) {
    if (Block)
      predicate(std::exchange(Block->List, {}), {}, Block->List);
  }

  void waitingStatement(Stmt *S, Stmts &Out) {
    AllActive = false;
    if (Expr *Call = Known.Waiting.isolatedCall(*S)) {
      if (Call->Callee) {
        Call->Operands.push_back(active());
        Known.TakeActive.insert(Call->Callee);
        Known.PassActive.insert(Call);
      } else if (Call->Does != Effect::Barrier) {
        Call->Operands[0] = active();
      }
      Out.push_back(S);
    } else if (S->Is == Stmt::Block) {
      predicateBlock(Out.emplace_back(S));
    } else if (S->Is == Stmt::If) {
      branch(S, Out);
    } else if (S->isLoop()) {
      loop(S, Out);
    } else {
      refuse(*S, "a barrier in a 'switch'");
    }
  }

  /// A warp in which no thread is active need not go along through its own
  /// exchanges.
  Stmt *arm(Stmt *Block) {
    Stmt *Plain = M.block(Block->List);
    if (Known.Waiting.in(Plain) != Waits::Warp)
      return Plain;
    Stmt *Guard = M.ifThen(
        M.builtin("cu_warp_may_act", M.boolType(), {active()}, Effect::Memory),
        Block->List);
    Guard->Body->Bare = false;
    return Guard;
  }

  void branch(Stmt *S, Stmts &Out) {
    predicateBlock(S->Body);
    predicateBlock(S->Else);
    if (isHarmless(S->Value) && isSteady(S->Value))
      return Out.push_back(S);

    Variable *Skipped = declareFlag(
        "skipped", M.logical("&&", {active(), M.logical("!", {S->Value})}),
        Out);
    Out.back()->Where = S->Where;
    Out.back()->Generated = true;
    Out.push_back(set(
        Active,
        M.logical("&&", {active(), M.logical("!", {M.reference(Skipped)})})));
    Out.push_back(arm(S->Body));
    if (!S->Else)
      return resume(Skipped, Out);
    Variable *Taken = declareFlag("taken", active(), Out);
    Out.push_back(set(Active, M.reference(Skipped)));
    Out.push_back(arm(S->Else));
    resume(Taken, Out);
  }

  /// The counter of a `for` whose rounds are the same for all threads.
  Variable *steadyCounter(Stmt *S) const {
    if (!S->Init || S->Init->List.size() != 1 || !S->Value ||
        jumpsOut(S->Body, Stmt::Break) || jumpsOut(S->Body, Stmt::Return))
      return nullptr;
    Stmt *Init = S->Init->List[0];
    Variable *Counter = Init->Var;
    bool Holds = Counter && Init->Value && isSteady(Init->Value) &&
                 !AddressTaken.contains(Counter) &&
                 !modifies(S->Body, Counter) && isSteady(S->Value, Counter) &&
                 isSteady(S->Step, Counter);
    return Holds ? Counter : nullptr;
  }

  void loop(Stmt *S, Stmts &Out) {
    bool ForBlock = Known.Waiting.in(S) == Waits::Block;
    Expr *AnyActive =
        M.builtin(ForBlock ? "cu_any_active" : "cu_warp_active", M.boolType(),
                  {active(), M.scratch()}, Effect::Memory);
    Variable *Counter = steadyCounter(S);
    if (Counter)
      Steady.insert(Counter);

    Stmts Around, Round;
    if (!Counter && S->Init)
      predicate(S->Init->List, {S}, Around);
    llvm::SaveAndRestore Flags(Loop, {});
    if (!Counter)
      Loop.Left = declareFlag("left", M.boolean(false), Around);
    auto Test = [&] {
      if (S->Value)
        predicate({M.ifThen(M.logical("!", {S->Value}), {M.jump(Stmt::Break)})},
                  {}, Round);
      Round.push_back(
          M.ifThen(M.logical("!", {AnyActive}), {M.jump(Stmt::Break)}));
    };

    if (!Counter && S->Is != Stmt::Do)
      Test();
    if (jumpsOut(S->Body, Stmt::Continue))
      Loop.Next = declareFlag("continued", M.boolean(false), Round);
    predicate(S->Body->List, {}, Round);
    resume(Loop.Next, Round);
    if (!Counter && S->Step)
      predicate({M.statement(S->Step)}, {}, Round);
    if (S->Is == Stmt::Do)
      Test();

    S->Body->List = std::move(Round);
    Stmt *Whole = nullptr;
    if (Counter) {
      // With no thread active, the header's values may be ones never meant to
      // run.
      Whole = M.ifThen(AnyActive, {S});
    } else {
      Around.push_back(M.make(Stmt{.Is = Stmt::For, .Body = S->Body}));
      resume(Loop.Left, Around);
      Whole = M.block(std::move(Around));
    }
    Whole->Where = S->Where;
    Whole->Generated = true;
    Out.push_back(Whole);
  }

  Module &M;
  Function &F;
  Analyses &Known;
  Variable *Active, *Result = nullptr;
  LoopFlags Loop;
  bool AllActive = false;
  llvm::DenseSet<const Variable *> Steady, Modified, AddressTaken;
  std::string SkipLabel;
  unsigned Labels = 0;
};

} // namespace

void converge(Module &M) {
  Analyses Known{Divergence(M), Barriers(M)};
  for (Function *F : llvm::reverse(M.Functions))
    Predicator(M, *F, Known).run();

  for (Function *F : M.Functions)
    forEachExpr(F->Body, [&](Expr *&E) {
      if (Known.TakeActive.contains(E->Callee) && !Known.PassActive.contains(E))
        E->Operands.push_back(M.boolean(true));
    });
}

} // namespace curewrite::opencl
