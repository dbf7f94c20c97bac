// The `race` probe: who has reached each word, and what orders them.
#pragma once

#include "shadows.h"

namespace cuprobe {

/// A thread's count of barriers, that of its warp since then, and what else it did to order.
struct Phase {
  static constexpr unsigned hasFenced = 1, hasSignalled = 2, warpBarrier = 4, barrier = 128;
  unsigned bits;

  __device__ unsigned barriers() const { return bits / barrier; }
  __device__ unsigned warpBarriers() const { return bits % barrier / warpBarrier; }
};

namespace {

struct Races : Shadows {
  CUPROBE_HOT Barriers barriers() { return Barriers(link.state->run.claim & Run::barrierBits); }
  CUPROBE_HOT bool hasBarriers() { return barriers() != noBarriers; }

  CUPROBE_HOT bool canTrack(Address blocks, bool isPhased) {
    return blocks * blockSize() <= maxThreads && (blocks <= maxBlocks || !isPhased);
  }
  CUPROBE_HOT bool isTracked() {
    return isAnnounced() && (__builtin_expect(link.state->run.claim & Run::isAllTracked, 1) ||
                             canTrack(blockRank() + 1, hasBarriers()));
  }

  CUPROBE_HOT unsigned& ownPhase() { return link.state->tables.phases[threadRank()]; }
  CUPROBE_HOT volatile Block& ownBlock() { return link.state->tables.blocks[blockRank()]; }

  /// They are of two threads of this launch, and \p later is the running thread's own.
  CUPROBE_COLD bool areOrdered(Stamp earlier, Stamp later, bool isShared) {
    const Tables& tables = link.state->tables;
    if (!(earlier.bytes() & later.bytes()))
      return true;
    unsigned thread = earlier.id() - link.state->lastId - 1;
    unsigned neighbour = thread - (threadRank() - rankInBlock());
    bool isInBlock = neighbour < blockSize();
    if (min(earlier.scope(), later.scope()) > (isInBlock ? 0u : 1u) || (isShared && !isInBlock))
      return true;
    if (!hasBarriers())
      return false;
    // The later side has seen a flag, which a fence may have put behind the earlier access.
    if (!isInBlock)
      return ownBlock().hasSignalled &&
             (ownBlock().hasFenced |
              ((volatile Block*)tables.blocks)[thread / blockSize()].hasFenced);
    if (earlier.barriers() != later.barriers() || later.barriers() == Stamp::lastBarrier)
      return true;
    if (neighbour / 32 == rankInBlock() / 32 && (earlier.warpBarriers() != later.warpBarriers() ||
                                                 later.warpBarriers() == Stamp::lastWarpBarrier))
      return true;
    return ownPhase() & Phase::hasSignalled &&
           (ownPhase() | ((volatile unsigned*)tables.phases)[thread]) & Phase::hasFenced;
  }

  /// One access to neighbouring words, whose trips to memory overlap.
  struct Entry {
    Address* history;
    /// From a word's write to its first read, and from there to its second.
    Address stride;
    Stamp stamp;
    unsigned lastId;
    bool isShared;

    __device__ bool isOfOther(Stamp earlier) const {
      return earlier.id() > lastId && earlier.id() != stamp.id();
    }
  };

  /// The first of \p earlier that the entry races with, or 0.
  template <unsigned count>
  CUPROBE_HOT Address rivalAmong(const Stamp (&earlier)[count], const Entry& entry) {
    for (unsigned i = 0; i < count; ++i)
      if (entry.isOfOther(earlier[i]) &&
          !(entry.isShared && earlier[i].barriers() != entry.stamp.barriers()) &&
          !areOrdered(earlier[i], entry.stamp, entry.isShared))
        return earlier[i].bits;
    return 0;
  }

  // These two give an earlier access that the entry races with, or 0. Each side enters itself
  // before it looks for the other, so one of the two finds the race whatever their timing. A write
  // that repeats the last has nothing new to find.

  template <unsigned words> CUPROBE_HOT Address enterWrite(const Entry& entry, bool mayBeRead) {
    const volatile Address* seen = entry.history + entry.stride;
    Stamp writes[words], reads[2 * words];
    bool isRepeated = true;
    for (unsigned i = 0; i < words; ++i)
      writes[i] = {atomicExch(entry.history + i, entry.stamp.bits)};
    for (unsigned i = 0; i < words; ++i)
      isRepeated &= writes[i].bits == entry.stamp.bits;
    if (Address rival = rivalAmong(writes, entry); rival || !mayBeRead || isRepeated)
      return rival;
    for (unsigned i = 0; i < words; ++i)
      reads[2 * i] = {seen[i]}, reads[2 * i + 1] = {seen[entry.stride + i]};
    return rivalAmong(reads, entry);
  }

