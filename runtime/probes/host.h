// The host side of the probes: the table of allocations, and the work around each launch.
#pragma once

#include <cuda_runtime.h>

#include "reports.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>
#include <type_traits>
#include <vector>

namespace cuprobe {

class Host {
public:
  using Lock = std::unique_lock<std::recursive_mutex>;

  /// Never destroyed, since static destructors may still call CUDA.
  static Host& get() {
    static Host& host = *new Host;
    return host;
  }
  /// Each file has its own copy of the device's pointer to the state.
  static bool connect(void (*point)(State*)) {
    get().files.push_back(point);
    return true;
  }

  Object* find(const void* pointer) {
    auto after = objects.upper_bound(Address(pointer));
    Object* object = after == objects.begin() ? nullptr : &std::prev(after)->second;
    return object && Address(pointer) - object->start <= object->size ? object : nullptr;
  }

  void add(Site site, void* start, size_t size, bool isManaged) {
    open();
    Object object{Address(start), size, site, Object::allocated};
    if (probes & initProbe && !isManaged) {
      clear(static_cast<char*>(start), size);
      object.written = shadow<unsigned>(site, size / 32 + 1);
    }
    if (probes & raceProbe)
      object.histories = shadow<History>(site, size / 4 + 1);
    cudaStreamSynchronize(stream);
    objects[object.start] = object;
    isStale = true;
  }

  /// Freed memory is held back for a while, so that a stale pointer does not find a new owner.
  void retire(Object& object) {
    cudaFree(object.written), cudaFree(object.histories);
    object = {object.start, object.size, object.site, Object::freed};
    retired.push_back(object.start);
    retiredBytes += object.size + 2 * margin;
    release(probes & memoryProbe ? 64 << 20 : 0);
  }

  void release(size_t bytesToKeep) {
    for (; retiredBytes > bytesToKeep; retired.pop_front()) {
      retiredBytes -= objects.extract(retired.front()).mapped().size + 2 * margin;
      cudaFree(reinterpret_cast<void*>(retired.front()));
    }
    isStale = true;
    upload();
  }

  /// Partly written bytes of the shadow count as written.
  void markWritten(const Object& object, size_t offset, size_t size) {
    if (object.written && size)
      cudaMemsetAsync(reinterpret_cast<char*>(object.written) + offset / 8, 0xff,
                      (offset + size + 7) / 8 - offset / 8, stream);
    cudaStreamSynchronize(stream);
  }

  void announce() {
    open();
    cudaDeviceSynchronize();
    collect(siteCount);
    state.isAnnounced = 1;
    upload();
  }

  void upload() {
    if (!onDevice)
      return;
    if (isStale) {
      table.clear();
      for (const auto& entry : objects)
        table.push_back(entry.second);
      if (table.size() > capacity) {
        cudaFree(state.objects);
        state.objects = cleared<Object>(capacity = 2 * table.size());
      }
      copy(state.objects, table.data(), table.size());
      state.objectCount = unsigned(table.size());
      isStale = false;
    }
    copy(onDevice, &state, 1);
  }

  void conclude(Site launch) {
    if (cudaDeviceSynchronize() != cudaSuccess) {
      tell(launch, "kernel " + nameOf(launch) + " failed on the device, and its reports are lost",
           "probe-incomplete", "warning");
      return;
    }
    collect(launch);
    copy(table.data(), state.objects, table.size());
    for (const Object& object : table) {
      if (Object* own = object.hasEscaped ? find(reinterpret_cast<void*>(object.start)) : nullptr)
        own->hasEscaped = 1;
      if (object.hasHistory)
        clear(object.histories, object.size / 4 + 1);
    }
    if (state.blockSize)
      concludeBlocks(launch);
    for (auto entry = objects.begin(); entry != objects.end();)
      entry = entry->second.kind == Object::host ? objects.erase(entry) : std::next(entry);
    state.isAnnounced = state.blockSize = state.dynamicShared = 0;
    isStale = true;
    upload();
  }

  void forget() {
    for (void (*point)(State*) : files)
      point(nullptr);
    objects.clear(), retired.clear();
    onDevice = nullptr, state = {}, capacity = retiredBytes = 0;
  }

  std::recursive_mutex mutex;
  State state{};
  std::map<Address, Object> objects;
  bool isStale = false;

private:
  template <class T> void copy(T* to, const T* from, size_t count) {
    if (count)
      cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream);
    cudaStreamSynchronize(stream);
  }
  template <class T> void clear(T* memory, size_t count) {
    cudaMemsetAsync(memory, 0, count * sizeof(T), stream);
  }

  template <class T> T* cleared(size_t count) {
    T* memory = shadow<T>(siteCount, count);
    if (!memory) {
      std::fputs("cuprobe: error: no device memory is left for the probes\n", stderr);
      std::exit(2);
    }
    return memory;
  }

