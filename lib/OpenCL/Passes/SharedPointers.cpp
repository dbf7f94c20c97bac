#include "SharedPointers.h"

namespace curewrite::opencl {

SharedPointers::SharedPointers(Module &M) {
  for (size_t Before = ~size_t{0}; Before != Targets.size();) {
    Before = Targets.size();
    for (Function *F : M.Functions)
      propagate(*F);
  }
}

const Variable *SharedPointers::target(Expr *E) const {
  if (!E)
    return nullptr;
  if (E->Var)
    return E->Var->Kept == Storage::Shared ||
                   E->Var->Kept == Storage::DynamicShared
               ? E->Var
               : Targets.lookup(E->Var);
  if (E->Callee)
    return Targets.lookup(E->Callee);
  // An offset that was read from shared memory does not lead there.
  bool PassesAll =
      E->Is == Expr::Prefix || E->Is == Expr::Member || E->Is == Expr::Paren;
  for (Expr *Part : E->Operands)
    if (PassesAll || Part->Ty->Is == Type::Array || Part->Ty->containsPointer())
      if (const Variable *Found = target(Part))
        return Found;
  return nullptr;
}

void SharedPointers::flow(Expr *From, const Type *T, const Named *To) {
  if (const Variable *Found = T->containsPointer() ? target(From) : nullptr)
    Targets.try_emplace(To, Found);
}

void SharedPointers::propagate(Function &F) {
  forEachStmt(F.Body, [&](Stmt &S) {
    if (S.Is == Stmt::Declaration)
      flow(S.Value, S.Var->Ty, S.Var);
    if (S.Is == Stmt::Return)
      flow(S.Value, F.Result, &F);
  });
  forEachExpr(F.Body, [&](Expr *&E) {
    if (E->is(Expr::Binary, "="))
      if (Variable *Assigned = E->Operands[0]->containingVariable())
        flow(E->Operands[1], Assigned->Ty, Assigned);
    if (E->Callee)
      for (auto [Argument, Parameter] :
           llvm::zip(E->Operands, E->Callee->Parameters))
        flow(Argument, Parameter->Ty, Parameter);
  });
}

} // namespace curewrite::opencl
