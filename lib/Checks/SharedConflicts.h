// Pairs of accesses to shared memory that no barrier separates.
#pragma once

#include "cu-rewrite/Model/Trace.h"

namespace curewrite::checks {

/// Whether all threads of the block must come to it.
bool isBlockBarrier(const Event &E);

/// Whether it takes a mask, and waits for the lanes in it.
bool isWarpFunction(const Event &E);

struct Conflict {
  const Event *Earlier, *Later;
  /// The threads that make each of them.
  unsigned EarlierThread, LaterThread;
  /// The later access is in the next round of a loop around both.
  bool IsNextRound;
  /// The code counts on a warp's threads running in step.
  bool IsWarpSynchronous;
};

/// One of each pair is a write and the other a read, by different threads, at
/// an offset that follows from the threads' indices alone.
std::vector<Conflict> findSharedConflicts(const Trace &Kernel);

} // namespace curewrite::checks
