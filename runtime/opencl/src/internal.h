// What the library's files share. Nothing here is for translated programs.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>

#include "../include/cuda_runtime_api.h"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace cucl {

/// An object that is never destroyed, since static destructors may still call CUDA.
template <class T> T& immortal() {
  static T& object = *new T;
  return object;
}

/// Guards all of the library's tables. No call waits for the program's work while it holds this.
using Lock = std::unique_lock<std::recursive_mutex>;
inline Lock lock() { return Lock(immortal<std::recursive_mutex>()); }

// errors.cpp

/// Notes a failure for cudaGetLastError and returns it.
cudaError_t fail(cudaError_t error);
/// Notes a fault on the device, which every later call reports too.
cudaError_t failForGood(cudaError_t error, const std::string& message);
/// The fault that the device has had, if any.
cudaError_t deviceFault();
/// Turns the status of queued work into CUDA's.
cudaError_t check(cl_int status);
/// For what CUDA would have done and OpenCL cannot. Many programs never look at an error code.
[[noreturn]] void fatal(const std::string& message);
void require(cl_int status, const char* call);

// device.cpp

struct Device {
  cl_device_id id;
  cl_context context;
  cudaDeviceProp properties;
  std::string driver;
  /// Such as "CL3.0".
  std::string language;
  bool isNvidia;
  /// Kernels and the host can use one allocation without mapping it.
  bool sharesHostMemory;
  bool hasGenericSpace;
  bool roundsDivision;
  size_t maxAllocation;
};

/// Opens the device and builds the registered programs, if that is still to do.
const Device& device();

// streams.cpp

/// The stream's queue, after CUDA's rules for the default stream have been applied to it.
/// Null for a stream that does not exist.
cl_command_queue queueFor(cudaStream_t stream);
/// For the library's own work, which must not wait for the program's streams.
cl_command_queue sideQueue();
/// Waits for the queue, and reports what went wrong in it.
cudaError_t finish(cl_command_queue queue);
void destroyStreams();

// graphs.cpp

/// An asynchronous call, to be made on a stream later.
using Work = std::function<cudaError_t(cudaStream_t)>;

bool isCapturing(cudaStream_t stream);
cudaError_t record(cudaStream_t stream, Work work);
/// For a call that cannot be captured.
cudaError_t invalidateCapture(cudaStream_t stream);
/// Takes a stream or event into the capture that another one is part of, if it is.
bool passCapture(const void* from, const void* to);

// launch.cpp

/// A launch with a copy of its arguments. Null if the address is no kernel's.
Work boundLaunch(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes);

// copies.cpp

struct Pattern {
  unsigned value;
  size_t size;
};

cudaError_t copy(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream, bool async);
cudaError_t fill(void* to, size_t pitch, Pattern pattern, size_t width, size_t height,
                 cudaStream_t stream);

// memory.cpp

struct Allocation {
  enum Kind { onDevice, variable, pinned, registered, managed, managedVariable } kind;
  char* start;
  size_t size;
  /// Backs pinned memory that is not shared with the device.
  cl_mem buffer = nullptr;
  /// Where kernels find the contents: `start`, or a copy made for them.
  char* forKernels = nullptr;

  /// `forKernels` as a buffer, for libraries that take those.
  cl_mem view = nullptr;

  bool isOnHost() const { return kind == pinned || kind == registered || kind == managedVariable; }
  bool staysOnDevice() const { return kind == onDevice || kind == variable; }
  /// Coarse-grained shared memory, which the host has unless it is on loan.
  bool isMapped() const { return kind == managed && !device().sharesHostMemory; }
  bool holds(const void* pointer, size_t bytes) const {
    return bytes <= size - size_t(static_cast<const char*>(pointer) - start);
  }
};

/// The allocation that the pointer lies in or just behind, or null.
Allocation* allocationAt(const void* pointer);
void* allocate(size_t size, Allocation::Kind kind);
void remember(const Allocation& memory);
/// The buffer in which kernels' `pointer` into the allocation lies, and its offset there.
cl_mem bufferAt(Allocation& memory, const char* pointer, size_t& offset);
std::vector<void*> managedPointers();
/// Gives host memory the copy that kernels use.
void mirror(Allocation& allocation);
/// All that kernels can reach, and a number that changes whenever the list does.
std::vector<void*> devicePointers();
unsigned long allocationEpoch();
void freeAllocations();

// loans.cpp

/// Gives work on a queue the memory that the device and the host cannot use at once.
class Loan {
public:
  explicit Loan(cl_command_queue queue) : queue(queue) {}

  /// Where the device finds what the pointer points to.
  char* borrow(const void* pointer);
  /// Waits until the host has all of it back.
  cudaError_t settle();

private:
  cl_command_queue queue;
  std::vector<Allocation> lent;
};

// programs.cpp and variables.cpp

void buildPrograms();
/// The device's copy of a variable, or a __managed__ one itself, by the name that it was registered
/// with.
void* variableAddress(const std::string& name);
void forgetVariableAddresses();
/// Reports an assertion that failed in a kernel.
cudaError_t checkAssertion();

// build.cpp

cl_program build(const char* file, const char* source, const std::string& options);

} // namespace cucl
