// RUN: %run %s -- --extended-lambda
#include "expect.h"

struct Scaled {
  int factor;
  __device__ int operator()(int i) const { return i * factor; }
};

template <class T> T lastOf(T offset) {
  const T table[] = {1, 2, 3};
  return onDevice<T>(1, [=] __device__(int i) { return offset + table[i % 3] * i; })[62];
}

__global__ void one(int *out) { *out = 1; }
__global__ void two(int *out) { *out = 2; }

int main(int argc, char **) {
  EXPECT(onDevice<int>(1, Scaled{3})[5], 15);
  EXPECT(lastOf(4), 190);
  EXPECT(lastOf(0.5) * 2, 373);

  Buffer<int> input({5, 6, 7});
  char shift = 2;
  auto both = [shift, values = input.data, scaled = Scaled{10}] __device__(int i) { return scaled.factor + (values[i % 3] << shift); };
  EXPECT(onDevice<int>(1, both)[4], 34);

  void (*kernels[])(int *) = {one, two};
  kernels[argc]<<<1, 1>>>(input.data);
  EXPECT(input.read()[0], 2);
  return finish();
}
