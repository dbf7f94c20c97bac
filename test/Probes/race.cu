// RUN: %exits 1 cu-rewrite run --on opencl --probe race %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: cu-rewrite run --on opencl --probe race,init,memory %s -- -DORDERED
// RUN: rm -rf %t && cu-rewrite instrument --probe race,init,memory %s -o %t
// RUN: cu-rewrite cc -c %t/race.cu -o %t/race.o
// RUN: %exits 2 cu-rewrite instrument --probe race %s -o %S

#ifdef ORDERED
constexpr bool Ordered = true;
#else
constexpr bool Ordered = false;
#endif

__global__ void inWarp(int *out) {
  __shared__ int words[32];
  __shared__ char bytes[32];
  words[threadIdx.x] = bytes[threadIdx.x] = 1;
  if (Ordered)
    __syncwarp();
  // CHECK: error: {{.*}} of 'words' races with another thread's, in kernel 'inWarp'{{.*}} [race-data]
  // CHECK-NEXT: note: the other access
  out[threadIdx.x] = words[0];
}

__global__ void acrossBlocks(int *counts) {
  if (Ordered)
    atomicAdd(counts, 1);
  else
    // CHECK: race.cu:[[#@LINE+1]]:7: error: {{.*}} in kernel 'acrossBlocks'
    ++counts[0];
  __threadfence();
  if (atomicAdd(counts + 1, 1) == gridDim.x - 1 && Ordered)
    counts[2] = counts[0];
}

__global__ void skips(int limit) {
  if (Ordered && threadIdx.x >= limit)
    return;
  if (threadIdx.x < limit)
    // CHECK: race.cu:[[#@LINE+1]]:5: error: some threads of block (0,0,0) {{.*}} [race-barrier]
    __syncthreads();
}

__global__ void skipsEarlier() {
  if (Ordered || threadIdx.x < 8)
    // CHECK: race.cu:[[#@LINE+2]]:5: error: {{.*}} kernel 'skipsEarlier' skip this barrier
    // CHECK-NEXT: race.cu:[[#@LINE+2]]:3: note: they wait here instead
    __syncthreads();
  __syncthreads();
}

int main() {
  int *values;
  cudaMalloc(&values, 128);
  inWarp<<<1, 32>>>(values);
  cudaMemset(values, 0, 128);
  acrossBlocks<<<4, 1>>>(values);
  skips<<<1, 64>>>(40);
  skipsEarlier<<<1, 64>>>();
}
