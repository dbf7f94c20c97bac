// Finds barriers, also those inside called functions, and isolates them.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

namespace curewrite::opencl {

/// For whom a piece of code waits.
enum class Waits { Nobody, Warp, Block };

class Barriers {
public:
  /// \p M's functions must be in order, callees first.
  explicit Barriers(Module &M);

  /// This node itself, not its operands.
  Waits at(const Expr &E) const;
  Waits in(Stmt *S) const;
  bool anyIn(Expr *E) const;

  /// The call, if \p S is `call(...)` or `variable = call(...)` for a call that
  /// waits, with arguments that any thread can evaluate.
  Expr *isolatedCall(const Stmt &S) const;

  /// Appends statements that mean \p S. In their own expressions, each call
  /// that waits is isolated. Loops and nested statements stay as they are.
  void isolate(Stmt *S, Stmts &Out) const;

private:
  void extract(Expr *&E, Stmts &Out) const;
  void extractBranches(Expr *&E, Stmts &Out) const;

  Module &M;
  llvm::DenseMap<const Function *, Waits> Functions;
};

/// Whether a thread that would not have evaluated \p E can do so with no harm.
bool isHarmless(Expr *E);

} // namespace curewrite::opencl
