// Each pointer is held to the object that it came from, however it got there.
// RUN: %exits 1 cu-rewrite run --on opencl --probe memory %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: rm -rf %t && cu-rewrite instrument --probe memory %s -o %t
// RUN: FileCheck %s --check-prefix=FAST < %t/origins.cu
#include <cassert>

// FAST: __device__ void fill(T *to, int count, cuprobe::Origin
template <typename T> __device__ void fill(T *to, int count) {
  // The loop's first and last rounds stand for all.
  // FAST: for (int i = {{.*}}cuprobe::{{sweep}}<int, false>(count, 1,
  for (int i = 0; i < count; ++i)
    // CHECK: origins.cu:[[#@LINE+1]]:5: error: access of 4 bytes at offset 16 of 'window', which has 16 bytes, in kernel 'ownArray'
    to[i] = i;
}
__global__ void ownArray(int *out, int count) {
  int window[4];
  fill(window, count);
  *out = window[1];
}

__global__ void movedEarlier(int *first, long distance) {
  int *row = first + distance;
  // CHECK: origins.cu:[[#@LINE+1]]:3: error: {{.*}} of 'first', which has 16 bytes
  row[0] = 1;
}

struct Span {
  float *values;
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} at offset 32 of 'tile', which has 32 bytes, in kernel 'inStruct', block (99,0,0)
  __device__ void set(int i) { values[i] = 1; }
};
__global__ void inStruct() {
  __shared__ float tile[8];
  Span{tile}.set(blockIdx.x == 99 ? 8 : 0);
}

__global__ void chosen(int n) {
  __shared__ int first[4], second[4];
  int *either = n ? first : second;
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} of 'first', which has 16 bytes, in kernel 'chosen'
  either[n] = 1;
}

struct Six {
  int a, b, c, d, e, f;
};
struct Packet {
  int size, words[100];
};
__global__ void parts(Six *six, Packet *packet, int (*rows)[4], int *fromOne) {
  // An array at the end may be allocated in part, and indices may start at 1.
  packet->words[2] = fromOne[1];
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} access of 24 bytes at offset 0 of 'first'
  six->f = 1;
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} access of 16 bytes at offset 16 of 'first'
  auto &row = rows[1];
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} access of 4 bytes at offset 16 of 'first'
  row[0] = frexpf(1.5f, &fromOne[5]);
}

__constant__ int weights[3];
__global__ void others(int (*rows)[2], const int *missing, int *out, int n) {
  const int *from = weights;
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} at offset 12 of 'weights'
  out[0] = from[n];
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} at offset 24 of 'first'
  out[1] = rows[n][0];
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} at offset 16 of 'second'
  out[2] = __ldg(out + n + 1);
  // CHECK: origins.cu:[[#@LINE+1]]:{{.*}} [memory-null-pointer]
  out[3] = missing[1];
  // The reports outlast this.
  assert(n == 0);
}

int main() {
  int *first, *second;
  cudaMalloc(&first, 16), cudaMalloc(&second, 16);
  ownArray<<<1, 1>>>(first, 5);
  movedEarlier<<<1, 1>>>(first, second - first);
  inStruct<<<100, 1>>>();
  chosen<<<1, 1>>>(1001);
  parts<<<1, 1>>>((Six *)first, (Packet *)first, (int(*)[4])first, first - 1);
  others<<<1, 1>>>((int(*)[2])first, nullptr, second, 3);
}
