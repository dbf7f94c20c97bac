// Runs jobs in forked processes, so that one that crashes, hangs or eats the
// memory costs only itself.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace curewrite {

struct WorkerLimits {
  /// 0 for one on each core.
  unsigned Processes = 0;
  /// For one job. 0 for no limit.
  unsigned Seconds = 0, MemoryMiB = 0;
};

enum class JobEnd { Finished, Crashed, OutOfTime, OutOfMemory };

/// Calls \p Job with 0 to \p Count - 1 in the workers, and \p Done here as each
/// ends, with its result or the cause of its crash. No other thread may be at
/// work in this process.
void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Job,
    llvm::function_ref<void(size_t, JobEnd, llvm::StringRef)> Done);

} // namespace curewrite
