// The calls that ask about a kernel or tune it.
#include "registry.h"

#include <algorithm>

namespace cucl {
namespace {

template <class Use> cudaError_t withKernel(const void* function, Use use) {
  Lock hold = lock();
  BuiltKernel* kernel = findKernel(function);
  return kernel ? use(*kernel) : fail(cudaErrorInvalidDeviceFunction);
}

int mostThreads(const BuiltKernel& kernel) {
  int bound = int(kernel.registered->maxThreads), most = device().properties.maxThreadsPerBlock;
  return bound ? std::min(bound, most) : most;
}

} // namespace
} // namespace cucl

using cucl::answer;
using cucl::badValue;
using cucl::BuiltKernel;
using cucl::withKernel;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return withKernel(function, [&](BuiltKernel& kernel) {
    const cudaDeviceProp& limits = cucl::device().properties;
    cudaFuncAttributes found{};
    clGetKernelWorkGroupInfo(kernel.handle, cucl::device().id, CL_KERNEL_PRIVATE_MEM_SIZE,
                             sizeof found.localSizeBytes, &found.localSizeBytes, nullptr);
    found.sharedSizeBytes = kernel.staticShared;
    found.maxThreadsPerBlock = cucl::mostThreads(kernel);
    // OpenCL does not tell. With this many, they never limit the occupancy.
    found.numRegs = limits.regsPerMultiprocessor / limits.maxThreadsPerMultiProcessor;
    found.ptxVersion = found.binaryVersion = limits.major * 10 + limits.minor;
    found.maxDynamicSharedSizeBytes = int(kernel.maxDynamicShared);
    found.preferredShmemCarveout = kernel.carveout;
    return answer(attributes, found);
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return withKernel(function, [&](BuiltKernel& kernel) {
    // If the device has less, the launch says so.
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0)
      return answer(&kernel.maxDynamicShared, value);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100)
      return answer(&kernel.carveout, value);
    return badValue();
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* function, cudaFuncCache) {
  return withKernel(function, [](BuiltKernel&) { return cudaSuccess; });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* function, cudaSharedMemConfig) {
  return cudaFuncSetCacheConfig(function, cudaFuncCachePreferNone);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int blockSize, size_t sharedBytes) {
  return withKernel(function, [&](BuiltKernel& kernel) {
    if (blockSize <= 0)
      return badValue();
    const cudaDeviceProp& limits = cucl::device().properties;
    if (blockSize > limits.maxThreadsPerBlock || sharedBytes > kernel.maxDynamicShared)
      return answer(blocks, 0);
    size_t shared = std::max<size_t>(kernel.staticShared + sharedBytes, 1);
    return answer(blocks, std::min({size_t(limits.maxBlocksPerMultiProcessor),
                                    size_t(limits.maxThreadsPerMultiProcessor) /
                                        cucl::roundUp(size_t(blockSize), 32),
                                    limits.sharedMemPerMultiprocessor / shared}));
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   const void* function,
                                                                   int blockSize,
                                                                   size_t sharedBytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, blockSize, sharedBytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* function,
                                                      int blocks, int blockSize) {
  return withKernel(function, [&](BuiltKernel& kernel) {
    if (blocks <= 0 || blockSize <= 0)
      return badValue();
    size_t share = cucl::device().properties.sharedMemPerMultiprocessor / size_t(blocks);
    return answer(bytes,
                  std::min(share - std::min(share, kernel.staticShared), kernel.maxDynamicShared));
  });
}
