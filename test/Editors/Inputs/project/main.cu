#include "kernel.cuh"
int cut2(int), third(int);
int work(float *data) {
  reverse<<<1, 2048>>>(data);
  return cut2(8) + third(9);
}
