#include "Declarations.h"

#include "llvm/ADT/DenseSet.h"

namespace curewrite::opencl {
namespace {

class Collector {
public:
  std::vector<Declaration> Found;

  void add(Function &F) {
    Started.insert_range(F.Constants);
    add(F.Result);
    for (Variable *Parameter : F.Parameters)
      add(Parameter->Ty);
    forEachStmt(F.Body, [&](Stmt &S) {
      if (S.Var)
        add(S.Var->Ty);
      add(S.Value);
      add(S.Step);
    });
  }

private:
  void add(Expr *Root) {
    forEachExpr(Root, [&](Expr *&E) {
      if (E->Is == Expr::Cast || E->Is == Expr::Compound)
        add(E->Ty);
      if (E->Measured)
        add(E->Measured);
      Variable *V = E->Var;
      if (V && V->Init && Started.insert(V).second) {
        add(V->Ty);
        add(V->Init);
        Found.emplace_back(V);
      }
    });
  }

  void add(const Type *T) {
    addNeededBy(T, false);
    while (!Pointees.empty())
      define(*Pointees.pop_back_val());
  }

  /// What a struct's member only points to is defined after that struct, since
  /// it may hold the struct by value.
  void addNeededBy(const Type *T, bool BehindPointer) {
    add(T->Bound);
    if (T->Element)
      return addNeededBy(T->Element, T->Is == Type::Pointer);
    if (Record *R = T->Members; R && !Defined.contains(R)) {
      if (R->IsComplete && (!BehindPointer || Depth == 0))
        define(*R);
      else if (Announced.insert(R).second) {
        Found.emplace_back(Forward{R});
        Pointees.push_back(R);
      }
    }
    if (T->Alias && Started.insert(T->Alias).second) {
      addNeededBy(T->Alias->Target, BehindPointer);
      Found.emplace_back(T->Alias);
    }
  }

  void define(Record &R) {
    if (!R.IsComplete || !Started.insert(&R).second)
      return;
    ++Depth;
    for (const Field &F : R.Fields)
      addNeededBy(F.Ty, false);
    --Depth;
    Defined.insert(&R);
    Found.emplace_back(&R);
  }

  llvm::DenseSet<const Named *> Started, Announced, Defined;
  llvm::SmallVector<Record *> Pointees;
  unsigned Depth = 0;
};

} // namespace

std::vector<Declaration> neededDeclarations(const Module &M) {
  Collector All;
  for (Function *F : M.Functions)
    All.add(*F);
  return std::move(All.Found);
}

} // namespace curewrite::opencl
