// What the library's files share. Nothing here is for translated programs.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include "../include/cuda_runtime_api.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace cucl {

/// An object that is never destroyed, since static destructors may still call CUDA.
template <class T> T& immortal() {
  static T& object = *new T;
  return object;
}

/// Guards all of the library's tables. No call waits for the program's work while it holds this,
/// and no work that a stream does on the host takes it.
using Lock = std::unique_lock<std::recursive_mutex>;
inline Lock lock() { return Lock(immortal<std::recursive_mutex>()); }

// errors.cpp

/// Notes a failure for cudaGetLastError and returns it.
cudaError_t fail(cudaError_t error);
/// Notes a fault on the device, which every later call reports too.
cudaError_t failForGood(cudaError_t error, const std::string& message);
/// The fault that a device has had, if any.
cudaError_t deviceFault();
void forgetFailedAssertion();
/// Turns the status of queued work into CUDA's.
cudaError_t check(cl_int status);
/// For what CUDA would have done and OpenCL cannot. Many programs never look at an error code.
[[noreturn]] void fatal(const std::string& message);
void require(cl_int status, const char* call);

inline cudaError_t badValue() { return fail(cudaErrorInvalidValue); }
inline cudaError_t badHandle() { return fail(cudaErrorInvalidResourceHandle); }

template <class T, class Value> cudaError_t answer(T* where, const Value& value) {
  if (!where)
    return badValue();
  *where = T(value);
  return cudaSuccess;
}

/// For a result that the caller need not ask for.
template <class T, class Value> void offer(T* where, const Value& value) {
  if (where)
    *where = T(value);
}

inline size_t roundUp(size_t size, size_t step) { return (size + step - 1) / step * step; }

// discovery.cpp

/// What the program has set for a device. Only the peers have a meaning here.
struct Settings {
  unsigned flags = cudaDeviceMapHost;
  /// By cudaLimit.
  size_t limits[7] = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::set<int> peers;
};

/// Each has a context of its own, so that no driver moves memory between devices.
struct Device {
  int ordinal;
  cl_device_id id;
  cudaDeviceProp properties;
  std::string driver;
  /// Such as "CL3.0".
  std::string language;
  bool isNvidia;
  /// Kernels and the host can use one allocation without mapping it.
  bool sharesHostMemory;
  /// It is the host's own processor, and can use any address.
  bool reachesAllMemory;
  bool hasGenericSpace;
  bool roundsDivision;
  size_t maxAllocation;

  std::atomic<bool> isOpen;
  cl_context context;
  /// For the library's own work, which must not wait for the program's streams.
  cl_command_queue sideQueue;
  /// Where kernels report a failed assertion, once one that has any is launched.
  std::atomic<void*> assertion;
  /// Pinned memory through which small copies reach pageable memory in half the time.
  std::atomic<char*> landing;
  size_t usedBytes;
  Settings settings;
  /// A stream that ignores the default one has been created.
  bool hasIndependentStreams;

  /// NVIDIA's driver maps it into the GPU at the host's address, as it does for CUDA.
  bool reachesPinnedMemory() const { return sharesHostMemory || isNvidia; }
  /// A kernel writes each event's time, since a queue that keeps time takes 6 us more for a copy.
  bool stampsTime() const { return isNvidia; }
};

/// Those that the program sees. Ends it if the machine has none.
const std::vector<Device*>& devices();
bool hasOpenCL();

// device.cpp

/// The thread's current device, opened and with the registered programs built.
Device& device();
cl_command_queue createQueue(const Device& device, cl_command_queue_properties properties);
/// Null if there is none, which is then the last error.
Device* deviceNumbered(int ordinal);

/// Makes a device the thread's current one while it lives.
class OnDevice {
public:
  explicit OnDevice(Device& device);
  OnDevice(const OnDevice&) = delete;
  ~OnDevice();

private:
  Device* previous;
};

// programs.cpp and variables.cpp

void buildPrograms();
/// The current device's copy of a variable, or a __managed__ one itself, by the name that it was
/// registered with.
void* variableAddress(const std::string& name);
/// Finds `size` bytes at `offset` in the current device's copy.
cudaError_t locate(char*& address, const void* symbol, size_t offset, size_t size, bool writes);
void forgetVariableAddresses();
/// Reports an assertion that failed in a kernel, or an earlier fault.
cudaError_t checkAssertion(Device& device);

// build.cpp

cl_program build(const char* file, const char* source, const std::string& options);

} // namespace cucl
