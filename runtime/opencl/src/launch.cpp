// Kernel launches.
#include "graphs.h"
#include "memory.h"
#include "registry.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace cucl {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;

  size_t threads() const { return size_t(block.x) * block.y * block.z; }
};

/// A stack, since a launch's arguments may themselves launch kernels. It needs no destructor, so
/// static destructors can still use it.
constexpr size_t maxPending = 16;
thread_local Configuration pending[maxPending];
thread_local size_t pendingCount = 0;

BuiltKernel& launchedKernel(const void* function) {
  BuiltKernel* kernel = findKernel(function);
  if (!kernel)
    fatal("the program launches a kernel that has no OpenCL counterpart");
  if (kernel->registered->isAmbiguous)
    fatal("several files have the kernel template instance '" +
          std::string(kernel->registered->name) +
          "', each with its own device variables; declare the template static");
  return *kernel;
}

/// CUDA's verdict, whatever the device could do.
cudaError_t checkLaunch(const BuiltKernel& kernel, const Configuration& launch, void** values) {
  auto fits = [](dim3 size, dim3 most) {
    return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z;
  };
  const RegisteredKernel& registered = *kernel.registered;
  if (!fits(launch.grid, {INT_MAX, 65535, 65535}) || !fits(launch.block, {1024, 1024, 64}) ||
      launch.threads() > 1024)
    return fail(CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue);
  bool isValid = (!registered.maxThreads || launch.threads() <= registered.maxThreads) &&
                 launch.sharedBytes <= kernel.maxDynamicShared &&
                 (values || registered.parameters.empty());
  return isValid ? cudaSuccess : badValue();
}

/// Sets what differs from the kernel's last launch, and borrows the host memory that it needs.
class Arguments {
public:
  Arguments(BuiltKernel& kernel, void** values, size_t sharedBytes, Loan& loan)
      : kernel(kernel), loan(loan), isStale(kernel.epoch != allocationEpoch()) {
    for (const Parameter& parameter : registered.parameters)
      setParameter(parameter, *values++);
    if (isStale || kernel.epoch != allocationEpoch())
      bindMemory();
    if (follows)
      for (void* pointer : managedPointers())
        loan.borrow(pointer);
    index = cl_uint(registered.parameters.size() + registered.variables.size());
    if ((registered.flags & dynamicShared) &&
        (std::exchange(kernel.sharedBytes, sharedBytes) != sharedBytes || isStale))
      set(std::max<size_t>(sharedBytes, 1), nullptr, false);
  }

private:
  void set(size_t size, const void* value, bool isPointer) {
    // On NVIDIA the kernel was built to take addresses as plain numbers.
    cl_int status =
        isPointer && !device().isNvidia
            ? clSetKernelArgSVMPointer(kernel.handle, index, *static_cast<void* const*>(value))
            : clSetKernelArg(kernel.handle, index, size, value);
    if (status != CL_SUCCESS)
      fatal("kernel '" + std::string(registered.name) + "' refuses argument " +
            std::to_string(index + 1) + " (OpenCL error " + std::to_string(status) +
            "); do host and device agree on its type?");
  }

  void setParameter(const Parameter& parameter, const void* value) {
    size_t size = parameter.size;
    if (kernel.arguments.size() < offset + size)
      kernel.arguments.resize(offset + size);
    char* known = &kernel.arguments[std::exchange(offset, offset + size)];
    // Any word of a struct may be a pointer to pinned memory.
    bool mayPoint = parameter.isPointer || (follows && size % sizeof(char*) == 0);
    bool differs = isStale;
    for (size_t at = 0, step = mayPoint ? sizeof(char*) : size; at < size; at += step) {
      const void* part = static_cast<const char*>(value) + at;
      char* word = nullptr;
      if (mayPoint) {
        std::memcpy(&word, part, step);
        word = loan.borrow(word, follows ? Loan::followingPointers : Loan::byAddress);
        part = &word;
      }
      differs |= std::memcmp(known + at, part, step) != 0;
      std::memcpy(known + at, part, step);
    }
    if (differs)
      set(size, known, parameter.isPointer);
    ++index;
  }

  void bindMemory() {
    bool borrows = false;
    for (const std::string& name : registered.variables) {
      void* address = variableAddress(name);
      void* onDevice = loan.borrow(address);
      borrows |= onDevice != address;
      set(sizeof onDevice, &onDevice, true);
      ++index;
    }
    std::vector<void*> all =
        follows && !device().isNvidia ? devicePointers() : std::vector<void*>();
    if (!all.empty())
      require(clSetKernelExecInfo(kernel.handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                  all.size() * sizeof(void*), all.data()),
              "clSetKernelExecInfo");
    kernel.epoch = borrows ? 0 : allocationEpoch();
  }

