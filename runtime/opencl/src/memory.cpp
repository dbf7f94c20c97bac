// Device memory is shared virtual memory, so a device pointer is a plain pointer on the host.
#include "memory.h"
#include "../include/cucl/launch.h"
#include "streams.h"

namespace cucl {
namespace {

struct Heap {
  std::map<const char*, Allocation> allocations;
  size_t managedCount = 0, lendableCount = 0;
  unsigned long epoch = 1;
};

Heap& heap() { return immortal<Heap>(); }

/// Drivers copy fastest from a mapped buffer of their own.
void pin(Allocation& memory) {
  cl_int status = CL_SUCCESS;
  if (memory.size < size_t(-1) - margin)
    memory.buffer = clCreateBuffer(device().context, CL_MEM_ALLOC_HOST_PTR, memory.size + margin,
                                   nullptr, &status);
  if (!memory.buffer)
    return;
  memory.start = static_cast<char*>(clEnqueueMapBuffer(device().sideQueue, memory.buffer, CL_TRUE,
                                                       CL_MAP_READ | CL_MAP_WRITE, 0, memory.size,
                                                       0, nullptr, nullptr, &status));
  if (!memory.start)
    clReleaseMemObject(memory.buffer);
}

void tally(const Allocation& memory, int sign) {
  if (memory.staysOnDevice() || memory.kind == Allocation::managed)
    memory.owner->usedBytes += size_t(sign) * memory.capacity;
  heap().managedCount += size_t(sign) * (memory.kind == Allocation::managed);
  bool isAlwaysReached = memory.staysOnDevice() || (memory.owner && devices().size() == 1 &&
                                                    memory.isReachedBy(*memory.owner));
  heap().lendableCount += size_t(sign) * !isAlwaysReached;
  ++heap().epoch;
}

/// Null unless it is memory that the host uses.
Allocation* hostMemoryAt(const void* pointer) {
  Allocation* memory = allocationAt(pointer);
  return memory && !memory->staysOnDevice() ? memory : nullptr;
}

cudaError_t checkManaged(const void* pointer, size_t size) {
  Lock hold = lock();
  const Allocation* memory = allocationAt(pointer);
  return memory && memory->isManaged() && memory->holds(pointer, size) ? deviceFault() : badValue();
}

cudaError_t checkHint(const void* pointer, size_t size, cudaMemLocation place) {
  if (place.type == cudaMemLocationTypeDevice && !deviceNumbered(place.id))
    return cudaErrorInvalidDevice;
  return checkManaged(pointer, size);
}

} // namespace

bool Allocation::isReachedBy(const Device& user) const {
  if (isMapped())
    return false;
  if (user.reachesAllMemory || owner != &user)
    return user.reachesAllMemory;
  return kind != registered && (kind != pinned || user.reachesPinnedMemory());
}

Allocation& remember(const Allocation& memory) {
  tally(memory, 1);
  return heap().allocations[memory.start] = memory;
}

void release(Allocation& memory) {
  if (memory.buffer) {
    clEnqueueUnmapMemObject(memory.owner->sideQueue, memory.buffer, memory.start, 0, nullptr,
                            nullptr);
    clFinish(memory.owner->sideQueue);
    clReleaseMemObject(memory.buffer);
  }
  if (memory.isMapped()) {
    clEnqueueSVMUnmap(memory.owner->sideQueue, memory.start, 0, nullptr, nullptr);
    clFinish(memory.owner->sideQueue);
  }
  for (const auto& [user, block] : memory.blocks)
    releaseBlock(*user, block);
  tally(memory, -1);
  heap().allocations.erase(memory.start);
}

Allocation* allocationAt(const void* pointer) {
  const char* address = static_cast<const char*>(pointer);
  auto after = heap().allocations.upper_bound(address);
  if (after == heap().allocations.begin())
    return nullptr;
  Allocation& memory = std::prev(after)->second;
  // The program's own memory has no spare bytes: what follows it is something else.
  bool isOwn = memory.kind == Allocation::registered || memory.kind == Allocation::managedVariable;
  size_t reach = memory.size + (isOwn ? 0 : 1);
  return size_t(address - memory.start) < reach ? &memory : nullptr;
}

size_t bytesFrom(const void* pointer) {
  Lock hold = lock();
  const Allocation* memory = allocationAt(pointer);
  return memory && (memory->kind == Allocation::onDevice || memory->kind == Allocation::managed)
             ? memory->size - size_t(static_cast<const char*>(pointer) - memory->start)
             : 0;
}

Allocation* allocate(size_t size, Allocation::Kind kind) {
  Device& d = device();
  Allocation memory{kind, nullptr, size, &d};
  memory.capacity = size;
  if (kind == Allocation::pinned && !d.sharesHostMemory) {
    pin(memory);
  } else {
    bool isFineGrained = !memory.staysOnDevice() && d.sharesHostMemory;
    memory.blocks[&d] = allocateBlock(size, isFineGrained);
    memory.start = memory.blocks[&d].start;
  }
  if (memory.start && memory.isMapped())
    require(clEnqueueSVMMap(d.sideQueue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, memory.start, size, 0,
                            nullptr, nullptr),
            "clEnqueueSVMMap");
  return memory.start ? &remember(memory) : nullptr;
}

char* pinnedBytes(size_t size) {
  Allocation memory{Allocation::pinned, nullptr, size};
  pin(memory);
  return memory.start;
}

char* mirrorOf(Allocation& memory) {
  Block& block = memory.blocks[&device()];
  if (!block.start) {
    block = allocateBlock(memory.size);
    ++heap().epoch;
  }
  if (!block.start)
    fatal("no device memory is left for a copy of the host memory that a kernel uses");
  return block.start;
}

cl_mem bufferAt(Allocation& memory, const Device& user, const char* pointer, size_t& offset) {
  Block& block = memory.blocks[&user];
  char* first = block.whole ? block.whole : memory.start;
  cl_int status = CL_SUCCESS;
  if (!block.view)
    block.view = clCreateBuffer(user.context, CL_MEM_USE_HOST_PTR,
                                block.whole ? block.wholeSize : memory.capacity, first, &status);
  require(status, "clCreateBuffer");
  offset = size_t(pointer - first);
  return block.view;
}

bool mayNeedLoans() { return heap().lendableCount != 0; }

std::vector<void*> managedPointers() {
  std::vector<void*> pointers;
  if (heap().managedCount)
    for (const auto& [start, memory] : heap().allocations)
      if (memory.kind == Allocation::managed && memory.owner == &device())
        pointers.push_back(memory.start);
  return pointers;
}

std::vector<void*> devicePointers() {
  std::vector<void*> pointers;
  for (const auto& [start, memory] : heap().allocations)
    if (auto block = memory.blocks.find(&device());
        block != memory.blocks.end() && block->second.whole)
      pointers.push_back(block->second.whole);
  return pointers;
}

unsigned long allocationEpoch() { return heap().epoch; }

void freeAllocations(const Device& device) {
  auto& all = heap().allocations;
  for (auto entry = all.begin(); entry != all.end();)
    if (Allocation& memory = entry++->second;
        memory.owner == &device && !memory.pool && memory.graphs.expired())
      release(memory);
  dropSpareBlocks(device);
}

cudaError_t allocateInto(void** pointer, size_t size, Allocation::Kind kind) {
  if (!pointer)
    return badValue();
  device();
  if (cudaError_t fault = deviceFault())
    return fault;
  *pointer = nullptr;
  if (!size)
    return cudaSuccess;
  do {
    Lock hold = lock();
    if (const Allocation* memory = allocate(size, kind))
      return answer(pointer, memory->start);
  } while (trimPools());
  return fail(cudaErrorMemoryAllocation);
}

cudaError_t releaseAt(void* pointer, Allocation::Kind kind, cudaError_t ifUnknown) {
  device();
  if (!pointer)
    return deviceFault();
  cudaError_t result = finishAll();
  Lock hold = lock();
  Allocation* memory = allocationAt(pointer);
  if (memory && memory->kind == Allocation::managed && kind == Allocation::onDevice)
    kind = Allocation::managed;
  if (!memory || memory->start != pointer || memory->kind != kind || memory->isSpare)
    return fail(ifUnknown);
  if (memory->pool || !memory->graphs.expired())
    takeBack(*memory);
  else
    release(*memory);
  return result;
}

} // namespace cucl

