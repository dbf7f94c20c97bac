// The `init` probe, which tells what was written, and what it shares with `race`.
#pragma once

#include "bounds.h"

namespace cuprobe {

/// How much of an access lies in the word at \p place, which is \p done bytes into it. For sm_90,
/// ptxas 13.0 loses the sign in min(width - done, ...) once it learns that `width` is a constant.
__device__ inline unsigned bytesInWord(Address place, unsigned done, unsigned width) {
  return min(width, done + (unsigned(~place) % 4 + 1)) - done;
}

namespace {

struct Shadows : Objects {
  CUPROBE_COLD const Extent* searchExtent(Address address) {
    const Object* object = objectAt(address);
    return object ? &object->extent : &link.state->noExtent;
  }

  CUPROBE_HOT Extent extentAt(Address address) {
    const Extent* hit = cached(link.state, address);
    return *(__builtin_expect(address - hit->start < hit->size, 1) ? hit : searchExtent(address));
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
      count = bytesInWord(place, done, width);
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
};

} // namespace
} // namespace cuprobe
