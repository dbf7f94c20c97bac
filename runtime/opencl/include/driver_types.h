// The types of CUDA's runtime API. Values are CUDA's, so stored or printed ones keep their meaning.
#pragma once

#include "vector_types.h"

#include <limits.h>
#include <stddef.h>

#define __DRIVER_TYPES_H__

// clang-format off
#define CUCL_ERRORS(X)                                                                            \
  X(cudaSuccess, 0, "no error")                                                                   \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                                 \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                                \
  X(cudaErrorInitializationError, 3, "initialization error")                                      \
  X(cudaErrorCudartUnloading, 4, "driver shutting down")                                          \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                           \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                     \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                          \
  X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                  \
    X(cudaErrorInvalidChannelDescriptor, 20, "invalid channel descriptor")                          \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                     \
    X(cudaErrorInvalidFilterSetting, 26, "linear filtering not supported for non-float type")       \
  X(cudaErrorInvalidNormSetting, 27, "read as normalized float not supported for data type")      \
  X(cudaErrorInsufficientDriver, 35, "CUDA driver version is insufficient for CUDA runtime version") \
  X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")         \
  X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                                \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                 \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                        \
  X(cudaErrorNoKernelImageForDevice, 209, "no kernel image is available for execution on the device") \
  X(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                               \
    X(cudaErrorIllegalState, 401, "the operation cannot be performed in the present state")         \
  X(cudaErrorNotReady, 600, "device not ready")                                                   \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                     \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                \
  X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                       \
  X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                     \
  X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                       \
  X(cudaErrorSetOnActiveProcess, 708, "cannot set while device is active in this process")        \
  X(cudaErrorAssert, 710, "device-side assert triggered")                                         \
  X(cudaErrorHostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
  X(cudaErrorHostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region") \
  X(cudaErrorMisalignedAddress, 716, "misaligned address")                                        \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                    \
  X(cudaErrorNotPermitted, 800, "operation not permitted")                                        \
  X(cudaErrorNotSupported, 801, "operation not supported")                                        \
    X(cudaErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing")   \
  X(cudaErrorStreamCaptureInvalidated, 901, "operation failed due to a previous error during capture") \
  X(cudaErrorStreamCaptureUnmatched, 903, "capture was not ended in the same stream as it began") \
  /* Never returned, but programs name them. */ \
  X(cudaErrorProfilerDisabled, 5, "profiler disabled") \
  X(cudaErrorProfilerNotInitialized, 6, "profiler not initialized") \
  X(cudaErrorProfilerAlreadyStarted, 7, "profiler already started") \
  X(cudaErrorProfilerAlreadyStopped, 8, "profiler already stopped") \
  X(cudaErrorInvalidHostPointer, 16, "invalid host pointer") \
  X(cudaErrorInvalidTexture, 18, "invalid texture") \
  X(cudaErrorInvalidTextureBinding, 19, "invalid texture binding") \
  X(cudaErrorAddressOfConstant, 22, "address of constant") \
  X(cudaErrorTextureFetchFailed, 23, "texture fetch failed") \
  X(cudaErrorTextureNotBound, 24, "texture not bound") \
  X(cudaErrorSynchronizationError, 25, "synchronization error") \
  X(cudaErrorMixedDeviceExecution, 28, "mixed device execution") \
  X(cudaErrorNotYetImplemented, 31, "not yet implemented") \
  X(cudaErrorMemoryValueTooLarge, 32, "memory value too large") \
  X(cudaErrorInvalidSurface, 37, "invalid surface") \
  X(cudaErrorDuplicateVariableName, 43, "duplicate variable name") \
  X(cudaErrorDuplicateTextureName, 44, "duplicate texture name") \
  X(cudaErrorDuplicateSurfaceName, 45, "duplicate surface name") \
  X(cudaErrorIncompatibleDriverContext, 49, "incompatible driver context") \
  X(cudaErrorMissingConfiguration, 52, "missing configuration") \
  X(cudaErrorPriorLaunchFailure, 53, "prior launch failure") \
  X(cudaErrorStartupFailure, 127, "startup failure") \
  X(cudaErrorInvalidKernelImage, 200, "invalid kernel image") \
  X(cudaErrorMapBufferObjectFailed, 205, "map buffer object failed") \
  X(cudaErrorUnmapBufferObjectFailed, 206, "unmap buffer object failed") \
  X(cudaErrorECCUncorrectable, 214, "ecc uncorrectable") \
  X(cudaErrorUnsupportedLimit, 215, "unsupported limit") \
  X(cudaErrorDeviceAlreadyInUse, 216, "device already in use") \
  X(cudaErrorSharedObjectSymbolNotFound, 302, "shared object symbol not found") \
  X(cudaErrorSharedObjectInitFailed, 303, "shared object init failed") \
  X(cudaErrorTooManyPeers, 711, "too many peers") \
  X(cudaErrorUnknown, 999, "unknown error")

