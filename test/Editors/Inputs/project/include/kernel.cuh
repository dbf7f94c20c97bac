#pragma once
__global__ void reverse(float *data) {
  __shared__ float tile[64];
  tile[threadIdx.x % 64] = data[0];
}
