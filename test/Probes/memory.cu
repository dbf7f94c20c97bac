// RUN: %exits 1 cu-rewrite run --on opencl --probe memory,init %s 2>&1 >%t | FileCheck %s --implicit-check-not=error:
// RUN: grep 'neighbour 0' %t
#include <cstdio>

#define AT(row, column) grid[row][column]

struct View {
  int *values;
  __device__ int &operator[](long i) const { return values[i]; }
};

// CHECK: memory.cu:[[#@LINE-3]]:53: error: access of 4 bytes at offset {{.*}} of 'first', which has 16 bytes, in kernel 'reach', block (0,0,0), thread (0,0,0) [memory-out-of-bounds]
// CHECK: note: 'first' comes from here
__global__ void reach(View view, long distance) { view[distance] = 1; }

// CHECK: memory.cu:5:25: error: index 4 of 'grid[row]', which has 4 elements
// CHECK: memory.cu:[[#@LINE+3]]:3: note: in the macro used here
__global__ void dimension(int column) {
  __shared__ int grid[4][4];
  AT(0, column) = 1;
}

__global__ void dynamic() {
  extern __shared__ int values[];
  // CHECK: [[#@LINE+1]]:3: error: access of 4 bytes at offset 8 of 'values', which has 8 bytes
  values[threadIdx.x] = 1;
}

__global__ void faulty(int *fresh, int *freed, int *host, int *out) {
  // CHECK-DAG: [[#@LINE+1]]:12: error: {{.*}} reads what nothing has written{{.*}} [init-unwritten]
  out[0] = fresh[1];
  // CHECK-DAG: [[#@LINE+1]]:13: error: {{.*}} after it was freed
  atomicAdd(freed, 1);
  // CHECK-DAG: [[#@LINE+1]]:4: error: access to host memory through 'onHost'
  *host = 1;
  // CHECK-DAG: [[#@LINE+1]]:4: error: {{.*}} is not aligned to 8 bytes
  *(long long *)(out + 1) = 0;
}

int main() {
  int *first, *second, *freed, onHost[8];
  cudaMalloc(&first, 16), cudaMalloc(&second, 16), cudaMalloc(&freed, 4);
  cudaFree(freed);
  reach<<<1, 1>>>({first}, second - first);
  cudaMemcpy(onHost, second, 4, cudaMemcpyDeviceToHost);
  printf("neighbour %d\n", onHost[0]);
  dimension<<<1, 1>>>(4);
  dynamic<<<1, 3, 8>>>();
  faulty<<<1, 1>>>(first, freed, onHost, second);
  // CHECK: [[#@LINE+1]]:3: error: 'first' has 16 bytes, and the call reaches up to 32
  cudaMemcpy(onHost, first, 32, cudaMemcpyDeviceToHost);
}
