// RUN: %run %s
#include "expect.h"

struct Node {
  int value;
  Node *next;
};

__managed__ int step = 2;
__managed__ Node *first;

__global__ void advance() {
  for (Node *node = first; node; node = node->next)
    node->value += step;
  ++step;
}

int main() {
  for (int i = 0; i < 3; ++i) {
    Node *node;
    EXPECT(cudaMallocManaged(&node, sizeof *node), cudaSuccess);
    *node = {i, first};
    first = node;
  }
  for (int round = 0; round < 2; ++round) {
    advance<<<1, 1>>>();
    cudaDeviceSynchronize();
    first->next->value *= 10;
  }
  EXPECT(first->value, 7);
  EXPECT(first->next->value, 330);
  EXPECT(step, 4);

  Buffer<int> copy(1);
  cudaMemcpy(copy.data, &first->next->value, sizeof(int), cudaMemcpyDefault);
  cudaMemcpy(&first->value, copy.data, sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemset(&first->next->value, 0, 1);
  cudaDeviceSynchronize();
  EXPECT(first->value, 330);
  EXPECT(first->next->value, 256);

  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, first);
  EXPECT(attributes.type, cudaMemoryTypeManaged);
  EXPECT(cudaFree(first), cudaSuccess);
  return finish();
}