  template <class T> T* shadow(Site site, size_t count) {
    T* memory = nullptr;
    if (cudaMalloc(&memory, count * sizeof(T)) == cudaSuccess) {
      clear(memory, count);
      return memory;
    }
    cudaGetLastError();
    if (site < siteCount)
      tell(site,
           nameOf(site) + " is checked for bounds only: its " + std::to_string(count * sizeof(T)) +
               " bytes of shadow memory do not fit",
           "probe-incomplete", "warning");
    return nullptr;
  }

  void open() {
    if (onDevice)
      return;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    state.blocks = cleared<Block>(maxBlocks);
    state.shared = cleared<SharedShadow>(shadowedBlocks);
    state.reports = cleared<Report>(siteCount);
    if (probes & raceProbe) {
      state.phases = cleared<unsigned>(maxThreads);
      state.sharedHistories = cleared<History>(shadowedBlocks * (sharedWindow / 4));
    }
    onDevice = cleared<State>(1);
    upload();
    for (void (*point)(State*) : files)
      point(onDevice);
    [[maybe_unused]] static int once = on_exit(finish, nullptr);
  }

  static void finish(int status, void*) {
    if (get().onDevice && cudaDeviceSynchronize() == cudaSuccess)
      get().collect(siteCount);
    if (status == 0 && hasReported) {
      std::fflush(nullptr);
      std::_Exit(1);
    }
  }

  void collect(Site launch) {
    copy(&state, onDevice, 1);
    if (!state.hasReports)
      return;
    std::vector<Report> reports(siteCount);
    copy(reports.data(), state.reports, siteCount);
    for (Site site = 0; site < siteCount; ++site)
      if (reports[site].count)
        tell(site, reports[site], launch, state.blockSize);
    clear(state.reports, siteCount);
    state.hasReports = 0;
  }

  void concludeBlocks(Site launch) {
    std::vector<Block> blocks(
        std::min({state.blockCount, maxBlocks, maxThreads / state.blockSize}));
    copy(blocks.data(), state.blocks, blocks.size());
    for (size_t rank = 0; rank < blocks.size(); ++rank) {
      const Block& block = blocks[rank];
      if (block.leastAtEnd && ~block.leastAtEnd < block.furthest >> 32)
        tell(Site(block.furthest),
             "some threads of block " + std::to_string(rank) + " of kernel " + nameOf(launch) +
                 " skip this barrier or an earlier one",
             "race-barrier");
      if (block.usesShared)
        clear(state.shared + rank, 1);
      if (block.usesShared && state.sharedHistories)
        clear(state.sharedHistories + rank * (sharedWindow / 4), sharedWindow / 4);
    }
    bool skipsShared = blocks[0].usesShared && state.blockCount > shadowedBlocks;
    if (skipsShared || (state.phases && blocks.size() < state.blockCount))
      tell(launch,
           "of " + std::to_string(state.blockCount) + " blocks, the first " +
               std::to_string(skipsShared ? shadowedBlocks : blocks.size()) +
               (skipsShared ? " have their shared memory checked beyond array bounds"
                            : " are checked for races"),
           "probe-incomplete", "warning");
    clear(state.blocks, blocks.size());
    if (state.phases)
      clear(state.phases, blocks.size() * state.blockSize);
  }

  std::vector<void (*)(State*)> files;
  cudaStream_t stream = nullptr;
  State* onDevice = nullptr;
  std::vector<Object> table;
  std::deque<Address> retired;
  size_t capacity = 0, retiredBytes = 0;
};

/// Lives from just before a launch until the end of its statement, and then waits for it.
class Launch {
public:
  explicit Launch(Site site) : site(site), hold(Host::get().mutex) {
    if (captures)
      tell(site, "a launch in a graph is not checked for races", "probe-incomplete", "warning");
    else
      Host::get().announce();
  }
  ~Launch() {
    if (!captures)
      Host::get().conclude(site);
  }

  /// Nothing may wait for the device while a stream is captured.
  static inline int captures = 0;

private:
  Site site;
  Host::Lock hold;
};

template <class T> T sharedBytes(Site, T bytes) {
  Host::get().state.dynamicShared = unsigned(bytes);
  if (!Launch::captures)
    Host::get().upload();
  return bytes;
}

/// Goes around a kernel's argument.
template <class T> T&& argument(Site site, T&& value) {
  if constexpr (std::is_pointer<std::decay_t<T>>::value) {
    const void* pointer = (const void*)value;
    Host& host = Host::get();
    cudaPointerAttributes attributes{};
    int device = 0, reachesHost = 0;
    if (pointer && !Launch::captures && !host.find(pointer) &&
        !cudaPointerGetAttributes(&attributes, pointer) &&
        attributes.type == cudaMemoryTypeUnregistered && !cudaGetDevice(&device) &&
        !cudaDeviceGetAttribute(&reachesHost, cudaDevAttrPageableMemoryAccess, device) &&
        !reachesHost) {
      host.objects[Address(pointer)] = {Address(pointer), 0, site, Object::host};
      host.isStale = true;
      host.upload();
    }
  }
  return static_cast<T&&>(value);
}

