#include "Ordering.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace curewrite::instrument {

Orderings::Kind Orderings::of(const FunctionDecl &Function) {
  std::string Text = ruleName(Function);
  StringRef Name = Text;
  if (Name.starts_with("__syncthreads") || Name.starts_with("__barrier_sync") ||
      Name.ends_with("thread_block::sync"))
    return Kind::Block;
  if (Name == "__syncwarp")
    return Kind::Warp;
  if (Name.starts_with("__threadfence"))
    return Name.ends_with("_block") ? Kind::BlockFence : Kind::Fence;
  if (Name.ends_with("grid_group::sync") ||
      Name.ends_with("cluster_group::sync"))
    return Kind::Grid;
  // The heap hands one thread's memory to another.
  if (Name == "free" || Name.starts_with("__nv_atomic") ||
      (Name.starts_with("cuda::") &&
       llvm::any_of(
           std::array{"atomic", "barrier", "latch", "semaphore", "pipeline"},
           [&](StringRef Part) { return Name.contains(Part); })))
    return Kind::Handshake;
  if (auto [Entry, IsNew] = Known.try_emplace(&Function);
      !IsNew || !Function.hasBody())
    return Entry->second;
  Kind Strongest = Kind::None;
  forEachStatement(Function, [&](const Stmt &S) {
    if (std::optional<CallSite> Call = asCall(S))
      Strongest = std::max(Strongest, of(*Call->Callee));
  });
  return Known[&Function] = Strongest;
}

StringRef Orderings::probeFor(const CallSite &Call) {
  std::string Name = ruleName(*Call.Callee);
  Expr::EvalResult Mask;
  switch (isa<CallExpr>(Call.Call) ? of(*Call.Callee) : Kind::None) {
  case Kind::None:
    return "";
  case Kind::BlockFence:
    return "blockFence";
  case Kind::Fence:
    return "fence";
  case Kind::Warp:
    return Name == "__syncwarp" &&
                   Call.Arguments[0]->EvaluateAsInt(
                       Mask, Call.Callee->getASTContext()) &&
                   Mask.Val.getInt().isAllOnes()
               ? "warpBarrier"
               : "partBarrier";
  case Kind::Handshake:
    return "handshake";
  case Kind::Block:
    return Name.starts_with("__syncthreads") ||
                   Name.ends_with("thread_block::sync") ||
                   (Name == "cooperative_groups::sync" &&
                    Call.Arguments[0]
                            ->getType()
                            ->getAsCXXRecordDecl()
                            ->getName() == "thread_block")
               ? "barrier"
               : "libraryBarrier";
  case Kind::Grid:
    return "gridBarrier";
  }
  llvm_unreachable("all kinds are handled");
}

} // namespace curewrite::instrument
