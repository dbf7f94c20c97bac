// The runtime API, with the overloads that let C++ pass typed pointers, variables and kernels.
#pragma once

#include "cuda_runtime_api.h"

#define __CUDA_RUNTIME_H__

#ifdef __cplusplus
#include <type_traits>
#include <utility>

namespace cucl {

template <class T> void** untyped(T** pointer) { return (void**)pointer; }
template <class T> const void* symbol(const T& variable) {
  return (const void*)__builtin_addressof(variable);
}

inline cudaMemLocation placeOf(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

template <class T> struct Exactly {
  using Type = T;
};

template <class... Parameters>
cudaError_t launchWith(const cudaLaunchConfig_t* launch, const void* kernel,
                       typename Exactly<Parameters>::Type... arguments) {
  void* addresses[] = {const_cast<void*>(symbol(arguments))..., nullptr};
  return cudaLaunchKernelExC(launch, kernel, addresses);
}

template <class T, class = void> struct ChannelOf {
  using Type = T;
};
template <class T> struct ChannelOf<T, decltype(void(T::x))> {
  using Type = decltype(T::x);
};

} // namespace cucl

template <class T> cudaError_t cudaMalloc(T** pointer, size_t size) {
  return cudaMalloc(cucl::untyped(pointer), size);
}

template <class T> cudaError_t cudaMallocAsync(T** pointer, size_t size, cudaStream_t stream) {
  return cudaMallocAsync(cucl::untyped(pointer), size, stream);
}

template <class T>
cudaError_t cudaMallocFromPoolAsync(T** pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return cudaMallocFromPoolAsync(cucl::untyped(pointer), size, pool, stream);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return cudaMallocFromPoolAsync(pointer, size, pool, stream);
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch(cucl::untyped(pointer), pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged(cucl::untyped(pointer), size, flags);
}

// CUDA 12 names a place by its device's number.
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device,
                                        cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, size, cucl::placeOf(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                                 int device) {
  return cudaMemAdvise(pointer, size, advice, cucl::placeOf(device));
}

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Channel = typename cucl::ChannelOf<T>::Type;
  auto bits = [](size_t c) {
    return c * sizeof(Channel) < sizeof(T) ? int(8 * sizeof(Channel)) : 0;
  };
  return {bits(0), bits(1), bits(2), bits(3),
          !std::is_integral<Channel>::value ? cudaChannelFormatKindFloat
          : std::is_signed<Channel>::value  ? cudaChannelFormatKindSigned
                                            : cudaChannelFormatKindUnsigned};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

// The forms of earlier versions.

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                        cudaGraphNode_t*, char*, size_t) {
  return cudaGraphInstantiate(executable, graph);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t* culprit,
                                       cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo outcome{cudaGraphExecUpdateError, nullptr, nullptr};
  cudaError_t error = cudaGraphExecUpdate(executable, graph, &outcome);
  if (culprit)
    *culprit = outcome.errorNode;
  if (result)
    *result = outcome.result;
  return error;
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                            const cudaGraphNode_t* to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}

inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                                     size_t* count) {
  return cudaGraphGetEdges(graph, from, to, nullptr, count);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* after, size_t count,
                                           const T& variable, const void* from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count, cucl::symbol(variable), from,
                                        size, offset, kind);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* after, size_t count, void* to,
                                             const T& variable, size_t size, size_t offset,
                                             cudaMemcpyKind kind) {
  return cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, count, to, cucl::symbol(variable),
                                          size, offset, kind);
}

template <class T> cudaError_t cudaHostAlloc(T** pointer, size_t size, unsigned flags) {
  return cudaHostAlloc(cucl::untyped(pointer), size, flags);
}

template <class T> cudaError_t cudaMallocHost(T** pointer, size_t size, unsigned flags = 0) {
  return cudaHostAlloc(pointer, size, flags);
}

template <class T> cudaError_t cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
  return cudaHostGetDevicePointer(cucl::untyped(device), host, flags);
}

template <class T> cudaError_t cudaGetSymbolAddress(void** pointer, const T& variable) {
  return cudaGetSymbolAddress(pointer, cucl::symbol(variable));
}

template <class T> cudaError_t cudaGetSymbolSize(size_t* size, const T& variable) {
  return cudaGetSymbolSize(size, cucl::symbol(variable));
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& variable, const void* from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(cucl::symbol(variable), from, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& variable, const void* from, size_t size,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync(cucl::symbol(variable), from, size, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& variable, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, cucl::symbol(variable), size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& variable, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, cucl::symbol(variable), size, offset, kind, stream);
}

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

template <class T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = nullptr) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* launch, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  return cucl::launchWith<Parameters...>(launch, (const void*)kernel,
                                         std::forward<Arguments>(arguments)...);
}

template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}

template <class T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void*)kernel, attribute, value);
}

template <class T> cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
  return cudaFuncSetCacheConfig((const void*)kernel, preference);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T kernel, int blockSize,
                                                          size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, blockSize,
                                                       sharedBytes);
}

template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig preference) {
  return cudaFuncSetSharedMemConfig((const void*)kernel, preference);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, T* kernel, int blocks,
                                                      int blockSize) {
  return cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void*)kernel, blocks, blockSize);
}

/// The largest block size of those that keep the most threads on a processor.
template <class SharedBytes, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* gridSize, int* blockSize, T kernel,
                                                           SharedBytes sharedBytes,
                                                           int blockSizeLimit = 0) {
  cudaFuncAttributes attributes{};
  int device = 0, processors = 0;
  if (cudaError_t error = cudaFuncGetAttributes(&attributes, kernel))
    return error;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  int size = attributes.maxThreadsPerBlock;
  if (blockSizeLimit > 0 && blockSizeLimit < size)
    size = blockSizeLimit;
  *gridSize = *blockSize = 0;
  for (int blocks = 0; size > 0; size = (size - 1) / 32 * 32) {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, size_t(sharedBytes(size)));
    if (blocks * processors * size > *gridSize * *blockSize) {
      *gridSize = blocks * processors;
      *blockSize = size;
    }
  }
  return cudaSuccess;
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, T kernel,
                                               size_t sharedBytes = 0, int blockSizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      gridSize, blockSize, kernel, [=](int) { return sharedBytes; }, blockSizeLimit);
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, T kernel,
                                                        size_t sharedBytes = 0,
                                                        int blockSizeLimit = 0, unsigned = 0) {
  return cudaOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes,
                                            blockSizeLimit);
}
#endif
