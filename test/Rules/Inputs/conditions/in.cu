#include <cassert>
#include <cstdio>
#define CHECK(call) do { if (call) return; } while (0)
typedef float real;
template <class T> struct Box {};
template <class T> __host__ __device__ void use(T) {}
__constant__ float table[4];
__device__ void count(int *where) { atomicAdd(where, 1); }
__global__ void old_kernel(int *out) {
  __shared__ int bins[8];
  atomicAdd(&bins[1], 1);
  atomicAdd(out, 1);
  count(bins);
  if (threadIdx.x < 4) { out[0] = 1; __syncthreads(); }
  if (blockIdx.x < 4) { __syncthreads(); }
  use((1.f + threadIdx.x));
  printf("k");
}
void host(const long n) {
  real *values = new real[4], array[2];
  int *device;
  CHECK(cudaMalloc(&device, 16));
  cudaMemcpy(device, values, 16, cudaMemcpyHostToDevice);
  cudaMemcpy(values, device + 1, 4, cudaMemcpyDeviceToHost);
  use(values);
  use(array);
  use(Box<Box<int>>());
  use(n);
  use(2 * 3);
  old_kernel<<<1, 2 * 1024>>>(device);
  for (int i = 0; i < 2; ++i)
    cudaDeviceSynchronize();
  cudaDeviceSynchronize();
  CHECK(cudaFree(device));
  cudaFree(NULL);
  printf("%d %d", int(n + 1) - (int(n + 1)), int(n - 1));
  assert(n > 0);
}
