// DEFINE: %{refused} = sh -c 'cu-rewrite apply "$@" %s > %t.diff 2> %t.log; test $? = 1 && test ! -s %t.diff && grep -F -e "$0" %t.log'
#include <cuda_runtime.h>

__global__ void plain(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = 0;
}
void launch(float *data, int count) { plain<<<1, 32>>>(data, 64); }
// RUN: %{refused} "'count' already means something here" rename --function plain --to count
// RUN: %{refused} "'abs' already means something here" rename --function plain --to abs
// RUN: %{refused} "'class' is a keyword" rename --function plain --to class
// RUN: %{refused} "'i' already means something here" add-parameter --function plain --parameter 'int i' --value 0
// RUN: %{refused} "would not compile: use of undeclared identifier 'size'" add-parameter --function plain --parameter 'int m' --value size
// RUN: %exits 2 cu-rewrite apply rename --function plian --to x %s 2>&1 | grep "did you mean 'plain'"
// RUN: %exits 2 cu-rewrite apply add-parameter --function plain --parameter int --value 0 %s 2>&1 | grep "type and then its name"
// RUN: %exits 2 cu-rewrite apply rename --function plain %s 2>&1 | grep "needs --to NAME"

#define DEFINE_PAIR(name) __global__ void name() {} void name##_host() {}
DEFINE_PAIR(paired)
// RUN: %{refused} "builds another from it" rename --function paired --to other

__device__ void shadowed() {}
#define CALL_IT shadowed()
__device__ void one() { CALL_IT; }
struct Other { __device__ void shadowed(); __device__ void two() { CALL_IT; } };
// RUN: %{refused} "and something else in another" rename --function shadowed --to other

__global__ void pointed(int) {}
void byAddress(void **arguments) { cudaLaunchKernel((void *)pointed, 1, 1, arguments, 0, 0); }
// RUN: %{refused} "its address is taken here" add-parameter --function pointed --parameter 'int m' --value 0

void callsLaunch(float *data) { cudaMemset(data, 0, 4); launch(data, 1); }
void twoStreams(float *data, cudaStream_t other) { cudaMemset(data, 0, 4); plain<<<2, 32, 0, other>>>(data, 1); }
void library(cudaArray_t to, float *data) { cudaMemset(data, 0, 4); cudaMemcpy2DArrayToArray(to, 0, 0, to, 0, 0, 1, 1); }
void switches(float *data) { cudaSetDevice(1); cudaMemset(data, 0, 4); }
void late(float *data) { cudaStream_t stream; cudaMemset(data, 0, 4); cudaStreamCreate(&stream); }
void unordered(float *data) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemset(data, 0, 4);
}
// RUN: %{refused} "'launch' would stay on the default stream" use-stream --function callsLaunch
// RUN: %{refused} "this uses another stream" use-stream --function twoStreams
// RUN: %{refused} "'cudaMemcpy2DArrayToArray' would stay on the default stream" use-stream --function library
// RUN: %{refused} "the default stream follows the device" use-stream --function switches
// RUN: %{refused} "before 'stream' is created" use-stream --function late
// RUN: %{refused} "does not wait for the default one" use-stream --function unordered

// RUN: %exits 1 cu-rewrite apply grid-stride %s 2>&1 | FileCheck %s --implicit-check-not=+++
// CHECK: 'plain' is left as it is: this launch reaches only 32 of 64 elements
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ int lane() { return threadIdx.x % 32; }
__device__ float sum(float x) { return x + __shfl_down_sync(~0u, x, 1); }
// CHECK-DAG: 'inHelper' is left as it is: 'threadIdx' would no longer go with the element
// CHECK-DAG: 'shuffles' is left as it is: '__shfl_down_sync' involves other threads
__global__ void inHelper(float *data, int n) { int i = INDEX; if (i < n) data[i] = lane(); }
template <class T> __global__ void shuffles(T *data, int n) { int i = INDEX; if (i < n) data[i] = sum(data[i]); }
template __global__ void shuffles(float *, int);
// CHECK: 'unguarded' is left as it is: no test such as 'if (i < n)'
__global__ void unguarded(float *data) { int i = INDEX; data[i] = 0; }
// CHECK: 'moves' is left as it is: 'data' is changed
__global__ void moves(float *data, int n) { int i = INDEX; if (i < n) { data += i; *data = 0; } }
// CHECK: 'afterwards' is left as it is: this runs once for each thread
__global__ void afterwards(int *data, int n) { int i = INDEX; if (i < n) data[i] = 0; atomicAdd(data + n, 1); }
// CHECK: 'loadsBound' is left as it is: the bound is in memory
__global__ void loadsBound(int *data) { int i = INDEX; if (i < *data) data[i] = 0; }
// CHECK: 'searches' is left as it is: this 'return'
__global__ void searches(int *data, int n) { int i = INDEX; if (i < n) for (;;) if (data[i]--) return; }
// CHECK: 'shares' is left as it is: the threads of a block share 'seen'
__global__ void shares(int *data, int n) { __shared__ int seen; int i = INDEX; if (i < n) data[i] = seen; }
