// Rules that keep the meaning leave a program that computes the same.
// RUN: rm -rf %t && %exits 1 cu-rewrite apply %S/Inputs/same-result.yaml %s -o %t
// RUN: grep -v '^//' %t/same-result.cu | not grep -E 'while|->|!=|data\['
// RUN: cu-rewrite run --on opencl %s > %t.before
// RUN: cu-rewrite run --on opencl %t/same-result.cu | diff %t.before -
#include <cstdio>

#define MIX(a, b) a - b
#define AT(p, i) p[i]
#define BOTH(x) x * x
struct Cell { int value; Cell *next; };

template <class T> __global__ void mix(T *data, int n) {
  int i = threadIdx.x, k = 3;
  Cell last{7, nullptr}, first{i, &last}, *p = &first;
  while (k-- != 0)
    AT(data, i & 7) += 2 * MIX(i, n - k) - (k - i - -p->next->value) * ~data[i % 8 ? i : i >> 1];
  data[i] += MIX(i, n - k);
  data[i] += MIX(i, k);
  if (i - 1 != n - 9 && data[i] != 4) {
    data[i] -= (i << 1) - BOTH(i - 2);
  } else {
    data[i] = -data[i];
  }
}

int main() {
  int *device, host[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  mix<<<1, 8>>>(device, 11);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host)
    printf("%d\n", value);
}
