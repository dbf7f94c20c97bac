// Runs independent jobs on several threads.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Threading.h"

namespace curewrite {

/// Clang and its visitors recurse over each link of a chain such as `a+b+...`.
inline constexpr unsigned ParserStackBytes = 100 << 20;

/// Calls \p Job with 0 to \p Count - 1. No \p Threads means one for each core.
/// What a job throws is thrown here.
void forEachIndex(size_t Count, unsigned Threads,
                  llvm::function_ref<void(size_t)> Job);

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
