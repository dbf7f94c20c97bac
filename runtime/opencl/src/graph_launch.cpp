// An executable graph is its calls in an order that respects every dependency. Launching it makes
// them again on one stream.
#include "graphs.h"

#include <algorithm>
#include <map>

struct CUgraphExec_st {
  struct Step {
    cucl::Operation operation;
    cudaGraphNode_t origin;
    /// The places of the steps that it depends on.
    std::vector<size_t> after;
    bool isEnabled = true;
  };

  std::vector<Step> steps;
  unsigned long long flags;
  cucl::Stream lastStream = nullptr;
};

namespace cucl {
namespace {

using Step = CUgraphExec_st::Step;

std::vector<Step> stepsOf(cudaGraph_t graph) {
  std::vector<Step> steps;
  std::map<cudaGraphNode_t, size_t> places;
  for (cudaGraphNode_t node : inOrder(graph)) {
    places.emplace(node, steps.size());
    Step& step = steps.emplace_back(Step{node->operation, node, {}});
    for (cudaGraphNode_t other : node->dependencies)
      step.after.push_back(places[other]);
  }
  return steps;
}

Step* stepOf(cudaGraphExec_t executable, cudaGraphNode_t node) {
  if (executable)
    for (Step& step : executable->steps)
      if (step.origin == node)
        return &step;
  return nullptr;
}

cudaError_t changeStep(cudaGraphExec_t executable, cudaGraphNode_t node,
                       const Operation& operation) {
  Step* step = stepOf(executable, node);
  if (operation.error || !step || step->operation.type != operation.type)
    return operation.error ? operation.error : badValue();
  step->operation = operation;
  return cudaSuccess;
}

cudaGraphExecUpdateResultInfo compareSteps(const std::vector<Step>& old,
                                           const std::vector<Step>& now) {
  if (old.size() != now.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  for (size_t i = 0; i < old.size(); ++i) {
    if (old[i].after != now[i].after)
      return {cudaGraphExecUpdateErrorTopologyChanged, now[i].origin, nullptr};
    if (old[i].operation.type != now[i].operation.type)
      return {cudaGraphExecUpdateErrorNodeTypeChanged, now[i].origin, nullptr};
  }
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

/// As a child of the graph that a stream is capturing.
cudaError_t recordSteps(const std::vector<Step>& steps, cudaStream_t stream) {
  CUgraph_st chain;
  cudaGraphNode_t last = nullptr;
  for (const Step& step : steps)
    if (step.isEnabled)
      addNode(&last, &chain, &last, last ? 1 : 0, step.operation);
  return record(stream, operationOf(&chain));
}

} // namespace
} // namespace cucl

using cucl::answer;
using cucl::badValue;
using cucl::changeStep;
using cucl::operationOf;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  if (!executable || !graph)
    return badValue();
  std::vector<cucl::Step> steps = cucl::stepsOf(graph);
  return steps.size() == graph->nodes.size()
             ? answer(executable, new CUgraphExec_st{std::move(steps), flags})
             : badValue();
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return executable ? answer(flags, executable->flags) : badValue();
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  delete executable;
  return executable ? cudaSuccess : badValue();
}

// There is nothing to prepare, and a graph's memory goes when the graph does.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t) {
  return executable ? cudaSuccess : badValue();
}
cudaError_t cudaDeviceGraphMemTrim(int device) {
  return cucl::deviceNumbered(device) ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  if (!executable)
    return badValue();
  if (cucl::isCapturing(stream))
    return cucl::recordSteps(executable->steps, stream);
  cucl::Submission work(stream);
  if (work.error)
    return work.error;

  // Its launches do not overlap, even in different streams.
  cucl::Lock hold = cucl::lock();
  cucl::Stream previous = std::exchange(executable->lastStream, work.stream);
  if (previous && previous != work.stream && !previous->isIdle())
    work.await(previous->tail());
  work.count();
  hold.unlock();

  cucl::OnDevice scope(work.stream->device);
  for (const cucl::Step& step : executable->steps)
    if (cudaError_t error = step.isEnabled ? cucl::perform(step.operation, stream) : cudaSuccess)
      return error;
  return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  if (!executable || !graph || !outcome)
    return badValue();
  std::vector<cucl::Step> steps = cucl::stepsOf(graph);
  *outcome = cucl::compareSteps(executable->steps, steps);
  if (outcome->result != cudaGraphExecUpdateSuccess)
    return cucl::fail(cudaErrorGraphExecUpdateFailure);
  for (size_t i = 0; i < steps.size(); ++i)
    executable->steps[i].operation = steps[i].operation;
  return cudaSuccess;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return changeStep(executable, node, operationOf(launch));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* copy) {
  return changeStep(executable, node, operationOf(copy));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void* to, const void* from, size_t size,
                                               cudaMemcpyKind kind) {
  return changeStep(executable, node, cucl::copyOf(to, from, size, kind));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* fill) {
  return changeStep(executable, node, operationOf(fill));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const cudaHostNodeParams* call) {
  return changeStep(executable, node, operationOf(call));
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return changeStep(executable, node, operationOf(child));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned isEnabled) {
  cucl::Step* step = cucl::stepOf(executable, node);
  return step && step->operation.type <= cudaGraphNodeTypeMemset
             ? answer(&step->isEnabled, isEnabled)
             : badValue();
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned* isEnabled) {
  cucl::Step* step = cucl::stepOf(executable, node);
  return step ? answer(isEnabled, step->isEnabled) : badValue();
}
