// Launch shapes, as they come through helpers, members, templates, aliases and macros.
// RUN: python3 %S/Inputs/marks.py %s '-*,launch-*,index-*'
#include <cmath>
#include <cstdint>

typedef dim3 Shape;
using Index = std::uint64_t;
constexpr int Threads = 256;
#define BLOCKS_FOR(n) ((n) / Threads) // expect: launch-grid-truncated
#define GLOBAL_ID (blockIdx.x * blockDim.x + threadIdx.x) // expect: index-overflow

__device__ unsigned narrowId() { return blockDim.x * blockIdx.x + threadIdx.x; } // expect: index-overflow
__device__ int id() { return blockIdx.x * blockDim.x + threadIdx.x; }
template <class T> __global__ void guarded(T *x, int n) {
  if (id() >= n) return;
  x[id()] = 0;
}
__global__ void striding(float *x, int n) {
  for (int i = id(); i < n; i += gridDim.x * blockDim.x) x[i] = 0;
}

static int blocksFor(int n, int threads) { return n / threads; } // expect: launch-grid-truncated
static int roundedUp(int n, int threads) { return (n + threads - 1) / threads; }

void grids(float *x, int n, int m, int k, int l) {
  guarded<<<BLOCKS_FOR(n), Threads>>>(x, n);
  guarded<<<Shape(blocksFor(n, 128)), 128>>>(x, n);
  guarded<<<(int)ceil(n / 64), 64>>>(x, n); // expect: launch-grid-truncated
  guarded<<<n >> 8, 256>>>(x, n);           // expect: launch-grid-truncated
  guarded<<<(int)ceil(n / 64.0), 64>>>(x, n);
  guarded<<<roundedUp(n, 128), 128>>>(x, n);
  guarded<<<n / 128 + 1, 128>>>(x, n);
  guarded<<<4096 / 128, 128>>>(x, 4096);
  guarded<<<m * 256 / 128, 128>>>(x, m * 256);
  striding<<<k / 128, 128>>>(x, k);
  if (l % 128 == 0)
    guarded<<<l / 128, 128>>>(x, l);
}

struct Plan {
  Shape block{48, 48};
  size_t sharedBytes = 0;
  template <class Kernel> void start(Kernel kernel, float *x) const {
    kernel<<<1, block>>>(x); // expect: launch-block-too-large
  }
};
template <int Side> Shape square() { return Shape(Side, Side); }
__global__ void plain(float *x) { x[0] = 0; }
const Shape Huge(2048);

void blocks(float *x, int limit) {
  Plan().start(plain, x);
  plain<<<1, square<33>()>>>(x); // expect: launch-block-too-large
  plain<<<1, square<32>()>>>(x);
  plain<<<1, Huge>>>(x);         // expect: launch-block-too-large
  dim3 block;
  block.x = block.y = 64;
  plain<<<1, block>>>(x);        // expect: launch-block-too-large
  block.y = 16;
  plain<<<1, block>>>(x);
  int threads = 4096;
  while (threads > limit) threads /= 2;
  plain<<<1, threads>>>(x);
}

template <class T> struct SharedArray {
  __device__ operator T *() {
    extern __shared__ int bytes[];
    return reinterpret_cast<T *>(bytes);
  }
};
template <class T, bool Staged> __global__ void stage(T *x) {
  T *staged = SharedArray<T>();
  if (Staged) staged[threadIdx.x] = x[threadIdx.x];
}

void sharedSizes(float *x, int n) {
  Plan plan;
  stage<float, true><<<1, n, plan.sharedBytes>>>(x); // expect: launch-missing-shared-size
  stage<float, true><<<1, n, n>>>(x);                // expect: launch-missing-shared-size
  stage<float, true><<<1, n, n * sizeof(float)>>>(x);
  stage<float, false><<<1, n>>>(x);
}

__global__ void wideIndices(char *x, size_t n, int width) {
  Index viaMacro = GLOBAL_ID;
  Index viaHelper = narrowId();
  auto late = static_cast<size_t>(blockIdx.x * blockDim.x) + threadIdx.x; // expect: index-overflow
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  size_t pixel = row * width + threadIdx.x; // expect: index-overflow
  size_t small = blockIdx.y * blockDim.y + threadIdx.y;
  size_t right = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (id() < n) x[viaMacro + viaHelper + late + pixel + small + right] = 0;
}

__global__ void unguarded(float *x) { x[id()] = 0; } // expect: index-missing-tail-guard
__global__ void padded(float *x) { x[id()] = 0; }

void tails(int n) {
  float *exact, *roomy;
  cudaMalloc(&exact, n * sizeof(float));
  cudaMalloc(&roomy, roundedUp(n, 128) * 128 * sizeof(float));
  unguarded<<<(n - 1) / 128 + 1, 128>>>(exact);
  padded<<<roundedUp(n, 128), 128>>>(roomy);
}

struct Tiling {
  static constexpr int Side = 40;
  static constexpr Shape Block{Side, Side};
};
void constants(float *x, Tiling tiling) {
  plain<<<1, Tiling::Block>>>(x);                  // expect: launch-block-too-large
  plain<<<1, dim3(tiling.Side, tiling.Side)>>>(x); // expect: launch-block-too-large
}

__global__ void inTwoSteps(char *x) {
  unsigned first = blockIdx.x * blockDim.x; // expect: index-overflow
  Index i = first + threadIdx.x;
  x[i] = 0;
}
