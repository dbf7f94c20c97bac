// What a library's function does to order threads.
#pragma once

#include "cu-rewrite/Model/CallGraph.h"

namespace curewrite::instrument {

class Orderings {
public:
  /// The probe that goes with the call, or nothing.
  llvm::StringRef probeFor(const CallSite &Call);
  /// Whether it is, or holds, a barrier for the block or more.
  bool stopsBlock(const CallSite &Call) {
    return of(*Call.Callee) >= Kind::Block;
  }

private:
  /// Weakest first.
  enum class Kind { None, BlockFence, Fence, Warp, Handshake, Block, Grid };

  Kind of(const clang::FunctionDecl &Function);

  llvm::DenseMap<const clang::FunctionDecl *, Kind> Known;
};

} // namespace curewrite::instrument
