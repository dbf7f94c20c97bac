// Threads that wait for each other or share data, beside code that looks the same and is right.
// RUN: python3 %S/Inputs/marks.py %s '-*,sync-*,warp-*,kernel-*'
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

constexpr unsigned AllLanes = ~0u;
#define BROADCAST(x) __shfl_sync(AllLanes, x, 0) // expect: warp-full-mask-in-branch

__device__ void wait() { __syncthreads(); } // expect: sync-divergent-barrier
__device__ void waitIf(bool wanted) { if (wanted) __syncthreads(); }

__global__ void barriers(float *x, int n) {
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  if (t < 16) wait();
  waitIf(n > 3);
  if (blockIdx.x == 0) __syncthreads();
  if (x[blockIdx.x] > 0) __syncthreads();
  if (x[t] > 0) cg::this_thread_block().sync(); // expect: sync-divergent-barrier
  if (t < blockDim.x) __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s /= 2) __syncthreads();
  for (int j = t; j < n; j += blockDim.x) __syncthreads(); // expect: sync-divergent-barrier
  for (int j = t; j < n * blockDim.x; j += blockDim.x) __syncthreads();
  for (int j = 0; j < n; ++j) {
    if (x[t + j] < 0) continue;
    __syncthreads(); // expect: sync-divergent-barrier
  }
  while (__syncthreads_or(x[t] > 0)) __syncthreads();
  if (i >= n) return;
  __syncthreads();
}

template <class T> __device__ T warpSum(T x, unsigned mask = AllLanes) {
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_down_sync(mask, x, d); // expect: warp-full-mask-in-branch
  return x;
}

__global__ void masks(float *x, int n) {
  int t = threadIdx.x, warp = t / warpSize;
  if (t < n) x[t] = BROADCAST(x[t]);
  if (t % 2) x[t] = warpSum(x[t]);
  if (t < 32) x[t] = __shfl_sync(AllLanes, x[t], 0);
  if (warp < n) x[t] = __shfl_sync(AllLanes, x[t], 0);
  if (t < n * 32) x[t] = __shfl_sync(AllLanes, x[t], 0);
  if (x[t >> 5] > 0) __syncwarp();
  if (__any_sync(AllLanes, x[t] > 0)) __syncwarp();
  if (t < 16) x[t] = __shfl_sync(0xffff, x[t], 0);
  if (t < 16) __syncwarp(); // expect: warp-full-mask-in-branch
}

__global__ void wholeWarps(int *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = __shfl_sync(AllLanes, x[i], 0);
}
void launchWholeWarps(int *x) { wholeWarps<<<8, 128>>>(x, 992); }

__global__ void reduction(float *x) {
  __shared__ float part[256];
  int t = threadIdx.x;
  part[t] = x[t];
  __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) x[blockIdx.x] += part[0];
}

__global__ void reductionWithoutBarrier(float *x) {
  __shared__ float part[256];
  int t = threadIdx.x;
  part[t] = x[t];
  __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s >>= 1)
    if (t < s) part[t] += part[t + s]; // expect: sync-missing-barrier
}

__global__ void tiles(float *x, int n) {
  __shared__ float tile[16][16];
  float sum = 0;
  for (int k = 0; k < n; ++k) {
    tile[threadIdx.y][threadIdx.x] = x[k]; // expect: sync-missing-barrier
    __syncthreads();
    sum += tile[threadIdx.x][threadIdx.y];
  }
  x[threadIdx.x] = sum;
}

__global__ void doubleBuffer(float *x, int n) {
  __shared__ float rows[2][257];
  int from = 0;
  for (int k = 0; k < n; ++k) {
    rows[1 - from][threadIdx.x] = rows[from][threadIdx.x + 1];
    __syncthreads();
    from = 1 - from;
  }
}

__global__ void window(float *x, int width) {
  __shared__ float cache[512];
  __shared__ int count;
  cache[threadIdx.x] = x[threadIdx.x];
  for (int i = 0; i < width; ++i)
    x[threadIdx.x] += cache[threadIdx.x + i]; // expect: sync-missing-barrier
  atomicAdd(&count, 1);
  x[threadIdx.x] = count; // expect: sync-missing-barrier
}

struct Tally {
  int *count;
  __device__ void add() { *count = *count + 1; } // expect: sync-plain-update
};

__global__ void updates(Tally tally, float *x, float *total, int *owner) {
  int t = threadIdx.x;
  if (x[t] > 0) tally.add();
  if (t == 0) *total += x[blockIdx.x]; // expect: sync-plain-update
  if (t == 0 && blockIdx.x == 0) *total += 1;
  if (owner[t] == t) total[blockIdx.x] += 1;
  x[t] += 1;
}

__global__ void histogram(const unsigned char *data, int *bins) {
  ++bins[data[threadIdx.x] / 4]; // expect: sync-plain-update
  ++bins[data[threadIdx.x] * blockDim.x + threadIdx.x];
}

__global__ void alone(float *total) { *total += threadIdx.x; }
void launchAlone(float *total) { alone<<<1, 1>>>(total); }

#define HALF 0.5
constexpr double Pi = 3.14159265358979;
template <class T> __device__ T halved(T x) { return x * HALF; } // expect: kernel-double-arithmetic

__global__ void precision(float *x, double *exact) {
  x[threadIdx.x] = halved(x[threadIdx.x]);
  x[threadIdx.x] *= Pi;                   // expect: kernel-double-arithmetic
  x[threadIdx.x] = fmax(x[threadIdx.x], 0.1); // expect: kernel-double-arithmetic
  x[threadIdx.x] = x[threadIdx.x] * float(Pi / 2);
  x[threadIdx.x] = 0.1;
  x[threadIdx.x] = 0.1 * exact[0];
  exact[threadIdx.x] = 0.1 * x[threadIdx.x];
}

__global__ void deduced(float *x) {
  auto half = 0.5 * x[threadIdx.x]; // expect: kernel-double-arithmetic
  x[threadIdx.x] = half;
}

__global__ void compared(float *x) {
  if (x[threadIdx.x] < 0.1) x[threadIdx.x] = 0; // expect: kernel-double-arithmetic
  if (x[threadIdx.x] > 0.5) x[threadIdx.x] = 1;
}

__global__ void boundInTheMiddle(int *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = __shfl_sync(AllLanes, x[i], 0); // expect: warp-full-mask-in-branch
}
void launchTooMany(int *x) { boundInTheMiddle<<<64, 128>>>(x, 1000); }
