// Which values can differ between the threads of a block, and which statements
// only some of them reach. What it cannot prove uniform, it calls divergent.
#pragma once

#include "Exposure.h"

namespace curewrite::opencl {

class Divergence {
public:
  explicit Divergence(const Module &M);

  bool varies(Expr *E) const;
  bool varies(const Variable &V) const;
  /// Among the threads that entered the function and have not returned. For a
  /// loop, this is about its condition and body.
  bool isDivergent(const Stmt &S) const { return Statements.contains(&S); }

private:
  struct Context {
    Function *Owner;
    Stmt *BreakTarget = nullptr, *ContinueTarget = nullptr;
    bool Divergent = false;
  };

  void visit(Stmt *S, Context Where);
  void visit(Expr *E, bool Divergent);
  void separateCounter(Stmt &Loop);
  bool readsUnchangingMemory(Expr *Pointer) const;

  Exposure Addresses;
  /// Variables, and functions by their result.
  llvm::DenseSet<const Named *> Values;
  llvm::DenseSet<const Stmt *> Statements;
  /// A variable that a `for` sets first forgets its earlier values. Its uses in
  /// that loop are known by the loop's own name for it.
  llvm::DenseMap<const Expr *, const Named *> Counters;
  std::deque<Named> CounterNames;
  /// Kernel parameters that point to const.
  llvm::DenseSet<const Variable *> Inputs;
};

} // namespace curewrite::opencl
