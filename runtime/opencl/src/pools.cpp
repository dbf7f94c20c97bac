// Memory that is allocated and freed in a stream's order. A pool keeps what is freed, for later
// work in the same stream at once and for any work once that stream has got there.
#include "../include/cucl/launch.h"
#include "graphs.h"
#include "memory.h"

#include <algorithm>

struct CUmemPoolHandle_st {
  struct Spare {
    cucl::Allocation* memory;
    /// Null if no work uses it.
    cucl::Stream stream;
    unsigned long submitted;
  };

  cucl::Device* device;
  cucl::Allocation::Kind kind = cucl::Allocation::onDevice;
  /// By capacity.
  std::multimap<size_t, Spare> spare = {};
  size_t spareBytes = 0;
  /// By cudaMemPoolAttr.
  unsigned long long attributes[9] = {0, 1, 1, 1};
  std::map<int, cudaMemAccessFlags> access = {};

  void count(cudaMemPoolAttr current, cudaMemPoolAttr high, size_t change) {
    attributes[high] = std::max(attributes[high], attributes[current] += change);
  }
  void use(size_t change) {
    count(cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh, change);
  }
  void reserve(size_t change) {
    count(cudaMemPoolAttrReservedMemCurrent, cudaMemPoolAttrReservedMemHigh, change);
  }
};

