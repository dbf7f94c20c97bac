// The probes' own kernel, which keeps their state without making the host wait.
#pragma once

#include "races.h"

namespace cuprobe {

namespace {

struct Upkeep : Races {
  template <class T> CUPROBE_HOT void clearTogether(T* memory, Address count) {
    for (Address i = threadRank(); memory && i < count; i += gridDim.x * blockDim.x)
      memory[i] = T{};
  }

  CUPROBE_HOT Address idsAfter(const State& state) {
    const Shape& shape = state.run.shape;
    return state.lastId + min(shape.blocks() * shape.blockSize(), Address(maxThreads));
  }
  CUPROBE_HOT bool runsOutOfIds(const State& state) {
    return idsAfter(state) + maxThreads >= Stamp::threadIds;
  }
  CUPROBE_HOT bool isCrowded(const State& state) { return state.looseCount > maxLoosePairs / 8; }

  CUPROBE_HOT void reportOnLaunch(Site site, Fault fault, Address block) {
    Report* report = draft(site, fault);
    if (report) {
      const Run& run = link.state->run;
      report->kernel = run.kernel, report->shape = run.shape, report->block = block;
    }
    post(report);
  }

  CUPROBE_HOT void concludeRaces(State& state) {
    const Tables& tables = state.tables;
    Address blocks = state.run.shape.blocks(), tracked = maxThreads / state.run.shape.blockSize();
    if (hasBarriers())
      tracked = min(tracked, Address(maxBlocks));
    if (!threadRank() && blocks > tracked)
      reportOnLaunch(state.run.kernel, someThreads, tracked);
    if (!threadRank() && state.run.lacksWords)
      reportOnLaunch(state.run.kernel, someWords, 0);
    if (!threadRank() && state.run.lacksBarriers)
      reportOnLaunch(state.run.kernel, someBarriers, 0);
    bool usesBlocks = state.run.usesBlocks || barriers() == doubtfulBarriers;
    for (Address rank = threadRank(); usesBlocks && rank < min(blocks, tracked);
         rank += gridDim.x * blockDim.x) {
      Block block = tables.blocks[rank];
      Address furthest = max(block.barriers[0], block.barriers[1]);
      if (!block.hasDiverged && block.leastAtEnd && ~block.leastAtEnd < furthest >> 32)
        reportOnLaunch(Site(furthest), skippedBarrier, rank);
      tables.blocks[rank] = {};
    }
    if (runsOutOfIds(state) || isCrowded(state))
      clearTogether(tables.loose, maxLoosePairs);
    if (!runsOutOfIds(state))
      return;
    clearTogether(tables.sharedHistories, shadowedBlocks * (sharedWindow / 4) * stampsPerWord);
    for (unsigned i = 0; i < tables.objectCount; ++i) {
      const Extent& extent = tables.objects[i].extent;
      clearTogether(extent.histories, extent.words() * stampsPerWord);
    }
  }

  CUPROBE_HOT void conclude(State& state) {
    if (!threadRank())
      state.run.isAnnounced = 0, state.run.claim &= Run::barrierBits;
    if (needsExposed)
      clearTogether(state.exposed, maxExposed);
    if (!state.run.shape.blocks())
      return;
    if (probes & initProbe && state.run.usesShared)
      clearTogether(state.tables.sharedWritten, shadowedBlocks * (sharedWindow / 32));
    if (!threadRank() && state.run.usesShared && state.run.shape.blocks() > shadowedBlocks &&
        (probes & initProbe || !link.followsAllBlocks))
      reportOnLaunch(state.run.kernel, someBlocks, 0);
    if (probes & raceProbe)
      concludeRaces(state);
  }

  CUPROBE_HOT void announce(State& state) {
    if (isCrowded(state))
      state.looseCount = 0;
    state.lastId = runsOutOfIds(state) ? 0 : unsigned(idsAfter(state));
    state.run = {};
    state.run.isAnnounced = 1;
  }

  /// True in one thread, once all others have come here.
  CUPROBE_HOT bool isLastOut([[maybe_unused]] State& state) {
    CUPROBE_ON_CUDA(__threadfence(); __syncthreads();)
    return !isTranslated && !threadIdx.x &&
           atomicInc(&state.blocksConcluded, gridDim.x - 1) == gridDim.x - 1;
  }

  CUPROBE_HOT void carryOut(Task task, Extent extent) {
    State& state = *link.state;
    if (task == concludeLaunch || task == changeLaunch)
      conclude(state);
    if (task == changeLaunch ? isLastOut(state) : task == announceLaunch && !threadRank())
      announce(state);
    if (task == cacheExtent || task == uncacheExtent) {
      for (Address i = extent.start / granule + threadRank();
           i <= (extent.start + extent.size) / granule; i += gridDim.x * blockDim.x) {
        Extent& entry = *cached(&state, i * granule);
        if (task == cacheExtent)
          entry = extent;
        else if (entry.start == extent.start)
          entry = {};
      }
    }
  }
};

} // namespace

static __global__ void upkeep(Task task, Extent extent) { Upkeep().carryOut(task, extent); }

} // namespace cuprobe
