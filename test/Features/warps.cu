// RUN: %run %s -- --extended-lambda -arch=sm_80
#include "expect.h"

constexpr unsigned All = ~0u;

__device__ int divergent(int i) {
  int value = i * i;
  if (threadIdx.x < 32) {
    for (int step = 16; step > 0; step /= 2)
      value += __shfl_down_sync(All, value, step);
  } else if (i % 2) {
    value = __shfl_xor_sync(0xaaaaaaaa, value, 2) + __ballot_sync(0xaaaaaaaa, i % 3);
  }
  return value;
}

__device__ int unevenLoop(int i) {
  int value = i;
  for (int round = 0; round < i / 32 + 1; ++round)
    value = __shfl_sync(All, value * 3, (i + round) % 32);
  return value;
}

__device__ int allEqual(int i) {
  int equal;
  unsigned mask = __match_all_sync(All, i / 48, &equal);
  return mask / 2 + equal;
}

__device__ int counted(int i) {
  __shared__ int slots[64];
  slots[threadIdx.x] = i;
  __threadfence_block();
  int count = __syncthreads_count(i % 5 == 0);
  return count + slots[63 - threadIdx.x] + 1000 * __syncthreads_and(i < 100) + 2000 * __syncthreads_or(i == 70);
}

__device__ int lane() {
  int result;
  asm("mov.u32 %0, %%laneid;" : "=r"(result));
  return result;
}

int main() {
  DIGEST(int, 1976962501, [=] __device__(int i) { return __shfl_sync(All, i, i * 7, 8); });
  DIGEST(float, 497310064, [=] __device__(int i) { return __shfl_up_sync(All, i * 0.5f, 3, 16); });
  DIGEST(double, 3825257116, [=] __device__(int i) { return __shfl_down_sync(All, i * 0.25, 5); });
  DIGEST(long long, 1363723717, [=] __device__(int i) { return __shfl_xor_sync(All, (long long)i << 30, 9, 8); });
  DIGEST(unsigned, 2176632581, [=] __device__(int i) { return __ballot_sync(All, i % 7 < 2) + __any_sync(All, i == 40) + 2 * __all_sync(All, i < 70); });
  DIGEST(unsigned, 1727566675, [=] __device__(int i) { return __match_any_sync(All, i % 5) + __uni_sync(All, i < 70); });
  DIGEST(int, 3012652485, [=] __device__(int i) { return allEqual(i); });
  DIGEST(int, 2939142597, [=] __device__(int i) { return __reduce_add_sync(All, i) + __reduce_max_sync(All, i % 13 - 5); });
  DIGEST(int, 4045108281, [=] __device__(int i) { return divergent(i); });
  DIGEST(int, 441243579, [=] __device__(int i) { return unevenLoop(i); });
  DIGEST(int, 2725901979, [=] __device__(int i) { return counted(i); });
  DIGEST(int, 2078572997, [=] __device__(int i) { return lane(); });
  return finish();
}
