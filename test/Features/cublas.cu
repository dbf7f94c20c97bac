// RUN: %run %s -- -lcublas
#include "expect.h"

#include <cmath>
#include <cublas_v2.h>

__global__ void raise(float *values) { values[threadIdx.x] += 1; }

int main() {
  cublasHandle_t handle;
  EXPECT(cublasCreate(&handle), CUBLAS_STATUS_SUCCESS);
  const float one = 1, zero = 0;
  Buffer<float> a({0, 1, 2, 3, 4, 5}), c(std::vector<float>(5, NAN));
  raise<<<1, 6>>>(a.data);

  // With a factor of 0, what the result held before does not count.
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 3, &one, a.data, 2, a.data, 2, &zero, c.data + 1, 2);
  EXPECT(c.read()[1], 35);
  EXPECT(c.read()[2], 44);
  cublasSgemv(handle, CUBLAS_OP_T, 2, 1, &one, a.data, 2, a.data + 2, 2, &zero, c.data, 1);
  raise<<<1, 1>>>(c.data);
  EXPECT(c.read()[0], 14);

  float dot = 0;
  cublasSdot(handle, 3, a.data, 2, a.data + 1, 2, &dot);
  EXPECT(dot, 44);
  int index = 0;
  Buffer<float> signs({1, -7, 7, 0.5}), turned(6);
  cublasIsamax(handle, 4, signs.data, 1, &index);
  EXPECT(index, 2);
  cublasIsamin(handle, 2, signs.data + 1, 2, &index);
  EXPECT(index, 2);
  cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, &one, a.data, 2, &one, a.data, 3, turned.data, 3);
  EXPECT(turned.read()[1] * 100 + turned.read()[3], 506);
  cublasSswap(handle, 1, turned.data, 1, signs.data + 1, 1);
  EXPECT(turned.read()[0], -7);
  Buffer<float *> pointers({a.data + 1, a.data + 2, turned.data, turned.data + 1});
  cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, pointers.data, 1, pointers.data, 1, &zero, pointers.data + 2, 1, 2);
  EXPECT(turned.read()[0] * 10 + turned.read()[1], 49);

  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSaxpy(handle, 2, a.data + 1, a.data, 1, c.data, 1);
  EXPECT(c.read()[1], 39);
  EXPECT(cublasDestroy(handle), CUBLAS_STATUS_SUCCESS);
  return finish();
}
