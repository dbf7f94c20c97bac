// The runtime API's results and errors, as CUDA gives them.
// RUN: %run %s
#include "expect.h"

#include <cuda_profiler_api.h>
#include <thread>

struct Pinned { int *values; };
__device__ int symbol[4];

__global__ void addOne(int *values, const int *end) {
  if (int *p = values + blockIdx.x * blockDim.x + threadIdx.x; p < end) ++*p;
}
__global__ void throughStruct(Pinned pinned) { pinned.values[0] += 10; }
__global__ void ignores(int *, int *out) { *out = 5; }
__global__ void __launch_bounds__(64) bounded() {}

void errors() {
  Buffer<int> buffer(4);
  int host[8];
  EXPECT(cudaMemcpy(host, buffer.data, 1 << 24, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT(cudaPeekAtLastError(), cudaErrorInvalidValue);
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT(cudaGetLastError(), cudaSuccess);
  EXPECT(cudaFree(host), cudaErrorInvalidValue);
  EXPECT(cudaFree(nullptr), cudaSuccess);
  EXPECT(cudaSetDevice(99), cudaErrorInvalidDevice);
  EXPECT(cudaMemcpyToSymbol(host, host, 4), cudaErrorInvalidSymbol);
  EXPECT(cudaMemcpyToSymbol(symbol, host, sizeof host), cudaErrorInvalidValue);
  void *huge;
  EXPECT(cudaMalloc(&huge, size_t(1) << 50), cudaErrorMemoryAllocation);
  cudaGetLastError();
  bounded<<<1, 128>>>();
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
  ignores<<<1, 1, 100000>>>(nullptr, buffer.data);
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
  ignores<<<1, 1>>>(host, buffer.data);
  EXPECT(buffer.read()[0], 5);
}

void streamsAndEvents() {
  constexpr int Count = 1 << 16;
  Buffer<int> buffer(Count);
  int *pinned;
  cudaMallocHost(&pinned, Count * sizeof(int));
  cudaStream_t blocking, independent;
  cudaStreamCreate(&blocking);
  cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking);
  cudaEvent_t start, ready, untimed;
  cudaEventCreate(&start);
  cudaEventCreate(&ready);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);

  cudaEventRecord(start);
  for (int i = 0; i < 20; ++i)
    addOne<<<Count / 256, 256, 0, i % 2 ? blocking : nullptr>>>(buffer.data, buffer.data + Count);
  cudaEventRecord(ready, blocking);
  cudaStreamWaitEvent(independent, ready);
  cudaMemcpyAsync(pinned, buffer.data, Count * sizeof(int), cudaMemcpyDeviceToHost, independent);
  cudaLaunchHostFunc(independent, [](void *p) { *static_cast<int *>(p) += 100; }, pinned);
  cudaEventRecord(untimed, independent);
  while (cudaEventQuery(untimed) == cudaErrorNotReady) {}
  EXPECT(pinned[0], 120);
  EXPECT(pinned[Count - 1], 20);
  float milliseconds = -1;
  EXPECT(cudaEventElapsedTime(&milliseconds, start, ready), cudaSuccess);
  EXPECT(milliseconds > 0, true);
  EXPECT(cudaEventElapsedTime(&milliseconds, start, untimed), cudaErrorInvalidResourceHandle);
  cudaGetLastError();

  addOne<<<1, 32>>>(pinned + 1, pinned + 3);
  throughStruct<<<1, 1>>>({pinned + 2});
  cudaDeviceSynchronize();
  EXPECT(pinned[1] * 10000 + pinned[2] * 100 + pinned[3], 213120);
  EXPECT(cudaStreamDestroy(blocking), cudaSuccess);
  EXPECT(cudaFreeHost(pinned), cudaSuccess);
}

void copies() {
  Buffer<char> bytes(10000);
  cudaMemset(bytes.data + 3, 7, 9001);
  auto filled = bytes.read();
  EXPECT(filled[2] + filled[3] * 10 + filled[9003] * 100 + filled[9004], 770);

  short *image, rows[3][5] = {{1}, {2}, {3, 0, 0, 0, 4}}, back[3][5];
  size_t pitch;
  cudaMallocPitch(&image, &pitch, sizeof rows[0], 3);
  cudaMemcpy2D(image, pitch, rows, sizeof rows[0], sizeof rows[0], 3, cudaMemcpyHostToDevice);
  cudaMemcpy2D(back, sizeof back[0], image, pitch, sizeof back[0], 3, cudaMemcpyDefault);
  EXPECT(back[1][0] * 10 + back[2][4], 24);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, image + 1);
  EXPECT(attributes.type, cudaMemoryTypeDevice);
  cudaFree(image);
}

void hostThreads() {
  int results[4];
  std::vector<std::thread> workers;
  for (int &result : results)
    workers.emplace_back([&result] {
      Buffer<int> own(1);
      for (int i = 0; i < 50; ++i) addOne<<<1, 1>>>(own.data, own.data + 1);
      result = own.read()[0];
    });
  for (std::thread &worker : workers) worker.join();
  for (int result : results) EXPECT(result, 50);
}

int main() {
  cudaDeviceProp properties;
  EXPECT(cudaGetDeviceProperties(&properties, 0), cudaSuccess);
  EXPECT(properties.warpSize + properties.maxThreadsPerBlock, 32 + 1024);
  EXPECT(cudaProfilerStart(), cudaSuccess);
  errors();
  streamsAndEvents();
  copies();
  hostThreads();

  int value = 9;
  cudaMemcpyToSymbol(symbol, &value, sizeof value);
  EXPECT(cudaDeviceReset(), cudaSuccess);
  cudaMemcpyFromSymbol(&value, symbol, sizeof value);
  EXPECT(value, 0);
  return finish();
}
