// The `profile` probe on the device. The lanes that reach a site together are one request.
#pragma once

#include "threads.h"

namespace cuprobe {

namespace {

struct Counting : Thread {
  CUPROBE_HOT bool isFirstOf(unsigned lanes) {
    return unsigned(__ffs(lanes)) - 1 == rankInBlock() % 32;
  }

  CUPROBE_HOT void addCounts(Site site, unsigned lanes, Counters added) {
    if (!link.state || !isFirstOf(lanes))
      return;
    added.threads = __popc(lanes), added.warps = 1;
    Address* sums = (Address*)(link.state->tables.counters + slotOf(site));
    for (unsigned i = 0; i < sizeof added / sizeof *sums; ++i)
      if (Address amount = ((Address*)&added)[i])
        atomicAdd(sums + i, amount);
  }

  CUPROBE_ON_CUDA(static __noinline__) __device__ void countStatement(Site site) {
    addCounts(site, __activemask(), {});
  }

  CUPROBE_ON_CUDA(static __noinline__) __device__ void countBranch(Site site, bool isTaken) {
    unsigned lanes = __activemask(), taken = __ballot_sync(lanes, isTaken);
    Counters added{};
    added.divergences = taken && taken != lanes;
    addCounts(site, lanes, added);
  }

  /// Of the lanes that take part, how many different keys there are.
  CUPROBE_HOT unsigned countKeys(unsigned lanes, bool takesPart, unsigned key) {
    unsigned members = __ballot_sync(lanes, takesPart);
    unsigned peers = __match_any_sync(lanes, key) & members;
    return __popc(__ballot_sync(lanes, takesPart && isFirstOf(peers)));
  }

  /// How many more passes shared memory needs than if no two words were in one of its 32 banks.
  CUPROBE_HOT unsigned countConflicts(unsigned lanes, bool isShared, unsigned word,
                                      unsigned width) {
    // Wide accesses are served for a half or a quarter of the warp at a time.
    unsigned parts = width >= 16 ? 4 : width >= 8 ? 2 : 1, part = rankInBlock() % 32 * parts / 32;
    unsigned members = __ballot_sync(lanes, isShared);
    unsigned sameWord = __match_any_sync(lanes, word * 4 + part) & members;
    unsigned words = __ballot_sync(lanes, isShared && isFirstOf(sameWord));
    // The deepest bank of a part has a word of each rank.
    unsigned below =
        __match_any_sync(lanes, word % 32 * 4 + part) & words & ((1u << rankInBlock() % 32) - 1);
    bool isExtra = isShared && isFirstOf(sameWord) && below;
    return countKeys(lanes, isExtra, __popc(below) * 4 + part);
  }

  CUPROBE_ON_CUDA(static __noinline__)
  __device__ void countAccess(Site site, Space space, Address address, unsigned width) {
    constexpr unsigned sector = 32;
    unsigned lanes = __activemask();
    bool isGlobal = space == globalSpace, isShared = space == sharedSpace;
    Counters added{};
    added.bytes = Address(width) * __popc(__ballot_sync(lanes, isGlobal || isShared));
    added.sectors =
        countKeys(lanes, isGlobal, unsigned(address / sector)) * ((width + sector - 1) / sector);
    added.leastSectors =
        (countKeys(lanes, isGlobal, unsigned(address)) * Address(width) + sector - 1) / sector;
    added.bankConflicts = countConflicts(lanes, isShared, unsigned(address / 4), width);
    addCounts(site, lanes, added);
  }
};

} // namespace
} // namespace cuprobe
