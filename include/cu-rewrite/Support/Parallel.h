// Runs independent jobs on several threads.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"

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

/// The messages of all jobs, in the jobs' order.
inline Diagnostics gather(size_t Count, unsigned Threads,
                          llvm::function_ref<Diagnostics(size_t)> Job) {
  std::vector<Diagnostics> Each(Count);
  forEachIndex(Count, Threads, [&](size_t I) { Each[I] = Job(I); });
  Diagnostics All;
  for (const Diagnostics &Found : Each)
    llvm::append_range(All, Found);
  return All;
}

/// Fails with the reasons of all the jobs that fail.
inline llvm::Error tryEachIndex(size_t Count, unsigned Threads,
                                llvm::function_ref<llvm::Error(size_t)> Job) {
  Diagnostics Reasons =
      gather(Count, Threads, [&](size_t I) { return diagnosticsOf(Job(I)); });
  return Reasons.empty() ? llvm::Error::success() : failure(std::move(Reasons));
}

} // namespace curewrite
