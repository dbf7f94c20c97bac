// What a graph's nodes do.
#include "graphs.h"
#include "memory.h"

namespace cucl {
namespace {

Operation failed(cudaError_t error) {
  Operation result;
  result.error = error;
  return result;
}

cudaError_t performOnOwnDevice(const Operation& operation, cudaStream_t stream) {
  switch (operation.type) {
  case cudaGraphNodeTypeKernel: {
    std::vector<void*> addresses;
    cudaKernelNodeParams launch = operation.boundLaunch(addresses);
    return cudaLaunchKernel(static_cast<const void*>(launch.func), launch.gridDim, launch.blockDim,
                            launch.kernelParams, launch.sharedMemBytes, stream);
  }
  case cudaGraphNodeTypeMemcpy:
    return copy(operation.box, stream, Timing::inGraph);
  case cudaGraphNodeTypeMemset:
    return fill(operation.area, stream, Timing::inGraph);
  case cudaGraphNodeTypeHost:
    return cudaLaunchHostFunc(stream, operation.call.fn, operation.call.userData);
  case cudaGraphNodeTypeGraph:
    for (cudaGraphNode_t node : inOrder(operation.child.graph))
      if (cudaError_t error = perform(node->operation, stream))
        return error;
    return cudaSuccess;
  case cudaGraphNodeTypeWaitEvent:
    return cudaStreamWaitEvent(stream, operation.event, cudaEventWaitDefault);
  case cudaGraphNodeTypeEventRecord:
    return cudaEventRecord(operation.event, stream);
  case cudaGraphNodeTypeMemAlloc:
  case cudaGraphNodeTypeMemFree: {
    Lock hold = lock();
    allocationAt(operation.memory.get())->isSpare = operation.type == cudaGraphNodeTypeMemFree;
    return cudaSuccess;
  }
  default:
    return cudaSuccess;
  }
}

} // namespace

ChildGraph::ChildGraph(cudaGraph_t original) {
  if (original)
    cudaGraphClone(&graph, original);
}

ChildGraph::~ChildGraph() { delete graph; }

cudaKernelNodeParams Operation::boundLaunch(std::vector<void*>& addresses) const {
  addresses.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i)
    addresses[i] = const_cast<char*>(values[i].data());
  cudaKernelNodeParams result = launch;
  result.kernelParams = addresses.data();
  return result;
}

Operation operationOf(const cudaMemcpy3DParms* box) {
  if (cudaError_t error = box ? checkCopy(*box) : badValue())
    return failed(error);
  Operation result(cudaGraphNodeTypeMemcpy);
  result.box = *box;
  return result;
}

Operation operationOf(const cudaMemsetParams* area) {
  if (cudaError_t error = area ? checkFill(*area) : badValue())
    return failed(error);
  Operation result(cudaGraphNodeTypeMemset);
  result.area = *area;
  return result;
}

Operation operationOf(const cudaHostNodeParams* call) {
  if (!call || !call->fn)
    return failed(badValue());
  Operation result(cudaGraphNodeTypeHost);
  result.call = *call;
  return result;
}

Operation operationOf(cudaGraph_t child) {
  if (!child || inOrder(child).size() != child->nodes.size())
    return failed(badValue());
  Operation result(cudaGraphNodeTypeGraph);
  result.child = ChildGraph(child);
  return result;
}

Operation operationOf(cudaGraphNodeType type, cudaEvent_t event) {
  Lock hold = lock();
  if (!exists(event))
    return failed(badValue());
  Operation result(type);
  result.event = event;
  result.device = type == cudaGraphNodeTypeEventRecord ? event->device : nullptr;
  return result;
}

Operation copyOf(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  cudaMemcpy3DParms box = line(to, from, size, kind);
  return operationOf(&box);
}

Operation copyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                       cudaMemcpyKind kind) {
  char* to = nullptr;
  cudaError_t error = locate(to, symbol, offset, size, true);
  return error ? failed(error) : copyOf(to, from, size, kind);
}

Operation copyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                         cudaMemcpyKind kind) {
  char* from = nullptr;
  cudaError_t error = locate(from, symbol, offset, size, false);
  return error ? failed(error) : copyOf(to, from, size, kind);
}

cudaError_t perform(const Operation& operation, cudaStream_t handle) {
  Stream stream = findStream(handle);
  if (!operation.device || operation.device == &stream->device)
    return performOnOwnDevice(operation, handle);
  stream->finish();
  OnDevice scope(*operation.device);
  cudaError_t error = performOnOwnDevice(operation, cudaStreamPerThread);
  return error ? error : findStream(cudaStreamPerThread)->finish();
}

} // namespace cucl
