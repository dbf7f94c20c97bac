// Which variables can change through a pointer. Lending one to a function that
// only reads it, as a method or a const reference mostly does, changes nothing.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

#include "llvm/ADT/DenseSet.h"

namespace curewrite::opencl {

class Exposure {
public:
  /// Callees must come before their callers.
  explicit Exposure(const Module &M);

  const llvm::DenseSet<const Variable *> &exposed() const { return Exposed; }
  bool isExposed(const Variable &V) const { return Exposed.contains(&V); }
  /// Whether \p Pointer always points into a private variable that is not
  /// exposed, and that a call's argument names.
  bool isLoan(Expr *Pointer) const;

private:
  /// An address lies in a variable, or in what a pointer variable points to.
  struct Base {
    Variable *Var = nullptr;
    bool IsPointee = false;
  };
  using Visitor = llvm::function_ref<void(Expr *)>;

  /// These call \p Operand for each value that the address is worked out from.
  static Base baseOfPointer(Expr *E, Visitor Operand);
  static Base baseOfObject(Expr *E, Visitor Operand);
  void use(Expr *E);
  void expose(Base Where);

  llvm::DenseSet<const Variable *> Exposed;
  /// Pointer parameters that are only read through, and those of them that
  /// always get a loan.
  llvm::DenseSet<const Variable *> Readers, Loans;
};

} // namespace curewrite::opencl
