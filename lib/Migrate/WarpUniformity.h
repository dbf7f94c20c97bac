// Which conditions can part the lanes of one warp.
#pragma once

#include "Passes.h"

#include "cu-rewrite/Model/ThreadDependence.h"

namespace curewrite::migrate {

class WarpUniformity {
public:
  explicit WarpUniformity(const Session &S);

  /// With \p HasUnknownCallers, each parameter may differ between lanes.
  bool varies(const clang::Expr *E, bool HasUnknownCallers) const;

private:
  /// The initializer of a local variable that never changes, or else \p E.
  const clang::Expr *valueOf(const clang::Expr *E) const;
  bool isWholeWarps(const clang::Expr *Count) const;
  bool isSameForWarp(const clang::Expr *E) const;
  bool comesFromCaller(const clang::Stmt &S, unsigned Depth) const;

  const Session &S;
  const ThreadDependence &Dependence;
  mutable llvm::DenseMap<const clang::Expr *, const clang::Expr *> Lasting;
  /// `threadIdx.x` numbers a block's threads, so its warps are known.
  bool IsOneDimensional = true;
};

} // namespace curewrite::migrate
