// Device memory is shared virtual memory, so a device pointer is a plain pointer on the host.
#include "../include/cucl/launch.h"
#include "internal.h"

#include <map>

namespace cucl {
namespace {

/// Spare bytes on both sides keep pointers such as `end` and `p - 1` within the driver's
/// allocation.
constexpr size_t margin = 256;
constexpr cl_uint alignment = 128;

struct Heap {
  std::map<const char*, Allocation> allocations;
  /// Workspaces that are free for later work on the same stream, by size.
  std::map<cudaStream_t, std::multimap<size_t, void*>> spare;
  size_t managedCount = 0;
  size_t usedOnDevice = 0;
  unsigned long epoch = 1;
};

Heap& heap() { return immortal<Heap>(); }

char* allocateShared(size_t size, cl_svm_mem_flags flags = 0) {
  if (size > device().properties.totalGlobalMem - heap().usedOnDevice)
    return nullptr;
  // A GPU gives a large allocation whole pages, which forgive a write just past its end. On a CPU
  // that write would damage the heap.
  constexpr size_t gpuPage = 2 << 20;
  size_t step = device().sharesHostMemory && size >= gpuPage / 2 ? gpuPage : margin;
  size_t whole = (size + 2 * margin + step - 1) / step * step;
  void* memory = clSVMAlloc(device().context, CL_MEM_READ_WRITE | flags, whole, alignment);
  if (!memory && whole > device().maxAllocation)
    fatal("this device's OpenCL driver allows at most " + std::to_string(device().maxAllocation) +
          " bytes in one allocation, and the program asks for " + std::to_string(size));
  if (!memory)
    return nullptr;

  // CUDA does not promise zeros, but new memory has them, and programs have come to rely on that.
  const char zeros[16] = {};
  if (clEnqueueSVMMemFill(sideQueue(), memory, zeros, sizeof zeros, whole, 0, nullptr, nullptr) ||
      check(clFinish(sideQueue()))) {
    clSVMFree(device().context, memory);
    return nullptr;
  }
  return static_cast<char*>(memory) + margin;
}

/// Drivers copy fastest from a mapped buffer of their own.
void pin(Allocation& memory) {
  cl_int status = CL_SUCCESS;
  memory.buffer = clCreateBuffer(device().context, CL_MEM_ALLOC_HOST_PTR, memory.size + margin,
                                 nullptr, &status);
  if (status != CL_SUCCESS)
    return;
  memory.start = static_cast<char*>(clEnqueueMapBuffer(sideQueue(), memory.buffer, CL_TRUE,
                                                       CL_MAP_READ | CL_MAP_WRITE, 0, memory.size,
                                                       0, nullptr, nullptr, &status));
  if (!memory.start)
    clReleaseMemObject(memory.buffer);
}

void release(Allocation memory) {
  if (memory.buffer) {
    clEnqueueUnmapMemObject(sideQueue(), memory.buffer, memory.start, 0, nullptr, nullptr);
    clFinish(sideQueue());
    clReleaseMemObject(memory.buffer);
  }
  if (memory.isMapped()) {
    clEnqueueSVMUnmap(sideQueue(), memory.start, 0, nullptr, nullptr);
    clFinish(sideQueue());
  }
  if (memory.view)
    clReleaseMemObject(memory.view);
  heap().managedCount -= memory.kind == Allocation::managed;
  if (memory.forKernels)
    clSVMFree(device().context, memory.forKernels - margin);
  heap().usedOnDevice -= memory.isOnHost() ? 0 : memory.size;
  heap().allocations.erase(memory.start);
  ++heap().epoch;
}

cudaError_t allocateInto(void** pointer, size_t size, Allocation::Kind kind) {
  if (!pointer)
    return fail(cudaErrorInvalidValue);
  device();
  if (cudaError_t fault = deviceFault())
    return fault;
  *pointer = size ? allocate(size, kind) : nullptr;
  return *pointer || !size ? cudaSuccess : fail(cudaErrorMemoryAllocation);
}

cudaError_t releaseAt(void* pointer, Allocation::Kind kind, cudaError_t ifUnknown) {
  device();
  if (!pointer)
    return deviceFault();
  // Queued work may still use it.
  cudaError_t result = cudaDeviceSynchronize();
  Lock hold = lock();
  Allocation* memory = allocationAt(pointer);
  if (memory && memory->kind == Allocation::managed && kind == Allocation::onDevice)
    kind = Allocation::managed;
  if (!memory || memory->start != pointer || memory->kind != kind)
    return fail(ifUnknown);
  release(*memory);
  return result;
}

} // namespace

void remember(const Allocation& memory) {
  heap().allocations[memory.start] = memory;
  heap().usedOnDevice += memory.isOnHost() ? 0 : memory.size;
  heap().managedCount += memory.kind == Allocation::managed;
  ++heap().epoch;
}

Allocation* allocationAt(const void* pointer) {
  Lock hold = lock();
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

void* allocate(size_t size, Allocation::Kind kind) {
  Allocation memory{kind, nullptr, size};
  bool isPinned = kind == Allocation::pinned;
  bool isFineGrained = !memory.staysOnDevice() && device().sharesHostMemory;
  Lock hold = lock();
  if (isPinned && !device().sharesHostMemory)
    pin(memory);
  else
    memory.start = memory.forKernels =
        allocateShared(size, isFineGrained ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
  if (memory.start && memory.isMapped())
    require(clEnqueueSVMMap(sideQueue(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, memory.start, size, 0,
                            nullptr, nullptr),
            "clEnqueueSVMMap");
  if (memory.start)
    remember(memory);
  return memory.start;
}

void mirror(Allocation& allocation) {
  if (allocation.forKernels)
    return;
  allocation.forKernels = allocateShared(allocation.size);
  if (!allocation.forKernels)
    fatal("no device memory is left for a copy of the host memory that a kernel uses");
  ++heap().epoch;
}

cl_mem bufferAt(Allocation& memory, const char* pointer, size_t& offset) {
  char* whole = memory.forKernels - margin;
  cl_int status = CL_SUCCESS;
  if (!memory.view)
    memory.view = clCreateBuffer(device().context, CL_MEM_USE_HOST_PTR, memory.size + 2 * margin,
                                 whole, &status);
  require(status, "clCreateBuffer");
  offset = size_t(pointer - whole);
  return memory.view;
}

std::vector<void*> managedPointers() {
  std::vector<void*> pointers;
  if (heap().managedCount)
    for (const auto& [start, memory] : heap().allocations)
      if (memory.kind == Allocation::managed)
        pointers.push_back(memory.start);
  return pointers;
}

std::vector<void*> devicePointers() {
  std::vector<void*> pointers;
  for (const auto& [start, memory] : heap().allocations)
    if (memory.forKernels)
      pointers.push_back(memory.forKernels - margin);
  return pointers;
}

unsigned long allocationEpoch() { return heap().epoch; }

void freeAllocations() {
  Lock hold = lock();
  while (!heap().allocations.empty())
    release(heap().allocations.begin()->second);
  heap().spare.clear();
}

Workspace::Workspace(size_t size, cudaStream_t stream) : memory(nullptr), stream(stream) {
  device();
  Lock hold = lock();
  auto& spare = heap().spare[stream];
  // A graph may run on any stream, so it keeps what it gets.
  if (!isCapturing(stream)) {
    if (auto fits = spare.lower_bound(size); fits != spare.end()) {
      memory = spare.extract(fits).mapped();
      return;
    }
    // All of them are too small, and sizes that grow would pile them up.
    if (!spare.empty() && spare.rbegin()->first > size / 16) {
      void* largest = spare.extract(std::prev(spare.end())).mapped();
      hold.unlock();
      cudaFree(largest);
    }
  }
  memory = allocate(size / 4 + size + 1, Allocation::onDevice);
  if (!memory)
    fatal("no device memory is left for a library call's " + std::to_string(size) +
          " bytes of workspace");
}

Workspace::~Workspace() {
  Lock hold = lock();
  if (const Allocation* kept = allocationAt(memory); kept && !isCapturing(stream))
    heap().spare[stream].emplace(kept->size, memory);
}

} // namespace cucl

using cucl::Allocation;

cudaError_t cudaMalloc(void** pointer, size_t size) {
  return cucl::allocateInto(pointer, size, Allocation::onDevice);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t) {
  return cudaMalloc(pointer, size);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  constexpr size_t step = 512;
  if (!pitch)
    return cucl::fail(cudaErrorInvalidValue);
  *pitch = (width + step - 1) / step * step;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  if (!memory)
    return cucl::fail(cudaErrorInvalidValue);
  memory->xsize = extent.width;
  memory->ysize = extent.height;
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned) {
  return cucl::allocateInto(pointer, size, Allocation::managed);
}

// Hints on where managed memory is best kept.
cudaError_t cudaMemPrefetchAsync(const void*, size_t, cudaMemLocation, unsigned, cudaStream_t) {
  return cucl::deviceFault();
}
cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, cudaMemLocation) {
  return cucl::deviceFault();
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t, unsigned) {
  return cucl::deviceFault();
}

cudaError_t cudaFree(void* pointer) {
  return cucl::releaseAt(pointer, Allocation::onDevice, cudaErrorInvalidValue);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  // A graph uses the memory again at each launch.
  return cucl::isCapturing(stream) ? cudaSuccess : cudaFree(pointer);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return cucl::allocateInto(pointer, size, Allocation::pinned);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned) {
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaFreeHost(void* pointer) {
  return cucl::releaseAt(pointer, Allocation::pinned, cudaErrorInvalidValue);
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned) {
  if (!pointer || !size)
    return cucl::fail(cudaErrorInvalidValue);
  cucl::Lock hold = cucl::lock();
  if (cucl::allocationAt(pointer))
    return cucl::fail(cudaErrorHostMemoryAlreadyRegistered);
  cucl::remember({Allocation::registered, static_cast<char*>(pointer), size});
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
  return cucl::releaseAt(pointer, Allocation::registered, cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) {
  Allocation* memory = cucl::allocationAt(host);
  if (!device || !memory || !memory->isOnHost())
    return cucl::fail(cudaErrorInvalidValue);
  *device = host;
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  if (!attributes)
    return cucl::fail(cudaErrorInvalidValue);
  void* address = const_cast<void*>(pointer);
  Allocation* memory = cucl::allocationAt(pointer);
  if (!memory)
    *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, address};
  else if (memory->kind == Allocation::managed || memory->kind == Allocation::managedVariable)
    *attributes = {cudaMemoryTypeManaged, 0, address, address};
  else if (memory->isOnHost())
    *attributes = {cudaMemoryTypeHost, 0, address, address};
  else
    *attributes = {cudaMemoryTypeDevice, 0, address, nullptr};
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  size_t all = cucl::device().properties.totalGlobalMem;
  cucl::Lock hold = cucl::lock();
  if (total)
    *total = all;
  if (available)
    *available = all - cucl::heap().usedOnDevice;
  return cudaSuccess;
}
