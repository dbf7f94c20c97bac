// Each mask names the lanes that reach its call. The program checks the results.
// RUN: rm -rf %t && cu-rewrite migrate --to cuda13 %s -o %t 2>&1 | FileCheck %s --check-prefix=TOLD
// RUN: grep -v '^ *//' %t/masks.cu | FileCheck %s
// RUN: cu-rewrite migrate --to cuda13 %t/masks.cu | count 0
// RUN: cu-rewrite run --on opencl %t/masks.cu | FileCheck %s --check-prefix=RAN
// RAN: 0 wrong
#include <cstdio>

// CHECK: #define EXCHANGE(v) __shfl_xor_sync(0xffffffffu, v, 1)
#define EXCHANGE(v) __shfl_xor(v, 1)
// CHECK: #define UNUSED(v) __any_sync(__activemask(), v)
#define UNUSED(v) __any(v)

template <class T> __device__ T total(T v) {
  for (int d = 16; d > 0; d /= 2)
    // CHECK: v += __shfl_xor_sync(0xffffffffu, v, d);
    v += __shfl_xor(v, d);
  return v;
}

// CHECK: __device__ unsigned company() {
// CHECK-NEXT: const unsigned activeLanes = __activemask();
// CHECK-NEXT: return __ballot_sync(activeLanes, 1);
__device__ unsigned company() {
  return __ballot(1);
}

__device__ unsigned afterGuard(int lane) {
  // CHECK: const unsigned lanes2 = __ballot_sync(0xffffffffu, lane >= 8);
  if (lane >= 8)
    return 0;
  // CHECK: return __ballot_sync(~lanes2, 1);
  return __ballot(1);
}

__device__ bool isLow(int lane) { return lane < 4; }

enum { Cases = 10 };

__global__ void masks(unsigned *out) {
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  unsigned *mine = out + threadIdx.x * Cases;
  mine[0] = EXCHANGE(lane);
#if __CUDA_ARCH__ >= 300
  if (warp == 1)
    mine[1] = total(lane);
#endif
  // CHECK: const unsigned [[HALF:lanes[0-9]+]] = __ballot_sync(0xffffffffu, lane < 16);
  if (lane < 16) {
    // CHECK: mine[2] = __shfl_sync([[HALF]], lane, 3);
    mine[2] = __shfl(lane, 3);
    if (lane & 1)
      mine[3] = __ballot(1);
  } else if (lane < 20) {
    // CHECK: } else if (const unsigned [[FEW:lanes[0-9]+]] = __ballot_sync(~[[HALF]], lane < 20); lane < 20) {
    mine[2] = __ballot(1);
  } else {
    // CHECK: mine[2] = __ballot_sync(~[[HALF]] & ~[[FEW]], 1);
    mine[2] = __ballot(1);
  }
  // CHECK: for (int i = lane; [[LOOP:lanes[0-9]+]] = __ballot_sync([[LOOP]], i < 40), i < 40; i += 32)
  for (int i = lane; i < 40; i += 32)
    mine[4] = __ballot(1);
  // CHECK: const bool [[TAKEN:taken[0-9]+]] = !!(isLow(lane));
  // CHECK: if ([[TAKEN]])
  if (isLow(lane))
    mine[5] = __all(lane < 4);
  if (lane % 4 == 0)
    mine[6] = company();
  mine[7] = afterGuard(lane);
  for (int i = 0; i < 2; ++i) {
    if (lane > i)
      break;
    // TOLD: masks.cu:[[@LINE+1]]:15: note: control flow does not tell {{.*}} [cuda13-mask]
    mine[8] = __ballot(1);
  }
  if (lane >= 5)
    return;
  // CHECK: mine[9] = __ballot_sync(0xffffffffu, 1);
  mine[9] = __ballot(1);
}

int main() {
  unsigned *out, got[64][Cases];
  cudaMalloc(&out, sizeof got);
  cudaMemset(out, 0, sizeof got);
  masks<<<1, 64>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (unsigned t = 0; t < 64; ++t) {
    unsigned lane = t % 32;
    unsigned wanted[Cases] = {lane ^ 1,
                              t >= 32 ? 496u : 0,
                              lane < 16 ? 3 : lane < 20 ? 0xf0000 : 0xfff00000,
                              lane < 16 && lane & 1 ? 0xaaaau : 0,
                              lane < 8 ? 0xff : ~0u,
                              lane < 4,
                              lane % 4 ? 0 : 0x11111111u,
                              lane < 8 ? 0xffu : 0,
                              lane == 0 ? 1u : 0,
                              lane < 5 ? 0x1fu : 0};
    for (int c = 0; c < Cases; ++c)
      if (got[t][c] != wanted[c] && ++wrong)
        printf("thread %u, case %d: %x\n", t, c, got[t][c]);
  }
  printf("%d wrong\n", wrong);
}
