// The device side of the probes, in terms of addresses.
#pragma once

#include "sites.h"

namespace cuprobe {

static __device__ State* state;

static __device__ inline unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
static __device__ inline Address blockRank() {
  return (Address(blockIdx.z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
static __device__ inline unsigned threadRank() {
  return unsigned(blockRank()) * blockSize() +
         (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

/// Whether the block's threads have records of their own.
static __device__ inline bool isTracked() {
  if (!state || !state->isAnnounced)
    return false;
  if (!state->blockSize) {
    Address count = Address(gridDim.x) * gridDim.y * gridDim.z;
    state->blockCount = count < ~0u ? unsigned(count) : ~0u;
    state->blockSize = blockSize();
  }
  return blockRank() < maxBlocks && (blockRank() + 1) * blockSize() <= maxThreads;
}

static __device__ inline void report(Site site, Fault fault, const Object& object, long long offset,
                                     Address width, Address other = 0) {
  Report& first = state->reports[site];
  if (first.count > 1 << 30 || atomicAdd(&first.count, 1u))
    return;
  state->hasReports = 1;
  first.fault = fault, first.offset = offset, first.width = width, first.other = other;
  first.size = object.size, first.object = object.site;
  first.block[0] = blockIdx.x, first.block[1] = blockIdx.y, first.block[2] = blockIdx.z;
  first.thread[0] = threadIdx.x, first.thread[1] = threadIdx.y, first.thread[2] = threadIdx.z;
}

static __device__ inline Object* sharedObjects() {
  return blockRank() < shadowedBlocks && isTracked() ? state->shared[blockRank()].objects : nullptr;
}

/// Each thread enters an object before it uses it, so none has to wait for another.
static __device__ inline void enterShared(Site site, Address start, Address size) {
  Object* objects = sharedObjects();
  for (unsigned i = 0; objects && i < maxSharedObjects; ++i) {
    Address found = objects[i].start == start ? start : atomicCAS(&objects[i].start, 0ULL, start);
    if (found == 0 || found == start) {
      objects[i].size = size, objects[i].site = site, objects[i].kind = Object::shared;
      state->blocks[blockRank()].usesShared = 1;
      return;
    }
  }
}

/// Null for private memory, and for what a library has allocated.
static __device__ inline Object* objectAt(Address address) {
  unsigned low = 0, high = state->objectCount;
  while (low < high) {
    unsigned middle = (low + high) / 2;
    if (state->objects[middle].start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  Object* object = low ? state->objects + low - 1 : nullptr;
  if (object &&
      address - object->start < object->size + (object->kind == Object::host ? 1 : margin))
    return object;
  object = sharedObjects();
  for (unsigned i = 0; object && i < maxSharedObjects && object[i].start; ++i)
    if (address - object[i].start < object[i].size)
      return object + i;
  return nullptr;
}

/// Holds an access to the object that its pointer, `origin`, points into.
static __device__ inline bool isAllowed(Site site, Address origin, Address address, Address width,
                                        Address alignment) {
  if (!state)
    return true;
  Object* object = objectAt(origin);
  // A pointer to one shared array's end, or just before its start, is in its neighbour.
  if (!object || (object->kind == Object::shared && address - object->start >= object->size))
    if (Object* target = objectAt(address))
      object = target;
  if (!object)
    return true;
  Address offset = address - object->start;
  Fault fault = object->kind == Object::freed                             ? afterFree
                : object->kind == Object::host                            ? onHost
                : offset >= object->size || width > object->size - offset ? outside
                                                                          : misaligned;
  if (fault == misaligned && address % alignment == 0)
    return true;
  report(site, fault, *object, offset, fault == misaligned ? alignment : width);
  return false;
}

static __device__ inline bool areOrdered(Stamp earlier, Stamp later) {
  unsigned size = blockSize(), first = earlier.thread(), second = later.thread();
  if (first == second || !(earlier.bytes() & later.bytes()) || (earlier.atomic() && later.atomic()))
    return true;
  if (first / size == second / size) {
    unsigned a = earlier.phase(), b = later.phase();
    bool inOneWarp = first % size / 32 == second % size / 32;
    if (a >> 8 != b >> 8 || a >> 8 == Stamp::lastBarrier ||
        (inOneWarp && (a != b || (a & 0xff) == Stamp::lastWarpBarrier)))
      return true;
  }
  // The later block has seen a flag, which a fence may have put behind the earlier access.
  volatile Block &one = state->blocks[first / size], &other = state->blocks[second / size];
  return other.hasSignalled && (one.hasFenced || other.hasFenced);
}

/// Enters the access, and gives an earlier one that it races with, or 0.
static __device__ inline Address enter(History& history, Stamp stamp, bool isWrite) {
  volatile History& seen = history;
  Address rivals[3] = {};
  if (isWrite) {
    rivals[0] = atomicExch(&history.write, stamp.bits), rivals[1] = seen.reads[0],
    rivals[2] = seen.reads[1];
  } else {
    Stamp previous{atomicExch(&history.reads[0], stamp.bits)};
    if (previous.bits && previous.thread() != stamp.thread())
      seen.reads[1] = previous.bits;
    rivals[0] = seen.write;
  }
  for (Address rival : rivals)
    if (rival && !areOrdered({rival}, stamp))
      return rival;
  return 0;
}

/// An `access` of 0 is one by a library, which may or may not write.
static __device__ inline void observe(Site site, const volatile char* bytes, Address width,
                                      unsigned access) {
  Address address = Address(bytes);
  Object* object = state ? objectAt(address) : nullptr;
  if (!object || address - object->start + width > object->size)
    return;
  bool isShared = object->kind == Object::shared;
  unsigned* written = isShared ? state->shared[blockRank()].written : object->written;
  History* histories = isShared && probes & raceProbe
                           ? state->sharedHistories + blockRank() * (sharedWindow / 4)
                           : object->histories;
  bool findsRaces = probes & raceProbe && histories && access && isTracked();
  if (findsRaces)
    object->hasHistory = 1;
  if (findsRaces && access & (isAtomic | isVolatile))
    state->blocks[blockRank()].hasSignalled = 1;

  Address offset = address - object->start, rival = 0;
  bool isDefined = !(probes & initProbe) || !written || object->hasEscaped || !(access & reads);
  for (Address done = 0, count; done < width; done += count) {
    Address place = isShared ? (address + done) % sharedWindow : offset + done;
    count = min(width - done, 4 - place % 4);
    unsigned mask = ((1u << count) - 1) << place % 32;
    if (probes & initProbe && written) {
      unsigned known = *(volatile unsigned*)&written[place / 32] & mask;
      // A new allocation is all zeros, so anything else in it was written.
      for (Address i = 0; !known && !isShared && i < count; ++i)
        isDefined |= bytes[done + i] != 0;
      isDefined |= known != 0;
      if ((!access || access & writes) && known != mask)
        atomicOr(&written[place / 32], mask);
    }
    if (findsRaces && !rival)
      rival = enter(histories[place / 4],
                    Stamp::of(threadRank(), state->phases[threadRank()], site,
                              mask >> (place % 32 & 28), access & isAtomic),
                    access & writes);
  }
  if (rival || !isDefined)
    report(site, rival ? race : unwritten, *object, offset, width, rival);
}

static __device__ inline void countBarrier(Site site, bool isWritten) {
  if (!isTracked())
    return;
  unsigned& phase = state->phases[threadRank()];
  unsigned count = min((phase >> 8) + 1, +Stamp::lastBarrier);
  phase = count << 8;
  if (isWritten)
    atomicMax(&state->blocks[blockRank()].furthest, Address(count) << 32 | site);
}

static __device__ inline void countWarpBarrier(bool isWhole) {
  if (!isTracked())
    return;
  // After one for part of a warp, its threads' counts can no longer be compared.
  unsigned& phase = state->phases[threadRank()];
  phase = isWhole && (phase & 0xff) != Stamp::lastWarpBarrier ? phase + 1
                                                              : phase | Stamp::lastWarpBarrier;
}

} // namespace cuprobe
