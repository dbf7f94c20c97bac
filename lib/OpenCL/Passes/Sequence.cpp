// Lowering builds a temporary in the middle of its expression, behind a comma,
// which keeps the order of evaluation. This pass turns those into statements
// wherever that order stays the same.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {
namespace {

bool isTemporary(Expr &E) { return E.Var && E.Var->IsTemporary; }

bool writesOnlyTemporaries(Expr *E) {
  return !anyExpr(E, [](Expr &Part) {
    if (!Part.modifies())
      return Part.Callee || Part.Does >= Effect::Memory;
    Variable *Target = Part.Operands[0]->containingVariable();
    return !Target || !Target->IsTemporary;
  });
}

class Hoister {
public:
  Hoister(Module &M, const llvm::DenseSet<Variable *> &AddressTaken,
          const Stmt &Owner, Stmts &Out)
      : M(M), AddressTaken(AddressTaken), Owner(Owner), Out(Out) {}

  /// Walks in order of evaluation, until something stays that must come first.
  void visit(Expr *&E, bool IsRead = true) {
    while (!Blocked && E->withoutParens()->is(Expr::Binary, ",") &&
           canHoist(E->withoutParens()->Operands[0])) {
      emit(E->withoutParens()->Operands[0]);
      E = E->withoutParens()->Operands[1];
    }
    if (Blocked)
      return;

    if (E->branches()) {
      visit(E->Operands[0]);
      Blocked = true;
      return;
    }
    // An assignment evaluates its right side first.
    bool OnlyLocates = E->is(Expr::Prefix, "&") || E->Is == Expr::Member ||
                       E->Is == Expr::Paren;
    for (size_t I = 0, N = E->Operands.size(); I < N; ++I)
      visit(E->Operands[E->modifies() ? N - 1 - I : I],
            !OnlyLocates || (IsRead && E->Is != Expr::Prefix));
    if (E->is(Expr::Prefix, "*"))
      E = M.dereference(E->Operands[0]);

    Blocked |= E->modifies() || E->Callee || E->Does >= Effect::Memory;
    HasRead |= IsRead && (E->isIndirect() || (E->Var && canChange(E->Var)));
  }

private:
  bool canChange(Variable *V) const {
    return !V->IsTemporary && !V->Ty->Const && V->Kept != Storage::Enumerator &&
           (V->Kept != Storage::Private || AddressTaken.contains(V) ||
            anyExpr(Owner.Value, [&](Expr &Part) {
              return Part.modifies() &&
                     Part.Operands[0]->containingVariable() == V;
            }));
  }

  bool canHoist(Expr *First) const {
    return anyExpr(First, isTemporary) &&
           (!HasRead || writesOnlyTemporaries(First)) &&
           !anyExpr(First, [&](Expr &Part) {
             return Part.Var && Part.Var == Owner.Var;
           });
  }

  void emit(Expr *E) {
    if (E->is(Expr::Binary, ",")) {
      emit(E->Operands[0]);
      return emit(E->Operands[1]);
    }
    Stmt *S = M.statement(E);
    S->Where = Owner.Where;
    S->Generated = true;
    Hoister(M, AddressTaken, *S, Out).visit(S->Value);
    Out.push_back(S);
  }

  Module &M;
  const llvm::DenseSet<Variable *> &AddressTaken;
  const Stmt &Owner;
  Stmts &Out;
  bool Blocked = false, HasRead = false;
};

/// Moves each temporary's declaration down to its first use, and into it if
/// that is a plain assignment.
Stmts sinkDeclarations(const Stmts &List) {
  Stmts Result, Waiting;
  for (Stmt *S : List) {
    if (S->Is == Stmt::Declaration && S->Var->IsTemporary && !S->Value) {
      Waiting.push_back(S);
      continue;
    }
    llvm::erase_if(Waiting, [&](Stmt *Declaration) {
      auto IsIt = [&](Expr &E) { return E.Var == Declaration->Var; };
      if (!anyExpr(S, IsIt))
        return false;
      Expr *E = S->Value;
      if (S->Is == Stmt::Expression && E->is(Expr::Binary, "=") &&
          IsIt(*E->Operands[0]) && !anyExpr(E->Operands[1], IsIt)) {
        Expr *Value = E->Operands[1];
        S->Is = Stmt::Declaration;
        S->Var = Declaration->Var;
        S->Value = Value->Is == Expr::Compound ? Value->Operands[0] : Value;
        S->Generated = true;
      } else {
        Result.push_back(Declaration);
      }
      return true;
    });
    Result.push_back(S);
  }
  return Result;
}

void sequence(Module &M, const llvm::DenseSet<Variable *> &AddressTaken,
              Stmt *S) {
  if (!S)
    return;
  sequence(M, AddressTaken, S->Body);
  sequence(M, AddressTaken, S->Else);
  Stmts List;
  for (Stmt *Child : S->List) {
    sequence(M, AddressTaken, Child);
    if (Child->Value && !Child->isLoop() && Child->Is != Stmt::Case)
      Hoister(M, AddressTaken, *Child, List).visit(Child->Value);
    if (Child->Is != Stmt::Expression || Child->Value->hasSideEffects())
      List.push_back(Child);
  }
  S->List = sinkDeclarations(List);
}

} // namespace

void sequenceTemporaries(Module &M) {
  for (Function *F : M.Functions) {
    llvm::DenseSet<Variable *> AddressTaken;
    forEachAddressTaken(F->Body, [&](Variable &V) { AddressTaken.insert(&V); });
    sequence(M, AddressTaken, F->Body);
  }
}

} // namespace curewrite::opencl