  template <unsigned words> CUPROBE_HOT Address enterRead(const Entry& entry) {
    volatile Address* seen = entry.history;
    Address stride = entry.stride;
    Stamp stamp = entry.stamp, writes[words], previous[words];
    // A later write races with one of two such reads if it does with this one.
    auto standsFor = [&](Stamp read) {
      return read.id() - (stamp.id() - rankInBlock()) < blockSize() &&
             read.barriers() == stamp.barriers() && !read.warpBarriers() && !stamp.warpBarriers() &&
             read.bytes() == stamp.bytes() && !read.scope();
    };
    bool isEntered = entry.isShared;
    for (unsigned i = 0; entry.isShared && i < words; ++i) {
      Stamp first{seen[stride + i]}, second{seen[2 * stride + i]};
      writes[i] = {seen[i]};
      isEntered &= first.bits == stamp.bits ||
                   (standsFor(first) && standsFor(second) && first.id() != second.id());
    }
    if (!isEntered) {
      for (unsigned i = 0; i < words; ++i)
        previous[i] = {atomicExch(entry.history + stride + i, stamp.bits)};
      for (unsigned i = 0; i < words; ++i)
        if (entry.isOfOther(previous[i]))
          seen[2 * stride + i] = previous[i].bits;
      for (unsigned i = 0; i < words; ++i)
        writes[i] = {seen[i]};
    }
    return rivalAmong(writes, entry);
  }

  CUPROBE_COLD Address* looseHistory(Address word) {
    Address pair = word / 2;
    CUPROBE_ROLLED for (unsigned i = 0; i < 4; ++i) {
      LoosePair& entry =
          link.state->tables.loose[(pair + (pair >> 10) * 0x9e3779b1 + i * 65537) % maxLoosePairs];
      Address found = entry.pair ? entry.pair : atomicCAS(&entry.pair, Address(), pair);
      if (!found)
        atomicAdd(&link.state->looseCount, 1u);
      if (!found || found == pair)
        return entry.histories + word % 2;
    }
    link.state->run.lacksWords = 1;
    return nullptr;
  }

  /// An access to \p count bytes of one word, or to all of an aligned pair.
  template <unsigned words>
  CUPROBE_HOT Address enter(Site site, Address address, bool mayBeRead, unsigned count,
                            unsigned access, bool isShared) {
    if (!isTracked())
      return 0;
    State& state = *link.state;
    Phase phase{hasBarriers() ? ownPhase() : 0};
    Entry entry{nullptr, sharedWindow / 4, {}, state.lastId, isShared};
    if (isShared) {
      if (phase.barriers() >= Stamp::lastBarrier)
        return 0;
      unsigned slot = link.followsAllBlocks ? blockRank() % shadowedBlocks : shadowSlot();
      entry.history = state.tables.sharedHistories +
                      (slot * (sharedWindow / 4) * stampsPerWord + address % sharedWindow / 4);
      if (!state.run.usesShared)
        state.run.usesShared = 1;
    } else if (Extent extent = extentAt(address); __builtin_expect(extent.start != 0, 1)) {
      if (!extent.histories || address - extent.start + count * words > extent.size)
        return 0;
      entry.history = extent.histories + (address - extent.start) / 4;
      entry.stride = extent.words();
    } else if (entry.history = looseHistory(address / 4), entry.stride = 2; !entry.history) {
      return 0;
    }
    unsigned skew = count == 4 ? 0 : unsigned(address) % 4;
    entry.stamp =
        Stamp::of(entry.lastId + 1 + threadRank(), min(phase.barriers(), +Stamp::lastBarrier),
                  phase.warpBarriers(), slotOf(site), ((1u << count) - 1) << skew, access);
    return access & writes ? enterWrite<words>(entry, mayBeRead) : enterRead<words>(entry);
  }

  CUPROBE_COLD Address enterAny(Site site, Address address, bool mayBeRead, unsigned width,
                                unsigned access, bool isShared) {
    Address rival = 0;
    CUPROBE_ROLLED for (unsigned done = 0, count; done < width && !rival; done += count) {
      count = bytesInWord(address + done, done, width);
      rival = enter<1>(site, address + done, mayBeRead, count, access, isShared);
    }
    return rival;
  }

