// The probes' own kernel, which keeps their state without making the host wait.
#pragma once

#include "shadows.h"

namespace cuprobe {

namespace {

struct Upkeep : Shadows {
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
  CUPROBE_HOT bool isCrowded(const State& state) { return state.looseCount > maxLooseWords / 8; }

  CUPROBE_HOT void reportOnLaunch(Site site, Fault fault, Address block) {
    Report* report = draft(site, fault);
    if (report) {
      const Run& run = link.state->run;
      report->kernel = Site(run.kernel >> 32), report->shape = run.shape, report->block = block;
    }
    post(report);
  }

  CUPROBE_HOT void concludeRaces(State& state) {
    const Tables& tables = state.tables;
    Address blocks = state.run.shape.blocks(), tracked = maxThreads / state.run.shape.blockSize();
    if (hasBarriers())
      tracked = min(tracked, Address(maxBlocks));
    if (!threadRank() && blocks > tracked)
      reportOnLaunch(Site(state.run.kernel >> 32), someThreads, tracked);
    for (Address rank = threadRank(); hasBarriers() && rank < min(blocks, tracked);
         rank += gridDim.x * blockDim.x) {
      Block block = tables.blocks[rank];
      Address furthest = max(block.barriers[0], block.barriers[1]);
      if (!block.hasDiverged && block.leastAtEnd && ~block.leastAtEnd < furthest >> 32)
        reportOnLaunch(Site(furthest), skippedBarrier, rank);
      if (furthest >> 32 >= Stamp::lastBarrier)
        reportOnLaunch(Site(state.run.kernel >> 32), someBarriers, rank);
      tables.blocks[rank] = {};
    }
    if (runsOutOfIds(state) || isCrowded(state))
      clearTogether(tables.loose, maxLooseWords);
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
      state.run.isAnnounced = 0;
    clearTogether(state.exposed, maxExposed);
    if (!state.run.shape.blocks())
      return;
    if (probes & initProbe && state.run.usesShared)
      clearTogether(state.tables.sharedWritten, shadowedBlocks * (sharedWindow / 32));
    if (!threadRank() && state.run.usesShared && state.run.shape.blocks() > shadowedBlocks &&
        (probes & initProbe || !link.followsAllBlocks))
      reportOnLaunch(Site(state.run.kernel >> 32), someBlocks, 0);
    if (probes & raceProbe)
      concludeRaces(state);
  }

  CUPROBE_HOT void carryOut(Task task, Extent extent) {
    State& state = *link.state;
    if (task == concludeLaunch) {
      conclude(state);
    } else if (task == announceLaunch) {
      if (threadRank())
        return;
      if (isCrowded(state))
        state.looseCount = 0;
      state.lastId = runsOutOfIds(state) ? 0 : unsigned(idsAfter(state));
      state.run = {};
      state.run.isAnnounced = 1;
    } else {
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
