// Kernel launches, and the calls that ask about a kernel.
#include "registry.h"

#include <algorithm>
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

/// Drivers can crash if the process ends while they work. This runs before their own clean-up.
struct WaitAtExit {
  ~WaitAtExit() { cudaDeviceSynchronize(); }
};

bool cudaWouldAccept(const RegisteredKernel& kernel, const Configuration& launch) {
  auto fits = [](dim3 size, dim3 most) {
    return size.x - 1 < most.x && size.y - 1 < most.y && size.z - 1 < most.z;
  };
  return fits(launch.grid, {INT_MAX, 65535, 65535}) && fits(launch.block, {1024, 1024, 64}) &&
         launch.threads() <= (kernel.maxThreads ? kernel.maxThreads : 1024) &&
         launch.sharedBytes <= kernel.maxDynamicShared;
}

/// Sets one launch's arguments, and borrows the host memory that they point into.
class Arguments {
public:
  Arguments(RegisteredKernel& kernel, void** values, size_t sharedBytes, Loan& loan)
      : kernel(kernel), loan(loan) {
    for (const Parameter& parameter : kernel.parameters) {
      if (parameter.isPointer)
        setPointer(loan.borrow(*static_cast<char**>(*values++)));
      else
        setValue(*values++, parameter.size);
    }
    if (kernel.epoch != allocationEpoch())
      bindMemory();
    if (kernel.flags & followsPointers)
      for (void* pointer : managedPointers())
        loan.borrow(pointer);
    index = cl_uint(kernel.parameters.size() + kernel.variables.size());
    if (kernel.flags & dynamicShared)
      accept(clSetKernelArg(kernel.built, index, std::max<size_t>(sharedBytes, 1), nullptr));
  }

private:
  void accept(cl_int status) {
    if (status != CL_SUCCESS)
      fatal("kernel '" + std::string(kernel.name) + "' refuses argument " +
            std::to_string(index + 1) + " (OpenCL error " + std::to_string(status) +
            "); do host and device agree on its type?");
    ++index;
  }

  void setPointer(const void* pointer) {
    // On NVIDIA the kernel was built to take addresses as plain numbers.
    accept(device().isNvidia ? clSetKernelArg(kernel.built, index, sizeof pointer, &pointer)
                             : clSetKernelArgSVMPointer(kernel.built, index, pointer));
  }

  void setValue(const void* value, size_t size) {
    if (!(kernel.flags & followsPointers) || size % sizeof(char*) != 0)
      return accept(clSetKernelArg(kernel.built, index, size, value));
    // Any word of a struct may be a pointer to pinned memory.
    std::vector<char*> words(size / sizeof(char*));
    std::memcpy(words.data(), value, size);
    for (char*& word : words)
      word = loan.borrow(word);
    accept(clSetKernelArg(kernel.built, index, size, words.data()));
  }

  void bindMemory() {
    bool borrows = false;
    for (const std::string& name : kernel.variables) {
      void* address = variableAddress(name);
      void* onDevice = loan.borrow(address);
      borrows |= onDevice != address;
      setPointer(onDevice);
    }
    bool mustDeclare = (kernel.flags & followsPointers) && !device().isNvidia;
    std::vector<void*> all = mustDeclare ? devicePointers() : std::vector<void*>();
    if (!all.empty())
      require(clSetKernelExecInfo(kernel.built, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                  all.size() * sizeof(void*), all.data()),
              "clSetKernelExecInfo");
    kernel.epoch = borrows ? 0 : allocationEpoch();
  }

  RegisteredKernel& kernel;
  Loan& loan;
  cl_uint index = 0;
};

cl_int enqueue(RegisteredKernel& kernel, const Configuration& launch, void** values,
               cl_command_queue queue, Loan& loan) {
  Arguments set(kernel, values, launch.sharedBytes, loan);
  const size_t local[] = {launch.block.x, launch.block.y, launch.block.z};
  const size_t global[] = {local[0] * launch.grid.x, local[1] * launch.grid.y,
                           local[2] * launch.grid.z};
  return clEnqueueNDRangeKernel(queue, kernel.built, 3, nullptr, global, local, 0, nullptr,
                                nullptr);
}

