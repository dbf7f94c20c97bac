#include "kernels.cuh"
#include "run.h"
#include <cstdio>
struct Map { float scale = 1; };
template <class T> void start(T *data, int n) { preset<T><<<2, 32>>>(data, n, nullptr); }
int main() {
  float host[40], *device;
  Map map;
  cudaMalloc(&device, sizeof host);
  start(device, 40);
  preset<<<2, 32>>>(device, twice(10), nullptr, map.scale + 1);
  cudaFuncSetCacheConfig(doubled, cudaFuncCachePreferL1);
  LAUNCH(doubled, 40, device, 40, 2.f);
#ifdef AGAIN
  doubled<<<2, 32>>>(device, 40);
#endif
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  run(host, device, 40, 0);
  for (float value : host)
    printf("%g\n", value);
}
