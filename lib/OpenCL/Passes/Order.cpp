// C wants a function defined before its callers, and OpenCL allows no cycle.
#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {

void orderFunctions(Module &M) {
  std::vector<Function *> Ordered;
  llvm::DenseSet<Function *> Open, Done;
  auto Visit = [&](auto &Self, Function *F) -> void {
    Open.insert(F);
    forEachExpr(F->Body, [&](Expr *&E) {
      if (!E->Callee || Done.contains(E->Callee))
        return;
      if (!Open.contains(E->Callee))
        return Self(Self, E->Callee);
      M.Errors.push_back(
          errorAt(E->Where,
                  "cannot translate the recursive call to '" + E->Callee->Name +
                      "': OpenCL has no recursion; rewrite it as a "
                      "loop with a stack of its own",
                  "opencl-recursion"));
    });
    Open.erase(F);
    Done.insert(F);
    Ordered.push_back(F);
  };
  for (Function *F : M.Functions)
    if (F->IsKernel)
      Visit(Visit, F);
  M.Functions = std::move(Ordered);
}

} // namespace curewrite::opencl
