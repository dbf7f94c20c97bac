// The `init` and `race` probes: what was written, and by whom.
#pragma once

#include "bounds.h"

namespace cuprobe {

/// A thread's count of barriers, that of its warp since then, and what else it did to order.
struct Phase {
  static constexpr unsigned hasFenced = 1, hasSignalled = 2, warpBarrier = 4, barrier = 128;
  unsigned bits;

  __device__ unsigned barriers() const { return bits / barrier; }
  __device__ unsigned warpBarriers() const { return bits % barrier / warpBarrier; }
};

namespace {

struct Shadows : Objects {
  CUPROBE_HOT bool hasBarriers() { return link.state->run.kernel & 1; }

  CUPROBE_HOT bool isTracked() {
    return isAnnounced() && (blockRank() + 1) * blockSize() <= maxThreads &&
           (blockRank() < maxBlocks || !hasBarriers());
  }

  CUPROBE_HOT unsigned& ownPhase() { return link.state->tables.phases[threadRank()]; }
  CUPROBE_HOT volatile Block& ownBlock() { return link.state->tables.blocks[blockRank()]; }

  /// \p later is the running thread's own.
  CUPROBE_HOT bool areOrdered(Stamp earlier, Stamp later, bool isShared) {
    const Tables& tables = link.state->tables;
    if (earlier.id() <= link.state->lastId || earlier.id() == later.id() ||
        !(earlier.bytes() & later.bytes()))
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

  /// Enters the access, and gives an earlier one that it races with, or 0. Each side enters itself
  /// before it looks for the other, so one of the two finds the race whatever their timing.
  CUPROBE_HOT Address enterWord(Address* history, Address stride, Stamp stamp, bool isWrite,
                                unsigned flags) {
    volatile Address* seen = history;
    bool isShared = (flags & Origin::spaceBits) == sharedSpace;
    if (isWrite) {
      if (Stamp write{atomicExch(history, stamp.bits)}; !areOrdered(write, stamp, isShared))
        return write.bits;
      if (!(flags & Origin::mayBeRead))
        return 0;
      Stamp first{seen[stride]}, second{seen[2 * stride]};
      return !areOrdered(first, stamp, isShared)    ? first.bits
             : !areOrdered(second, stamp, isShared) ? second.bits
                                                    : 0;
    }
    Stamp write{isShared ? *seen : 0}, first{isShared ? seen[stride] : 0},
        second{isShared ? seen[2 * stride] : 0};
    // A later write races with one of two such reads if it does with this one.
    auto standsFor = [&](Stamp read) {
      return isShared && read.id() - (stamp.id() - rankInBlock()) < blockSize() &&
             read.barriers() == stamp.barriers() && !read.warpBarriers() && !stamp.warpBarriers() &&
             read.bytes() == stamp.bytes() && !read.scope();
    };
    if (first.bits != stamp.bits &&
        !(standsFor(first) && standsFor(second) && first.id() != second.id())) {
      Stamp previous{atomicExch(history + stride, stamp.bits)};
      if (previous.id() > link.state->lastId && previous.id() != stamp.id())
        seen[2 * stride] = previous.bits;
      write.bits = *seen;
    }
    return areOrdered(write, stamp, isShared) ? 0 : write.bits;
  }

  CUPROBE_COLD Address* looseHistory(Address word) {
    for (unsigned i = 0; i < 4; ++i) {
      LooseWord& entry =
          link.state->tables.loose[(word + (word >> 10) * 0x9e3779b1 + i * 65537) % maxLooseWords];
      Address found = entry.word ? entry.word : atomicCAS(&entry.word, Address(), word);
      if (!found)
        atomicAdd(&link.state->looseCount, 1u);
      if (!found || found == word)
        return entry.history;
    }
    if (word % 1024 == 0)
      warn(someWords);
    return nullptr;
  }

  CUPROBE_HOT Extent extentAt(Address address) {
    const Extent* hit = cached(link.state, address);
    if (address - hit->start < hit->size)
      return *hit;
    const Object* object = objectAt(address);
    return object ? object->extent : Extent{};
  }

  CUPROBE_COLD void reportShadow(Site site, Fault fault, Site name, Address start, Address address,
                                 unsigned width, Stamp rival) {
    Report* report = draftAt(site, fault, name, name ? 0 : start, 0,
                             start ? (long long)(address - start) : -1, width);
    if (report && rival.bits) {
      report->other = link.state->slots[rival.slot()];
      report->otherThread = rival.id() - link.state->lastId - 1;
    }
    post(report);
  }

  CUPROBE_COLD void findRace(Site site, Site name, Address start, unsigned flags, Address address,
                             unsigned width, unsigned access) {
    if (!isTracked())
      return;
    State& state = *link.state;
    Address *histories, stride, first;
    if ((flags & Origin::spaceBits) == sharedSpace) {
      unsigned slot = link.followsAllBlocks ? blockRank() % shadowedBlocks : shadowSlot();
      stride = sharedWindow / 4, first = address % sharedWindow / 4;
      histories = state.tables.sharedHistories + slot * stride * stampsPerWord;
      if (!state.run.usesShared)
        state.run.usesShared = 1;
    } else {
      Extent extent = extentAt(address);
      if (extent.start && (!extent.histories || address - extent.start + width > extent.size))
        return;
      histories = extent.histories, stride = extent.words(), first = (address - extent.start) / 4;
    }

    Phase phase{hasBarriers() ? ownPhase() : 0};
    unsigned slot = slotOf(site);
    for (unsigned done = 0, count, word = 0; done < width; done += count, ++word) {
      unsigned skew = (address + done) % 4;
      count = min(width - done, 4 - skew);
      Stamp stamp =
          Stamp::of(state.lastId + 1 + threadRank(), min(phase.barriers(), +Stamp::lastBarrier),
                    phase.warpBarriers(), slot, ((1u << count) - 1) << skew, access);
      Address* history = !histories              ? looseHistory(first + word)
                         : first + word < stride ? histories + first + word
                                                 : nullptr;
      if (Address rival =
              history ? enterWord(history, histories ? stride : 1, stamp, access & writes, flags)
                      : 0)
        return reportShadow(site, race, name, start, address, width, {rival});
    }
  }

  /// An `access` of 0 is one by a library, which may or may not write.
  CUPROBE_COLD void findUnwritten(Site site, Site name, Address start, bool isShared,
                                  const volatile char* bytes, unsigned width, unsigned access) {
    Address address = Address(bytes), offset = address;
    unsigned* written;
    if (isShared) {
      if (!isAnnounced() || shadowSlot() >= shadowedBlocks)
        return;
      written = link.state->tables.sharedWritten + shadowSlot() * (sharedWindow / 32);
      link.state->run.usesShared = 1;
    } else {
      Extent extent = link.state ? extentAt(address) : Extent{};
      offset = address - extent.start;
      if (!extent.written || *extent.written || offset + width > extent.size)
        return;
      written = extent.written + 1;
    }
    bool isDefined = !(access & reads);
    for (unsigned done = 0, count; done < width; done += count) {
      Address place = isShared ? (offset + done) % sharedWindow : offset + done;
      count = min(width - done, unsigned(4 - place % 4));
      unsigned mask = ((1u << count) - 1) << place % 32;
      unsigned known = *(volatile unsigned*)&written[place / 32] & mask;
      // A new allocation is all zeros, so anything else in it was written.
      for (unsigned i = 0; !known && !isShared && i < count; ++i)
        isDefined |= bytes[done + i] != 0;
      isDefined |= known != 0;
      if ((!access || access & writes) && known != mask)
        atomicOr(&written[place / 32], mask);
    }
    if (!isDefined)
      reportShadow(site, unwritten, name, start, address, width, {0});
  }

  /// Code without probes gets the object, and may write all of it.
  CUPROBE_COLD void giveAway(Site site, Origin origin, const volatile void* pointer) {
    if (origin.space() == sharedSpace && origin.size <= sharedWindow)
      findUnwritten(site, 0, 0, true, origin.start, unsigned(origin.size), 0);
    else if (unsigned* written = link.state ? extentAt(Address(pointer)).written : nullptr)
      *written = 1;
  }

  CUPROBE_COLD void startThread(Site kernel, bool isPhased) {
    if (!link.state)
      return;
    Run& run = link.state->run;
    Address mark = Address(kernel) << 32 | shapeHash() | isPhased;
    if (run.kernel != mark)
      run.kernel = mark;
    if (!blockRank() && !rankInBlock() && run.isAnnounced)
      run.shape = shape();
    if (probes & raceProbe && isPhased && isTracked())
      ownPhase() = 0;
  }

  CUPROBE_COLD void countBarrier(Site site, bool isWritten) {
    if (!isTracked() || !hasBarriers())
      return;
    unsigned count = min(Phase{ownPhase()}.barriers() + 1, ~0u / Phase::barrier);
    ownPhase() = count * Phase::barrier;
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
    if (leavesBlock && what & Phase::hasFenced && !block.hasFenced)
      ownBlock().hasFenced = 1;
    if (leavesBlock && what & Phase::hasSignalled && !block.hasSignalled)
      ownBlock().hasSignalled = 1;
  }

  CUPROBE_COLD void reachEnd() {
    if (!isTracked() || !hasBarriers())
      return;
    unsigned mark = ~Phase{ownPhase()}.barriers();
    if (ownBlock().leastAtEnd < mark)
      atomicMax(&link.state->tables.blocks[blockRank()].leastAtEnd, mark);
  }
};

} // namespace
} // namespace cuprobe