/// Goes around a pointer that host code hands to a library.
template <class T> T&& handOver(Site, T&& value) {
  if constexpr (std::is_pointer<std::decay_t<T>>::value) {
    Host::Lock hold(Host::get().mutex);
    if (Object* object = Host::get().find((const void*)value); object && !object->hasEscaped) {
      object->hasEscaped = Host::get().isStale = true;
      if (!Launch::captures)
        Host::get().upload();
    }
  }
  return static_cast<T&&>(value);
}

/// The runtime's calls that the probes follow, as in `cuprobe::Runtime(3).cudaFree(p)`.
class Runtime {
public:
  explicit Runtime(Site site) : site(site), hold(host.mutex) {}

  template <class T> cudaError_t cudaMalloc(T** pointer, size_t size) {
    return allocate((void**)pointer, size, 0);
  }
  template <class T>
  cudaError_t cudaMallocManaged(T** pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
    return allocate((void**)pointer, size, flags);
  }

  cudaError_t cudaFree(void* pointer) {
    Object* object = host.find(pointer);
    if (!object || object->start != Address(pointer))
      return ::cudaFree(pointer);
    if (object->kind == Object::freed)
      return complain(*object, " is freed again", "memory-use-after-free");
    cudaError_t result = ::cudaDeviceSynchronize();
    host.retire(*object);
    return result;
  }
  cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    return host.find(pointer) ? cudaFree(pointer) : ::cudaFreeAsync(pointer, stream);
  }

  cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
    return reaches(from, size, false) && reaches(to, size, true)
               ? ::cudaMemcpy(to, from, size, kind)
               : cudaErrorInvalidValue;
  }
  cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                              cudaStream_t stream = nullptr) {
    return reaches(from, size, false) && reaches(to, size, true)
               ? ::cudaMemcpyAsync(to, from, size, kind, stream)
               : cudaErrorInvalidValue;
  }
  cudaError_t cudaMemset(void* to, int value, size_t size) {
    return reaches(to, size, true) ? ::cudaMemset(to, value, size) : cudaErrorInvalidValue;
  }
  cudaError_t cudaMemsetAsync(void* to, int value, size_t size, cudaStream_t stream = nullptr) {
    return reaches(to, size, true) ? ::cudaMemsetAsync(to, value, size, stream)
                                   : cudaErrorInvalidValue;
  }

  cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    host.upload();
    cudaError_t error = ::cudaStreamBeginCapture(stream, mode);
    Launch::captures += !error;
    return error;
  }
  cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    cudaError_t error = ::cudaStreamEndCapture(stream, graph);
    if (Launch::captures && !--Launch::captures)
      host.upload();
    return error;
  }
  cudaError_t cudaDeviceReset() {
    host.forget();
    return ::cudaDeviceReset();
  }

private:
  cudaError_t allocate(void** pointer, size_t size, unsigned managedFlags) {
    auto attempt = [&](size_t bytes) {
      return managedFlags ? ::cudaMallocManaged(pointer, bytes, managedFlags)
                          : ::cudaMalloc(pointer, bytes);
    };
    if (!size || size > size_t(-1) / 2 || Launch::captures)
      return attempt(size);
    cudaError_t error = attempt(size + 2 * margin);
    if (!error)
      host.add(site, *pointer, size, managedFlags);
    return error;
  }

  bool reaches(const void* pointer, size_t size, bool isWritten) {
    Object* object = size ? host.find(pointer) : nullptr;
    if (!object)
      return true;
    size_t offset = Address(pointer) - object->start;
    if (object->kind == Object::freed)
      return !complain(*object, " is used after it was freed", "memory-use-after-free");
    if (size > object->size - offset)
      return !complain(*object,
                       " has " + std::to_string(object->size) +
                           " bytes, and the call reaches up to " + std::to_string(offset + size),
                       "memory-out-of-bounds");
    if (isWritten && Launch::captures)
      handOver(site, pointer);
    else if (isWritten)
      host.markWritten(*object, offset, size);
    return true;
  }

  cudaError_t complain(const Object& object, const std::string& message, const char* name) {
    if (tell(site, nameOf(object.site) + message, name))
      note(object.site, nameOf(object.site) + " comes from here");
    return cudaErrorInvalidValue;
  }

  Host& host = Host::get();
  Site site;
  Host::Lock hold;
};

} // namespace cuprobe
