// Which values can differ between the threads of a block.
#pragma once

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"

namespace curewrite {

/// The library's functions that answer each thread differently.
bool isPerThread(const clang::FunctionDecl &Function);

/// A value depends on the thread if it comes from `threadIdx`, an atomic
/// operation or a warp's exchange, is read at an address that does, or is
/// assigned under a condition that does. `blockIdx` is the same for the block.
/// A variable has one answer for its whole function and for all calls of it.
class ThreadDependence {
public:
  /// It is worked out on first use, and lives as long as \p Context.
  static const ThreadDependence &of(clang::ASTContext &Context);

  bool depends(const clang::Expr &E) const;
  bool depends(const clang::ValueDecl &Variable) const {
    return Varying.contains(&Variable);
  }

private:
  class Solver;

  /// Variables whose value varies; functions whose result does whatever their
  /// arguments, and classes whose `this` does.
  llvm::DenseSet<const clang::Decl *> Varying, VaryingResults, VaryingObjects;
};

} // namespace curewrite