namespace cucl {
namespace {

struct Pools {
  /// Destroyed ones stay, since their memory may outlive them.
  std::vector<cudaMemPool_t> all;
  std::set<cudaMemPool_t> alive;
  std::map<const Device*, cudaMemPool_t> byDefault, current, forWorkspaces[2];
};

Pools& pools() { return immortal<Pools>(); }

cudaMemPool_t createPool(Device& owner) {
  cudaMemPool_t pool = pools().all.emplace_back(new CUmemPoolHandle_st{&owner});
  pools().alive.insert(pool);
  return pool;
}

cudaMemPool_t poolIn(std::map<const Device*, cudaMemPool_t>& table, Device& owner) {
  cudaMemPool_t& pool = table[&owner];
  return pool ? pool : pool = createPool(owner);
}

cudaMemPool_t currentPool(Device& owner) {
  cudaMemPool_t chosen = pools().current[&owner];
  return pools().alive.count(chosen) ? chosen : poolIn(pools().byDefault, owner);
}

template <class Use> cudaError_t withPool(cudaMemPool_t pool, Use use) {
  Lock hold = lock();
  return pools().alive.count(pool) ? use() : badValue();
}

/// Leaves at least `kept` bytes reserved.
bool trim(cudaMemPool_t pool, size_t kept) {
  Lock hold = lock();
  std::vector<CUmemPoolHandle_st::Spare> taken;
  auto& spare = pool->spare;
  while (!spare.empty() &&
         pool->attributes[cudaMemPoolAttrReservedMemCurrent] - spare.begin()->first >= kept) {
    pool->reserve(-spare.begin()->first);
    pool->spareBytes -= spare.begin()->first;
    taken.push_back(spare.extract(spare.begin()).mapped());
  }
  for (const auto& [memory, stream, submitted] : taken) {
    hold.unlock();
    if (stream && stream->finished < submitted)
      stream->finish();
    hold.lock();
    release(*memory);
  }
  return !taken.empty();
}

Allocation* reuse(cudaMemPool_t pool, size_t size, const Stream& user) {
  auto& spare = pool->spare;
  for (auto entry = spare.lower_bound(size);
       entry != spare.end() && entry->first / 4 <= size + 4096; ++entry) {
    auto [memory, stream, submitted] = entry->second;
    if (!stream || stream == user || stream->finished >= submitted) {
      pool->spareBytes -= entry->first;
      spare.erase(entry);
      return memory;
    }
  }
  return nullptr;
}

/// Steps of an eighth, so that sizes that creep up mostly fit what is there.
size_t capacityFor(size_t size) {
  size_t step = 512;
  while (step < size / 8)
    step *= 2;
  return std::max(size, roundUp(size, step));
}

void keep(Allocation& memory, const Stream& stream) {
  cudaMemPool_t pool = memory.pool;
  pool->use(-memory.size);
  pool->spareBytes += memory.capacity;
  pool->spare.insert({memory.capacity, {&memory, stream, stream ? stream->submitted.load() : 0}});
}

cudaError_t allocateInStream(void** pointer, size_t size, cudaMemPool_t pool, cudaStream_t handle) {
  Stream stream = findStream(handle);
  if (!stream || !pointer)
    return stream ? badValue() : badHandle();
  OnDevice scope(*pool->device);
  if (!size)
    return answer(pointer, nullptr);
  if (isCapturing(handle)) {
    Operation allocation = allocationOf(size);
    *pointer = allocation.memory.get();
    return record(handle, allocation);
  }

  Lock hold = lock();
  Allocation* memory = reuse(pool, size, stream);
  if (!memory) {
    bool hoards = pool->spareBytes > pool->device->properties.totalGlobalMem / 16;
    hold.unlock();
    if (hoards)
      trim(pool, 0);
    if (cudaError_t error = allocateInto(pointer, capacityFor(size), pool->kind))
      return error;
    hold.lock();
    memory = allocationAt(*pointer);
    memory->pool = pool;
    pool->reserve(memory->capacity);
  }
  memory->isSpare = false;
  memory->size = size;
  pool->use(size);
  *pointer = memory->start;
  return deviceFault();
}

/// Shared by the nodes that allocate or free the memory, whose address never changes.
std::shared_ptr<void> heldByGraphs(Allocation& memory) {
  std::shared_ptr<void> held = memory.graphs.lock();
  if (!held)
    memory.graphs = held = std::shared_ptr<void>(memory.start, [](void* start) {
      Lock hold = lock();
      if (!std::exchange(allocationAt(start)->isSpare, false))
        return;
      hold.unlock();
      cudaFree(start);
    });
  return held;
}

} // namespace

Operation allocationOf(size_t size) {
  Operation result(cudaGraphNodeTypeMemAlloc);
  void* start = nullptr;
  result.error = size ? allocateInto(&start, size, Allocation::onDevice) : badValue();
  Lock hold = lock();
  if (!result.error) {
    allocationAt(start)->isSpare = true;
    result.memory = heldByGraphs(*allocationAt(start));
  }
  return result;
}

Operation releaseOf(void* pointer) {
  Operation result(cudaGraphNodeTypeMemFree);
  Lock hold = lock();
  Allocation* memory = allocationAt(pointer);
  if (memory && memory->start == pointer && memory->kind == Allocation::onDevice && !memory->pool)
    result.memory = heldByGraphs(*memory);
  else
    result.error = badValue();
  return result;
}

bool trimPools() {
  Lock hold = lock();
  std::vector<cudaMemPool_t> all = pools().all;
  hold.unlock();
  bool hasFreed = false;
  for (cudaMemPool_t pool : all)
    hasFreed |= pool->device == &device() && trim(pool, 0);
  return hasFreed;
}

void takeBack(Allocation& memory) {
  memory.isSpare = true;
  if (memory.pool)
    keep(memory, nullptr);
}

void Workspace::take(size_t size, bool forHost) {
  Lock hold = lock();
  Stream found = findStream(stream);
  cudaMemPool_t pool = poolIn(pools().forWorkspaces[forHost], found ? found->device : device());
  pool->kind = forHost ? Allocation::pinned : Allocation::onDevice;
  hold.unlock();
  if (allocateInStream(&memory, std::max<size_t>(size, 1), pool, stream) ==
      cudaErrorMemoryAllocation)
    fatal("no device memory is left for a library call's " + std::to_string(size) +
          " bytes of workspace");
}

Workspace::~Workspace() { cudaFreeAsync(memory, stream); }

} // namespace cucl

