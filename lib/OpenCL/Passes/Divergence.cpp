#include "Divergence.h"

namespace curewrite::opencl {

Divergence::Divergence(const Module &M) : Addresses(M) {
  for (const Variable *V : Addresses.exposed())
    if (V->Kept == Storage::Private && !V->Ty->innermostElement().Const)
      Values.insert(V);
  for (Function *F : M.Functions) {
    forEachStmt(F->Body, [&](Stmt &S) { separateCounter(S); });
    if (!F->IsKernel)
      continue;
    for (Variable *V : F->Parameters)
      if (V->Ty->Is == Type::Pointer &&
          V->Ty->Element->innermostElement().Const)
        Inputs.insert(V);
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->is(Expr::Binary, "="))
        Inputs.erase(E->Operands[0]->containingVariable());
    });
  }
  for (size_t Before = ~size_t{0};
       Before != Values.size() + Statements.size();) {
    Before = Values.size() + Statements.size();
    for (Function *F : M.Functions)
      visit(F->Body, {F});
  }
}

void Divergence::separateCounter(Stmt &Loop) {
  Expr *Start = Loop.Init && Loop.Init->List.size() == 1 &&
                        Loop.Init->List[0]->Is == Stmt::Expression
                    ? Loop.Init->List[0]->Value
                    : nullptr;
  Variable *V =
      Start && Start->is(Expr::Binary, "=") ? Start->Operands[0]->Var : nullptr;
  if (!V || V->Kept != Storage::Private || !V->Ty->isScalar() ||
      Addresses.isExposed(*V) || Counters.contains(Start->Operands[0]))
    return;
  bool HasEntry = false;
  forEachStmt(&Loop, [&](Stmt &S) {
    HasEntry |= S.Is == Stmt::Label || S.Is == Stmt::Case;
  });
  if (HasEntry)
    return;
  const Named *Own = &CounterNames.emplace_back();
  forEachExpr(&Loop, [&](Expr *&E) {
    if (E->Var == V)
      Counters[E] = Own;
  });
  forEachExpr(Start->Operands[1], [&](Expr *&E) {
    if (E->Var == V)
      Counters.erase(E);
  });
}

bool Divergence::varies(const Variable &V) const {
  // Another thread may write to shared or global memory between two reads.
  if (V.Kept != Storage::Private && V.Kept != Storage::Enumerator)
    return !V.ReadOnly && !V.Ty->innermostElement().Const;
  return Values.contains(&V);
}

bool Divergence::readsUnchangingMemory(Expr *Pointer) const {
  Pointer = Pointer->withoutParens();
  if (Pointer->is(Expr::Binary, "+"))
    return readsUnchangingMemory(Pointer->Operands[0]);
  // A loan varies if the lent variable does.
  return Inputs.contains(Pointer->Var) || Addresses.isLoan(Pointer);
}

bool Divergence::varies(Expr *E) const {
  if (!E)
    return false;
  if (E->Does == Effect::Collective)
    return false;
  if (const Named *Counter = Counters.lookup(E))
    return Values.contains(Counter) || E->Ty->Volatile;
  if (E->Does == Effect::PerThread || E->Does == Effect::Memory ||
      E->Does == Effect::WarpBarrier || E->Ty->Volatile ||
      Values.contains(E->Callee) || (E->Var && varies(*E->Var)) ||
      (E->isIndirect() && !readsUnchangingMemory(E->Operands[0])))
    return true;
  return llvm::any_of(E->Operands,
                      [&](Expr *Operand) { return varies(Operand); });
}

void Divergence::visit(Expr *E, bool Divergent) {
  if (!E)
    return;
  if (E->modifies() && (Divergent || varies(E)))
    if (Variable *Target = E->Operands[0]->containingVariable()) {
      Values.insert(Target);
      if (const Named *Counter =
              Counters.lookup(E->Operands[0]->withoutParens()))
        Values.insert(Counter);
    }
  if (E->Callee)
    for (auto [Argument, Parameter] :
         llvm::zip(E->Operands, E->Callee->Parameters))
      if (varies(Argument))
        Values.insert(Parameter);

  for (auto [I, Operand] : llvm::enumerate(E->Operands))
    visit(Operand,
          Divergent || (E->branches() && I > 0 && varies(E->Operands[0])));
}

void Divergence::visit(Stmt *S, Context Where) {
  if (!S)
    return;
  visit(S->Init, Where);
  if (Where.Divergent || (S->isLoop() && varies(S->Value)))
    Statements.insert(S);
  Where.Divergent = isDivergent(*S);
  visit(S->Value, Where.Divergent);
  visit(S->Step, Where.Divergent);

  if (S->Is == Stmt::Declaration && varies(S->Value))
    Values.insert(S->Var);
  if (S->Is == Stmt::Return && (Where.Divergent || varies(S->Value)))
    Values.insert(Where.Owner);
  // Once some threads jump ahead, the rest run what they skip alone.
  if (Where.Divergent && S->Is == Stmt::Break)
    Statements.insert(Where.BreakTarget);
  if (Where.Divergent && S->Is == Stmt::Continue)
    Statements.insert(Where.ContinueTarget);
  if (Where.Divergent && S->Is == Stmt::Goto)
    Statements.insert(Where.Owner->Body);

  if (S->isLoop())
    Where.BreakTarget = Where.ContinueTarget = S;
  if (S->Is == Stmt::Switch)
    Where.BreakTarget = S;
  Where.Divergent |= S->Body && varies(S->Value);
  visit(S->Body, Where);
  visit(S->Else, Where);
  for (Stmt *Child : S->List)
    visit(Child, Where);
}

} // namespace curewrite::opencl
