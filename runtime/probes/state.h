// What the probes keep in memory that the device can reach.
#pragma once

#include <cuda_runtime.h>

// For what only pays on CUDA. In OpenCL a thread cannot end at a fault, so no test can move ahead.
#ifdef CUCL_CUDA_VERSION
#define CUPROBE_ON_CUDA(...)
#else
#define CUPROBE_ON_CUDA(...) __VA_ARGS__
#endif

namespace cuprobe {

using Address = unsigned long long;
/// A hash of a place in the source, so that files which are compiled apart agree on it.
using Site = unsigned;

#ifdef CUCL_CUDA_VERSION
/// The program goes through the OpenCL translation.
constexpr bool isTranslated = true;
#else
constexpr bool isTranslated = false;
#endif

enum Probe : unsigned {
  memoryProbe = 1,
  initProbe = 2,
  raceProbe = 4,
  profileProbe = 8,
  hookProbe = 16,
  traceProbe = 32
};
enum Access : unsigned { reads = 1, writes = 2, isAtomic = 4, isVolatile = 8, inBlock = 16 };
enum Space : unsigned { otherSpace, globalSpace, sharedSpace, constantSpace, localSpace };

struct Description {
  Site site;
  const char *file, *name, *macroUse;
  unsigned line, column;
};

struct SourceText {
  const char *file, *text;
};

constexpr unsigned maxThreads = isTranslated ? 1 << 24 : 1 << 26, maxBlocks = maxThreads / 128;
/// How many blocks have a shadow of their shared memory, and how many bytes it stands for.
constexpr unsigned shadowedBlocks = 64, sharedWindow = 256 << 10;
/// Shared memory has one address on a GPU, and one for each core on a CPU.
constexpr unsigned maxExposed = 1024;
constexpr unsigned maxOnlyRead = 8;
constexpr unsigned maxSites = 1 << 14, maxReports = 200, maxLoosePairs = 1 << 19;
/// A pointer this far past an allocation's end still belongs to it.
constexpr unsigned margin = 256;
/// The cache of allocations has an entry for each granule of addresses.
constexpr unsigned granule = 256 << 10, cacheSize = 1 << 18;

/// One access to a word.
struct Stamp {
  static constexpr unsigned threadIds = 1 << 28, lastBarrier = 0x7ff, lastWarpBarrier = 0x1f;
  /// Each launch takes new thread ids, so stamps of earlier ones need not be cleared.
  Address bits;

  __host__ __device__ static Stamp of(unsigned id, unsigned barriers, unsigned warpBarriers,
                                      unsigned slot, unsigned bytes, unsigned access) {
    unsigned scope = access & inBlock ? 1 : access & isAtomic ? 2 : 0;
    return {Address(id) << 36 | Address(barriers) << 25 |
            (warpBarriers << 20 | slot << 6 | bytes << 2 | scope)};
  }
  __host__ __device__ unsigned id() const { return bits >> 36; }
  __host__ __device__ unsigned barriers() const { return bits >> 25 & lastBarrier; }
  __host__ __device__ unsigned warpBarriers() const { return bits >> 20 & lastWarpBarrier; }
  __host__ __device__ unsigned slot() const { return bits >> 6 & (maxSites - 1); }
  __host__ __device__ unsigned bytes() const { return bits >> 2 & 15; }
  /// 0 for a plain access, 1 for one that is atomic within its block, 2 for any other atomic.
  __host__ __device__ unsigned scope() const { return bits & 3; }
};

/// A word's history is its last write, and the last reads of two threads.
constexpr unsigned stampsPerWord = 3;

/// Of global memory that is no allocation of the program's own.
struct LoosePair {
  Address pair, histories[2 * stampsPerWord];
};

struct alignas(16) Extent {
  Address start, size;
  /// A word that is set once code without probes may have written it, then a bit for each byte.
  unsigned* written;
  /// All words' writes come first, then their reads.
  Address* histories;

  __host__ __device__ Address words() const { return size / 4 + 1; }
};

struct Object {
  enum Kind : unsigned { allocated, freed, host };
  Extent extent;
  Site site;
  Kind kind;
};

struct Exposed {
  Address start;
  unsigned size;
  Site site;
};

struct Block {
  /// The last barrier with an even number and the last with an odd one: the number, then the site.
  Address barriers[2];
  /// The complement of the fewest that a thread had passed at the kernel's closing brace.
  unsigned leastAtEnd;
  unsigned hasFenced, hasSignalled, hasDiverged;
};

struct Shape {
  unsigned grid[3], block[3];

  __host__ __device__ Address blocks() const { return Address(grid[0]) * grid[1] * grid[2]; }
  __host__ __device__ unsigned blockSize() const { return block[0] * block[1] * block[2]; }
};

enum Fault : unsigned {
  outside,
  outsideArray,
  afterFree,
  onHost,
  throughNull,
  misaligned,
  unwritten,
  race,
  skippedBarrier,
  // The rest are warnings.
  someBlocks,
  someThreads,
  someWords,
  someBarriers
};

struct Report {
  Site site, kernel, object, other;
  Fault fault;
  unsigned slot, thread, otherThread, isReady;
  Shape shape;
  /// In bytes, or in elements of an array.
  long long offset;
  Address block, width, size;
};

/// In host memory, where it outlasts a fault on the device.
struct Outbox {
  unsigned hasNews, isFull;
  Report reports[maxReports];
};

struct Counters {
  Address threads, warps, bytes, sectors, leastSectors, bankConflicts, divergences;
};

/// What the host sets.
struct Tables {
  Object* objects;
  Outbox* outbox;
  Block* blocks;
  /// For each thread, see `Phase`.
  unsigned* phases;
  unsigned* sharedWritten;
  Address* sharedHistories;
  LoosePair* loose;
  Counters* counters;
  unsigned objectCount, dynamicShared;
};

/// Whether a kernel orders its threads, and whether only a test tells that they all take part.
enum Barriers : unsigned { noBarriers, evenBarriers, doubtfulBarriers };

/// The launch that `upkeep` has announced. A library's own launches, and graphs, are not announced.
struct Run {
  static constexpr unsigned barrierBits = 3, isAllTracked = 4, claimBits = 7;
  /// Of the first kernel to start after the announcement: its `launchMark`, `isAllTracked` and
  /// `Barriers`. It is one word, since all threads that start at once store it.
  unsigned claim;
  Site kernel;
  unsigned isAnnounced, usesShared, usesBlocks;
  /// It has passed the limit on loose words, or on barriers.
  unsigned lacksWords, lacksBarriers;
  Shape shape;
  /// Allocations that it only reads, where that fact does not follow each pointer into them.
  Address onlyRead[maxOnlyRead];
};

struct State {
  Extent cache[cacheSize], noExtent;
  /// Takes the place of what a faulty access meant.
  alignas(256) char sink[1024];
  Tables tables;
  Run run;
  /// The site of the kernel that started last, then a hash of its launch's shape.
  Address running;
  unsigned lastId, looseCount, reportCount, blocksConcluded;
  /// Shared objects whose address went where their bounds do not follow.
  Exposed exposed[maxExposed];
  /// A hash table that numbers the sites, and how often each had a fault.
  Site slots[maxSites];
  unsigned faults[maxSites];
};

struct Link {
  State* state;
  unsigned followsAllBlocks;
};

enum Task : unsigned {
  announceLaunch,
  concludeLaunch,
  /// Concludes one launch and announces the next.
  changeLaunch,
  cacheExtent,
  uncacheExtent
};

} // namespace cuprobe
