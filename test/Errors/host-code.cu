// RUN: %exits 1 cu-rewrite migrate --to opencl %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
#include <cuda.h>

__device__ int values[4];
// CHECK: [[#@LINE+1]]:17: error: cannot translate a device variable that starts out holding an address
__device__ int *first = values;
// CHECK: [[#@LINE+1]]:17: error: cannot translate '__managed__'
__managed__ int hits;

template <class F> __global__ void call(F f) { f(); }

int main() {
  // CHECK: [[#@LINE+1]]:3: error: cannot translate 'cuInit': the driver API
  cuInit(0);
  // CHECK: [[#@LINE+1]]:3: error: cannot translate 'cudaGraph_t': graphs
  cudaGraph_t graph;
  // CHECK: [[#@LINE+1]]:3: error: cannot translate a lambda that is passed to a kernel
  call<<<1, 1>>>([] __device__() {});
}
