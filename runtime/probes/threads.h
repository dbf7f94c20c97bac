// What all probes need on the device: who is running, and how to report.
#pragma once

#include "sites.h"

// PoCL copies each function that asks for a thread's index into all its callers, and then compiles
// for minutes. So in OpenCL the probes are methods of an object that has asked once.
#ifdef CUCL_CUDA_VERSION
#define CUPROBE_HOT __device__
#define CUPROBE_COLD __device__ __noinline__
#else
#define CUPROBE_HOT static __device__ __forceinline__
#define CUPROBE_COLD static __device__ __noinline__
#endif
// A callee's registers come on top of its caller's, so the probes keep their loops small.
#define CUPROBE_ROLLED CUPROBE_ON_CUDA(_Pragma("unroll 1"))

namespace cuprobe {

/// Each file has its own.
static __constant__ Link link;

namespace {

struct Thread {
#if defined(CUCL_CUDA_VERSION) && defined(__CUDA_ARCH__)
  uint3 threadIdx = ::threadIdx, blockIdx = ::blockIdx;
  dim3 blockDim = ::blockDim, gridDim = ::gridDim;
#endif

  CUPROBE_HOT unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
  CUPROBE_HOT Address blockCount() { return Address(gridDim.x) * gridDim.y * gridDim.z; }
  CUPROBE_HOT Address blockRank() {
    return (Address(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  CUPROBE_HOT unsigned rankInBlock() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  CUPROBE_HOT unsigned threadRank() { return unsigned(blockRank()) * blockSize() + rankInBlock(); }

  CUPROBE_HOT Shape shape() {
    return {{gridDim.x, gridDim.y, gridDim.z}, {blockDim.x, blockDim.y, blockDim.z}};
  }
  CUPROBE_HOT unsigned shapeHash() { return gridDim.x * 2053 + blockDim.x; }

  /// Stores of many threads to one place take turns, and only hooks need the name at once.
  CUPROBE_HOT void nameKernel(Site kernel) {
    Address running = Address(kernel) << 32 | shapeHash();
    if (link.state && (isTranslated || probes & hookProbe ? link.state->running != running
                                                          : !(threadIdx.x | blockIdx.x)))
      link.state->running = running;
  }

  /// 0 in a library's kernel.
  CUPROBE_HOT Site runningKernel() {
    Address running = *(volatile Address*)&link.state->running;
    return unsigned(running) == shapeHash() ? Site(running >> 32) : 0;
  }

  /// Never 0. On CUDA it tells a launch from the later ones that come before its conclusion.
  CUPROBE_HOT unsigned launchMark() {
#ifdef CUCL_CUDA_VERSION
    return shapeHash() * 16 + 8;
#else
    Address grid;
    asm("mov.u64 %0, %%gridid;" : "=l"(grid));
    return unsigned(grid) * 16 + 8;
#endif
  }
  CUPROBE_HOT bool isAnnounced() {
    return link.state && (link.state->run.claim & ~Run::claimBits) == launchMark();
  }
  CUPROBE_HOT void claimAnnouncement(unsigned bits) {
    if (link.state && !link.state->run.claim && link.state->run.isAnnounced)
      link.state->run.claim = launchMark() | bits;
  }

  CUPROBE_COLD unsigned searchSlot(Site site) {
    CUPROBE_ROLLED for (unsigned i = 0; i < 32; ++i) {
      unsigned slot = (site + i) % maxSites;
      Site* owner = link.state->slots + slot;
      if (slot && (*owner == site || !atomicCAS(owner, 0u, site) || *(volatile Site*)owner == site))
        return slot;
    }
    return 0;
  }

  /// The site's number among those that were reached, or 0 if there are too many.
  CUPROBE_HOT unsigned slotOf(Site site) {
    return link.state->slots[site % maxSites] == site ? site % maxSites : searchSlot(site);
  }

  /// Counts a fault, and gives a report to complete and `post` if it is the site's first.
  CUPROBE_COLD Report* draft(Site site, Fault fault) {
    State& state = *link.state;
    unsigned slot = slotOf(site + (fault < unwritten ? 0 : fault));
    if (state.faults[slot] > 1 << 30 || atomicAdd(&state.faults[slot], 1u))
      return nullptr;
    unsigned index = atomicAdd(&state.reportCount, 1u);
    if (index >= maxReports) {
      state.tables.outbox->isFull = state.tables.outbox->hasNews = 1;
      return nullptr;
    }
    Report* report = state.tables.outbox->reports + index;
    report->site = report->object = site, report->kernel = runningKernel();
    report->fault = fault, report->slot = slot, report->shape = shape();
    report->block = blockRank(), report->thread = rankInBlock();
    return report;
  }

  CUPROBE_HOT void post(Report* report) {
    if (!report)
      return;
    __threadfence_system();
    report->isReady = link.state->tables.outbox->hasNews = 1;
    __threadfence_system();
  }
};

} // namespace
} // namespace cuprobe
