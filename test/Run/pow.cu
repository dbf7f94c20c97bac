// powf, which the device header implements itself, keeps to CUDA's bound of 4 ulp.
// RUN: %run %s
// RUN: %cc %s -o %t && %on-gpu %t
#include "expect.h"

#include <cmath>
#include <random>

__global__ void raise(float2 *pairs, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = powf(pairs[i].x, pairs[i].y);
}

int main() {
  std::vector<float2> pairs = {{2, 10}, {-2, 3}, {0, 0}, {1, NAN}, {0, -1}, {-8, 0.5f}, {9, 0.5f}, {7, 1},
                               {1e-42f, 0.5f}, {INFINITY, -1}, {3, 200}, {3, -200}, {0.5f, INFINITY}, {5, 2}};
  for (float x : {0.0f, 1.0f, 0.5f, 3.0f, 1e-45f, 3e38f, INFINITY, NAN})
    for (float y : {0.0f, 1.0f, 2.0f, 2.5f, 149.0f, 16777215.0f, 1e20f, INFINITY, NAN})
      pairs.insert(pairs.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});
  const size_t exact = pairs.size();
  std::mt19937 random;
  std::uniform_real_distribution<float> unit(-1, 1);
  while (pairs.size() < 1 << 20) {
    float x = std::exp2(unit(random) * (pairs.size() % 2 ? 100 : 0.6f));
    pairs.push_back({x, unit(random) * (pairs.size() % 3 ? 125 / std::log2(x) : 1)});
  }
  Buffer<float2> in(pairs);
  Buffer<float> out(pairs.size());
  raise<<<pairs.size() / 256, 256>>>(in.data, out.data);

  std::vector<float> results = out.read();
  double worst = 0;
  for (size_t i = 0; i < pairs.size(); ++i) {
    double wanted = std::pow(double(pairs[i].x), double(pairs[i].y));
    float rounded = wanted;
    if (std::isnormal(rounded))
      worst = std::fmax(worst, std::fabs(results[i] - wanted) / std::ldexp(1.0, std::ilogb(rounded) - 23));
    if (i < exact && !std::isnormal(rounded))
      expect("special case", i, std::isnan(rounded) ? std::isnan(results[i]) : results[i] == rounded && std::signbit(results[i]) == std::signbit(rounded), true);
  }
  printf("worst error: %.2f ulp\n", worst);
  EXPECT(worst <= 4, true);
  return finish();
}
