// Changed signatures, names and fields, in CUDA and in C.
// RUN: rm -rf %t && mkdir %t && cp %s %t/plain.c
// RUN: cu-rewrite migrate --to cuda13 %s -o %t/new 2>&1 | FileCheck %s --check-prefix=TOLD
// RUN: grep -v '^ *//' %t/new/calls.cu | FileCheck %s
// RUN: cu-rewrite migrate --to cuda13 %t/new/calls.cu | count 0
// RUN: cu-rewrite cc -c %t/new/calls.cu -o %t/calls.o
// RUN: cu-rewrite migrate --to cuda13 --write %t/plain.c
// RUN: cu-rewrite cc -c %t/plain.c -o %t/plain.o
//
// RUN: cu-rewrite migrate --to cuda13 --keep-compatible %s -o %t/both
// RUN: grep -v '^ *//' %t/both/calls.cu | FileCheck %s --check-prefix=BOTH
// RUN: cu-rewrite migrate --to cuda13 --keep-compatible %t/both/calls.cu | count 0
// RUN: cu-rewrite cc -c %t/both/calls.cu -o %t/both.o
#include <cuda.h>
#include <cuda_runtime.h>
#include <cuda_texture_types.h>

struct Own {
  int clockRate;
};

// CHECK: #define FETCH(p, n, to) cudaMemPrefetchAsync(p, n, cu13Location(to), 0, 0)
#define FETCH(p, n, to) cudaMemPrefetchAsync(p, n, to, 0)
// CHECK: #define NEVER_USED() cudaDeviceReset()
#define NEVER_USED() cudaThreadExit()

int rates(struct cudaDeviceProp *all, struct Own own) {
  // CHECK: return cu13Attribute(*all, cudaDevAttrClockRate) + cu13Attribute(all[1], cudaDevAttrGpuOverlap) + own.clockRate;
  return all->clockRate + all[1].deviceOverlap + own.clockRate;
}

void memory(double4 *p, size_t n, cudaStream_t stream) {
  FETCH(p, n, cudaCpuDeviceId);
  // CHECK: cudaMemPrefetchAsync(p, n * sizeof(double4_16a), cu13Location(1), 0,{{$}}
  // BOTH: cudaMemPrefetchAsync(p, n * sizeof(double4), cu13Location(1) CU13_ONLY(, 0),{{$}}
  cudaMemPrefetchAsync(p, n * sizeof(double4), 1,
                       stream);
  cudaMemAdvise(p, n, cudaMemAdviseSetAccessedBy, 0);
  struct cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  // CHECK: cudaMemAdvise(p, n, cudaMemAdviseSetAccessedBy, host);
  cudaMemAdvise_v2(p, n, cudaMemAdviseSetAccessedBy, host);
  void *to[1], *from[1];
  size_t failed;
  // CHECK: cudaMemcpyBatchAsync(to, from, &n, 1, NULL, NULL, 0, stream);
  // BOTH: cudaMemcpyBatchAsync(to, from, &n, 1, NULL, NULL, 0 CU12_ONLY(, &failed), stream);
  // TOLD: calls.cu:[[@LINE+1]]:56: note: {{.*}} this variable is no longer set [cuda13-call]
  cudaMemcpyBatchAsync(to, from, &n, 1, NULL, NULL, 0, &failed, stream);
}

void graphs(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t n, cudaStream_t stream) {
  // CHECK: cudaGraphGetEdges(graph, NULL, NULL, NULL, &n);
  cudaGraphGetEdges(graph, NULL, NULL, &n);
  cudaGraphAddDependencies(graph, nodes, nodes + 1, 1);
  cudaGraphNodeGetDependencies(*nodes, NULL, &n);
  enum cudaStreamCaptureStatus status;
  const cudaGraphNode_t *last;
  // CHECK: cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, &last, NULL, &n);
  cudaStreamGetCaptureInfo_v2(stream, &status, NULL, &graph, &last, &n);
  // CHECK: cudaStreamUpdateCaptureDependencies(stream, NULL, NULL, 0, cudaStreamSet
  cudaStreamUpdateCaptureDependencies(stream, NULL, 0, cudaStreamSetCaptureDependencies);
  cudaGraphExec_t ready;
  cudaGraphInstantiate(&ready, graph, NULL, NULL, 0);
}

void driver(CUdevice device, CUdeviceptr p) {
  CUcontext context;
  // CHECK: cuCtxCreate(&context, NULL, 0, device);
  cuCtxCreate(&context, 0, device);
  cuMemPrefetchAsync(p, 4, device, 0);
#if CUDA_VERSION < 13000
  // CHECK: cudaThreadSynchronize();
  cudaThreadSynchronize();
#elif defined(CAREFUL)
  // CHECK: cudaDeviceSynchronize();
  cudaThreadSynchronize();
#endif
}
