// The driver's functions that CUDA 13 changed. They are only parsed.
#include_next <cuda.h>

#if !defined(__CU_REWRITE_REMOVED_DRIVER__) && !defined(__CU_REWRITE_IN_PRELUDE__) &&              \
    CUDA_VERSION >= 13000
#define __CU_REWRITE_REMOVED_DRIVER__

#define cuCtxCreate_v2 cuCtxCreate
#define CU_TARGET_COMPUTE_101 CU_TARGET_COMPUTE_110
#define OLD_ __CU_REWRITE_OLD__ CUresult
OLD_ cuCtxCreate(CUcontext*, unsigned, CUdevice);
OLD_ cuCtxCreate_v3(CUcontext*, CUexecAffinityParam*, int, unsigned, CUdevice);
OLD_ cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice, CUstream);
OLD_ cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUdevice);
OLD_ cuGraphGetEdges(CUgraph, CUgraphNode*, CUgraphNode*, size_t*);
OLD_ cuGraphNodeGetDependencies(CUgraphNode, CUgraphNode*, size_t*);
OLD_ cuGraphNodeGetDependentNodes(CUgraphNode, CUgraphNode*, size_t*);
OLD_ cuGraphAddDependencies(CUgraph, const CUgraphNode*, const CUgraphNode*, size_t);
OLD_ cuGraphRemoveDependencies(CUgraph, const CUgraphNode*, const CUgraphNode*, size_t);
OLD_ cuGraphAddNode(CUgraphNode*, CUgraph, const CUgraphNode*, size_t, CUgraphNodeParams*);
OLD_ cuStreamGetCaptureInfo(CUstream, CUstreamCaptureStatus*, cuuint64_t*, CUgraph*,
                            const CUgraphNode**, size_t*);
OLD_ cuStreamUpdateCaptureDependencies(CUstream, CUgraphNode*, size_t, unsigned);
OLD_ cuMemcpyBatchAsync(CUdeviceptr*, CUdeviceptr*, size_t*, size_t, CUmemcpyAttributes*, size_t*,
                        size_t, size_t*, CUstream);
OLD_ cuMemcpy3DBatchAsync(size_t, CUDA_MEMCPY3D_BATCH_OP*, size_t*, unsigned long long, CUstream);
#undef OLD_
#endif
