// A header comment.
#include <cstdio>
#include <deque>
#include <vector>

#define OLD_CHECK(call) do { if (call) puts(#call); } while (0)
#define NEW_CHECK(call, line) do { if (call) printf("%d", line); } while (0)
#define SQUARE(v) pow(v, 2)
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
template <class T> __device__ T onlyFloat(T a, T b) { return a * b + b; }
__host__ __device__ float both(float a) { return a * a + a; }
template <int N> __global__ void kernel(float *p, int n) {
  __shared__ float tile[N + 1][32];
  p[0] = (p[1] * p[2]) + p[3];
  p[1] = p[1] * (p[2] + p[3]) + mixed(1.f, 2.f) * mixed(1, 2);
  p[2] = p[0] * p[1] + (p[2] * p[3] + onlyFloat(1.f, 2.f));
  n = n * n + n;
}
__global__ void empty() {}

double arithmetic(double x, int i) {
  double y = 1 / pow(x + 1, 2);
  y += std::pow(x, 0x2) + pow(SUM, 2) + pow(x, 3) + pow(twice(i), 2) + pow(sin(x), 2);
  y += pow(add(i, 1), 2) + pow(pow(x, 2), 2);
  y += pow(i++, 2);
  y += pow(x, EXPONENT);
  y += POWER(x, 2);
  y /= SQUARE(x);
  i = add(add(i, 1), add(2, 3)) * add(i << 1, i ? 1 : 2);
  i = negate(-i) - negate(i + 1) -negate(i);
  i = halve(i + 1) % 3;
  return y;
}

void host(float *d, float *h, int n) {
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
  ::cudaMemcpy(/*to*/ d, /*from*/ h + 1, // the size:
               n * sizeof(float), /* up */ (cudaMemcpyHostToDevice));
  own::cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, n, cudaMemcpyDeviceToHost);
  OLD_CHECK(cudaMemcpy(d, h, n, cudaMemcpyHostToDevice));
  kernel<4><<<dim3(1, 2), 32>>>(d, // data
                                n);
  empty << <1, 1>> >();
  kernel<8><<<1, 32, 0, work>>>(d, n);
  log_it("one");
  log_it("%d %d", 1, 2);
  release(d);
  if (n) release(h); else trace(1);
  trace(2); // gone
  trace(3);
  cudaMalloc(&d, n * 4);
  // Start from nothing.
  cudaMemset(d, 0, n * 4);
  cudaMalloc(&d, n);
  cudaMemset(h, 0, n);
  std::vector<std::deque<const char *>> nested;
  using std::deque;
  deque<deque<int>> twice;
  if (n > 1) {
    n = 1;
    h = (float *)malloc(4);
  } else {
  }
}

static __global__ void loops(int *p) {
  for (int i = 0; i < 4; ++i)
    p[i] = 0;
  if (p[0]) for (int j = 0; j < 4; ++j) p[j] = 1;
#pragma unroll 2
  for (int k = 0; k < 4; ++k) p[k] = 2;
}
