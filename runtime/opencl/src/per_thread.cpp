// What a call that is marked CUCL_STREAMED is in a file with per-thread default streams.
#include "streams.h"

namespace cucl {
namespace {

struct PerThreadCall {
  bool before = std::exchange(defaultIsPerThread, true);
  ~PerThreadCall() { defaultIsPerThread = before; }
};

} // namespace
} // namespace cucl

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUCL_PER_THREAD(name, parameters, ...)                                                     \
  extern "C" cudaError_t cucl_per_thread_##name parameters {                                       \
    cucl::PerThreadCall call;                                                                      \
    return name(__VA_ARGS__);                                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUCL_PER_THREAD(cudaMallocAsync, (void** pointer, size_t size, cudaStream_t stream), pointer, size,
                stream)
CUCL_PER_THREAD(cudaMallocFromPoolAsync,
                (void** pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream), pointer,
                size, pool, stream)
CUCL_PER_THREAD(cudaFreeAsync, (void* pointer, cudaStream_t stream), pointer, stream)
CUCL_PER_THREAD(cudaMemcpy, (void* to, const void* from, size_t size, cudaMemcpyKind kind), to,
                from, size, kind)
CUCL_PER_THREAD(cudaMemcpyAsync,
                (void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream),
                to, from, size, kind, stream)
CUCL_PER_THREAD(cudaMemcpy2D,
                (void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                 size_t height, cudaMemcpyKind kind),
                to, toPitch, from, fromPitch, width, height, kind)
CUCL_PER_THREAD(cudaMemcpy2DAsync,
                (void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream),
                to, toPitch, from, fromPitch, width, height, kind, stream)
CUCL_PER_THREAD(cudaMemcpyPeer,
                (void* to, int toDevice, const void* from, int fromDevice, size_t size), to,
                toDevice, from, fromDevice, size)
CUCL_PER_THREAD(cudaMemcpyPeerAsync,
                (void* to, int toDevice, const void* from, int fromDevice, size_t size,
                 cudaStream_t stream),
                to, toDevice, from, fromDevice, size, stream)
CUCL_PER_THREAD(cudaMemset, (void* to, int value, size_t size), to, value, size)
CUCL_PER_THREAD(cudaMemsetAsync, (void* to, int value, size_t size, cudaStream_t stream), to, value,
                size, stream)
CUCL_PER_THREAD(cudaMemset2D, (void* to, size_t pitch, int value, size_t width, size_t height), to,
                pitch, value, width, height)
CUCL_PER_THREAD(cudaMemset2DAsync,
                (void* to, size_t pitch, int value, size_t width, size_t height,
                 cudaStream_t stream),
                to, pitch, value, width, height, stream)
CUCL_PER_THREAD(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent), to, value, extent)
CUCL_PER_THREAD(cudaMemset3DAsync,
                (cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream), to, value,
                extent, stream)
CUCL_PER_THREAD(cudaMemcpy2DToArray,
                (cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                 size_t height, cudaMemcpyKind kind),
                to, x, y, from, pitch, width, height, kind)
CUCL_PER_THREAD(cudaMemcpy2DFromArray,
                (void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                 size_t height, cudaMemcpyKind kind),
                to, pitch, from, x, y, width, height, kind)
CUCL_PER_THREAD(cudaMemcpyToArray,
                (cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                 cudaMemcpyKind kind),
                to, x, y, from, size, kind)
CUCL_PER_THREAD(cudaMemcpyFromArray,
                (void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                 cudaMemcpyKind kind),
                to, from, x, y, size, kind)
CUCL_PER_THREAD(cudaMemcpy2DToArrayAsync,
                (cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream),
                to, x, y, from, pitch, width, height, kind, stream)
CUCL_PER_THREAD(cudaMemcpy2DFromArrayAsync,
                (void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                 size_t height, cudaMemcpyKind kind, cudaStream_t stream),
                to, pitch, from, x, y, width, height, kind, stream)
CUCL_PER_THREAD(cudaMemcpyToArrayAsync,
                (cudaArray_t to, size_t x, size_t y, const void* from, size_t size,
                 cudaMemcpyKind kind, cudaStream_t stream),
                to, x, y, from, size, kind, stream)
CUCL_PER_THREAD(cudaMemcpyFromArrayAsync,
                (void* to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                 cudaMemcpyKind kind, cudaStream_t stream),
                to, from, x, y, size, kind, stream)
CUCL_PER_THREAD(cudaMemcpy2DArrayToArray,
                (cudaArray_t to, size_t x, size_t y, cudaArray_const_t from, size_t fromX,
                 size_t fromY, size_t width, size_t height, cudaMemcpyKind kind),
                to, x, y, from, fromX, fromY, width, height, kind)
