// A header comment.
#include <cstdio>
#include <deque>
#include <vector>
#include "upload.h"

#define OLD_CHECK(call) do { if (call) puts(#call); } while (0)
#define NEW_CHECK(call, line) do { if (call) printf("%d", line); } while (0)
#define SQUARE(v) ((v) * (v))
#define POWER(v, e) pow(v, e)
#define EXPONENT 2
#define SUM 1 + 2
int add(int, int), negate(int), halve(int);
void log_it(const char *, ...), log_to(FILE *, const char *, ...), release(void *), trace(int);
void allocateZeroed(float **, size_t);
namespace own { int cudaMemcpy(void *, void *, int, int); }
cudaStream_t work;
int twice(int n) { return 2 * n; }

template <class T> __device__ T mixed(T a, T b) { return a * b + a; }
template <class T> __device__ T onlyFloat(T a, T b) { return fmaf(a, b, b); }
__host__ __device__ float both(float a) { return a * a + a; }
template <int N> __global__ void kernel(float *p, int n) {
  __shared__ float tile[N + 1][32 + 1];
  p[0] = fmaf(p[1], p[2], p[3]);
  p[1] = fmaf(p[1], p[2] + p[3], mixed(1.f, 2.f) * mixed(1, 2));
  p[2] = fmaf(p[0], p[1], (fmaf(p[2], p[3], onlyFloat(1.f, 2.f))));
  n = n * n + n;
}
__global__ void empty() {}

double arithmetic(double x, int i) {
  double y = 1 / ((x + 1) * (x + 1));
  y += x * x + (SUM) * (SUM) + pow(x, 3) + twice(i) * twice(i) + sin(x) * sin(x);
  y += pow(i + 1, 2) + x * x * (x * x);
  y += pow(i++, 2);
  y += pow(x, EXPONENT);
  y += POWER(x, 2);
  y /= SQUARE(x);
  i = (i + 1 + (2 + 3)) * ((i << 1) + (i ? 1 : 2));
  i = - -i - -(i + 1) - -i;
  i = (i + 1) / 2 % 3;
  return y;
}

void host(float *d, float *h, int n) {
  upload(h, d, n);
  upload(/*from*/ h + 1, /*to*/ d, // the size:
               n * sizeof(float) /* up */);
  own::cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, n, cudaMemcpyDeviceToHost);
  NEW_CHECK(upload(h, d, n), __LINE__);
  kernel<4><<<dim3(1, 2), 32, 0, work>>>(d, // data
                                n);
  empty << <1, 1, 0, work>> >();
  kernel<8><<<1, 32, 0, work>>>(d, n);
  log_to(stderr, "one");
  log_to(stderr, "%d %d", 1, 2);
  cudaFree(d);
  d = nullptr;
  if (n) {
    cudaFree(h);
    h = nullptr;
  } else {}
  // gone
  allocateZeroed(&d, n * 4);
  // Start from nothing.
  cudaMalloc(&d, n);
  cudaMemset(h, 0, n);
  std::vector<std::vector<const char *>> nested;
  using std::deque;
  std::vector<std::vector<int>> twice;
  if (n > 1) {
    n = 1;
    h = static_cast<float *>(malloc(4));
  }
}

static __global__ void __launch_bounds__(64) loops(int *p) {
  #pragma unroll
  for (int i = 0; i < 4; ++i)
    p[i] = 0;
  if (p[0]) 
  #pragma unroll
  for (int j = 0; j < 4; ++j) p[j] = 1;
#pragma unroll 2
  for (int k = 0; k < 4; ++k) p[k] = 2;
}
