// Barriers that not all threads reach, or that stand in the middle of things.
// RUN: %run %s
#include "expect.h"

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

constexpr int Threads = 64;

__device__ int rotated(int value, int count) {
  __shared__ int ring[Threads];
  ring[threadIdx.x] = value;
  __syncthreads();
  int next = ring[(threadIdx.x + 1) % count];
  __syncthreads();
  return next;
}

__global__ void returnsThenCalls(int *out, int count) {
  const int t = threadIdx.x;
  for (int k = 0; k < 3; ++k)
    for (int j = 0; j < 2; ++j)
      if (t >= count && k + j == 2) return;
  int mine[2] = {out[t] + t, t * 2}, *pointer = mine;
  int total = rotated(pointer[0], count) + (count > 1 && rotated(mine[1], count) > 4);
  for (int round = 0; round < count / 10; ++round) {
    if (round == 1) continue;
    total += count % 2 ? rotated(round, count) : 100;
  }
  out[t] = total;
}

__global__ void leavesLoop(int *out) {
  __shared__ int partial[Threads];
  const int t = threadIdx.x;
  partial[t] = t;
  int stride = Threads / 2;
  do {
    __syncthreads();
    if (t >= stride) break;
    partial[t] += partial[t + stride];
  } while ((stride /= 2) > 0);
  out[t] = stride ? -stride : partial[0];
}

__global__ void branchOnShared(int *out) {
  __shared__ int choice;
  if (threadIdx.x == 0) choice = blockIdx.x;
  __syncthreads();
  int value = threadIdx.x;
  if (choice == 1) value = rotated(value, Threads);
  else value = -rotated(rotated(value, Threads), Threads);
  out[blockIdx.x * Threads + threadIdx.x] = value;
}

// `again` starts out the same in all threads, but only the active ones change it.
__global__ void changedWhileInactive(int *out, int count) {
  if (threadIdx.x >= count) return;
  {
    bool again = count < 0;
    again = rotated(1, count);
    if (again) out[threadIdx.x] = rotated(threadIdx.x, count);
    if (count > 0 && rotated(0, count)) out[threadIdx.x] = rotated(-1, count);
  }
}

__global__ void counts(int *out) {
  int left = threadIdx.x % 5, rounds = 0;
  while (__syncthreads_or(left > 0)) --left, ++rounds;
  out[threadIdx.x] = rounds * 1000 + __syncthreads_count(threadIdx.x % 4 == 0) * 10 + !!__syncthreads_and(rounds);
}

__device__ void warpReduce(volatile int *s, int t) {
  s[t] += s[t + 32]; s[t] += s[t + 16]; s[t] += s[t + 8];
  s[t] += s[t + 4]; s[t] += s[t + 2]; s[t] += s[t + 1];
}

__global__ void warpSynchronous(int *out) {
  __shared__ int a[Threads], b[Threads];
  const int t = threadIdx.x;
  a[t] = b[t] = t;
  __syncthreads();
  if (t < 32) {
    warpReduce(a, t);
    for (int step = 32; step > 0; step /= 2) {
      int other = b[t + step];
      __syncwarp();
      b[t] += other;
      __syncwarp();
    }
  }
  if (t == 0) out[0] = a[0], out[1] = b[0];
}

// A race by CUDA's rules, but programs count on one warp moving as a whole.
__global__ void withinOneWarp(int *out) {
  __shared__ int tile[32];
  int *mine = &tile[threadIdx.x];
  *mine = threadIdx.x * 2;
  out[threadIdx.x] = tile[31 - threadIdx.x];
}

__device__ int reversed(cg::thread_group group, int *buffer, int value) {
  buffer[group.thread_rank()] = value;
  group.sync();
  return buffer[group.size() - 1 - group.thread_rank()];
}

__global__ void groups(int *out) {
  extern __shared__ int buffer[];
  const cg::thread_block block = cg::this_thread_block();
  dim3 shape = blockDim;
  int value = reversed(block, buffer, block.thread_index().y * shape.x + threadIdx.x);
  cg::sync(block);
  out[block.thread_rank()] = value + block.group_index().x;
}

__device__ __noinline__ int *counted(int *place, int *calls) {
  for (int i = 0; i < calls[1]; ++i)
    atomicAdd(calls, 1);
  return place;
}

__global__ void blockLeaves(int *out, int skipped) {
  if (blockIdx.x == skipped)
    return;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x >= half)
      return;
  }
  ++*counted(out + 2, out);
}

int main() {
  Buffer<int> survivors({0, 1, 0});
  blockLeaves<<<2, 64>>>(survivors.data, 1);
  EXPECT(survivors.read()[0], 1);

  for (int count : {64, 37}) {
    Buffer<int> out(Threads);
    returnsThenCalls<<<1, Threads>>>(out.data, count);
    auto results = out.read();
    for (int t = 0; t < Threads; ++t) {
      int next = (t + 1) % count;
      EXPECT(results[t], t >= count ? 0 : next + (next * 2 > 4) + (count == 64 ? 500 : 2));
    }
  }
  Buffer<int> out(2 * Threads);
  leavesLoop<<<1, Threads>>>(out.data);
  EXPECT(out.read()[0], 2016);
  EXPECT(out.read()[5], -4);
  branchOnShared<<<2, Threads>>>(out.data);
  EXPECT(out.read()[63], -1);
  EXPECT(out.read()[Threads + 7], 8);
  changedWhileInactive<<<1, Threads>>>(out.data, 10);
  EXPECT(out.read()[4] * 10 + out.read()[9], 50);
  counts<<<1, Threads>>>(out.data);
  EXPECT(out.read()[3], 4161);
  warpSynchronous<<<1, Threads>>>(out.data);
  EXPECT(out.read()[0], 2016);
  EXPECT(out.read()[1], 2016);
  withinOneWarp<<<1, 32>>>(out.data);
  EXPECT(out.read()[1], 60);
  groups<<<1, dim3(8, 4), 32 * sizeof(int)>>>(out.data);
  EXPECT(out.read()[2], 29);
  return finish();
}
