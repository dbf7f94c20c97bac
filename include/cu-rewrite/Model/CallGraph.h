// Which functions device code calls.
#pragma once

#include "cu-rewrite/Model/CudaModel.h"

#include "clang/AST/ASTTypeTraits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace curewrite {

/// A use of a function that runs it: a call, or an object's construction.
struct CallSite {
  const clang::Expr *Call;
  /// Its definition, if the file has one.
  const clang::FunctionDecl *Callee;
  /// The object of a method call, or null.
  const clang::Expr *Object;
  llvm::ArrayRef<const clang::Expr *> Arguments;
};

/// Nothing if \p S is no call, or one through a pointer.
std::optional<CallSite> asCall(const clang::Stmt &S);

/// The variable that \p E names, or null.
const clang::VarDecl *variableOf(const clang::Expr &E);

/// Visits what runs when \p Function does, parents first: not the bodies of its
/// lambdas, nor operands that are not evaluated.
void forEachStatement(const clang::FunctionDecl &Function,
                      llvm::function_ref<void(const clang::Stmt &)> Visit);

struct DeviceCallGraph {
  /// Each of the user's functions that is written for the device or reached
  /// from there, with what it calls, takes the address of or destroys.
  llvm::MapVector<const clang::FunctionDecl *,
                  llvm::SmallSetVector<const clang::FunctionDecl *, 4>>
      Callees;
};

DeviceCallGraph buildDeviceCallGraph(const CudaModel &Model);

/// The function whose code \p Node is part of, or null.
const clang::FunctionDecl *enclosingFunction(const clang::DynTypedNode &Node,
                                             clang::ASTContext &Context);

/// Whether it is compiled for that side. A lambda without annotations is as the
/// function around it.
bool runsOnDevice(const clang::FunctionDecl &Function);
bool runsOnHost(const clang::FunctionDecl &Function);

} // namespace curewrite
