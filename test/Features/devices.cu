// Two devices, which may be the same hardware twice. The second run has memory like a GPU's.
// RUN: env CUCL_DEVICE=0,0 %run %s
// RUN: cc -shared -fPIC %S/../Inputs/as_gpu.c -o %t.so
// RUN: env POCL_DEVICES="cpu cpu" LD_PRELOAD=%t.so %run %s
#include "gate.h"

__device__ int own = 5;
__managed__ int common;

__global__ void exchange(int *number) { *number += own, ++own, ++common; }

int valueAt(const int *onDevice) {
  int value = -1;
  WORKS(cudaMemcpy(&value, onDevice, 4, cudaMemcpyDeviceToHost));
  return value;
}

int main() {
  int count = 0, current = -1, *numbers[2];
  WORKS(cudaGetDeviceCount(&count));
  EXPECT(count >= 2, true);
  FAILS(cudaSetDevice(count), cudaErrorInvalidDevice);
  cudaStream_t streams[2];
  cudaEvent_t events[2];
  for (int i = 0; i < 2; ++i) {
    WORKS(cudaSetDevice(i));
    loadAppend();
    cudaMalloc(&numbers[i], 4);
    cudaMemset(numbers[i], 0, 4);
    streams[i] = newStream(), events[i] = newEvent();
    for (int j = 0; j <= i; ++j) exchange<<<1, 1>>>(numbers[i]);
    cudaDeviceSynchronize();
  }
  EXPECT(valueAt(numbers[0]) * 100 + valueAt(numbers[1]), 511);
  EXPECT(common, 3);
  std::thread([&] { cudaGetDevice(&current); }).join();
  EXPECT(current, 0);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, numbers[1]);
  EXPECT(attributes.device, 1);

  append<<<1, 1, 0, streams[0]>>>(numbers[0], 0);
  EXPECT(cudaGetLastError(), cudaErrorInvalidResourceHandle);
  FAILS(cudaEventRecord(events[0], streams[1]), cudaErrorInvalidResourceHandle);

  // From one device to the other, with no wait on the host.
  cudaSetDevice(0);
  Gate gate(streams[0]);
  append<<<1, 1, 0, streams[0]>>>(numbers[0], 1);
  cudaEventRecord(events[0], streams[0]);
  cudaSetDevice(1);
  WORKS(cudaDeviceSynchronize());
  cudaStreamWaitEvent(streams[1], events[0]);
  WORKS(cudaMemcpyPeerAsync(numbers[1], 1, numbers[0], 0, 4, streams[1]));
  append<<<1, 1, 0, streams[1]>>>(numbers[1], 2);
  EXPECT(gate.isShut(), true);
  gate.open();
  EXPECT(valueAt(numbers[1]), 512);

  // The default stream's copies wait for both devices.
  Gate late(streams[1], Moment);
  append<<<1, 1, 0, streams[1]>>>(numbers[1], 3);
  cudaSetDevice(0);
  WORKS(cudaMemcpy(numbers[0], numbers[1], 4, cudaMemcpyDefault));
  EXPECT(valueAt(numbers[0]), 5123);

  int *managed, *pinned = newPinned<int>(1), reaches = 0;
  cudaMallocManaged(&managed, 4);
  *managed = *pinned = 0;
  for (int i : {1, 0, 1}) {
    cudaSetDevice(i);
    append<<<1, 1>>>(managed, i + 1);
    append<<<1, 1>>>(pinned, i + 3);
    cudaDeviceSynchronize();
  }
  EXPECT(*managed * 1000 + *pinned, 212434);

  WORKS(cudaDeviceCanAccessPeer(&reaches, 1, 0));
  FAILS(cudaDeviceDisablePeerAccess(0), cudaErrorPeerAccessNotEnabled);
  if (reaches) {
    WORKS(cudaDeviceEnablePeerAccess(0, 0));
    FAILS(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessAlreadyEnabled);
    append<<<1, 1>>>(numbers[0], 4);
    cudaDeviceSynchronize();
    EXPECT(valueAt(numbers[0]), 51234);
  } else {
    FAILS(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessUnsupported);
  }

  // One graph for both.
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaSetDevice(0);
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(numbers[0], 0, 4, streams[0]);
  append<<<1, 1, 0, streams[0]>>>(numbers[0], 7);
  cudaEventRecord(events[0], streams[0]);
  cudaSetDevice(1);
  cudaStreamWaitEvent(streams[1], events[0]);
  cudaMemcpyAsync(numbers[1], numbers[0], 4, cudaMemcpyDefault, streams[1]);
  append<<<1, 1, 0, streams[1]>>>(numbers[1], 8);
  cudaEventRecord(events[1], streams[1]);
  cudaStreamWaitEvent(streams[0], events[1]);
  WORKS(cudaStreamEndCapture(streams[0], &graph));
  cudaGraphInstantiate(&executable, graph);
  WORKS(cudaGraphLaunch(executable, streams[0]));
  cudaStreamSynchronize(streams[0]);
  EXPECT(valueAt(numbers[1]), 78);

  WORKS(cudaDeviceReset());
  for (int i : {1, 0}) {
    cudaSetDevice(i);
    cudaMemcpyFromSymbol(&current, own, 4);
    EXPECT(current, 6 - i);
  }
  EXPECT(valueAt(numbers[0]), 7);
  return finish();
}
