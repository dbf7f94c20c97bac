#include <stdio.h>
#include <stdlib.h>

#include "solver.cuh"

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 100;
  float *data, last;
  cudaMalloc(&data, count * sizeof(float));
  solve(data, count);
  cudaMemcpy(&last, data + count - 1, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(data);
  printf("%f\n", last);
}