  template <unsigned width, unsigned access, bool isShared>
  CUPROBE_COLD Address enterAligned(Site site, Address address, bool mayBeRead) {
    return enter<width == 8 ? 2 : 1>(site, address, mayBeRead, width < 4 ? width : 4, access,
                                     isShared);
  }

  template <unsigned width, unsigned alignment, unsigned access>
  CUPROBE_HOT void find(Site site, const Origin& origin, Address address) {
    bool isShared = origin.space() == sharedSpace, mayBeRead = origin.flags & Origin::mayBeRead;
    constexpr unsigned step = alignment < 8 ? alignment : 8,
                       kind = access & (writes | isAtomic | inBlock);
    Address rival = 0;
    // PoCL would take long to compile a function for each kind.
    if constexpr (isTranslated || (step < 4 && step != width))
      rival = enterAny(site, address, mayBeRead, width, access, isShared);
    else
      CUPROBE_ROLLED for (unsigned done = 0; done < width && !rival; done += step) rival =
          isShared ? enterAligned<step, kind, true>(site, address + done, mayBeRead)
                   : enterAligned<step, kind, false>(site, address + done, mayBeRead);
    if (__builtin_expect(rival != 0, 0))
      reportShadow(site, race, origin.name, Address(origin.start), address, width, {rival});
  }

  CUPROBE_COLD void startThread(Site kernel, Barriers kind) {
    if (!link.state)
      return;
    claimAnnouncement(kind | (canTrack(blockCount(), kind != noBarriers) ? Run::isAllTracked : 0));
    if (!(threadIdx.x | blockIdx.x) && !blockRank() && !rankInBlock() && isAnnounced())
      link.state->run.kernel = kernel, link.state->run.shape = shape();
    if (probes & raceProbe && kind != noBarriers && isTracked())
      ownPhase() = 0;
  }

  CUPROBE_COLD void countBarrier(Site site, bool isWritten) {
    if (!isTracked() || !hasBarriers())
      return;
    unsigned count = min(Phase{ownPhase()}.barriers() + 1, ~0u / Phase::barrier);
    ownPhase() = count * Phase::barrier;
    if (count == Stamp::lastBarrier)
      link.state->run.lacksBarriers = 1;
    if (barriers() != doubtfulBarriers)
      return;
#ifndef CUCL_CUDA_VERSION
    // Lanes that come together have the same to say.
    isWritten &= unsigned(__ffs(__activemask())) - 1 == rankInBlock() % 32;
#endif
    if (!isWritten)
      return;
    Block& block = link.state->tables.blocks[blockRank()];
    Address own = Address(count) << 32 | site, seen = atomicMax(&block.barriers[count % 2], own);
    if (seen >> 32 < count || seen == own)
      return;
    // Others have waited at another barrier in this one's place.
    ownBlock().hasDiverged = 1;
    Site other = Site(seen) != site ? Site(seen) : Site(ownBlock().barriers[~count % 2]);
    Report* report = draft(other ? other : site, skippedBarrier);
    if (report && report->site != site)
      report->other = site;
    post(report);
  }

  CUPROBE_COLD void countWarpBarrier(bool isWhole) {
    if (!isTracked() || !hasBarriers())
      return;
    // After one for part of a warp, its threads' counts can no longer be compared.
    if (isWhole && Phase{ownPhase()}.warpBarriers() != Stamp::lastWarpBarrier)
      ownPhase() += Phase::warpBarrier;
    else
      ownPhase() |= Stamp::lastWarpBarrier * Phase::warpBarrier;
  }

  CUPROBE_COLD void noteOrdering(unsigned what, bool leavesBlock) {
    if (!isTracked() || !hasBarriers())
      return;
    if ((ownPhase() & what) != what)
      ownPhase() |= what;
    Block& block = link.state->tables.blocks[blockRank()];
    if (leavesBlock && !link.state->run.usesBlocks)
      link.state->run.usesBlocks = 1;
    if (leavesBlock && what & Phase::hasFenced && !block.hasFenced)
      ownBlock().hasFenced = 1;
    if (leavesBlock && what & Phase::hasSignalled && !block.hasSignalled)
      ownBlock().hasSignalled = 1;
  }

  CUPROBE_COLD void reachEnd() {
    if (!isTracked() || barriers() != doubtfulBarriers)
      return;
    unsigned mark = ~Phase{ownPhase()}.barriers();
    if (ownBlock().leastAtEnd < mark)
      atomicMax(&link.state->tables.blocks[blockRank()].leastAtEnd, mark);
  }
};

} // namespace
} // namespace cuprobe
