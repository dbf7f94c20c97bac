// Streams whose calls go into a graph.
#include "../include/cucl/launch.h"
#include "graphs.h"

#include <algorithm>
#include <thread>

namespace cucl {

struct Capture {
  unsigned long long id;
  cudaGraph_t graph;
  bool ownsGraph;
  /// The first began it.
  std::vector<Stream> members;
  /// The one thread that may end it, or none.
  std::thread::id thread;
  bool isInvalid = false;
};

namespace {

/// Spares each launch the search for its stream.
std::atomic<unsigned> openCaptures{0};

cudaError_t beginCapture(cudaStream_t handle, cudaGraph_t graph, std::vector<cudaGraphNode_t> after,
                         cudaStreamCaptureMode mode) {
  static unsigned long long lastId = 0;
  if (isLegacy(handle))
    return fail(cudaErrorStreamCaptureUnsupported);
  Lock hold = lock();
  Stream stream = findStream(handle);
  if (!stream || stream->point.capture)
    return stream ? fail(cudaErrorIllegalState) : badHandle();
  std::thread::id thread;
  if (mode != cudaStreamCaptureModeRelaxed)
    thread = std::this_thread::get_id();
  Capture capture{++lastId, graph ? graph : new CUgraph_st, !graph, {stream}, thread};
  stream->point = {std::make_shared<Capture>(capture), std::move(after)};
  ++openCaptures;
  return cudaSuccess;
}

/// The graph is lost if there is an error.
cudaError_t endCapture(Capture& capture, cudaError_t error) {
  for (const Stream& member : std::exchange(capture.members, {}))
    member->point = {};
  --openCaptures;
  if (error && capture.ownsGraph)
    delete capture.graph;
  return error;
}

/// All that the other streams did comes before the end of the first.
bool isJoined(const Capture& capture) {
  std::set<cudaGraphNode_t> before;
  for (std::vector<cudaGraphNode_t> next = capture.members[0]->point.frontier; !next.empty();) {
    cudaGraphNode_t node = next.back();
    next.pop_back();
    if (before.insert(node).second)
      next.insert(next.end(), node->dependencies.begin(), node->dependencies.end());
  }
  for (const Stream& member : capture.members)
    for (cudaGraphNode_t node : member->point.frontier)
      if (!before.count(node))
        return false;
  return true;
}

void extend(std::vector<cudaGraphNode_t>& frontier, const cudaGraphNode_t* nodes, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (!std::count(frontier.begin(), frontier.end(), nodes[i]))
      frontier.push_back(nodes[i]);
}

} // namespace

bool isAnyCaptureOpen() { return openCaptures != 0; }

bool isCapturing(cudaStream_t handle) {
  if (!isAnyCaptureOpen())
    return false;
  Lock hold = lock();
  Stream stream = findStream(handle);
  return stream && stream->point.capture;
}

cudaError_t record(cudaStream_t handle, const Operation& operation) {
  Lock hold = lock();
  CapturePoint& point = findStream(handle)->point;
  if (!point.capture || point.capture->isInvalid)
    return fail(cudaErrorStreamCaptureInvalidated);
  cudaGraphNode_t node = nullptr;
  cudaError_t error =
      addNode(&node, point.capture->graph, point.frontier.data(), point.frontier.size(), operation);
  if (!error)
    point.frontier = {node};
  return error;
}

cudaError_t refuseInCapture(cudaStream_t stream) {
  if (!isCapturing(stream))
    return cudaSuccess;
  Lock hold = lock();
  return invalidate(findStream(stream)->point, cudaErrorStreamCaptureUnsupported);
}

cudaError_t invalidateCaptures(const Device& device) {
  cudaError_t error = cudaSuccess;
  if (!isAnyCaptureOpen())
    return error;
  Lock hold = lock();
  for (const Stream& stream : streamsOf(device))
    if (stream->point.capture)
      error = invalidate(stream->point, cudaErrorStreamCaptureUnsupported);
  return error;
}

bool isOpen(const CapturePoint& point) { return point.capture && !point.capture->members.empty(); }

cudaError_t invalidate(const CapturePoint& point, cudaError_t why) {
  point.capture->isInvalid = true;
  return fail(why);
}

cudaError_t joinCapture(CUstream_st& stream, const CapturePoint& point) {
  if (!stream.point.capture) {
    stream.point.capture = point.capture;
    point.capture->members.push_back(stream.shared_from_this());
  }
  if (stream.point.capture != point.capture)
    return invalidate(stream.point, invalidate(point, cudaErrorStreamCaptureMerge));
  extend(stream.point.frontier, point.frontier.data(), point.frontier.size());
  return cudaSuccess;
}

void abandonCapture(CUstream_st& stream) {
  if (auto capture = stream.point.capture; capture && capture->members[0].get() == &stream)
    endCapture(*capture, cudaErrorStreamCaptureInvalidated);
}

} // namespace cucl

