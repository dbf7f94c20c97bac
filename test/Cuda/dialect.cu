// What nvcc takes and plain Clang does not.
// RUN: %cc %s -o %t && %on-gpu %t
// RUN: %cc -G -g %s -o %t && %on-gpu %t
// RUN: %cc -rdc=true %s -o %t && %on-gpu %t
// RUN: %run %s
#include "expect.h"

#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
BOTH inline int square(int x) { return x * x; }

struct Counter {
  __device__ int own() const;
  int late() const;
  __host__ __device__ int either() const;
  int value;
};
int Counter::own() const { return value + threadIdx.x; }
__device__ int Counter::late() const { return value + 1; }
__device__ int Counter::either() const { return value + 2; }

template <class T> __device__ T tag(T) { return 1; }
template <> short tag<short>(short) { return 2; }
template <> __host__ __device__ long tag<long>(long) { return 3; }

struct Empty { Empty() {} ~Empty() {} int value; };
__device__ Empty stored;
struct Eager { __device__ Eager() : value(-1) {} int value; };
template <class T> struct Box { Box() {} T item; };
struct Scratch { int head; float body[7]; };
#ifndef __CUDACC_RDC__
extern
#endif
__shared__ Scratch scratch;

struct Plain { __device__ Plain() = default; int value; };
int onHost(int x) { return x; }
__host__ __device__ int neverOnDevice(int x) { return onHost(x); }

template <class T> __device__ T throughShared(T value) {
  __shared__ Box<T> box;
  __shared__ Box<Box<T>> untouched[2];
  if (threadIdx.x == 0) box.item = value;
  __syncthreads();
  return box.item + (sizeof untouched == 0);
}

template <class Index> __device__ unsigned sum(const Index &index) { return index.x + index.y + index.z; }

__global__ void features(int *out) {
  __device__ __shared__ Eager eager;
  auto thread = threadIdx;
  dim3 shape = blockDim;
  if (thread.x == 0) eager.value = 7, scratch.head = 8, stored.value = 9;
  __syncthreads();
  int passed = throughShared(10 + (int)thread.x);
  if (thread.x != 3) return;
  Counter counter{100};
#pragma unroll 0
  for (int i = 0; i < 1; ++i) out[i] = square(4);
  out[1] = counter.own() + counter.late() + counter.either();
  out[2] = tag(0) * 100 + tag((short)0) * 10 + tag(0L);
  out[3] = eager.value * 100 + scratch.head * 10 + stored.value;
  out[4] = passed;
  out[5] = sum(threadIdx) * 100 + sum(shape) + sum(gridDim);
}

#ifdef CUDA_VERSION
#error "only <cuda.h> defines it"
#endif
enum { CUDA_SUCCESS = 5 };

int main(int argc, char **) {
  Plain plain;
  int cleared[argc + 3] = {0};
  plain.value = neverOnDevice(umin(4, 5));
  EXPECT(cleared[argc] + plain.value, 4);
  int *out, result[6];
  cudaMalloc(&out, sizeof result);
  features << <1, 32 >> >(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  const int expected[] = {16, 306, 123, 789, 10, 337};
  for (int i = 0; i < 6; ++i) EXPECT(result[i], expected[i]);
  return finish();
}
