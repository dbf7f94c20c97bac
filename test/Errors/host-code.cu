// RUN: split-file --leading-lines %s %t
// RUN: %exits 1 cu-rewrite migrate --to opencl %t/variable.cu -o %t/out 2>&1 | FileCheck %t/variable.cu --implicit-check-not=error:
// RUN: %exits 1 cu-rewrite migrate --to opencl %t/calls.cu -o %t/out 2>&1 | FileCheck %t/calls.cu --implicit-check-not=error:
//--- variable.cu
__device__ int values[4];
// CHECK: [[#@LINE+1]]:17: error: cannot translate a device variable that starts out holding an address
__device__ int *first = values;
//--- calls.cu
#include <cuda.h>

int main() {
  // CHECK: [[#@LINE+1]]:3: error: cannot translate 'cuInit': the driver API
  cuInit(0);
  // CHECK: [[#@LINE+1]]:3: error: cannot translate 'cudaMipmappedArray_t': mipmaps
  cudaMipmappedArray_t levels;
}
