// What the probes keep in device memory. The host sets it up, and reads it after each launch.
#pragma once

#include <stddef.h>

namespace cuprobe {

using Address = unsigned long long;
/// An index into the table of sites.h.
using Site = unsigned;

enum Probe : unsigned { memoryProbe = 1, initProbe = 2, raceProbe = 4 };
enum Access : unsigned { reads = 1, writes = 2, isAtomic = 4, isVolatile = 8 };
enum Fault : unsigned { outside, outsideArray, afterFree, onHost, misaligned, unwritten, race };

/// Blocks and threads past these limits get bounds checks only.
constexpr unsigned maxBlocks = 1 << 16, maxThreads = 1 << 24;
/// How many blocks have a shadow of their shared memory, and how many bytes it stands for.
constexpr unsigned shadowedBlocks = 64, sharedWindow = 256 << 10;
constexpr unsigned maxSharedObjects = 16;
/// A pointer this far past an allocation's end still belongs to it. Twice as much is allocated.
constexpr unsigned margin = 256;

/// One access to a word. 0 stands for none.
struct Stamp {
  static constexpr unsigned unknownSite = 0xfff, lastBarrier = 0x7fff, lastWarpBarrier = 0xff;
  Address bits;

  /// `phase` is the thread's count of barriers, followed by eight bits for those of its warp.
  __host__ __device__ static Stamp of(unsigned thread, unsigned phase, Site site, unsigned bytes,
                                      bool atomic) {
    Address shortSite = site < unknownSite ? site : unknownSite;
    return {Address(thread) << 40 | Address(phase) << 17 | shortSite << 5 | bytes << 1 | atomic};
  }
  __host__ __device__ unsigned thread() const { return bits >> 40; }
  __host__ __device__ unsigned phase() const { return bits >> 17 & 0x7fffff; }
  __host__ __device__ Site site() const { return bits >> 5 & unknownSite; }
  __host__ __device__ unsigned bytes() const { return bits >> 1 & 15; }
  __host__ __device__ bool atomic() const { return bits & 1; }
};

/// The last write to a word, and the last reads of two threads.
struct History {
  Address write, reads[2];
};

struct Object {
  enum Kind : unsigned { allocated, freed, host, shared };
  Address start, size;
  Site site;
  Kind kind;
  /// Code without probes may have written it.
  unsigned hasEscaped, hasHistory;
  /// A bit for each byte, and a history for each word. Either can be null.
  unsigned* written;
  History* histories;
};

struct Block {
  /// The most barriers that a thread has reached, followed by the site of the last.
  Address furthest;
  /// The complement of the fewest that a thread had passed at the kernel's closing brace.
  unsigned leastAtEnd;
  unsigned hasFenced, hasSignalled, usesShared;
};

struct SharedShadow {
  Object objects[maxSharedObjects];
  unsigned written[sharedWindow / 32];
};

struct Report {
  unsigned count;
  Fault fault;
  unsigned block[3], thread[3];
  /// In bytes, or in elements of an array.
  long long offset;
  Address width, size, other;
  Site object;
};

struct State {
  /// Takes the place of what a faulty access meant.
  alignas(256) char sink[1024];
  Object* objects;
  Block* blocks;
  unsigned* phases;
  SharedShadow* shared;
  History* sharedHistories;
  /// One for each site.
  Report* reports;
  unsigned objectCount, dynamicShared;
  /// The host has announced this launch. A library's own launches are not announced.
  unsigned isAnnounced;
  /// Set by kernels.
  unsigned hasReports, blockSize, blockCount;
};

} // namespace cuprobe
