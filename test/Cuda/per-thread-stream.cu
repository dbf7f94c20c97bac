// A kernel in the legacy default stream would wait for the blocked stream. One in a thread's own
// default stream does not.
// RUN: %cc -default-stream per-thread %s -o %t && %on-gpu %t
// RUN: %cc -default-stream per-thread -c %s -o %t.o && llvm-nm %t.o | FileCheck %s
// CHECK: U cudaLaunchKernel_ptsz
// CHECK: U cudaStreamSynchronize_ptsz
#include "expect.h"

__global__ void waitFor(volatile int *flag, int *seen) {
  for (long long start = clock64(); !*flag && clock64() - start < 2000000000;) {}
  *seen = *flag;
}
__global__ void raise(int *flag) { *flag = 1; }

int main() {
  int *flags, seen = 0;
  cudaMalloc(&flags, 2 * sizeof(int));
  // Loading a kernel waits for those that run.
  raise<<<1, 1>>>(flags);
  cudaMemset(flags, 0, 2 * sizeof(int));
  cudaDeviceSynchronize();
  cudaStream_t blocked;
  cudaStreamCreate(&blocked);
  waitFor<<<1, 1, 0, blocked>>>(flags, flags + 1);
  raise<<<1, 1>>>(flags);
  cudaStreamSynchronize(blocked);
  cudaMemcpy(&seen, flags + 1, sizeof seen, cudaMemcpyDeviceToHost);
  EXPECT(seen, 1);
  return finish();
}
