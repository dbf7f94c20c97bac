// A loop whose rounds may skip an access gets a second copy, for when no round could be out of
// bounds. Only CUDA has that.
// RUN: rm -rf %t.d && cu-rewrite instrument --probe memory %s -o %t.d
// RUN: grep -v '^ *//' %t.d/loops.cu | FileCheck %s --implicit-check-not='COPIES('
// RUN: %cc %t.d/loops.cu -o %t && %on-gpu %t
#include <cassert>
#include <initializer_list>

#define ONCE(code) do { code } while (0)
#define FORWARD(code) ONCE(code)

__global__ void guarded(int *values, int rounds, int count, int zero) {
  // CHECK: CUPROBE_COPIES({{.*}}(rounds, 1,
  // CHECK: {{^}}#line [[#@LINE+1]]
#pragma unroll 2
  for (int i = 0, bits = 0xf; i < rounds; ++i, bits >>= 1)
    if (bits & 1)
      values[i] = __LINE__ - 18;
  // CHECK: CUPROBE_COPIES({{.*}}(count, 1,
  if (!zero)
    for (int i = 0; i < count; ++i) {
      if (i == 0)
        continue;
      int before = i - 1;
      values[i] = values[before] + 1;
    }
  else
    values[0] = -1;

  // These stay as they are.
  FORWARD(for (int i = 0; i < count; ++i) if (zero) values[i] = 0;);
  FORWARD(for (int i = 0; i < count; ++i) values[i] += 0;);
  for (int i = 0; i < count; ++i) {
    char own = 0;
    values[i * sizeof own] += own;
  }
  for (int i = 0; i < count; ++i)
    if (zero)
      values[i + count / zero] = 0;
  for (int i = 0; i < count; ++i) {
    if (zero)
      values[i] = 0;
    __syncthreads();
  }
  for (int i = 0; i < rounds; ++i) {
    if (i == count)
      return;
    values[i] *= 2;
  }
}

int main() {
  int *values, last;
  cudaMalloc(&values, 16);
  for (int rounds : {4, 9}) {
    guarded<<<1, 1>>>(values, rounds, 4, 0);
    cudaMemcpy(&last, values + 3, 4, cudaMemcpyDeviceToHost);
    assert(last == 6);
  }
}
