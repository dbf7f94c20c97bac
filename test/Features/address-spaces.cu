// RUN: %run %s
// RUN: rm -rf %t && cu-rewrite migrate --to opencl %s -o %t -- -I%S/../Inputs
// RUN: FileCheck %s < %t/address-spaces.cl
// RUN: not grep "genericPointer[s]" %t/address-spaces.cpp
// RUN: %run %s -- -DEITHER
// RUN: rm -rf %t && cu-rewrite migrate --to opencl %s -o %t -- -I%S/../Inputs -DEITHER
// RUN: grep "genericPointer[s]" %t/address-spaces.cpp
#include "expect.h"

// CHECK-DAG: __global int *larger_global(__global int *pair)
// CHECK-DAG: __local int *larger_local(__local int *pair)
// CHECK-DAG: int *larger_private(int *pair)
__device__ int *larger(int *pair) { return pair + (pair[1] > pair[0]); }

struct View {
  // CHECK-DAG: __global int *values;
  int *values;
};

__global__ void kernel(View view, int *optional) {
  __shared__ int shared[2];
  int own[] = {3, 4}, *target = nullptr;
  shared[0] = 20, shared[1] = 10;
  target = optional ? optional : view.values + 2;
  *target = *larger(view.values) + *larger(shared) + *larger(own);
#ifdef EITHER
  // The start of shared memory is not null.
  int *either = optional ? target : shared;
  *target += either ? *either - 20 : 1000;
#endif
}

int main() {
  Buffer<int> values({100, 200, 0});
  kernel<<<1, 1>>>({values.data}, nullptr);
  EXPECT(values.read()[2], 224);
  return finish();
}
