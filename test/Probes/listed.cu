// What gets no probe is listed, and only barriers that all threads surely reach go untested.
// RUN: rm -rf %t && cu-rewrite instrument --probe init,race %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: grep -o 'cuprobe::[a-z]*Barriers' %t/listed.cu | FileCheck %s --check-prefix=KINDS
#include <cuda/atomic>

// One instance loads the element, and the other hands it to a library.
template <class T> __global__ void step(T *values) {
  // CHECK: listed.cu:[[#@LINE+1]]:3: warning: not checked: a macro or template uses this text in several ways
  values[0] += 1;
}
template __global__ void step(int *);
template __global__ void step(cuda::atomic<int> *);

__global__ void copies(int *to, const int *from) {
  // CHECK: listed.cu:[[#@LINE+1]]:3: warning: not checked: the probes do not see into 'memcpy'
  memcpy(to, from, 8);
}

#pragma pack(1)
struct Record {
  char kind;
  double value;
};
// CHECK: listed.cu:[[#@LINE+1]]:{{.*}} a packed member has no address of its own
__device__ double valueOf(const Record &record) { return record.value; }

// KINDS: evenBarriers
// KINDS-NEXT: noBarriers
// KINDS-NEXT: evenBarriers
__global__ void halves(int rounds) {
  for (int width = blockDim.x / 2; width > 0 && blockIdx.x < rounds; width >>= 1) {
    if (width == rounds)
      break;
    __syncthreads();
  }
}

// KINDS-COUNT-4: doubtfulBarriers
__global__ void byStart(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    __syncthreads();
}
__global__ void byBreak(int n) {
  for (int i = 0; i < n; ++i) {
    __syncthreads();
    if (i > threadIdx.x)
      break;
  }
}
__global__ void byAssignment(int n) {
  if (threadIdx.x)
    n = 0;
  if (n)
    __syncthreads();
}
__global__ void byMemory(const int *flag) {
  if (*flag)
    __syncthreads();
}
