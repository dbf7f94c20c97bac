// What instrumented host code calls around launches and the runtime's functions.
#pragma once

#include "hooks.h"
#include "host.h"
#include "origin.h"
#include "trace.h"

#include <chrono>
#include <functional>

namespace cuprobe {

/// By their positions, what writes the buffers of the launch at hand to the trace.
inline std::map<unsigned, std::function<void(const std::string&)>> tracedArguments;

namespace {

/// Lives from just before a launch until the end of its statement.
class Launch {
public:
  enum Flag : unsigned {
    namesStream = 1,
    /// The kernel may call `expose`.
    exposes = 2,
    /// Its size of shared memory does not go through `sharedBytes`.
    hidesSharedBytes = 4,
    maySkipBarrier = 8
  };

  Launch(Site site, unsigned flags) : site(site), hold(host.mutex), isOpen(host.open(site)) {
    if (host.captures && (probes & ~memoryProbe || flags & exposes))
      tellIncomplete(site, "a launch in a graph is checked for bounds only");
    if (!isOpen)
      return;
    host.collect();
    host.upload();
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    flags |= namesStream;
#endif
    bool needsUpkeep = isTranslated || probes != memoryProbe || flags & exposes;
    // The upkeep goes to the default stream, which not all others wait for.
    isAwaited = isTranslated || probes & (profileProbe | hookProbe | traceProbe) ||
                (needsUpkeep && flags & namesStream);
    host.setDynamicShared(flags & hidesSharedBytes ? sharedWindow : 0);
    if (isAwaited)
      cudaDeviceSynchronize();
    callHooks(LaunchEvent{LaunchEvent::before, describe(site)});
    if (needsUpkeep)
      host.announce(probes & raceProbe && flags & maySkipBarrier);
    if (isAwaited)
      cudaDeviceSynchronize();
    start = Clock::now();
  }

  ~Launch() {
    if (!isOpen)
      return;
    cudaError_t error = cudaPeekAtLastError();
    if (error == cudaErrorLaunchOutOfResources)
      tell(site,
           "kernel " + nameOf(site) + " was not launched; if it runs without probes, they have " +
               "taken too many registers: build with -maxrregcount=64",
           "probe-launch");
    if (isAwaited)
      cudaDeviceSynchronize();
    if (probes & profileProbe)
      host.profile.addLaunch(site, std::chrono::duration<double>(Clock::now() - start).count());
    // No other kernel may take the announcement of one that did not start.
    if (isAwaited || error != cudaSuccess)
      host.conclude();
    host.forgetHostPointers();
    if (!isAwaited)
      return;
    cudaDeviceSynchronize();
    host.collect();
    callHooks(LaunchEvent{LaunchEvent::after, describe(site)});
    if (probes & traceProbe)
      trace();
  }

private:
  using Clock = std::chrono::steady_clock;

  void trace() const {
    const Description& place = describe(site);
    std::string launch = "launch " + std::to_string(cutrace::nextLaunch()) + ", of " +
                         nameOf(site) + " at " + place.file + ':' + std::to_string(place.line);
    for (const auto& argument : tracedArguments)
      argument.second(launch);
    tracedArguments.clear();
  }

  Host& host = Host::get();
  Site site;
  Host::Lock hold;
  bool isOpen, isAwaited = false;
  Clock::time_point start;
};

} // namespace

/// Lives until the end of a statement that waits for the device.
struct Wait {
  explicit Wait(Site) {
    Host::Lock hold(Host::get().mutex);
    Host::get().beforeWait();
  }
  ~Wait() {
    Host::Lock hold(Host::get().mutex);
    Host::get().collect();
  }
};

template <class T> T sharedBytes(Site, T bytes) {
  Host::get().setDynamicShared(unsigned(bytes));
  return bytes;
}

inline bool isPlainHostMemory(const void* pointer) {
  cudaPointerAttributes attributes{};
  int device = 0, reachesHost = 0;
  return !cudaPointerGetAttributes(&attributes, pointer) &&
         attributes.type == cudaMemoryTypeUnregistered && !cudaGetDevice(&device) &&
         !cudaDeviceGetAttribute(&reachesHost, cudaDevAttrPageableMemoryAccess, device) &&
         !reachesHost;
}

/// Goes around a kernel's argument, whose \p position counts from 1.
template <class T> T&& argument(Site site, T&& value, unsigned position = 0) {
  if constexpr (isAddress<T>) {
    const void* pointer = (const void*)value;
    Host& host = Host::get();
    const Object* object = host.find(pointer);
    if (probes & memoryProbe && pointer && !host.captures && !object && !host.findAfter(pointer) &&
        isPlainHostMemory(pointer))
      host.addHostPointer(site, pointer);
    if constexpr ((probes & traceProbe) != 0)
      if (object && object->kind == Object::allocated && !host.captures)
        tracedArguments[position] = [=, typed = +value,
                                     extent = object->extent](const std::string& launch) {
          cutrace::addBuffer(launch + ", in " + nameOf(site), position, typed,
                             extent.start + extent.size - Address(pointer));
        };
  }
  return static_cast<T&&>(value);
}

/// A further argument of a launch, for one of its pointers.
inline Bounds boundsOf(const void* pointer) {
  Bounds bounds;
  const Object* object = Host::get().find(pointer);
  if (!object && (!pointer || isPlainHostMemory(pointer))) {
    bounds = {Address(pointer), 0};
    object = Host::get().findAfter(pointer);
  }
  if (object)
    bounds = {object->extent.start, object->kind == Object::allocated ? object->extent.size : 0};
  Address ahead = bounds.start + bounds.size - Address(pointer);
  if (bounds.size && Address(pointer) >= bounds.start && Address(pointer) % Bounds::alignment == 0)
    bounds.ahead = ahead < Bounds::farthest ? unsigned(ahead) : Bounds::farthest;
  return bounds;
}

/// Goes around a pointer that host code hands to a library.
template <class T> T&& handOver(Site, T&& value) {
  if constexpr (isAddress<T>) {
    Host::Lock hold(Host::get().mutex);
    if (Object* object = Host::get().find((const void*)value))
      Host::get().markEscaped(object->extent);
  }
  return static_cast<T&&>(value);
}

/// The runtime's calls that the probes follow, as in `cuprobe::Runtime(3).cudaFree(p)`.
class Runtime {
public:
  explicit Runtime(Site site) : site(site), hold(host.mutex) {}
  ~Runtime() { host.collect(); }