CUCL_PER_THREAD(cudaMemcpyArrayToArray,
                (cudaArray_t to, size_t x, size_t y, cudaArray_const_t from, size_t fromX,
                 size_t fromY, size_t size, cudaMemcpyKind kind),
                to, x, y, from, fromX, fromY, size, kind)
CUCL_PER_THREAD(cudaMemcpy3D, (const cudaMemcpy3DParms* box), box)
CUCL_PER_THREAD(cudaMemcpy3DAsync, (const cudaMemcpy3DParms* box, cudaStream_t stream), box, stream)
CUCL_PER_THREAD(cudaMemcpy3DPeer, (const cudaMemcpy3DPeerParms* box), box)
CUCL_PER_THREAD(cudaMemcpy3DPeerAsync, (const cudaMemcpy3DPeerParms* box, cudaStream_t stream), box,
                stream)
CUCL_PER_THREAD(cudaStreamBeginCapture, (cudaStream_t stream, cudaStreamCaptureMode mode), stream,
                mode)
CUCL_PER_THREAD(cudaStreamBeginCaptureToGraph,
                (cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t* after,
                 const cudaGraphEdgeData* edges, size_t count, cudaStreamCaptureMode mode),
                stream, graph, after, edges, count, mode)
CUCL_PER_THREAD(cudaStreamEndCapture, (cudaStream_t stream, cudaGraph_t* graph), stream, graph)
CUCL_PER_THREAD(cudaStreamGetCaptureInfo,
                (cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                 cudaGraph_t* graph, const cudaGraphNode_t** frontier,
                 const cudaGraphEdgeData** edges, size_t* count),
                stream, status, id, graph, frontier, edges, count)
CUCL_PER_THREAD(cudaStreamIsCapturing, (cudaStream_t stream, cudaStreamCaptureStatus* status),
                stream, status)
CUCL_PER_THREAD(cudaStreamUpdateCaptureDependencies,
                (cudaStream_t stream, cudaGraphNode_t* nodes, const cudaGraphEdgeData* edges,
                 size_t count, unsigned flags),
                stream, nodes, edges, count, flags)
CUCL_PER_THREAD(cudaGraphLaunch, (cudaGraphExec_t executable, cudaStream_t stream), executable,
                stream)
CUCL_PER_THREAD(cudaMemcpyToSymbol,
                (const void* symbol, const void* from, size_t size, size_t offset,
                 cudaMemcpyKind kind),
                symbol, from, size, offset, kind)
CUCL_PER_THREAD(cudaMemcpyToSymbolAsync,
                (const void* symbol, const void* from, size_t size, size_t offset,
                 cudaMemcpyKind kind, cudaStream_t stream),
                symbol, from, size, offset, kind, stream)
CUCL_PER_THREAD(cudaMemcpyFromSymbol,
                (void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind), to,
                symbol, size, offset, kind)
CUCL_PER_THREAD(cudaMemcpyFromSymbolAsync,
                (void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                 cudaStream_t stream),
                to, symbol, size, offset, kind, stream)
CUCL_PER_THREAD(cudaStreamGetId, (cudaStream_t stream, unsigned long long* id), stream, id)
CUCL_PER_THREAD(cudaStreamGetAttribute,
                (cudaStream_t stream, cudaStreamAttrID which, cudaStreamAttrValue* value), stream,
                which, value)
CUCL_PER_THREAD(cudaStreamSetAttribute,
                (cudaStream_t stream, cudaStreamAttrID which, const cudaStreamAttrValue* value),
                stream, which, value)
CUCL_PER_THREAD(cudaStreamSynchronize, (cudaStream_t stream), stream)
CUCL_PER_THREAD(cudaStreamQuery, (cudaStream_t stream), stream)
CUCL_PER_THREAD(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
                stream, event, flags)
CUCL_PER_THREAD(cudaLaunchHostFunc, (cudaStream_t stream, cudaHostFn_t function, void* data),
                stream, function, data)
CUCL_PER_THREAD(cudaStreamAddCallback,
                (cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags),
                stream, callback, data, flags)
CUCL_PER_THREAD(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), event, stream)
CUCL_PER_THREAD(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream, unsigned flags),
                event, stream, flags)
CUCL_PER_THREAD(cudaLaunchKernel,
                (const void* kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                 cudaStream_t stream),
                kernel, grid, block, arguments, sharedBytes, stream)
CUCL_PER_THREAD(cudaLaunchKernelExC,
                (const cudaLaunchConfig_t* launch, const void* kernel, void** arguments), launch,
                kernel, arguments)
