// RUN: not %run %s 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t
#include <cassert>
#include <cstdio>

__global__ void report(long long big, size_t size, short small) {
  // CHECK: from the host
  // CHECK-NEXT: -5000000000 8 -3 [ 1.50] odd 100%
  printf("%lld %lu %hd [%5.2f] %s 100%%\n", big, size, small, 1.5f, small % 2 ? "odd" : "even");
}

__global__ void require(int limit) {
  // ERROR: printf-and-assert.cu:[[#@LINE+1]]: Assertion `threadIdx.x < limit` failed in block [0,0,0], thread [3,0,0]
  assert(threadIdx.x < limit);
}

int main() {
  puts("from the host");
  report<<<1, 1>>>(-5000000000, sizeof(double), -3);
  require<<<1, 4>>>(4);
  cudaError_t first = cudaDeviceSynchronize();
  require<<<1, 4>>>(3);
  cudaError_t second = cudaDeviceSynchronize();
  // CHECK: cudaSuccess cudaErrorAssert
  printf("%s %s\n", cudaGetErrorName(first), cudaGetErrorName(second));
  return second != cudaSuccess;
}
