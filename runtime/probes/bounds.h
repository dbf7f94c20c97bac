// Finds the object behind an address, and holds accesses to it.
#pragma once

#include "origin.h"
#include "threads.h"

namespace cuprobe {

namespace {

struct Objects : Thread {
  /// Null for what a library has allocated, and for all that is no allocation.
  CUPROBE_HOT const Object* objectAt(Address address) {
    const Tables& tables = link.state->tables;
    unsigned low = 0, high = tables.objectCount;
    while (low < high) {
      unsigned middle = (low + high) / 2;
      if (tables.objects[middle].extent.start <= address)
        low = middle + 1;
      else
        high = middle;
    }
    if (!low)
      return nullptr;
    const Object* object = tables.objects + low - 1;
    Address reach = object->extent.size + (object->kind == Object::host ? 1 : margin);
    return address - object->extent.start < reach ? object : nullptr;
  }

  /// Addresses below it are those of members and elements of a null pointer.
  static constexpr Address nullPage = 4096;

  /// The start and the size that may be accessed. The table does not change while kernels run, so
  /// the compiler may move and merge these calls.
  CUPROBE_ON_CUDA(__attribute__((const))) CUPROBE_COLD ulonglong2 searchBounds(Address address) {
    const Object* object = link.state ? objectAt(address) : nullptr;
    if (!object)
      return {0, link.state && address < nullPage ? 0 : Bounds::endless};
    return {object->extent.start, object->kind == Object::allocated ? object->extent.size : 0};
  }

  CUPROBE_HOT Extent* cached(State* state, Address address) {
    return state->cache + unsigned(address / granule) % cacheSize;
  }

  CUPROBE_HOT Origin allocationOf(const volatile void* pointer) {
    Address address = Address(pointer);
    ulonglong2 bounds = {0, 0};
    if (link.state)
      bounds = __ldg((const ulonglong2*)cached(link.state, address));
    if (__builtin_expect(address - bounds.x >= bounds.y, 0))
      bounds = searchBounds(address);
    return {(const volatile char*)bounds.x, bounds.y, 0,
            globalSpace | Origin::isKnown | Origin::allMatters};
  }

  /// On a GPU an address tells its own space, which is all that some probes want.
  static constexpr bool needsExposed = isTranslated || probes & (memoryProbe | initProbe);

  /// Each thread enters an object before it passes its address on, so none has to wait for another.
  CUPROBE_COLD void enterExposed(Site site, Address start, unsigned size) {
    if (probes == memoryProbe)
      claimAnnouncement(0);
    CUPROBE_ROLLED for (unsigned i = 0; isAnnounced() && i < maxExposed; ++i) {
      Exposed& entry = link.state->exposed[i];
      Address found = entry.start == start ? start : atomicCAS(&entry.start, Address(), start);
      if (found != 0 && found != start)
        continue;
      if (entry.size != size || !entry.site)
        entry.start = start, entry.size = size, entry.site = site;
      return;
    }
  }

  /// The first and the last blocks have a shadow of their shared memory.
  CUPROBE_HOT unsigned shadowSlot() {
    Address half = shadowedBlocks / 2, fromEnd = blockCount() - 1 - blockRank();
    return unsigned(blockRank() < half ? blockRank() : half + min(fromEnd, half));
  }

  CUPROBE_HOT unsigned sharedFlags() {
    bool isFollowed = link.followsAllBlocks || shadowSlot() < shadowedBlocks;
    return sharedSpace | Origin::isKnown | (isFollowed ? +Origin::allMatters : 0u);
  }

  __attribute__((pure)) CUPROBE_COLD Exposed exposedAt(Address address) {
    const Exposed* all = link.state->exposed;
    CUPROBE_ROLLED for (unsigned i = 0; i < maxExposed && all[i].start;
                        ++i) if (address - all[i].start < all[i].size + !all[i].size) return all[i];
    return {};
  }

  /// A kernel's pointer parameter number \p position leads to \p start, which nothing writes.
  CUPROBE_COLD void enterOnlyRead(unsigned position, Address start) {
    if (isAnnounced() && link.state->run.onlyRead[position] != start)
      link.state->run.onlyRead[position] = start;
  }

