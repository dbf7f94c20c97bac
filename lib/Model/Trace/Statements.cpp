#include "Tracer.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::tracing {

const Guard *Tracer::guard(const Value *Condition, bool Holds, const Expr *At) {
  return &Out.Guards.emplace_back(
      Guard{Condition, Holds, At, Now.When, InLoop});
}

const Value *Tracer::condition(const Expr &E) { return truth(evaluate(&E)); }

void Tracer::branch(const Value *Condition, const Expr &At,
                    llvm::function_ref<void()> Then,
                    llvm::function_ref<void()> Else) {
  if (Condition->Known || !Now.IsReached)
    return Condition->Known == 0 ? Else() : Then();

  const Guard *Before = Now.When;
  State Ends[2] = {Now, Now};
  Guard *Sides[2];
  bool Returned[2];
  for (int Side : {0, 1}) {
    Now = std::move(Ends[Side]);
    Now.When = Sides[Side] = &Out.Guards.emplace_back(
        Guard{Condition, Side == 0, &At, Before, InLoop});
    unsigned Returns = Top->ReturnCount;
    Side == 0 ? Then() : Else();
    Returned[Side] = Top->ReturnCount != Returns;
    Ends[Side] = std::move(Now);
  }

  if (Ends[0].IsReached != Ends[1].IsReached) {
    int Left = Ends[0].IsReached ? 0 : 1;
    Sides[Left]->OthersReturned = Returned[1 - Left];
    Now = std::move(Ends[Left]);
    return;
  }
  // Some of those who took a side may have left it by a jump.
  unsigned Traits = 0;
  bool SomeLeft = false;
  for (int Side : {0, 1})
    for (const Guard *G = Ends[Side].When; G && G != Sides[Side];
         G = G->Outer) {
      Traits |= G->Condition->Traits | Condition->Traits;
      SomeLeft = true;
    }
  Now = Store.join(std::move(Ends[0]), std::move(Ends[1]));
  if (SomeLeft)
    Now.When = guard(Pool.fresh(Traits), true, &At);
}

void Tracer::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || memorySpace(Variable) != MemorySpace::None)
    return;
  QualType T = Variable.getType();
  if (T->isReferenceType()) {
    const Value *Address = addressOf(Variable.getInit());
    Top->Variables[&Variable] = Address;
  } else {
    const Value *Address = newObject(T, &Variable);
    Top->Variables[&Variable] = Address;
    Top->Locals.push_back(&Variable);
    initialize(Address, T, Variable.getInit());
  }
  if (const auto *Bound = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Binding : Bound->flat_bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declare(*Holder);
}

void Tracer::leaveScopes(size_t Remaining, const VarDecl *Kept) {
  for (size_t I = Top->Locals.size(); I-- > Remaining && Now.IsReached;) {
    const VarDecl *Variable = Top->Locals[I];
    if (Variable == Kept)
      continue;
    const Value *Address = Top->Variables[Variable];
    destroy(Address, Variable->getType(), nullptr);
    if (const Contents *Held = Now.find(Address->Target);
        Held && Address->Target->Escapes)
      for (const Cell &C : Held->Cells)
        Store.escape(Now, C.Held);
    Now.erase(Address->Target);
  }
}

void Tracer::executeReturn(const ReturnStmt &Return) {
  const VarDecl *Named = Return.getNRVOCandidate();
  const Value *Result = nullptr;
  if (Named && Top->Variables.contains(Named))
    Result = Top->Variables[Named];
  else if (Return.getRetValue())
    Result = evaluate(Return.getRetValue());
  leaveScopes(0, Named);
  Now.Result = Result;
  ++Top->ReturnCount;
  Top->Returned = Store.join(std::move(Top->Returned),
                             std::exchange(Now, State::unreached()));
}