cudaError_t run(const void* function, const Configuration& launch, void** values) {
  if (isCapturing(launch.stream))
    return record(launch.stream,
                  boundLaunch(function, launch.grid, launch.block, values, launch.sharedBytes));
  cl_command_queue queue = queueFor(launch.stream);
  static thread_local WaitAtExit waitAtExit;
  if (!queue)
    return fail(cudaErrorInvalidResourceHandle);
  if (cudaError_t fault = deviceFault())
    return fault;

  Lock hold = lock();
  RegisteredKernel* kernel = findKernel(function);
  if (!kernel)
    fatal("the program launches a kernel that has no OpenCL counterpart");
  if (kernel->isAmbiguous)
    fatal("several files have the kernel template instance '" + std::string(kernel->name) +
          "', each with its own device variables; declare the template static");
  if (!cudaWouldAccept(*kernel, launch))
    return fail(cudaErrorInvalidValue);

  Loan loan(queue);
  cl_int status = enqueue(*kernel, launch, values, queue, loan);
  if ((status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE) &&
      limitRegisters(*kernel, launch.threads()))
    status = enqueue(*kernel, launch, values, queue, loan);
  hold.unlock();

  if (status != CL_SUCCESS && finish(queue) == cudaSuccess)
    fatal(std::string(device().properties.name) + " cannot run kernel '" + kernel->name +
          "' with " + std::to_string(launch.threads()) + " threads and " +
          std::to_string(kernel->staticShared + launch.sharedBytes) +
          " bytes of shared memory a block (OpenCL error " + std::to_string(status) + ")");
  return loan.settle();
}

template <class Use> cudaError_t withKernel(const void* function, Use use) {
  Lock hold = lock();
  RegisteredKernel* kernel = findKernel(function);
  return fail(kernel ? use(*kernel) : cudaErrorInvalidDeviceFunction);
}

} // namespace

Work boundLaunch(const void* function, dim3 grid, dim3 block, void** arguments,
                 size_t sharedBytes) {
  Lock hold = lock();
  RegisteredKernel* kernel = findKernel(function);
  if (!kernel)
    return nullptr;
  std::vector<std::vector<char>> values;
  for (const Parameter& parameter : kernel->parameters) {
    const char* value = static_cast<const char*>(*arguments++);
    values.emplace_back(value, value + parameter.size);
  }
  return [=](cudaStream_t stream) mutable {
    std::vector<void*> addresses;
    addresses.reserve(values.size());
    for (std::vector<char>& value : values)
      addresses.push_back(value.data());
    return run(function, {grid, block, sharedBytes, stream}, addresses.data());
  };
}

void configure(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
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

using cucl::RegisteredKernel;
using cucl::withKernel;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return cucl::run(kernel, {grid, block, sharedBytes, stream}, arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return withKernel(function, [&](RegisteredKernel& kernel) {
    cl_ulong privateBytes = 0;
    clGetKernelWorkGroupInfo(kernel.built, cucl::device().id, CL_KERNEL_PRIVATE_MEM_SIZE,
                             sizeof privateBytes, &privateBytes, nullptr);
    int threads = kernel.maxThreads ? int(kernel.maxThreads) : 1024;
    *attributes = {kernel.staticShared, privateBytes,
                   std::min(threads, cucl::device().properties.maxThreadsPerBlock),
                   int(kernel.maxDynamicShared)};
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return withKernel(function, [&](RegisteredKernel& kernel) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
      return cudaSuccess;
    if (value < 0)
      return cudaErrorInvalidValue;
    // If the device has less, the launch says so.
    kernel.maxDynamicShared = size_t(value);
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* function, cudaFuncCache) {
  return withKernel(function, [](RegisteredKernel&) { return cudaSuccess; });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int blockSize, size_t sharedBytes) {
  return withKernel(function, [&](RegisteredKernel& kernel) {
    if (!blocks || blockSize <= 0)
      return cudaErrorInvalidValue;
    const cudaDeviceProp& limits = cucl::device().properties;
    size_t shared = std::max<size_t>(kernel.staticShared + sharedBytes, 1);
    *blocks =
        std::min({limits.maxBlocksPerMultiProcessor, limits.maxThreadsPerMultiProcessor / blockSize,
                  int(limits.sharedMemPerMultiprocessor / shared)});
    return cudaSuccess;
  });
}