using cucl::Allocation;
using cucl::answer;
using cucl::badValue;
using cucl::Device;
using cucl::pools;
using cucl::withPool;

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  cudaError_t error = withPool(pool, [] { return cudaSuccess; });
  return error ? error : cucl::allocateInStream(pointer, size, pool, stream);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found)
    return cucl::badHandle();
  cudaMemPool_t pool = cucl::currentPool(found->device);
  hold.unlock();
  return cucl::allocateInStream(pointer, size, pool, stream);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  if (!pointer)
    return cucl::deviceFault();
  if (cucl::isCapturing(stream))
    return cucl::record(stream, cucl::releaseOf(pointer));
  cucl::Submission work(stream);
  if (work.error)
    return work.error;
  cucl::Lock hold = cucl::lock();
  Allocation* memory = cucl::allocationAt(pointer);
  if (memory && memory->pool && memory->start == pointer && !std::exchange(memory->isSpare, true)) {
    cucl::keep(*memory, work.stream);
    return cudaSuccess;
  }
  hold.unlock();
  return cudaFree(pointer);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  Device* found = cucl::deviceNumbered(device);
  cucl::Lock hold = cucl::lock();
  return found ? answer(pool, cucl::poolIn(pools().byDefault, *found)) : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  Device* found = cucl::deviceNumbered(device);
  cucl::Lock hold = cucl::lock();
  return found ? answer(pool, cucl::currentPool(*found)) : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return withPool(pool, [&] {
    return pool->device->ordinal == device ? answer(&pools().current[pool->device], pool)
                                           : badValue();
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* wanted) {
  if (!pool || !wanted || wanted->allocType != cudaMemAllocationTypePinned)
    return badValue();
  if (wanted->location.type != cudaMemLocationTypeDevice || wanted->handleTypes)
    cucl::fatal("memory pools on the host or shared with other processes are not translated");
  Device* found = cucl::deviceNumbered(wanted->location.id);
  cucl::Lock hold = cucl::lock();
  return found ? answer(pool, cucl::createPool(*found)) : badValue();
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  cudaError_t error = withPool(pool, [&] {
    return pool != pools().byDefault[pool->device] && pools().alive.erase(pool) ? cudaSuccess
                                                                                : badValue();
  });
  if (!error)
    cucl::trim(pool, 0);
  return error;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t kept) {
  cudaError_t error = withPool(pool, [] { return cudaSuccess; });
  if (!error)
    cucl::trim(pool, kept);
  return error;
}

// The first three attributes are ints, and the others have 64 bits.

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr which, void* value) {
  return withPool(pool, [&] {
    if (unsigned(which) - 1 >= cudaMemPoolAttrUsedMemHigh)
      return badValue();
    return which < cudaMemPoolAttrReleaseThreshold
               ? answer(static_cast<int*>(value), pool->attributes[which])
               : answer(static_cast<size_t*>(value), pool->attributes[which]);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr which, void* value) {
  return withPool(pool, [&] {
    if (!value || unsigned(which) - 1 >= cudaMemPoolAttrUsedMemHigh ||
        which == cudaMemPoolAttrReservedMemCurrent || which == cudaMemPoolAttrUsedMemCurrent)
      return badValue();
    pool->attributes[which] = which < cudaMemPoolAttrReleaseThreshold ? *static_cast<int*>(value)
                              : which == cudaMemPoolAttrReleaseThreshold
                                  ? *static_cast<size_t*>(value)
                                  : pool->attributes[which - 1];
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* users, size_t count) {
  return withPool(pool, [&] {
    for (size_t i = 0; i < count; ++i) {
      int user = users[i].location.id, can = 0;
      if (user == pool->device->ordinal)
        continue;
      if (cudaDeviceCanAccessPeer(&can, user, pool->device->ordinal) || (!can && users[i].flags))
        return cucl::fail(cudaErrorInvalidDevice);
      pool->access[user] = users[i].flags;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool,
                                 cudaMemLocation* user) {
  return withPool(pool, [&] {
    return !user ? badValue()
                 : answer(flags, user->id == pool->device->ordinal ? cudaMemAccessFlagsProtReadWrite
                                                                   : pool->access[user->id]);
  });
}
