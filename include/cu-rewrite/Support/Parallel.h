// Runs independent jobs on several threads.
#pragma once

#include "llvm/Support/ThreadPool.h"

namespace curewrite {

/// Calls \p Job with 0 to \p Count - 1. No \p Threads means one for each core.
inline void forEachIndex(size_t Count, unsigned Threads,
                         llvm::function_ref<void(size_t)> Job) {
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Threads));
  for (size_t I = 0; I < Count; ++I)
    Pool.async([Job, I] { Job(I); });
  Pool.wait();
}

} // namespace curewrite
