// An access of one or two bytes counts for no other byte of its word.
// RUN: %exits 1 cu-rewrite run --on opencl --probe init,race %s 2>&1 | FileCheck %s --implicit-check-not=error:

template <class T> __global__ void neighbours(T *values) { values[threadIdx.x * 3 % 8] = 1; }

__global__ void firstOnly(char *bytes) { bytes[threadIdx.x * 4] = 1; }

__global__ void readsSecond(const char *bytes, int *out) {
  // CHECK: narrow.cu:[[#@LINE+1]]:{{.*}} at offset 1 {{.*}} [init-
  *out = bytes[threadIdx.x + 1];
}

int main() {
  char *bytes, *fresh;
  cudaMalloc(&bytes, 16);
  cudaMalloc(&fresh, 16);
  neighbours<<<1, 8>>>(bytes);
  neighbours<<<1, 8>>>((short *)bytes);
  firstOnly<<<1, 1>>>(fresh);
  readsSecond<<<1, 1>>>(fresh, (int *)bytes);
  cudaDeviceSynchronize();
}
