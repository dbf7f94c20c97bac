// RUN: %cc %s -o %t && %on-gpu %t
// RUN: %cc -O2 -g -rdc=true %s -o %t && %on-gpu %t
#include "expect.h"

__managed__ int hits = 5;
static __device__ __managed__ float table[4] = {1, 2, 3, 4};
namespace inner { __managed__ struct { int a, b; } pair; }

__global__ void count() {
  atomicAdd(&hits, 1);
  if (threadIdx.x < 4) table[threadIdx.x] *= inner::pair.b;
}

// It runs before main, so the device code must be registered by then.
static int early = [] {
  inner::pair.b = 2;
  count<<<1, 4>>>();
  return cudaDeviceSynchronize() == cudaSuccess ? hits : -1;
}();

int main(int argc, char **) {
  EXPECT(early, 9);
  hits += 100;
  count<<<1, 8>>>();
  cudaDeviceSynchronize();
  EXPECT(hits, 117);
  float *const ends[] = {&table[0], &table[3]};
  EXPECT(*ends[argc], 16);
  EXPECT(*(argc ? &hits : &inner::pair.a), 117);
  int copied = 0;
  EXPECT(cudaMemcpyFromSymbol(&copied, hits, sizeof copied), cudaSuccess);
  EXPECT(copied, 117);
  return finish();
}