void Tracer::executeSwitch(const SwitchStmt &Switch) {
  execute(Switch.getInit());
  execute(Switch.getConditionVariableDeclStmt());
  const Value *Chosen = evaluate(Switch.getCond());
  auto Matches = [&](const CaseStmt &Case) {
    return Case.caseStmtIsGNURange()
               ? Pool.fresh(Chosen->Traits)
               : Pool.binary(BO_EQ, Chosen, evaluate(Case.getLHS()));
  };
  const Value *AnyMatches = Pool.number(0);
  bool HasDefault = false;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    if (const auto *Case = dyn_cast<CaseStmt>(Label))
      AnyMatches = Pool.binary(BO_LOr, AnyMatches, Matches(*Case));
    else
      HasDefault = true;
  }

  State Head = std::exchange(Now, State::unreached());
  auto Entering = [&](const Value *Test, bool Holds) {
    if (Test->Known && (*Test->Known != 0) != Holds)
      return State::unreached();
    State Entry = Head;
    if (!Test->Known)
      Entry.When = &Out.Guards.emplace_back(
          Guard{Test, Holds, Switch.getCond(), Head.When, InLoop});
    return Entry;
  };
  State Left = HasDefault ? State::unreached() : Entering(AnyMatches, false);
  llvm::SaveAndRestore Target(Broken, &Left);
  const Stmt *Body = Switch.getBody();
  llvm::SmallVector<const Stmt *> Parts{Body};
  if (isa<CompoundStmt>(Body))
    Parts.assign(Body->child_begin(), Body->child_end());
  for (const Stmt *Part : Parts) {
    while (const auto *Label = dyn_cast<SwitchCase>(Part)) {
      const auto *Case = dyn_cast<CaseStmt>(Label);
      State Entry =
          Case ? Entering(Matches(*Case), true) : Entering(AnyMatches, false);
      bool FallsThrough = Now.IsReached && Entry.IsReached;
      Now = Store.join(std::move(Now), std::move(Entry));
      if (FallsThrough)
        Now.When = guard(Pool.fresh(Chosen->Traits), true, Switch.getCond());
      Part = Label->getSubStmt();
    }
    execute(Part);
  }
  Now = Store.join(std::move(Now), std::move(Left));
}

void Tracer::forgetWhere(llvm::function_ref<bool(const Region &)> IsAffected) {
  llvm::SmallVector<Region *> Affected;
  for (Region *R : llvm::make_first_range(Now.Regions))
    if (IsAffected(*R) &&
        !(R->Declaration && R->Declaration->getType().isConstQualified()))
      Affected.push_back(R);
  for (Region *R : Affected)
    Store.forget(Now, Pool.address(R), std::nullopt, unsureTraits());
}

void Tracer::executeAssembly(const AsmStmt &Assembly) {
  for (const Expr *Input : Assembly.inputs())
    Store.escape(Now, evaluate(Input));
  record(Event::Kind::Call, Assembly, {});
  for (const Expr *Output : Assembly.outputs())
    write(addressOf(Output), Output->getType(),
          unknown(Output->getType(), unsureTraits()));
}

void Tracer::execute(const Stmt *S) {
  if (!S)
    return;
  if (const auto *Label = dyn_cast<LabelStmt>(S)) {
    // Any `goto` may lead here.
    forgetWhere([](const Region &) { return true; });
    if (!std::exchange(Now.IsReached, true))
      Now.When = nullptr;
    Now.When = guard(Pool.fresh(unsureTraits()), true, nullptr);
    return execute(Label->getSubStmt());
  }
  if (!Now.IsReached)
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    unsigned FirstSerial = Pool.nextSerial();
    evaluate(E);
    Now.eraseTemporaries(FirstSerial);
    return;
  }

  size_t Scope = Top->Locals.size();
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
    return;
  }
  if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond()) {
    execute(If->getInit());
    execute(If->getConditionVariableDeclStmt());
    branch(
        condition(*If->getCond()), *If->getCond(),
        [&] { execute(If->getThen()); }, [&] { execute(If->getElse()); });
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    execute(For->getInit());
    executeLoop(*S, {For->getConditionVariableDeclStmt(), For->getCond(),
                     nullptr, For->getBody(), For->getInc()});
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    executeLoop(*S, {While->getConditionVariableDeclStmt(), While->getCond(),
                     nullptr, While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    executeLoop(*S, {nullptr, Do->getCond(), nullptr, Do->getBody()});
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
    for (const Stmt *Part : std::initializer_list<const Stmt *>{
             Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()})
      execute(Part);
    executeLoop(*S, {nullptr, Range->getCond(), Range->getLoopVarStmt(),
                     Range->getBody(), Range->getInc()});
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    executeSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    executeReturn(*Return);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    if (State *Target = isa<BreakStmt>(S) ? Broken : Continued)
      *Target = Store.join(std::move(*Target),
                           std::exchange(Now, State::unreached()));
  } else if (isa<GotoStmt, IndirectGotoStmt>(S)) {
    forgetWhere([](const Region &) { return true; });
    Now.IsReached = false;
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    executeAssembly(*Assembly);
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    execute(Try->getTryBlock());
  } else {
    for (const Stmt *Child : S->children())
      execute(Child);
  }
  leaveScopes(Scope);
  Top->Locals.resize(Scope);
}

} // namespace curewrite::tracing
