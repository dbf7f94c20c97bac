// Built with the CountStores pass, it prints "1000 stores". Without, "0 stores".
#include <cstdio>

__device__ unsigned long long storeCount;

__global__ void fill(int *data, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) data[i] = i;
}

int main() {
  int *data;
  cudaMalloc(&data, 1000 * sizeof(int));
  fill<<<4, 256>>>(data, 1000);
  unsigned long long stores = 0;
  if (cudaError_t error = cudaMemcpyFromSymbol(&stores, storeCount, sizeof stores)) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  printf("%llu stores\n", stores);
}
