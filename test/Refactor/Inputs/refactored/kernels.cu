#include "kernels.cuh"
#include "run.h"
using math::times2;

__global__ void doubled(float *data, int n, float by) {
  for (long long i = blockIdx.x * blockDim.x + threadIdx.x;
       i < n; i += (long long)blockDim.x * gridDim.x) {
    data[i] = times2(data[i]);
  }
}

__device__ size_t element() { return threadIdx.x + blockDim.x * blockIdx.x; }

template <class T> __global__ void preset(T *data, int n, const char *label, T value) {
  for (size_t i = element(); i < n; i += (size_t)blockDim.x * gridDim.x) {
    data[i] = value;
    if (i == 3)
      continue;
    data[i] += i; // and its index
  }
}
template __global__ void preset<float>(float *, int, const char *label, float);

__global__ void mirror(float *out, const float *in, int side) {
  for (long long yWide = blockIdx.y * blockDim.y + threadIdx.y;
       yWide < side; yWide += (long long)blockDim.y * gridDim.y)
    for (long long xWide = blockIdx.x * blockDim.x + threadIdx.x;
         xWide < side; xWide += (long long)blockDim.x * gridDim.x) {
      const int y = static_cast<int>(yWide);
      const int x = static_cast<int>(xWide);
      int from = y * side + x;
      if (!(x != y)) continue;
      out[x * side + y] = in[from];
    }
}

void run(float *host, float *device, int n, cudaStream_t stream) {
  CHECK(cudaMemcpyAsync(device, host, n * sizeof(float), cudaMemcpyHostToDevice, stream));
  CHECK(cudaStreamSynchronize(stream));
  cudaMemsetAsync(device, 0, 4, stream); // the first
  doubled<<<1, n, 0, stream>>>(device,
                        n,
                        2.f);
  mirror<<<1, dim3(4, 4), 0, stream>>>(device, device + 20, 4);
  if ((cudaMemcpyAsync(host, device, n * sizeof(float), cudaMemcpyDeviceToHost, stream) == cudaSuccess ? cudaStreamSynchronize(stream) : cudaPeekAtLastError()) != cudaSuccess)
    abort();
}
