// What has no rewrite is told at its line, and a user's own names stay.
// RUN: %exits 1 cu-rewrite migrate --to cuda13 %s 2>&1 >/dev/null | FileCheck %s --implicit-check-not='{{error:|warning:}}'
// RUN: %exits 2 cu-rewrite migrate --to cuda13 %s -- -DBARRIER 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: note: 'cub/grid/grid_barrier.cuh' is not in CUDA 13; use the grid group
#ifdef BARRIER
// CHECK: left.cu:[[@LINE+1]]:11: warning: 'cub/grid/grid_barrier.cuh' is not in CUDA 13
#include <cub/grid/grid_barrier.cuh>
#endif

// A variable of this name clashes with the old template.
unsigned texture;
__device__ int mul24(int a, int b) { return a * b; }

#define FIELD(p, name) p.name
// CHECK: left.cu:[[@LINE+1]]:21: error: in CUDA 13, {{.*}} write it out
#define ADVISE(...) cudaMemAdvise(__VA_ARGS__)

__global__ void parent(int *out) {
  *out = mul24(1, 2);
  // CHECK: left.cu:[[@LINE+1]]:3: error: a kernel can no longer wait {{.*}} cudaStreamTailLaunch
  cudaDeviceSynchronize();
#ifdef OTHER
  // CHECK: left.cu:[[@LINE+1]]:10: warning: '__shfl' has to become '__shfl_sync', with a mask
  *out = __shfl(1, 0);
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
  *out = __shfl(1, 0);
#endif
}

int host(cudaDeviceProp prop, void *p) {
  // CHECK: left.cu:[[@LINE+1]]:8: error: 'cudaDeviceProp::computeMode' {{.*}} variable of your own
  prop.computeMode = 0;
  // CHECK: left.cu:[[@LINE+1]]:3: error: 'cudaLaunch' is not in CUDA 13; pass {{.*}} cudaLaunchKernel
  cudaLaunch(p);
  // CHECK: left.cu:[[@LINE+1]]:22: error: 'cudaMemcpyToSymbol' fails for a name in a string
  cudaMemcpyToSymbol("elsewhere", p, 1);
  ADVISE(p, 1, cudaMemAdviseSetAccessedBy, 0);
#ifdef OTHER
  // CHECK: left.cu:[[@LINE+1]]:3: warning: this call of 'cudaMemPrefetchAsync' may need other
  cudaMemPrefetchAsync(p, 1, 0);
  // CHECK: left.cu:[[@LINE+1]]:15: warning: 'clockRate' is not in CUDA 13
  return prop.clockRate;
#endif
  // CHECK: left.cu:[[@LINE+1]]:22: error: 'cudaDeviceProp::clockRate' {{.*}} write it out
  return FIELD(prop, clockRate) + texture;
}
