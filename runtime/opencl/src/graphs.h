// Graphs: the calls that they hold, and streams that capture them.
#pragma once

#include "streams.h"

#include <list>

namespace cucl {

/// A graph with one owner, which is copied along with it.
class ChildGraph {
public:
  ChildGraph() = default;
  explicit ChildGraph(cudaGraph_t original);
  ChildGraph(const ChildGraph& other) : ChildGraph(other.graph) {}
  ChildGraph& operator=(ChildGraph other) {
    std::swap(graph, other.graph);
    return *this;
  }
  ~ChildGraph();

  cudaGraph_t graph = nullptr;
};

/// An asynchronous call with a copy of its arguments. Its type tells which members count.
struct Operation {
  explicit Operation(cudaGraphNodeType type = cudaGraphNodeTypeEmpty) : type(type) {}

  cudaGraphNodeType type;
  /// What is wrong with the arguments.
  cudaError_t error = cudaSuccess;
  /// Of a kernel or an event, which no other device's stream takes.
  Device* device = nullptr;
  cudaKernelNodeParams launch{};
  std::vector<std::vector<char>> values;
  cudaMemcpy3DParms box{};
  cudaMemsetParams area{};
  cudaHostNodeParams call{};
  cudaEvent_t event = nullptr;
  ChildGraph child;
  std::shared_ptr<void> memory;

  /// `launch`, with addresses of `values` that hold until the next change or call.
  cudaKernelNodeParams boundLaunch(std::vector<void*>& addresses) const;
};

// operations.cpp, launch.cpp and pools.cpp

Operation operationOf(const cudaKernelNodeParams* launch);
Operation operationOf(const cudaMemcpy3DParms* box);
Operation operationOf(const cudaMemsetParams* area);
Operation operationOf(const cudaHostNodeParams* call);
Operation operationOf(cudaGraph_t child);
Operation operationOf(cudaGraphNodeType type, cudaEvent_t event);
Operation copyOf(void* to, const void* from, size_t size, cudaMemcpyKind kind);
Operation copyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                       cudaMemcpyKind kind);
Operation copyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                         cudaMemcpyKind kind);
Operation allocationOf(size_t size);
Operation releaseOf(void* pointer);
cudaError_t perform(const Operation& operation, cudaStream_t stream);

// graphs.cpp

cudaError_t addNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                    size_t count, const Operation& operation);
/// Each node comes after those that it depends on. Some are missing if there is a cycle.
std::vector<cudaGraphNode_t> inOrder(cudaGraph_t graph);

// capture.cpp

bool isCapturing(cudaStream_t stream);
cudaError_t record(cudaStream_t stream, const Operation& operation);
/// For a call that cannot be captured.
cudaError_t refuseInCapture(cudaStream_t stream);
cudaError_t invalidateCaptures(const Device& device);

// These need the lock.
bool isOpen(const CapturePoint& point);
cudaError_t invalidate(const CapturePoint& point, cudaError_t why);
cudaError_t joinCapture(CUstream_st& stream, const CapturePoint& point);
void abandonCapture(CUstream_st& stream);

} // namespace cucl

struct CUgraphNode_st {
  cudaGraph_t graph;
  cucl::Operation operation;
  std::vector<cudaGraphNode_t> dependencies;
  /// What it is a clone of.
  cudaGraphNode_t original = nullptr;
  /// What the program was last given as `kernelParams`.
  std::vector<void*> addresses = {};
};

struct CUgraph_st {
  /// In the order of adding.
  std::list<CUgraphNode_st> nodes;
};
