// RUN: %run %s -- --extended-lambda
#include "expect.h"

#include <curand_kernel.h>

template <class State> struct Seeded {
  State state;
  __device__ Seeded(int i) { curand_init(0x123456789abcULL + i / 64, i * 1001ULL, i % 7, &state); }
  __device__ State *operator&() { return &state; }
};

template <class State> __device__ int normals(int i) {
  Seeded<State> seeded(i);
  int sum = 0;
  for (int round = 1; round <= 3; ++round)
    sum += round * int(curand_normal(&seeded) * 8) + int(curand_normal_double(&seeded) * 4096);
  return sum;
}

template <class State> __device__ unsigned skipped(int i) {
  Seeded<State> seeded(i);
  skipahead(i * 123456789ULL, &seeded);
  skipahead_sequence(i, &seeded);
  return curand(&seeded);
}

// PoCL 7, left to itself, reads the state's first word after the loop has overwritten it.
__global__ void drawInPlace(curandState *states, unsigned *out) {
  curand_init(1, threadIdx.x, 0, states + threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = curand(states + threadIdx.x);
}

int main() {
  using Philox = curandStatePhilox4_32_10_t;
  DIGEST(float, 3096531977, [=] __device__(int i) { return curand_uniform(&Seeded<curandState>(i)); });
  DIGEST(double, 3692800998, [=] __device__(int i) { return curand_uniform_double(&Seeded<curandState>(i)); });
  DIGEST(int, 1437118200, [=] __device__(int i) { return normals<curandState>(i); });
  DIGEST(unsigned, 3884251385, [=] __device__(int i) { return skipped<curandState>(i); });
  DIGEST(float4, 758906493, [=] __device__(int i) { return curand_uniform4(&Seeded<Philox>(i)); });
  DIGEST(double, 2619472274, [=] __device__(int i) { return curand_uniform_double(&Seeded<Philox>(i)); });
  DIGEST(int, 3235065225, [=] __device__(int i) { return normals<Philox>(i); });
  DIGEST(unsigned, 3301036251, [=] __device__(int i) { return skipped<Philox>(i); });

  Buffer<unsigned> draws(4);
  drawInPlace<<<1, 4>>>(Buffer<curandState>(4).data, draws.data);
  EXPECT(digest(draws.read()), 1224239431);
  return finish();
}
