#include "solver.cuh"

__global__ void scale(float *data, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] = 2 * i;
}

void solve(float *data, int count) {
  scale<<<(count + 63) / 64, 64>>>(data, count);
}
