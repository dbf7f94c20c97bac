#include "kernels.cuh"
#include "run.h"
#include <cstdio>
struct Map { float scale = 1; };
template <class T> void start(T *data, int n) { fill<T><<<2, 32>>>(data, n); }
int main() {
  float host[40], *device;
  Map map;
  cudaMalloc(&device, sizeof host);
  start(device, 40);
  fill<<<2, 32>>>(device, twice(10), map.scale + 1);
  cudaFuncSetCacheConfig(scale, cudaFuncCachePreferL1);
  LAUNCH(scale, 40, device, 40);
#ifdef AGAIN
  scale<<<2, 32>>>(device, 40);
#endif
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  run(host, device, 40);
  for (float value : host)
    printf("%g\n", value);
}
