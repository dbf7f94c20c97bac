// What one function does with its variables, and which variable each of its
// pointers comes from.
#pragma once

#include "cu-rewrite/Model/CallGraph.h"

#include "clang/AST/ParentMap.h"
#include "llvm/ADT/StringMap.h"

namespace curewrite::instrument {

/// A variable itself, or what a parameter points to when the function starts.
struct Root {
  const clang::VarDecl *Variable = nullptr;
  bool IsObject = false;

  explicit operator bool() const { return Variable; }
  bool operator==(const Root &) const = default;
};

class Roots {
public:
  explicit Roots(const clang::FunctionDecl &Function);

  Root ofPointer(const clang::Expr &E) const;
  /// Of an lvalue.
  Root ofPlace(const clang::Expr &E) const;
  Root ofVariable(const clang::VarDecl &Pointer) const;

  /// A thread's own variable that only this function's assignments can change.
  bool isPlain(const clang::VarDecl &Variable) const;
  /// The assignments and increments of a plain variable.
  llvm::ArrayRef<const clang::Expr *>
  changes(const clang::VarDecl &Variable) const;

  const clang::Stmt *parent(const clang::Stmt &S) const {
    return Parents.getParent(&S);
  }
  bool isWithin(const clang::Stmt &Inner, const clang::Stmt &Outer) const;
  /// All that name a variable.
  llvm::ArrayRef<const clang::DeclRefExpr *> names() const { return Names; }

  const clang::FunctionDecl &Function;

private:
  void noteUse(const clang::DeclRefExpr &Name, const clang::VarDecl &Variable);
  Root ofObject(const clang::DeclRefExpr &Name) const;

  clang::ParentMap Parents;
  std::vector<const clang::DeclRefExpr *> Names;
  llvm::DenseMap<const clang::VarDecl *, llvm::SmallVector<const clang::Expr *>>
      Changes;
  llvm::DenseSet<const clang::VarDecl *> Aliased;
  llvm::StringMap<unsigned> Declarations;
  /// The roots that are assumed for the variables being looked into.
  mutable llvm::DenseMap<const clang::VarDecl *, Root> Assumed;
};

} // namespace curewrite::instrument
