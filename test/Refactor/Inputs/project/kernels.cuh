#pragma once
__global__ void scale(float *data, int n);
template <class T> __global__ void fill(T *data, int n, T value = 1);
namespace math {
__device__ inline float twice(float x) { return 2 * x; }
}
inline int twice(int n) { return n + n; }
#define LAUNCH(kernel, n, ...) kernel<<<(n + 31) / 32, 32>>>(__VA_ARGS__)
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
