// What a launch of an empty kernel costs. Build it with nvcc and with `cu-rewrite run --on opencl`.
#include <algorithm>
#include <chrono>
#include <cstdio>

__global__ void empty(float*, const float*, int) {}

/// The best of several rounds, in microseconds for one launch.
static double cost(float* data, int launchesBetweenWaits) {
  constexpr int launches = 5000;
  double best = 1e9;
  for (int round = 0; round < 7; ++round) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 1; i <= launches; ++i) {
      empty<<<1, 32>>>(data, data, i);
      if (i % launchesBetweenWaits == 0)
        cudaDeviceSynchronize();
    }
    std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count() / launches);
  }
  return best;
}

int main() {
  float* data;
  cudaMalloc(&data, 4);
  printf("queued: %.2f us, ", cost(data, 5000));
  printf("each awaited: %.2f us\n", cost(data, 1));
}
