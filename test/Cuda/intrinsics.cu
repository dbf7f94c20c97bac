// nvcc's device functions that Clang lacks, and its rounding.
// RUN: %cc -arch=sm_90 -DHOPPER --extended-lambda %s -o %t && %on-gpu %t
// RUN: %cc --ptx %s -o - | FileCheck %s
// RUN: %cc --ptx --use_fast_math %s -o - | FileCheck %s --check-prefix=FAST
// RUN: %cc --ptx -fmad=false %s -o - | FileCheck %s --check-prefix=UNFUSED
// RUN: %cc --ptx -arch=sm_90 -DHOPPER %s -o - | FileCheck %s --check-prefix=CLUSTER
// CLUSTER-DAG: .reqnctapercluster 2, 1, 1
// CLUSTER-DAG: .maxnreg 32
// CHECK-LABEL: .entry arithmetic
// CHECK-DAG: sqrt.rn.f32
// CHECK-DAG: div.rn.f32
// CHECK-DAG: fma.rn.f32
// FAST-LABEL: .entry arithmetic
// FAST-DAG: sqrt.approx.ftz.f32
// FAST-DAG: div.approx.ftz.f32
// UNFUSED-LABEL: .entry arithmetic
// UNFUSED: mul.rn.f32
#include "expect.h"

__global__ void hinted(int *words, const __grid_constant__ int4 quad) {
  __assume(words != nullptr);
  __stwb((int4 *)words, quad);
  __stcg(words + 4, __ldca(words + 3));
  __stcs((short *)(words + 5), __ldlu((short *)words + 2));
  __nv_atomic_store_n(words + 6, 10, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  words[7] = __nv_atomic_fetch_add(words + 6, 5, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_max(words + 6, 12, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

#ifdef HOPPER
__global__ void __cluster_dims__(2) __maxnreg__(32) clustered(int *words, __int128 big) {
  asm("mov.u32 %0, %cluster_nctarank;" : "=r"(words[8]));
  words[9] = big / words[8] >> 70;
}
#endif

extern "C" __global__ void arithmetic(float *x) {
  x[0] = sqrtf(x[0]);
  x[1] = x[1] / x[2];
  x[3] = x[3] * x[4] + x[5];
}

int main() {
  int *words, result[10];
  cudaMalloc(&words, sizeof result);
  cudaMemset(words, 0, sizeof result);
  hinted<<<1, 1>>>(words, {1, 2, 3, 4});
  
#ifdef HOPPER
  clustered<<<4, 1>>>(words, (__int128)6 << 70);
#endif
  cudaMemcpy(result, words, sizeof result, cudaMemcpyDeviceToHost);
  const int expected[] = {1, 2, 3, 4, 4, 2, 15, 10, 2, 3};
  for (int i = 0; i < 10; ++i) EXPECT(result[i], expected[i]);
  return finish();
}
