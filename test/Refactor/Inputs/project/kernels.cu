#include "kernels.cuh"
#include "run.h"
using math::twice;

__global__ void scale(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;

  if (i < n) {
    data[i] = twice(data[i]);
  }
}

__device__ size_t element() { return threadIdx.x + blockDim.x * blockIdx.x; }

template <class T> __global__ void fill(T *data, int n, T value) {
  const size_t i = element();
  if (i >= n) return;
  data[i] = value;
  if (i == 3)
    return;
  data[i] += i; // and its index
}
template __global__ void fill<float>(float *, int, float);

__global__ void mirror(float *out, const float *in, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int from = y * side + x;
  if (x < side && side > y && x != y)
    out[x * side + y] = in[from];
}

void run(float *host, float *device, int n) {
  CHECK(cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice));
  cudaMemset(device, 0, 4); // the first
  scale<<<1, n, 0, 0>>>(device,
                        n);
  mirror<<<1, dim3(4, 4)>>>(device, device + 20, 4);
  if (cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost) != cudaSuccess)
    abort();
}
