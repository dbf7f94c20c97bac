// RUN: %run %s
#include "expect.h"

__global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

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

int main() {
  captured();
  built();
  return finish();
}
