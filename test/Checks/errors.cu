// Who tests a status, and where.
// RUN: python3 %S/Inputs/marks.py %s '-*,error-*,build-*'
#include <cstdlib>

typedef cudaError_t Status;
#define LAUNCH(kernel, x) kernel<<<1, 32>>>(x)
void fail(Status);
__global__ void step(float *x) { x[threadIdx.x] = 0; }

static void testLastError() { fail(cudaGetLastError()); }
static void start(float *x) { step<<<1, 32>>>(x); }
static Status clear(float *x) { return cudaMemset(x, 0, 4); }

void testedByTheCaller(float *x) {
  start(x);
  step<<<1, 32>>>(x);
  cudaDeviceSynchronize();
  testLastError();
}

void testedOnAnotherPath(float *x, bool fast) {
  if (fast)
    LAUNCH(step, x); // expect: error-unchecked-launch
  else
    testLastError();
  cudaGetLastError();
}

template <class T> void ignored(T *x, bool wanted) {
  clear(x); // expect: error-unchecked-call
  (void)cudaDeviceSynchronize();
  if (wanted)
    cudaFree(x); // expect: error-unchecked-call
  if (!x) {
    cudaDeviceReset();
    exit(1);
  }
  Status unread = cudaSetDevice(0); // expect: error-unread-status
}
template void ignored(float *, bool);

#ifdef __CUDA_ARCH__ // expect: build-arch-dependent-layout
typedef float real;
#else
typedef double real;
#endif
#if __CUDA_ARCH__ >= 700 // expect: build-arch-dependent-layout
#define LANES 64
#else
#define LANES 32
#endif
template <class T> struct Row { T items[LANES]; };
struct Table {
  Row<real> rows[2];
#ifdef __CUDA_ARCH__ // expect: build-arch-dependent-layout
  int scratch;
#endif
#ifdef __CUDA_ARCH__
  __device__ int lane() const { return threadIdx.x; }
#endif
};
struct OnlyInKernels {
#if __CUDA_ARCH__ >= 700
  double sum;
#else
  float sum;
#endif
};
__global__ void use(Table *table) { OnlyInKernels own{}; }