using cucl::Allocation;
using cucl::answer;
using cucl::badValue;

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return cucl::allocateInto(pointer, size, Allocation::onDevice);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  if (!pitch)
    return badValue();
  *pitch = cucl::roundUp(width, cucl::alignment);
  return cudaMalloc(pointer, *pitch < width ? width : cucl::span(*pitch, height + 1, 0));
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  if (!memory)
    return badValue();
  memory->xsize = extent.width;
  memory->ysize = extent.height;
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width,
                         cucl::span(extent.height, extent.depth + 1, 0));
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
    return badValue();
  return cucl::allocateInto(pointer, size, Allocation::managed);
}

// Hints on where managed memory is best kept.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation to, unsigned,
                                 cudaStream_t) {
  return cucl::checkHint(pointer, size, to);
}
cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                          cudaMemLocation place) {
  bool namesPlace =
      advice > cudaMemAdviseUnsetReadMostly && advice != cudaMemAdviseUnsetPreferredLocation;
  return namesPlace ? cucl::checkHint(pointer, size, place) : cucl::checkManaged(pointer, size);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void* pointer, size_t size, unsigned) {
  return cucl::checkManaged(pointer, size);
}

cudaError_t cudaFree(void* pointer) {
  return cucl::releaseAt(pointer, Allocation::onDevice, cudaErrorInvalidValue);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  if (flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
    return badValue();
  cudaError_t error = cucl::allocateInto(pointer, size, Allocation::pinned);
  cucl::Lock hold = cucl::lock();
  if (!error && size)
    cucl::allocationAt(*pointer)->flags = flags;
  return error;
}

cudaError_t cudaFreeHost(void* pointer) {
  return cucl::releaseAt(pointer, Allocation::pinned, cudaErrorInvalidValue);
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  if (!pointer || !size)
    return badValue();
  auto* start = static_cast<char*>(pointer);
  cucl::Lock hold = cucl::lock();
  auto next = cucl::heap().allocations.lower_bound(start);
  const Allocation* known = cucl::allocationAt(start);
  if (known && known->kind != Allocation::registered)
    return badValue();
  if (known || (next != cucl::heap().allocations.end() && size_t(next->first - start) < size))
    return cucl::fail(cudaErrorHostMemoryAlreadyRegistered);
  cucl::remember({Allocation::registered, start, size, &cucl::device(), flags}).capacity = size;
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
  return pointer
             ? cucl::releaseAt(pointer, Allocation::registered, cudaErrorHostMemoryNotRegistered)
             : badValue();
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  cucl::Lock hold = cucl::lock();
  return cucl::hostMemoryAt(host) && !flags ? answer(device, host) : badValue();
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* host) {
  cucl::Lock hold = cucl::lock();
  const Allocation* memory = cucl::hostMemoryAt(host);
  return memory ? answer(flags, memory->flags | cudaHostAllocMapped) : badValue();
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  void* address = const_cast<void*>(pointer);
  cucl::Lock hold = cucl::lock();
  const Allocation* memory = cucl::allocationAt(pointer);
  cudaPointerAttributes found{cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address};
  if (memory && memory->holds(pointer, 1))
    found = {memory->isManaged()       ? cudaMemoryTypeManaged
             : memory->staysOnDevice() ? cudaMemoryTypeDevice
                                       : cudaMemoryTypeHost,
             memory->owner ? memory->owner->ordinal : 0, address,
             memory->staysOnDevice() ? nullptr : address};
  return answer(attributes, found);
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  const cucl::Device& device = cucl::device();
  cucl::Lock hold = cucl::lock();
  cucl::offer(total, device.properties.totalGlobalMem);
  cucl::offer(available, device.properties.totalGlobalMem - device.usedBytes);
  return cudaSuccess;
}
