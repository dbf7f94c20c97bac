// Older CUDA code lets a warp's threads talk through `volatile` shared memory
// with no barrier, since they ran each instruction together. A device that runs
// them one after another needs a barrier around each such store.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {
namespace {

class SharedPointers {
public:
  explicit SharedPointers(Module &M) {
    for (size_t Before = ~size_t{0}; Before != Known.size();) {
      Before = Known.size();
      for (Function *F : M.Functions)
        propagate(*F);
    }
  }

  bool mayPointToShared(Expr *E) const {
    if (!E)
      return false;
    if (E->Var)
      return E->Var->Kept == Storage::Shared ||
             E->Var->Kept == Storage::DynamicShared || Known.contains(E->Var);
    if (E->Is == Expr::Index)
      return mayPointToShared(E->Operands[0]);
    return Known.contains(E->Callee) ||
           llvm::any_of(E->Operands,
                        [&](Expr *Part) { return mayPointToShared(Part); });
  }

private:
  void flow(Expr *From, const Type *T, const Named *To) {
    if (T->containsPointer() && mayPointToShared(From))
      Known.insert(To);
  }

  void propagate(Function &F) {
    forEachStmt(F.Body, [&](Stmt &S) {
      if (S.Is == Stmt::Declaration)
        flow(S.Value, S.Var->Ty, S.Var);
      if (S.Is == Stmt::Return)
        flow(S.Value, F.Result, &F);
    });
    forEachExpr(F.Body, [&](Expr *&E) {
      if (E->is(Expr::Binary, "="))
        if (Variable *Target = E->Operands[0]->containingVariable())
          flow(E->Operands[1], Target->Ty, Target);
      if (E->Callee)
        for (auto [Argument, Parameter] :
             llvm::zip(E->Operands, E->Callee->Parameters))
          flow(Argument, Parameter->Ty, Parameter);
    });
  }

  llvm::DenseSet<const Named *> Known;
};

bool isSharedVolatileElement(Expr &E, const SharedPointers &Shared) {
  return E.Ty->Volatile && (E.Is == Expr::Index || E.isIndirect()) &&
         Shared.mayPointToShared(&E);
}

Stmt *lockstep(Module &M, const Stmt &For) {
  Stmt *S = M.statement(M.builtin("cu_lockstep", M.voidType(),
                                  {M.boolean(true)}, Effect::WarpBarrier));
  S->Value->Where = For.Where;
  return S;
}

void separateStores(Module &M, Stmt *S, const SharedPointers &Shared) {
  if (!S)
    return;
  separateStores(M, S->Body, Shared);
  separateStores(M, S->Else, Shared);
  Stmts List;
  for (Stmt *Child : S->List) {
    separateStores(M, Child, Shared);
    auto IsElement = [&](Expr &E) {
      return isSharedVolatileElement(E, Shared);
    };
    bool Stores =
        Child->Is == Stmt::Expression && anyExpr(Child->Value, [&](Expr &E) {
          return E.modifies() && IsElement(*E.Operands[0]->withoutParens());
        });
    if (!Stores) {
      List.push_back(Child);
      continue;
    }
    // All threads read before any of them writes.
    Expr *Store = Child->Value->withoutParens();
    if (Store->Is == Expr::Binary && Store->modifies() &&
        anyExpr(Store->Operands[1], IsElement)) {
      Expr *Inner = Store;
      while (Inner->Operands[1]->is(Expr::Binary, "="))
        Inner = Inner->Operands[1];
      Variable *Read =
          M.temporary(M.valueType(Inner->Operands[1]->Ty), "value");
      Stmt *Declaration = List.emplace_back(M.declare(
          Read, std::exchange(Inner->Operands[1], M.reference(Read))));
      Declaration->Where = Child->Where;
      Declaration->Generated = true;
    }
    llvm::append_values(List, lockstep(M, *Child), Child, lockstep(M, *Child));
  }
  S->List = std::move(List);
}

} // namespace

void addLockstep(Module &M) {
  SharedPointers Shared(M);
  for (Function *F : M.Functions)
    separateStores(M, F->Body, Shared);
}

} // namespace curewrite::opencl
