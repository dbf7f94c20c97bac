// A graph is its work in the order of adding, which respects every dependency. Launching it makes
// those calls again on one stream.
#include "internal.h"

#include <algorithm>
#include <deque>
#include <map>

struct CUgraphNode_st {
  cucl::Work work;
};

struct CUgraph_st {
  std::deque<CUgraphNode_st> nodes;
};

struct CUgraphExec_st {
  CUgraph_st graph;
  /// Where each node came from.
  std::vector<cudaGraphNode_t> origins;
};

namespace cucl {
namespace {

struct Capture {
  cudaStream_t origin;
  CUgraph_st graph;
  bool isInvalid = false;
};

/// Streams and events that are part of a capture.
auto& captures() { return immortal<std::map<const void*, std::shared_ptr<Capture>>>(); }

std::shared_ptr<Capture> captureOf(const void* handle) {
  Lock hold = lock();
  auto found = captures().find(handle);
  return found == captures().end() ? nullptr : found->second;
}

cudaError_t addNode(cudaGraphNode_t* node, cudaGraph_t graph, Work work) {
  if (!node || !graph || !work)
    return fail(cudaErrorInvalidValue);
  *node = &graph->nodes.emplace_back(CUgraphNode_st{std::move(work)});
  return cudaSuccess;
}

Work launchOf(const cudaKernelNodeParams* launch) {
  return launch ? boundLaunch(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                              launch->sharedMemBytes)
                : nullptr;
}

} // namespace

bool isCapturing(cudaStream_t stream) { return stream && captureOf(stream); }

cudaError_t record(cudaStream_t stream, Work work) {
  Lock hold = lock();
  cudaGraphNode_t node = nullptr;
  return addNode(&node, &captureOf(stream)->graph, std::move(work));
}

cudaError_t invalidateCapture(cudaStream_t stream) {
  captureOf(stream)->isInvalid = true;
  return fail(cudaErrorStreamCaptureUnsupported);
}

bool passCapture(const void* from, const void* to) {
  Lock hold = lock();
  std::shared_ptr<Capture> capture = captureOf(from);
  if (capture)
    captures()[to] = capture;
  return capture != nullptr;
}

} // namespace cucl

using cucl::addNode;
using cucl::fail;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode) {
  if (!stream || stream == cudaStreamLegacy)
    return fail(cudaErrorStreamCaptureUnsupported);
  cucl::Lock hold = cucl::lock();
  if (cucl::isCapturing(stream))
    return fail(cudaErrorIllegalState);
  cucl::captures()[stream] = std::make_shared<cucl::Capture>(cucl::Capture{stream, {}});
  return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  cucl::Lock hold = cucl::lock();
  std::shared_ptr<cucl::Capture> capture = cucl::captureOf(stream);
  if (!capture || capture->origin != stream)
    return fail(capture ? cudaErrorStreamCaptureUnmatched : cudaErrorIllegalState);
  for (auto entry = cucl::captures().begin(); entry != cucl::captures().end();)
    entry = entry->second == capture ? cucl::captures().erase(entry) : std::next(entry);
  *graph = capture->isInvalid ? nullptr : new CUgraph_st(std::move(capture->graph));
  return *graph ? cudaSuccess : fail(cudaErrorStreamCaptureInvalidated);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  std::shared_ptr<cucl::Capture> capture = cucl::captureOf(stream);
  *status = !capture             ? cudaStreamCaptureStatusNone
            : capture->isInvalid ? cudaStreamCaptureStatusInvalidated
                                 : cudaStreamCaptureStatusActive;
  return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  *graph = new CUgraph_st;
  return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  *clone = new CUgraph_st(*graph);
  return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  delete graph;
  return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  if (!graph || !count)
    return fail(cudaErrorInvalidValue);
  for (size_t i = 0; nodes && i < *count; ++i)
    nodes[i] = i < graph->nodes.size() ? &graph->nodes[i] : nullptr;
  *count = nodes ? std::min(*count, graph->nodes.size()) : graph->nodes.size();
  return cudaSuccess;
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t*,
                                   size_t, const cudaKernelNodeParams* launch) {
  return addNode(node, graph, cucl::launchOf(launch));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t*,
                                   size_t, const cudaMemcpy3DParms* copy) {
  return addNode(node, graph,
                 [copy = *copy](cudaStream_t stream) { return cudaMemcpy3DAsync(&copy, stream); });
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t*, size_t, void* to, const void* from,
                                     size_t size, cudaMemcpyKind kind) {
  return addNode(node, graph, [=](cudaStream_t stream) {
    return cudaMemcpyAsync(to, from, size, kind, stream);
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t*,
                                   size_t, const cudaMemsetParams* fill) {
  size_t unit = fill->elementSize;
  if (unit != 1 && unit != 2 && unit != 4)
    return fail(cudaErrorInvalidValue);
  return addNode(node, graph, [=, fill = *fill](cudaStream_t stream) {
    size_t width = fill.width * unit;
    return cucl::fill(fill.dst, fill.height > 1 ? fill.pitch : width, {fill.value, unit}, width,
                      fill.height, stream);
  });
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t*,
                                 size_t, const cudaHostNodeParams* call) {
  return addNode(node, graph, [call = *call](cudaStream_t stream) {
    return cudaLaunchHostFunc(stream, call.fn, call.userData);
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t*,
                                  size_t) {
  return addNode(node, graph, [](cudaStream_t) { return cudaSuccess; });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long) {
  if (!executable || !graph)
    return fail(cudaErrorInvalidValue);
  *executable = new CUgraphExec_st{*graph, {}};
  for (CUgraphNode_st& node : graph->nodes)
    (*executable)->origins.push_back(&node);
  return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  auto& origins = executable->origins;
  size_t index = size_t(std::find(origins.begin(), origins.end(), node) - origins.begin());
  cucl::Work work = cucl::launchOf(launch);
  if (index == origins.size() || !work)
    return fail(cudaErrorInvalidValue);
  executable->graph.nodes[index].work = std::move(work);
  return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  if (!executable)
    return fail(cudaErrorInvalidValue);
  for (const CUgraphNode_st& node : executable->graph.nodes)
    if (cudaError_t error = node.work(stream))
      return error;
  return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  delete executable;
  return cudaSuccess;
}
