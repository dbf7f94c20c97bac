// AST matchers for CUDA, to use beside Clang's own. `cu-rewrite query` has them
// under the same names.
//
//   callExpr(callee(functionDecl(hasName("__syncthreads"))),
//            hasAncestor(ifStmt(hasCondition(isThreadDependent()))))
#pragma once

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/ThreadDependence.h"

#include "clang/ASTMatchers/ASTMatchers.h"

// Clang's macros give every matcher the same parameters.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

namespace curewrite::matchers {

/// A `__global__` function.
AST_MATCHER(clang::FunctionDecl, isKernel) { return curewrite::isKernel(Node); }

/// A function that is compiled for the device and is no kernel.
AST_MATCHER(clang::FunctionDecl, isDeviceFunction) {
  return runsOnDevice(Node) && !curewrite::isKernel(Node);
}

/// Code in a function that is compiled for the device. That of a
/// `__host__ __device__` function is host code too.
AST_POLYMORPHIC_MATCHER(isInDeviceCode,
                        AST_POLYMORPHIC_SUPPORTED_TYPES(clang::Stmt,
                                                        clang::Decl)) {
  const clang::FunctionDecl *Function = enclosingFunction(
      clang::DynTypedNode::create(Node), Finder->getASTContext());
  return Function && runsOnDevice(*Function);
}

AST_POLYMORPHIC_MATCHER(isInHostCode,
                        AST_POLYMORPHIC_SUPPORTED_TYPES(clang::Stmt,
                                                        clang::Decl)) {
  const clang::FunctionDecl *Function = enclosingFunction(
      clang::DynTypedNode::create(Node), Finder->getASTContext());
  return Function && runsOnHost(*Function);
}

/// A variable with that annotation.
AST_MATCHER_P(clang::VarDecl, hasMemorySpace, MemorySpace, Space) {
  return memorySpace(Node) == Space;
}

/// A launch with that part between its brackets, as it is written.
AST_MATCHER_P2(clang::CUDAKernelCallExpr, hasLaunchPart, LaunchPart, Part,
               clang::ast_matchers::internal::Matcher<clang::Expr>, Inner) {
  const clang::Expr *Written = launchPart(Node, Part);
  return Written && Inner.matches(*Written, Finder, Builder);
}

using ExprMatcher = clang::ast_matchers::internal::Matcher<clang::Expr>;
inline auto hasGrid(const ExprMatcher &Inner) {
  return hasLaunchPart(LaunchPart::Grid, Inner);
}
inline auto hasBlock(const ExprMatcher &Inner) {
  return hasLaunchPart(LaunchPart::Block, Inner);
}
inline auto hasSharedBytes(const ExprMatcher &Inner) {
  return hasLaunchPart(LaunchPart::SharedBytes, Inner);
}
inline auto hasStream(const ExprMatcher &Inner) {
  return hasLaunchPart(LaunchPart::Stream, Inner);
}

/// A value that can differ between the threads of a block.
AST_POLYMORPHIC_MATCHER(isThreadDependent,
                        AST_POLYMORPHIC_SUPPORTED_TYPES(clang::Expr,
                                                        clang::VarDecl)) {
  return ThreadDependence::of(Finder->getASTContext()).depends(Node);
}

} // namespace curewrite::matchers

#pragma GCC diagnostic pop
