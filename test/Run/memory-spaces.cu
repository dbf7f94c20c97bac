// Pointers into every kind of memory, and variables of every storage.
// RUN: %run %s
#include "expect.h"

#include <cstdint>

struct Config { int scale; int *target; };
__constant__ Config config;
__constant__ const int fixed[3] = {7, 8, 9};
__device__ int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
namespace inner { static __device__ volatile int counter; }
template <class T> __device__ T bias = T(5);

__device__ int total(const int (&rows)[2][3]) { return rows[0][0] + rows[1][2]; }
__device__ int calls() { static int made = 10; return ++made; }
template <int N> __device__ int *scratch() { __shared__ int rows[2][N]; return rows[1]; }
__device__ void advance(int *&p) { p += 2; }

__global__ void spaces(int *out, int *moved, int **table, int choice) {
  __shared__ int tile[4];
  int mine[2] = {20, 21};
  tile[1] = 30;
  *scratch<3>() = 40;
  *scratch<5>() = 50;
  out[0] = (choice ? tile : out)[1] + (choice > 1 ? out : mine)[0];
  out[1] = (tile == out) + (mine != tile) * 2;
  out[2] = *(int *)((uintptr_t)tile + sizeof(int));
  advance(moved);
  out[3] = int(moved - out);
  moved = tile;
  out[4] = moved[1] + total(grid) + fixed[choice] + *scratch<3>() + bias<int>;
  out[5] = table[0][0] + calls();
  *config.target = config.scale + ++inner::counter;
  { __shared__ int tile; tile = 3; out[6] = tile; }
}

__global__ void atomics(long long *wide, float *real, unsigned short *narrow) {
  atomicMin(wide, -(long long)threadIdx.x << 33);
  atomicAdd(real, 0.5f);
  atomicCAS(narrow + 1, (unsigned short)0, (unsigned short)9);
}

int main() {
  Buffer<int> out(8), other(std::vector<int>{100, 0});
  Buffer<int *> table(std::vector<int *>{other.data});
  Config values{6, other.data + 1};
  cudaMemcpyToSymbol(config, &values, sizeof values);
  for (int launch = 1; launch <= 2; ++launch) {
    spaces<<<1, 1>>>(out.data, out.data, table.data, 1);
    const int expected[] = {50, 2, 30, 2, 90, 110 + launch, 3};
    for (int i = 0; i < 7; ++i) expect("out", i, out.read()[i], expected[i]);
    EXPECT(other.read()[1], 6 + launch);
  }

  Buffer<long long> wide(1);
  Buffer<float> real(1);
  Buffer<unsigned short> narrow(2);
  atomics<<<2, 32>>>(wide.data, real.data, narrow.data);
  EXPECT(wide.read()[0], -31 * (1LL << 33));
  EXPECT(real.read()[0], 32);
  EXPECT(narrow.read()[0] + narrow.read()[1], 9);
  return finish();
}
