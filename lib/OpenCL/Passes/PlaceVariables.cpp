// In OpenCL only a kernel can declare shared memory or be given device memory.
// So each kernel gets all such variables that it reaches, and hands pointers to
// them down to the functions that it calls.
#include "cu-rewrite/OpenCL/Passes.h"

#include "llvm/ADT/SetVector.h"

namespace curewrite::opencl {
namespace {

using Variables = llvm::SetVector<Variable *>;

bool belongsToKernel(const Variable &V) {
  return V.Kept == Storage::Shared || V.Kept == Storage::DynamicShared ||
         V.Kept == Storage::Device;
}

/// A bound may name a constant that only the declaring function has.
const Type *withPlainBounds(Module &M, const Type *T) {
  return T->Is == Type::Array
             ? M.arrayOf(withPlainBounds(M, T->Element), T->Count)
             : T;
}

/// An array is passed as a pointer to its first element, so indexing reads the
/// same.
const Type *pointerFor(Module &M, const Variable &V) {
  const Type *Element =
      V.Ty->Is == Type::Array ? withPlainBounds(M, V.Ty->Element) : V.Ty;
  if (V.ReadOnly)
    Element = M.withConst(Element, true);
  Type *Pointer = M.make(*M.pointerTo(
      Element, V.Kept == Storage::Device ? Space::Global : Space::Local));
  Pointer->Restrict = V.ReadOnly;
  return Pointer;
}

class Placer {
public:
  Placer(Module &M, Function &F, const Variables &Used) : M(M), F(F) {
    Stmts Prologue;
    for (Variable *V : Used) {
      if (F.IsKernel && V->Kept == Storage::Shared) {
        // Several kernels may reach it, and each names its own.
        Variable *Own = StandIns[V] = M.make(*V);
        Own->Lives = Space::Local;
        Prologue.push_back(M.declare(Own));
        continue;
      }
      Variable *Pointer = StandIns[V] = M.variable(V->Name, pointerFor(M, *V));
      if (F.IsKernel && V->Kept == Storage::DynamicShared) {
        Prologue.push_back(
            M.declare(Pointer, M.cast(Pointer->Ty, dynamicShared())));
        continue;
      }
      F.Parameters.push_back(Pointer);
      if (F.IsKernel)
        F.DeviceVariables.push_back(V->Symbol);
    }
    if (DynamicShared)
      F.Parameters.push_back(DynamicShared);
    F.TakesDynamicShared = DynamicShared != nullptr;
    moveDeclarations(std::move(Prologue));
  }

  void rewriteUses(const llvm::DenseMap<Function *, Variables> &Uses) {
    forEachExpr(F.Body, [&](Expr *&E) {
      if (auto Callee = Uses.find(E->Callee); E->Callee && Callee != Uses.end())
        for (Variable *V : Callee->second)
          E->Operands.push_back(pointerTo(V));

      if (Variable *Pointer = StandIns.lookup(E->Var)) {
        if (Pointer->Kept == Storage::Shared) {
          E->Var = Pointer;
          return;
        }
        bool IsArray = E->Var->Ty->Is == Type::Array;
        E = IsArray ? M.reference(Pointer)
                    : M.dereference(M.reference(Pointer));
        if (IsArray)
          Decayed.insert(E);
      } else if (E->is(Expr::Prefix, "&")) {
        Expr *Object = E->Operands[0]->withoutParens();
        E = Decayed.contains(Object)
                ? M.cast(M.pointerTo(withPlainBounds(M, E->Ty->Element)),
                         Object)
                : M.addressOf(E->Operands[0]);
      }
    });
  }

private:
  Expr *dynamicShared() {
    // The element type sets the alignment, which CUDA makes 16 bytes.
    if (!DynamicShared)
      DynamicShared = M.temporary(M.pointerTo(M.integer("uint4"), Space::Local),
                                  "dynamic_shared");
    return M.reference(DynamicShared);
  }

  Expr *pointerTo(Variable *V) {
    Expr *Own = M.reference(StandIns.lookup(V));
    bool IsObject =
        Own->Var->Kept == Storage::Shared && V->Ty->Is != Type::Array;
    return IsObject ? M.addressOf(Own) : Own;
  }

  /// A declaration stays where the user wrote it if that is the kernel's own
  /// scope.
  void moveDeclarations(Stmts Prologue) {
    auto IsWritten = [](const Stmt *S) {
      return S->Is == Stmt::Declaration && belongsToKernel(*S->Var);
    };
    llvm::DenseSet<Stmt *> Staying;
    for (Stmt *S : llvm::make_filter_range(F.Body->List, IsWritten)) {
      Variable *Declared = StandIns.lookup(S->Var);
      auto Made =
          llvm::find_if(Prologue, [&](Stmt *D) { return D->Var == Declared; });
      if (Made == Prologue.end())
        continue;
      S->Var = Declared;
      S->Value = (*Made)->Value;
      Staying.insert(S);
      Prologue.erase(Made);
    }
    forEachStmt(F.Body, [&](Stmt &Block) {
      llvm::erase_if(Block.List, [&](Stmt *S) {
        return IsWritten(S) && !Staying.contains(S);
      });
    });
    F.Body->List.insert(F.Body->List.begin(), Prologue.begin(), Prologue.end());
  }

  Module &M;
  Function &F;
  llvm::DenseMap<Variable *, Variable *> StandIns;
  llvm::DenseSet<Expr *> Decayed;
  Variable *DynamicShared = nullptr;
};

/// No generic pointer can reach the constant space, and it is slow unless all
/// threads read the same element.
void placeProgramVariables(Module &M) {
  llvm::DenseSet<Variable *> AddressTaken;
  for (Function *F : M.Functions)
    forEachAddressTaken(F->Body, [&](Variable &V) { AddressTaken.insert(&V); });
  for (Function *F : M.Functions)
    forEachExpr(F->Body, [&](Expr *&E) {
      Variable *V = E->Var;
      if (!V || V->Kept != Storage::Program)
        return;
      bool SuitsConstant = V->Ty->innermostElement().Const &&
                           !AddressTaken.contains(V) &&
                           (V->ReadOnly || V->Ty->Is != Type::Array);
      V->Lives = SuitsConstant ? Space::Constant : Space::Global;
    });
}

} // namespace

void placeVariables(Module &M) {
  placeProgramVariables(M);
  llvm::DenseMap<Function *, Variables> Uses;
  for (Function *F : M.Functions) {
    Variables Used;
    forEachExpr(F->Body, [&](Expr *&E) {
      if (E->Var && belongsToKernel(*E->Var))
        Used.insert(E->Var);
      if (E->Callee)
        Used.insert_range(Uses[E->Callee]);
    });
    Placer(M, *F, Used).rewriteUses(Uses);
    Uses[F] = std::move(Used);
  }
}

} // namespace curewrite::opencl