  template <class T> cudaError_t cudaMalloc(T** pointer, size_t size) {
    return allocate((void**)pointer, size, 0);
  }
  template <class T>
  cudaError_t cudaMallocManaged(T** pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
    return allocate((void**)pointer, size, flags);
  }
  template <class T> cudaError_t cudaMallocAsync(T** pointer, size_t size, cudaStream_t stream) {
    return host.captures ? ::cudaMallocAsync((void**)pointer, size, stream)
                         : allocate((void**)pointer, size, 0);
  }
  template <class T>
  cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    cudaError_t error = ::cudaMallocPitch((void**)pointer, pitch, width, height);
    if (error || !*pointer)
      return error;
    ::cudaFree((void*)*pointer);
    return allocate((void**)pointer, *pitch * height, 0);
  }

  cudaError_t cudaFree(void* pointer) {
    Object* object = host.find(pointer);
    if (!object || object->extent.start != Address(pointer) || host.captures)
      return ::cudaFree(pointer);
    if (object->kind == Object::freed)
      return complain(*object, " is freed again", "memory-use-after-free");
    host.conclude();
    cudaError_t result = ::cudaDeviceSynchronize();
    host.retire(*object);
    return result;
  }
  cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    return host.find(pointer) ? cudaFree(pointer) : ::cudaFreeAsync(pointer, stream);
  }

  cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
    host.beforeWait();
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
    if (host.open(site))
      host.conclude(), host.upload();
    cudaError_t error = ::cudaStreamBeginCapture(stream, mode);
    host.captures += !error;
    return error;
  }
  cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
    cudaError_t error = ::cudaStreamEndCapture(stream, graph);
    host.captures -= host.captures > 0;
    for (; !host.captures && !writtenByGraphs().empty(); writtenByGraphs().pop_back())
      handOver(site, writtenByGraphs().back());
    return error;
  }
  cudaError_t cudaDeviceReset() {
    host.forget();
    return ::cudaDeviceReset();
  }

private:
  static std::vector<const void*>& writtenByGraphs() {
    static std::vector<const void*> pointers;
    return pointers;
  }

  cudaError_t allocate(void** pointer, size_t size, unsigned managedFlags) {
    auto attempt = [&](size_t bytes) {
      return managedFlags ? ::cudaMallocManaged(pointer, bytes, managedFlags)
                          : ::cudaMalloc(pointer, bytes);
    };
    if (!size || size > size_t(-1) / 2 || !host.open(site))
      return attempt(size);
    cudaError_t error = attempt(size + margin + host.padding());
    for (bool isFirst = true;
         error == cudaErrorMemoryAllocation && (isFirst || host.dropLargestShadow());
         isFirst = false) {
      cudaGetLastError();
      host.release(0);
      error = attempt(size + margin);
    }
    if (!error)
      host.add(site, *pointer, size, managedFlags);
    return error;
  }

  bool reaches(const void* pointer, size_t size, bool isWritten) {
    Object* object = size ? host.find(pointer) : nullptr;
    if (!object)
      return true;
    size_t offset = Address(pointer) - object->extent.start;
    if (object->kind == Object::freed)
      return !complain(*object, " is used after it was freed", "memory-use-after-free");
    if (size > object->extent.size - offset)
      return !complain(*object,
                       " has " + std::to_string(object->extent.size) +
                           " bytes, and the call reaches up to " + std::to_string(offset + size),
                       "memory-out-of-bounds");
    if (isWritten && host.captures)
      writtenByGraphs().push_back(pointer);
    else if (isWritten)
      host.markWritten(object->extent, offset, size);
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
