// A launch is concluded late on CUDA. What runs until then is not taken for a part of it.
// RUN: %cc --probe race %s -o %t && %on-gpu %t
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

__global__ void rotate(int *values, int by) { values[(threadIdx.x + by) % 64] += 1; }

struct Reverse {
  int *values;
  __device__ void operator()(int i) const { values[63 - i] = i; }
};

int main() {
  int *values;
  cudaMalloc(&values, 256);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  rotate<<<1, 64, 0, stream>>>(values, 5);
  rotate<<<1, 64, 0, stream>>>(values, 7);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  for (int round = 0; round < 20; ++round) {
    rotate<<<1, 64>>>(values, round);
    cudaGraphLaunch(ready, stream);
    rotate<<<1, 64>>>(values, round + 1);
    thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 64, Reverse{values});
  }
}