  CUPROBE_HOT Origin withUsage(Origin allocation) {
    bool isOnlyRead = false;
    if (probes & raceProbe && allocation.start)
      for (unsigned i = 0; i < maxOnlyRead; ++i)
        isOnlyRead |= link.state->run.onlyRead[i] == Address(allocation.start);
    allocation.flags &= isOnlyRead ? ~Origin::readsMatter : ~0u;
    return allocation;
  }

  /// For a pointer that came from nobody knows where.
  CUPROBE_HOT Origin lookUp(const volatile void* pointer, const volatile void* target) {
    Origin origin{nullptr, Bounds::endless, 0, Origin::isKnown};
#ifdef CUCL_CUDA_VERSION
    if (Origin allocation = allocationOf(pointer); allocation.size != Bounds::endless)
      return withUsage(allocation);
#else
    if (__isGlobal((const void*)pointer))
      return withUsage(allocationOf(pointer));
    if (!__isShared((const void*)pointer))
      return origin;
    origin.flags = sharedFlags();
#endif
    if (!needsExposed || !isAnnounced())
      return origin;
    // A pointer to one shared array's end, or just before its start, is in its neighbour.
    Exposed found = exposedAt(Address(target));
    if (!found.site)
      found = exposedAt(Address(pointer));
    if (!found.site)
      return origin;
    return {(const volatile char*)found.start, found.size, found.site, sharedFlags()};
  }

  CUPROBE_HOT unsigned dynamicSharedSize() {
#ifdef CUCL_CUDA_VERSION
    return link.state && link.state->run.isAnnounced ? link.state->tables.dynamicShared : ~0u;
#else
    unsigned size;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
    return size;
#endif
  }

  /// \p allocation is the object's start if it is no variable.
  CUPROBE_HOT Report* draftAt(Site site, Fault fault, Site name, Address allocation, Address size,
                              long long offset, Address width) {
    const Object* object = name || !allocation ? nullptr : objectAt(allocation);
    if (object && object->kind != Object::allocated)
      fault = object->kind == Object::freed ? afterFree : onHost;
    if (fault == outside && !name && !allocation)
      fault = throughNull;
    Report* report = draft(site, fault);
    if (!report)
      return nullptr;
    report->object = object ? object->site : name ? name : site;
    report->offset = offset, report->width = width, report->size = size;
    return report;
  }

  CUPROBE_COLD void reportAccess(Site site, Fault fault, Site name, Address allocation,
                                 Address size, long long offset, unsigned width) {
    if (link.state)
      post(draftAt(site, fault, name, allocation, size, offset, width));
    CUPROBE_ON_CUDA(else __trap();)
  }

  /// On CUDA the thread ends here. A test that never returns costs least, lets the compiler drop
  /// those that repeat it, and leaves the access as it was. The end has to stand in the caller:
  /// ptxas would keep the caller's registers alive across a call, and add the report's to them.
  CUPROBE_HOT void refuse(Site site, Fault fault, Site name, Address allocation, Address size,
                          long long offset, unsigned width) {
    reportAccess(site, fault, name, allocation, size, offset, width);
    CUPROBE_ON_CUDA(asm volatile("exit;"); __builtin_unreachable();)
  }

  /// One branch for both faults, since most of a test's cost is its branch.
  CUPROBE_HOT bool isWithin(Site site, const Origin& origin, const volatile void* base,
                            const volatile void* pointer, unsigned width, unsigned alignment) {
    long long offset = (const volatile char*)pointer - origin.start;
    long long address = (long long)pointer, start = (long long)origin.start;
    // Taking a thread's own array's address would keep it out of registers.
    bool isOutside = origin.name
                         ? offset < 0 || offset > (long long)origin.size - width
                         : (address < start) | (address > start + (long long)origin.size - width);
    bool isSkewed = origin.space() != localSpace && Address(base) % alignment;
    if (__builtin_expect(!(isOutside | isSkewed), 1))
      return true;
    refuse(site, isOutside ? outside : misaligned, origin.name, origin.name ? 0 : start,
           origin.size, offset, isOutside ? width : alignment);
    return false;
  }
};

} // namespace
} // namespace cuprobe
