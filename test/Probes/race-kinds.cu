// RUN: %exits 1 cu-rewrite run --on opencl --probe race %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <algorithm>
#include <thrust/device_vector.h>

__global__ void shift(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // Only where both are one allocation.
  // CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} of 'values' races {{.*}} kernel 'shift'
  out[i] = in[i + 1];
}

__global__ void ownElement(int *out) {
  // Only in the launch with two rows of threads.
  // CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'ownElement', block (0,0,0), thread (0,1,0)
  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__device__ int total;
// CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} of 'total' races
__global__ void variable() { total += 1; }

// CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'blockScope', block (1,0,0)
__global__ void blockScope(int *count) { atomicAdd_block(count, 1); }

// CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'inLibraryMemory'
__global__ void inLibraryMemory(int *out) { out[threadIdx.x / 2] = 1; }

__global__ void lateBlock() {
  __shared__ int flag;
  if (threadIdx.x == 0)
    flag = 1;
  // A counting barrier comes after the read in its argument.
  __syncthreads();
  __syncthreads_or(flag);
  if (threadIdx.x == 0 || blockIdx.x == 100)
    // CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'lateBlock', block (100,0,0)
    flag = 2;
}

// An overloaded function learns from the launch that what it reads is not written.
// CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'throughOverload', block (0,0,0), thread (1,0,0)
__device__ int first(const int *values) { return values[0]; }
__device__ float first(const float *values) { return values[0]; }
__global__ void throughOverload(const int *in, int *out) { out[threadIdx.x] = first(in); }

__global__ void unseenReads(int *out) {
  __shared__ double pair[2];
  pair[threadIdx.x] = 1;
  // CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} of 'pair' races
  for (double each : pair)
    out[threadIdx.x] += each;
}

__global__ void byReference(int *out) {
  // CHECK: race-kinds.cu:[[#@LINE+1]]:{{.*}} kernel 'byReference'
  out[threadIdx.x] = 1 + std::min(out[0], -1);
}

int main() {
  int *values, *others;
  cudaMalloc(&values, 256), cudaMalloc(&others, 256);
  shift<<<1, 8>>>(values, others);
  shift<<<1, 8>>>(values, values);
  ownElement<<<2, 4>>>(values);
  ownElement<<<1, dim3(1, 2)>>>(values);
  variable<<<2, 1>>>();
  blockScope<<<1, 8>>>(values);
  blockScope<<<2, 1>>>(values);
  thrust::device_vector<int> vector(4);
  inLibraryMemory<<<1, 8>>>(thrust::raw_pointer_cast(vector.data()));
  lateBlock<<<200, 2>>>();
  throughOverload<<<1, 3>>>(values, others);
  throughOverload<<<1, 2>>>(values, values);
  unseenReads<<<1, 2>>>(values);
  byReference<<<1, 2>>>(values);
}