// Each attribute, and the member of cudaDeviceProp that answers it.
#define CUCL_ATTRIBUTES(X)                                                                        \
  X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock)                                         \
  X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0])                                                 \
  X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1])                                                 \
  X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2])                                                 \
  X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0])                                                    \
  X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1])                                                    \
  X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2])                                                    \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                     \
  X(cudaDevAttrTotalConstantMemory, 9, totalConstMem)                                             \
  X(cudaDevAttrWarpSize, 10, warpSize)                                                            \
  X(cudaDevAttrMaxPitch, 11, memPitch)                                                            \
  X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock)                                            \
  X(cudaDevAttrClockRate, 13, clockRate)                                                          \
  X(cudaDevAttrTextureAlignment, 14, textureAlignment)                                            \
  X(cudaDevAttrGpuOverlap, 15, deviceOverlap)                                                     \
  X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount)                                      \
  X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled)                                   \
  X(cudaDevAttrIntegrated, 18, integrated)                                                        \
  X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory)                                            \
  X(cudaDevAttrComputeMode, 20, computeMode)                                                      \
  X(cudaDevAttrConcurrentKernels, 31, concurrentKernels)                                          \
  X(cudaDevAttrEccEnabled, 32, ECCEnabled)                                                        \
  X(cudaDevAttrPciBusId, 33, pciBusID)                                                            \
  X(cudaDevAttrPciDeviceId, 34, pciDeviceID)                                                      \
  X(cudaDevAttrTccDriver, 35, tccDriver)                                                          \
  X(cudaDevAttrMemoryClockRate, 36, memoryClockRate)                                              \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth)                                          \
  X(cudaDevAttrL2CacheSize, 38, l2CacheSize)                                                      \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                      \
  X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount)                                            \
  X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing)                                          \
  X(cudaDevAttrPciDomainId, 50, pciDomainID)                                                      \
  X(cudaDevAttrComputeCapabilityMajor, 75, major)                                                 \
  X(cudaDevAttrComputeCapabilityMinor, 76, minor)                                                 \
  X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported)                          \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                  \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                          \
  X(cudaDevAttrManagedMemory, 83, managedMemory)                                                  \
  X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard)                                              \
  X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess)                                    \
  X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess)                              \
  X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch)                                          \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                          \
  X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported)                                  \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                       \
  X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported)
// clang-format on

#define CUCL_ENUMERATOR(name, value, detail) name = (value),
typedef enum cudaError { CUCL_ERRORS(CUCL_ENUMERATOR) } cudaError_t;
enum cudaDeviceAttr { CUCL_ATTRIBUTES(CUCL_ENUMERATOR) };

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9
};

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;

#define CUDART_CB
typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventRecordDefault 0
#define cudaEventWaitDefault 0

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4

#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2

#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4
#define cudaCpuDeviceId (-1)

#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost
};
struct cudaMemLocation {
  enum cudaMemLocationType type;
  int id;
};

typedef struct CUgraph_st* cudaGraph_t;
typedef struct CUgraphExec_st* cudaGraphExec_t;
typedef struct CUgraphNode_st* cudaGraphNode_t;
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};
enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated
};
struct cudaKernelNodeParams {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
};
struct cudaMemsetParams {
  void* dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
};
struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void* userData;
};

struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, maxDynamicSharedSizeBytes;
};

// What OpenCL does not tell, such as the width of the memory bus, is 0.
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize, clockRate, memoryClockRate;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int regsPerBlock, regsPerMultiprocessor, l2CacheSize, memoryBusWidth;
  int pciBusID, pciDeviceID, pciDomainID;
  int asyncEngineCount, canMapHostMemory, computeMode, concurrentKernels;
  int concurrentManagedAccess, cooperativeLaunch, deviceOverlap, ECCEnabled;
  int hostRegisterSupported, integrated, isMultiGpuBoard, kernelExecTimeoutEnabled;
  int managedMemory, memoryPoolsSupported, pageableMemoryAccess;
  int streamPrioritiesSupported, tccDriver, unifiedAddressing;
};
