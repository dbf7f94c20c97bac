// Kernels in which each thread works on the one element at its own index:
//
//   int i = blockIdx.x * blockDim.x + threadIdx.x;
//   if (i < n) { ... }           or           if (i >= n) return; ...
#pragma once

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Expressions.h"

namespace curewrite::refactor {

struct Axis {
  /// `x`, `y` or `z`.
  char Name;
  const clang::VarDecl *Index;
  const clang::DeclStmt *Declared;
  /// The guard's comparison of the index, and its other operand.
  const clang::BinaryOperator *Test = nullptr;
  const clang::Expr *Bound = nullptr;
};

struct ElementKernel {
  /// `x` last.
  std::vector<Axis> Axes;
  /// Other declarations before the guard that differ between elements.
  std::vector<const clang::DeclStmt *> PerElement;
  /// Those that do not.
  std::vector<const clang::DeclStmt *> Shared;
  const clang::IfStmt *Guard = nullptr;
  /// The guard's other tests.
  std::vector<const clang::Expr *> OtherTests;
  /// The guard returns, and the work comes after it.
  bool ReturnsEarly = false;
  std::vector<const clang::Stmt *> Work;
};

/// Whether it declares a thread's index in the grid, and has no loop over the
/// grid yet.
bool mayBeElementKernel(const clang::FunctionDecl &Kernel);

/// A failure says where the kernel leaves the form.
llvm::Expected<ElementKernel>
readElementKernel(const clang::FunctionDecl &Kernel);

/// Fails, at the cause, if a thread that does the work for several elements in
/// turn would do anything else than several threads do. \p Instances are those
/// of a template, or the kernel itself.
llvm::Error
checkRepeatable(const ElementKernel &Form, const clang::FunctionDecl &Kernel,
                llvm::ArrayRef<const clang::FunctionDecl *> Instances);

/// Whether the kernel may change one of its parameters or local variables.
bool isChanged(const clang::Decl &Variable, const clang::FunctionDecl &Kernel);

/// Visits \p S and all below it, lambdas' bodies too, parents first.
void forEachBelow(const clang::Stmt *S,
                  llvm::function_ref<void(const clang::Stmt &)> Visit);

llvm::Error refusalAt(const clang::Decl &Within, clang::SourceLocation Loc,
                      const llvm::Twine &Reason);

} // namespace curewrite::refactor