  BuiltKernel& kernel;
  const RegisteredKernel& registered = *kernel.registered;
  const bool follows = (registered.flags & followsPointers) != 0;
  Loan& loan;
  const bool isStale;
  cl_uint index = 0;
  size_t offset = 0;
};

cl_int enqueue(BuiltKernel& kernel, const Configuration& launch, void** values, Submission& work,
               Loan& loan, Lock& hold) {
  // While the loan opens, another thread may launch the same kernel.
  while (Arguments(kernel, values, launch.sharedBytes, loan), !loan.isOpen()) {
    hold.unlock();
    loan.open();
    hold.lock();
  }
  const size_t local[] = {launch.block.x, launch.block.y, launch.block.z};
  const size_t global[] = {local[0] * launch.grid.x, local[1] * launch.grid.y,
                           local[2] * launch.grid.z};
  return clEnqueueNDRangeKernel(work.queue(), kernel.handle, 3, nullptr, global, local, 0, nullptr,
                                nullptr);
}

Operation boundLaunch(const void* function, const Configuration& launch, void** values) {
  Operation result(cudaGraphNodeTypeKernel);
  Lock hold = lock();
  const BuiltKernel& kernel = launchedKernel(function);
  result.error = checkLaunch(kernel, launch, values);
  if (result.error)
    return result;
  result.device = &device();
  result.launch = {const_cast<void*>(function),  launch.grid, launch.block,
                   unsigned(launch.sharedBytes), nullptr,     nullptr};
  for (const Parameter& parameter : kernel.registered->parameters) {
    const char* value = static_cast<const char*>(*values++);
    result.values.emplace_back(value, value + parameter.size);
  }
  return result;
}

cudaError_t run(const void* function, const Configuration& launch, void** values) {
  if (isCapturing(launch.stream))
    return record(launch.stream, boundLaunch(function, launch, values));
  Lock hold = lock();
  Submission work(launch.stream);
  if (work.error || &work.stream->device != &device())
    return work.error ? work.error : badHandle();
  BuiltKernel& kernel = launchedKernel(function);
  if (cudaError_t error = checkLaunch(kernel, launch, values))
    return error;
  // Drivers write past the C library, ahead of what it still holds.
  if (kernel.registered->program->prints)
    std::fflush(stdout);

  Loan loan(work);
  cl_int status = enqueue(kernel, launch, values, work, loan, hold);
  if ((status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE) &&
      limitRegisters(kernel, launch.threads()))
    status = enqueue(kernel, launch, values, work, loan, hold);
  work.count();
  hold.unlock();

  if (status != CL_SUCCESS && work.finish() == cudaSuccess)
    fatal(std::string(device().properties.name) + " cannot run kernel '" + kernel.registered->name +
          "' with " + std::to_string(launch.threads()) + " threads and " +
          std::to_string(kernel.staticShared + launch.sharedBytes) +
          " bytes of shared memory a block (OpenCL error " + std::to_string(status) + ")");
  return loan.settle();
}

} // namespace

Operation operationOf(const cudaKernelNodeParams* launch) {
  if (launch && launch->extra)
    fatal("a kernel node's arguments in `extra` are not translated; use `kernelParams`");
  if (launch && launch->func)
    return boundLaunch(launch->func,
                       {launch->gridDim, launch->blockDim, launch->sharedMemBytes, nullptr},
                       launch->kernelParams);
  Operation result;
  result.error = launch ? fail(cudaErrorInvalidDeviceFunction) : badValue();
  return result;
}

void configureIn(cudaStream_t stream, dim3 grid, dim3 block, size_t sharedBytes) {
  if (pendingCount == maxPending)
    fatal("too many launches were configured and not made");
  pending[pendingCount++] = {grid, block, sharedBytes, stream};
}

void launchConfigured(const void* kernel, void** arguments) {
  if (pendingCount == 0)
    fatal("a kernel was called without cucl::configure");
  run(kernel, pending[--pendingCount], arguments);
}

} // namespace cucl

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return kernel ? cucl::run(kernel, {grid, block, sharedBytes, stream}, arguments)
                : cucl::fail(cudaErrorInvalidDeviceFunction);
}

/// The attributes that the headers declare are hints.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel,
                                void** arguments) {
  return launch ? cudaLaunchKernel(kernel, launch->gridDim, launch->blockDim, arguments,
                                   launch->dynamicSmemBytes, launch->stream)
                : cucl::badValue();
}
