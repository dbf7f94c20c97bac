// RUN: %run %s
#include "gate.h"

void captured() {
  Buffer<int> number(1);
  cudaStream_t origin, side;
  cudaEvent_t event;
  cudaStreamCreate(&origin);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  int calls = 0;

  EXPECT(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal), cudaSuccess);
  append<<<1, 1, 0, origin>>>(number.data, 1);
  cudaEventRecord(event, origin);
  cudaStreamWaitEvent(side, event);
  append<<<1, 1, 0, side>>>(number.data, 2);
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(origin, event);
  cudaLaunchHostFunc(origin, [](void *count) { ++*static_cast<int *>(count); }, &calls);
  cudaGraph_t graph;
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaSuccess);
  EXPECT(number.read()[0], 0);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphDestroy(graph);
  cudaGraphLaunch(executable, side);
  cudaGraphLaunch(executable, side);
  EXPECT(number.read()[0], 1212);
  EXPECT(calls, 2);

  cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal);
  EXPECT(cudaStreamSynchronize(origin), cudaErrorStreamCaptureUnsupported);
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated);
  cudaGetLastError();
}

void built() {
  Buffer<int> number(1);
  cudaGraph_t graph;
  cudaGraphNode_t fill, kernel;
  cudaGraphCreate(&graph, 0);
  cudaMemsetParams pattern = {number.data, 0, 300, 4, 1, 1};
  EXPECT(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &pattern), cudaSuccess);
  int digit = 7;
  void *arguments[] = {&number.data, &digit};
  cudaKernelNodeParams launch = {(void *)append, 1, 1, 0, arguments};
  EXPECT(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch), cudaSuccess);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  digit = 8;
  cudaGraphLaunch(executable, nullptr);
  EXPECT(number.read()[0], 3007);
  cudaGraphExecKernelNodeSetParams(executable, kernel, &launch);
  cudaGraphLaunch(executable, nullptr);
  EXPECT(number.read()[0], 3008);
}

cudaGraphNode_t addAppend(cudaGraph_t graph, int *number, int digit) {
  void *arguments[] = {&number, &digit};
  cudaKernelNodeParams launch = {(void *)append, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  WORKS(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
  return node;
}

/// What one launch makes of 0.
int resultOf(cudaGraphExec_t executable, const Buffer<int> &number) {
  cudaMemset(number.data, 0, 4);
  WORKS(cudaGraphLaunch(executable, nullptr));
  return number.read()[0];
}

void edges() {
  Buffer<int> number(1);
  cudaGraph_t graph, outer, clone;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t nodes[3], found[4];
  for (int i : {2, 0, 1}) nodes[i] = addAppend(graph, number.data, i + 1);
  WORKS(cudaGraphAddDependencies(graph, nodes, nodes + 1, nullptr, 2));
  size_t count = 4;
  cudaGraphGetRootNodes(graph, found, &count);
  EXPECT(count == 1 && found[0] == nodes[0] && !found[3], true);
  cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count);
  EXPECT(count, 2);
  WORKS(cudaGraphDebugDotPrint(graph, "graphs.dot", 0));
  EXPECT(system("test $(grep -c -e '->' graphs.dot) = 2"), 0);
  cudaGraphInstantiate(&executable, graph);
  EXPECT(resultOf(executable, number), 123);
  WORKS(cudaGraphNodeSetEnabled(executable, nodes[1], 0));
  EXPECT(resultOf(executable, number), 13);

  cudaGraphClone(&clone, graph);
  WORKS(cudaGraphNodeFindInClone(found, nodes[2], clone));
  cudaKernelNodeParams launch;
  cudaGraphKernelNodeGetParams(found[0], &launch);
  int digit = 6 + *(int *)launch.kernelParams[1];
  void *arguments[] = {launch.kernelParams[0], &digit};
  launch.kernelParams = arguments;
  WORKS(cudaGraphKernelNodeSetParams(found[0], &launch));
  cudaGraphExecUpdateResultInfo outcome;
  WORKS(cudaGraphExecUpdate(executable, clone, &outcome));
  EXPECT(resultOf(executable, number), 19);
  WORKS(cudaGraphDestroyNode(found[0]));
  FAILS(cudaGraphExecUpdate(executable, clone, &outcome), cudaErrorGraphExecUpdateFailure);
  EXPECT(outcome.result, cudaGraphExecUpdateErrorTopologyChanged);

  cudaGraphCreate(&outer, 0);
  found[0] = addAppend(outer, number.data, 7);
  WORKS(cudaGraphAddChildGraphNode(found + 1, outer, found, 1, clone));
  cudaGraphDestroy(clone);
  cudaGraphInstantiate(&executable, outer);
  EXPECT(resultOf(executable, number), 712);

  cudaGraphAddDependencies(graph, nodes + 2, nodes, nullptr, 1);
  FAILS(cudaGraphInstantiate(&executable, graph), cudaErrorInvalidValue);
}

/// Its own memory, and the host's as it is when the graph gets there.
void memory() {
  cudaStream_t first = newStream(), second = newStream();
  cudaEvent_t done = newEvent();
  int &value = *newPinned<int>(1) = 0, *temporary;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  WORKS(cudaMallocAsync(&temporary, 4, first));
  cudaLaunchHostFunc(first, [](void *p) { ++*(int *)p; }, &value);
  cudaMemcpyAsync(temporary, &value, 4, cudaMemcpyHostToDevice, first);
  append<<<1, 1, 0, first>>>(temporary, 5);
  cudaMemcpyAsync(&value, temporary, 4, cudaMemcpyDeviceToHost, first);
  WORKS(cudaFreeAsync(temporary, first));
  WORKS(cudaEventRecordWithFlags(done, first, cudaEventRecordExternal));
  WORKS(cudaStreamEndCapture(first, &graph));
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, first);
  cudaGraphLaunch(executable, second);
  WORKS(cudaEventSynchronize(done));
  EXPECT(value, 165);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
}

void launchesDoNotOverlap() {
  Buffer<int> number(1);
  cudaStream_t first = newStream(), second = newStream();
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  addAppend(graph, number.data, 2);
  cudaGraphInstantiate(&executable, graph);
  Gate gate(first, Moment);
  append<<<1, 1, 0, first>>>(number.data, 1);
  cudaGraphLaunch(executable, first);
  cudaGraphLaunch(executable, second);
  EXPECT(number.read()[0], 122);
}

void brokenCaptures() {
  Buffer<int> number(1);
  cudaStream_t origin = newStream(), side = newStream();
  cudaEvent_t event = newEvent();
  cudaGraph_t graph;
  cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal);
  append<<<1, 1>>>(number.data, 1);
  EXPECT(cudaGetLastError(), cudaErrorStreamCaptureImplicit);
  FAILS(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated);

  cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, origin);
  cudaStreamWaitEvent(side, event);
  append<<<1, 1, 0, side>>>(number.data, 2);
  FAILS(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureUnjoined);
  FAILS(cudaEventQuery(event), cudaErrorInvalidValue);
  EXPECT(number.read()[0], 0);
}

int main() {
  captured();
  built();
  edges();
  memory();
  launchesDoNotOverlap();
  brokenCaptures();
  return finish();
}
