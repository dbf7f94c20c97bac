// The runtime's functions that CUDA 12 and 13 removed or changed. They are only parsed.
#if !defined(__CU_REWRITE_REMOVED_RUNTIME__) && CUDART_VERSION >= 13000
#define __CU_REWRITE_REMOVED_RUNTIME__

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t*, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache*);
cudaError_t cudaSetDoubleForDevice(double*);
cudaError_t cudaSetDoubleForHost(double*);
cudaError_t cudaSetupArgument(const void*, size_t, size_t);
cudaError_t cudaLaunch(const void*);
cudaError_t cudaProfilerInitialize(const char*, const char*, int);

struct cudaLaunchParams {
  void* func;
  dim3 gridDim, blockDim;
  void** args;
  size_t sharedMem;
  cudaStream_t stream;
};
#ifdef __cplusplus
}
template <class... Args> cudaError_t cudaConfigureCall(Args...);
template <class... Args> cudaError_t cudaLaunchCooperativeKernelMultiDevice(Args...);
#endif

#define cudaCooperativeLaunchMultiDeviceNoPreSync 1
#define cudaCooperativeLaunchMultiDeviceNoPostSync 2
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96
#define cudaDevAttrMaxTimelineSemaphoreInteropSupported cudaDevAttrTimelineSemaphoreInteropSupported
#define cudaKeyValuePair 0
#define cudaCSV 1

#define cudaEventElapsedTime_v2 cudaEventElapsedTime
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties
#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependencies
#define cudaGraphNodeGetDependentNodes_v2 cudaGraphNodeGetDependentNodes
#define cudaGraphRemoveDependencies_v2 cudaGraphRemoveDependencies
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaSignalExternalSemaphoresAsync_v2 cudaSignalExternalSemaphoresAsync
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2 cudaStreamUpdateCaptureDependencies
#define cudaWaitExternalSemaphoresAsync_v2 cudaWaitExternalSemaphoresAsync

#define OLD_ __CU_REWRITE_OLD__ cudaError_t
#ifdef __cplusplus
#define OR_ZERO_ = 0
#else
#define OR_ZERO_
#endif
OLD_ cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t OR_ZERO_);
OLD_ cudaMemAdvise(const void*, size_t, enum cudaMemoryAdvise, int);
OLD_ cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t*, cudaGraphNode_t*, size_t*);
OLD_ cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t*, size_t*);
OLD_ cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t*, size_t*);
OLD_ cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t*, const cudaGraphNode_t*, size_t);
OLD_ cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t*, const cudaGraphNode_t*,
                                 size_t);
OLD_ cudaGraphAddNode(cudaGraphNode_t*, cudaGraph_t, const cudaGraphNode_t*, size_t,
                      struct cudaGraphNodeParams*);
OLD_ cudaStreamGetCaptureInfo(cudaStream_t, enum cudaStreamCaptureStatus*, unsigned long long*,
                              cudaGraph_t*, const cudaGraphNode_t**, size_t*);
OLD_ cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t*, size_t, unsigned OR_ZERO_);
OLD_ cudaMemcpyBatchAsync(const void*, const void*, size_t*, size_t, struct cudaMemcpyAttributes*,
                          size_t*, size_t, size_t*, cudaStream_t);
OLD_ cudaMemcpy3DBatchAsync(size_t, struct cudaMemcpy3DBatchOp*, size_t*, unsigned long long,
                            cudaStream_t);
#ifdef __cplusplus
OLD_ cudaMemcpyBatchAsync(const void*, const void*, size_t*, size_t, struct cudaMemcpyAttributes,
                          size_t*, cudaStream_t);
// A count of 0 would otherwise pass for the new call's null pointer.
extern "C++" template <class Flags>
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t*, int, Flags);
#else
OLD_ cudaGraphInstantiate(cudaGraphExec_t*, cudaGraph_t, cudaGraphNode_t*, char*, size_t);
#endif
#undef OR_ZERO_
#undef OLD_
#endif
