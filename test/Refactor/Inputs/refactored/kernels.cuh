#pragma once
__global__ void doubled(float *data, int n, float by);
template <class T> __global__ void preset(T *data, int n, const char *label, T value = 1);
namespace math {
__device__ inline float times2(float x) { return 2 * x; }
}
inline int twice(int n) { return n + n; }
#define LAUNCH(kernel, n, ...) kernel<<<(n + 31) / 32, 32>>>(__VA_ARGS__)
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
