// Building a graph, and asking about it.
#include "graphs.h"

#include <algorithm>
#include <cstdio>
#include <map>

namespace cucl {
namespace {

using Nodes = std::vector<cudaGraphNode_t>;

template <class Which> Nodes nodesOf(cudaGraph_t graph, Which which) {
  Nodes found;
  for (CUgraphNode_st& node : graph->nodes)
    if (which(node))
      found.push_back(&node);
  return found;
}

bool dependsOn(const CUgraphNode_st& node, cudaGraphNode_t other) {
  return std::count(node.dependencies.begin(), node.dependencies.end(), other) != 0;
}

bool removeEdge(cudaGraphNode_t from, CUgraphNode_st& to) {
  auto found = std::find(to.dependencies.begin(), to.dependencies.end(), from);
  if (found == to.dependencies.end())
    return false;
  to.dependencies.erase(found);
  return true;
}

/// With no list to fill, the count is that of all.
cudaError_t list(const Nodes& all, cudaGraphNode_t* nodes, size_t* count) {
  if (!count)
    return badValue();
  for (size_t i = 0; nodes && i < *count; ++i)
    nodes[i] = i < all.size() ? all[i] : nullptr;
  *count = nodes ? std::min(*count, all.size()) : all.size();
  return cudaSuccess;
}

bool isA(cudaGraphNode_t node, cudaGraphNodeType type) {
  return node && node->operation.type == type;
}

cudaError_t change(cudaGraphNode_t node, const Operation& operation) {
  if (operation.error || !isA(node, operation.type))
    return operation.error ? operation.error : badValue();
  node->operation = operation;
  return cudaSuccess;
}

} // namespace

cudaError_t addNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                    size_t count, const Operation& operation) {
  if (operation.error)
    return operation.error;
  if (!node || !graph || (count && !after) || std::any_of(after, after + count, [&](auto other) {
        return !other || other->graph != graph;
      }))
    return badValue();
  *node = &graph->nodes.emplace_back(CUgraphNode_st{graph, operation, {after, after + count}});
  return cudaSuccess;
}

Nodes inOrder(cudaGraph_t graph) {
  std::map<cudaGraphNode_t, size_t> missing;
  std::multimap<cudaGraphNode_t, cudaGraphNode_t> waiting;
  Nodes order;
  for (CUgraphNode_st& node : graph->nodes) {
    size_t count = 0;
    for (cudaGraphNode_t other : node.dependencies)
      if (auto seen = missing.find(other); seen == missing.end() || seen->second) {
        waiting.emplace(other, &node);
        ++count;
      }
    missing[&node] = count;
    if (count)
      continue;
    order.push_back(&node);
    for (size_t i = order.size() - 1; i < order.size(); ++i)
      for (auto [entry, end] = waiting.equal_range(order[i]); entry != end; ++entry)
        if (!--missing[entry->second])
          order.push_back(entry->second);
  }
  return order;
}

} // namespace cucl

using cucl::addNode;
using cucl::answer;
using cucl::badValue;
using cucl::change;
using cucl::isA;
using cucl::list;
using cucl::nodesOf;
using cucl::operationOf;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return graph && !flags ? answer(graph, new CUgraph_st) : badValue();
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  if (!clone || !graph)
    return badValue();
  auto* made = new CUgraph_st;
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  for (CUgraphNode_st& node : graph->nodes)
    twins[&node] =
        &made->nodes.emplace_back(CUgraphNode_st{made, node.operation, node.dependencies, &node});
  for (CUgraphNode_st& node : made->nodes)
    for (cudaGraphNode_t& other : node.dependencies)
      other = twins[other];
  return answer(clone, made);
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* twin, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  if (clone && original)
    for (CUgraphNode_st& node : clone->nodes)
      if (node.original == original)
        return answer(twin, &node);
  return badValue();
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  delete graph;
  return graph ? cudaSuccess : badValue();
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  if (!node)
    return badValue();
  for (CUgraphNode_st& other : node->graph->nodes)
    cucl::removeEdge(node, other);
  node->graph->nodes.remove_if([&](const CUgraphNode_st& other) { return &other == node; });
  return cudaSuccess;
}

/// Each node is labelled with its type, whatever the flags ask for.
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char* path, unsigned) {
  static const char* const labels[] = {"kernel", "memcpy", "memset",     "host",
                                       "graph",  "empty",  "event wait", "event record",
                                       "",       "",       "allocation", "free"};
  if (!graph || !path)
    return badValue();
  FILE* out = std::fopen(path, "w");
  if (!out)
    return cucl::fail(cudaErrorOperatingSystem);
  std::fputs("digraph {\n", out);
  for (CUgraphNode_st& node : graph->nodes) {
    std::fprintf(out, "  \"%p\" [label=\"%s\"];\n", (void*)&node, labels[node.operation.type]);
    for (cudaGraphNode_t other : node.dependencies)
      std::fprintf(out, "  \"%p\" -> \"%p\";\n", (void*)other, (void*)&node);
  }
  std::fputs("}\n", out);
  return cucl::fail(std::fclose(out) ? cudaErrorOperatingSystem : cudaSuccess);
}

