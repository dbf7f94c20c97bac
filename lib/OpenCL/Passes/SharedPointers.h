// Which shared variable an expression leads to, also through pointers.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

namespace curewrite::opencl {

class SharedPointers {
public:
  explicit SharedPointers(Module &M);

  /// A shared variable that \p E may name or point into; null if there is none.
  const Variable *target(Expr *E) const;

private:
  void flow(Expr *From, const Type *T, const Named *To);
  void propagate(Function &F);

  /// Variables, and functions by their result.
  llvm::DenseMap<const Named *, const Variable *> Targets;
};

} // namespace curewrite::opencl