using cucl::badHandle;
using cucl::badValue;
using cucl::fail;
using cucl::offer;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return cucl::beginCapture(stream, nullptr, {}, mode);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t* after, const cudaGraphEdgeData*,
                                          size_t count, cudaStreamCaptureMode mode) {
  return graph && (after || !count)
             ? cucl::beginCapture(stream, graph, {after, after + count}, mode)
             : badValue();
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found)
    return badHandle();
  offer(graph, nullptr);
  std::shared_ptr<cucl::Capture> capture = found->point.capture;
  if (!capture || capture->members[0] != found)
    return capture ? cucl::invalidate(found->point, cudaErrorStreamCaptureUnmatched)
                   : fail(cudaErrorIllegalState);
  bool isOwn =
      capture->thread == std::thread::id() || capture->thread == std::this_thread::get_id();
  cudaError_t error = !isOwn                      ? cudaErrorStreamCaptureWrongThread
                      : capture->isInvalid        ? cudaErrorStreamCaptureInvalidated
                      : !cucl::isJoined(*capture) ? cudaErrorStreamCaptureUnjoined
                                                  : cudaSuccess;
  if (!error)
    offer(graph, capture->graph);
  return fail(cucl::endCapture(*capture, error));
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** frontier,
                                     const cudaGraphEdgeData** edges, size_t* count) {
  cucl::Lock hold = cucl::lock();
  cucl::Stream found = cucl::findStream(stream);
  if (!found)
    return badHandle();
  if (cucl::isLegacy(stream) && cucl::isAnyCaptureOpen())
    for (const cucl::Stream& other : cucl::streamsOf(found->device))
      if (other->point.capture && !(other->flags & cudaStreamNonBlocking))
        return fail(cudaErrorStreamCaptureImplicit);
  const cucl::Capture* capture = found->point.capture.get();
  offer(id, capture ? capture->id : 0);
  offer(graph, capture ? capture->graph : nullptr);
  offer(frontier, found->point.frontier.data());
  offer(edges, nullptr);
  offer(count, found->point.frontier.size());
  return cucl::answer(status, !capture             ? cudaStreamCaptureStatusNone
                              : capture->isInvalid ? cudaStreamCaptureStatusInvalidated
                                                   : cudaStreamCaptureStatusActive);
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes,
                                                const cudaGraphEdgeData*, size_t count,
                                                unsigned flags) {
  cucl::Lock hold = cucl::lock();
  if (!cucl::isCapturing(stream))
    return fail(cudaErrorIllegalState);
  std::vector<cudaGraphNode_t>& frontier = cucl::findStream(stream)->point.frontier;
  // The nodes may be those that cudaStreamGetCaptureInfo gave.
  std::vector<cudaGraphNode_t> changed = frontier;
  if (flags == cudaStreamSetCaptureDependencies)
    changed.clear();
  cucl::extend(changed, nodes, count);
  frontier = changed;
  return cudaSuccess;
}

/// The mode only tells which calls CUDA refuses during a capture, and they work here.
cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  static thread_local cudaStreamCaptureMode own = cudaStreamCaptureModeGlobal;
  return mode ? cucl::answer(mode, std::exchange(own, *mode)) : badValue();
}
