// RUN: %run %s -- --extended-lambda -arch=sm_80
#include "expect.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

HD float spread(int i) { return (i - 100) * (i * i * 0.0078125f + 0.046875f); }
__device__ half2 pair(int i) { return __floats2half2_rn(spread(i) / 512, i * 0.125f); }

__global__ void count(half *total) { atomicAdd(total + threadIdx.x % 2, __float2half(1)); }

int main() {
  DIGEST(half, 3862016689, [=] __device__(int i) { return __float2half(spread(i) * 2); });
  DIGEST(half, 325234554, [=] __device__(int i) { return __float2half_rz(spread(i) / 4194304); });
  DIGEST(half, 3703046817, [=] __device__(int i) { return __hfma(half(spread(i) / 64), half(0.3f), half(i)); });
  DIGEST(half2, 1808783733, [=] __device__(int i) { return __hmul2(pair(i), pair(255 - i)); });
  DIGEST(half2, 3507569553, [=] __device__(int i) { return __hmax2(pair(i), __lowhigh2highlow(pair(i))); });
  DIGEST(int, 3109957419, [=] __device__(int i) { return __half2int_rn(half(spread(i) / 8)) + (half(i) > half(77.5f)); });
  DIGEST(nv_bfloat16, 866173794, [=] __device__(int i) { return __hadd(nv_bfloat16(spread(i)), __float2bfloat16(0.7f)); });
  DIGEST(float, 2101257308, [=] __device__(int i) { return float(__nv_fp8_e4m3(spread(i) / 32)) + float(__nv_fp8_e5m2(spread(i))); });
  EXPECT(__half2float(__float2half(2049.0f)), 2048);

  Buffer<half> total(2);
  count<<<3, 21>>>(total.data);
  EXPECT(float(total.read()[0]), 33);
  EXPECT(float(total.read()[1]), 30);
  return finish();
}