// Edges. What `cudaGraphEdgeData` can ask for only lets work start earlier.

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                     size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!from[i] || !to[i] || from[i] == to[i] || from[i]->graph != graph ||
        to[i]->graph != graph || cucl::dependsOn(*to[i], from[i]))
      return badValue();
    to[i]->dependencies.push_back(from[i]);
  }
  return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to, const cudaGraphEdgeData*,
                                        size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (!to[i] || !cucl::removeEdge(from[i], *to[i]))
      return badValue();
  return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return graph ? list(nodesOf(graph, [](auto&) { return true; }), nodes, count) : badValue();
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  auto isRoot = [](const CUgraphNode_st& node) { return node.dependencies.empty(); };
  return graph ? list(nodesOf(graph, isRoot), nodes, count) : badValue();
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData*, size_t* count) {
  if (!graph || !count || !from != !to)
    return badValue();
  cucl::Nodes starts, ends;
  for (CUgraphNode_st& node : graph->nodes) {
    starts.insert(starts.end(), node.dependencies.begin(), node.dependencies.end());
    ends.resize(starts.size(), &node);
  }
  size_t room = *count;
  list(starts, from, &room);
  return list(ends, to, count);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData*, size_t* count) {
  return node ? list(node->dependencies, nodes, count) : badValue();
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData*, size_t* count) {
  auto follows = [&](const CUgraphNode_st& other) { return cucl::dependsOn(other, node); };
  return node ? list(nodesOf(node->graph, follows), nodes, count) : badValue();
}

// Adding nodes.

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* launch) {
  return addNode(node, graph, after, count, operationOf(launch));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* copy) {
  return addNode(node, graph, after, count, operationOf(copy));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t size, cudaMemcpyKind kind) {
  return addNode(node, graph, after, count, cucl::copyOf(to, from, size, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* after, size_t count,
                                           const void* symbol, const void* from, size_t size,
                                           size_t offset, cudaMemcpyKind kind) {
  return addNode(node, graph, after, count, cucl::copyToSymbol(symbol, from, size, offset, kind));
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* after, size_t count, void* to,
                                             const void* symbol, size_t size, size_t offset,
                                             cudaMemcpyKind kind) {
  return addNode(node, graph, after, count, cucl::copyFromSymbol(to, symbol, size, offset, kind));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* fill) {
  return addNode(node, graph, after, count, operationOf(fill));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* call) {
  return addNode(node, graph, after, count, operationOf(call));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
  return addNode(node, graph, after, count, cucl::Operation());
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t count,
                                       cudaGraph_t child) {
  return addNode(node, graph, after, count, operationOf(child));
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                        const cudaGraphNode_t* after, size_t count,
                                        cudaEvent_t event) {
  return addNode(node, graph, after, count, operationOf(cudaGraphNodeTypeEventRecord, event));
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                      const cudaGraphNode_t* after, size_t count,
                                      cudaEvent_t event) {
  return addNode(node, graph, after, count, operationOf(cudaGraphNodeTypeWaitEvent, event));
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count,
                                     cudaMemAllocNodeParams* wanted) {
  cucl::Device* owner = wanted ? cucl::deviceNumbered(wanted->poolProps.location.id) : nullptr;
  if (!owner)
    return badValue();
  cucl::OnDevice scope(*owner);
  cucl::Operation allocation = cucl::allocationOf(wanted->bytesize);
  wanted->dptr = allocation.memory.get();
  return addNode(node, graph, after, count, allocation);
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                    const cudaGraphNode_t* after, size_t count, void* pointer) {
  return addNode(node, graph, after, count, cucl::releaseOf(pointer));
}

// A node's arguments.

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return node ? answer(type, node->operation.type) : badValue();
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* launch) {
  return isA(node, cudaGraphNodeTypeKernel)
             ? answer(launch, node->operation.boundLaunch(node->addresses))
             : badValue();
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* copy) {
  return isA(node, cudaGraphNodeTypeMemcpy) ? answer(copy, node->operation.box) : badValue();
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* fill) {
  return isA(node, cudaGraphNodeTypeMemset) ? answer(fill, node->operation.area) : badValue();
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* call) {
  return isA(node, cudaGraphNodeTypeHost) ? answer(call, node->operation.call) : badValue();
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t* child) {
  return isA(node, cudaGraphNodeTypeGraph) ? answer(child, node->operation.child.graph)
                                           : badValue();
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return change(node, operationOf(launch));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* copy) {
  return change(node, operationOf(copy));
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           size_t size, cudaMemcpyKind kind) {
  return change(node, cucl::copyOf(to, from, size, kind));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* fill) {
  return change(node, operationOf(fill));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* call) {
  return change(node, operationOf(call));
}
