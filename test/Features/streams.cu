// What waits for what: streams, events, host functions and the host.
// RUN: %run %s
// RUN: %run %s -- --default-stream per-thread
#include "gate.h"

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
constexpr bool PerThread = true;
#else
constexpr bool PerThread = false;
#endif

void callsThatDoNotWait() {
  Buffer<int> number(2), large(1 << 20);
  int *pinned = newPinned<int>(2), pageable = 4, *temporary;
  cudaStream_t stream = newStream();
  cudaEvent_t start = newEvent(), end = newEvent();
  WORKS(cudaStreamQuery(stream));
  WORKS(cudaEventQuery(end));
  WORKS(cudaMallocAsync(&temporary, 4, stream));

  Gate gate(stream);
  cudaEventRecord(start, stream);
  cudaMemcpyAsync(number.data, &pageable, 4, cudaMemcpyHostToDevice, stream);
  cudaMemcpyAsync(number.data + 1, pinned, 4, cudaMemcpyHostToDevice, stream);
  pageable = 9, *pinned = 6;
  append<<<1, 1, 0, stream>>>(number.data, 2);
  cudaMemsetAsync(large.data, 1, 4 << 20, stream);
  cudaMemcpyAsync(pinned, number.data, 8, cudaMemcpyDeviceToHost, stream);
  cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t status, void *p) { *(int *)p += 100 + status; }, pinned, 0);
  WORKS(cudaFreeAsync(temporary, stream));
  cudaEventRecord(end, stream);
  float milliseconds;
  EXPECT(cudaStreamQuery(stream), cudaErrorNotReady);
  EXPECT(cudaStreamQuery(cudaStreamLegacy), cudaErrorNotReady);
  EXPECT(cudaEventQuery(end), cudaErrorNotReady);
  EXPECT(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorNotReady);
  WORKS(cudaPeekAtLastError());
  WORKS(cudaStreamDestroy(stream));
  EXPECT(gate.isShut(), true);
  gate.open();
  WORKS(cudaEventSynchronize(end));
  EXPECT(pinned[0] * 10 + pinned[1], 1426);
}

/// Appends 1 in a stream that is held up, and then 2 in another.
int orderOf(cudaStream_t first, cudaStream_t second) {
  Buffer<int> number(1);
  cudaDeviceSynchronize();
  Gate gate(first);
  append<<<1, 1, 0, first>>>(number.data, 1);
  append<<<1, 1, 0, second>>>(number.data, 2);
  for (int i = 0; i < 10 * Moment && cudaStreamQuery(second) == cudaErrorNotReady; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  gate.open();
  cudaDeviceSynchronize();
  return number.read()[0];
}

void defaultStreams() {
  cudaStream_t blocking = newStream(), independent = newStream(cudaStreamNonBlocking);
  EXPECT(orderOf(blocking, nullptr), PerThread ? 21 : 12);
  EXPECT(orderOf(cudaStreamLegacy, cudaStreamPerThread), 12);
  EXPECT(orderOf(cudaStreamPerThread, blocking), 21);
  EXPECT(orderOf(independent, cudaStreamLegacy), 21);
  EXPECT(orderOf(cudaStreamLegacy, independent), 21);

  {
    // Only work comes behind the legacy stream, and a wait is none.
    Gate gate(cudaStreamLegacy);
    WORKS(cudaStreamQuery(blocking));
    WORKS(cudaStreamSynchronize(blocking));
    EXPECT(gate.isShut(), true);
  }

  // The legacy stream also waits for one that has been destroyed, and passes the order on.
  Buffer<int> number(1);
  cudaStream_t brief = newStream();
  cudaEvent_t between = newEvent(cudaEventDisableTiming);
  Gate gate(brief, Moment);
  append<<<1, 1, 0, brief>>>(number.data, 1);
  cudaEventRecord(between, cudaStreamLegacy);
  cudaStreamDestroy(brief);
  append<<<1, 1, 0, blocking>>>(number.data, 2);
  cudaStreamSynchronize(blocking);
  EXPECT(number.read()[0], 12);
  WORKS(cudaEventQuery(between));
  WORKS(cudaStreamQuery(blocking));
}

void eachThreadsOwn() {
  Buffer<int> number(1);
  cudaStream_t own = PerThread ? nullptr : cudaStreamPerThread;
  Gate gate(own);
  std::thread([&] {
    append<<<1, 1, 0, own>>>(number.data, 3);
    cudaStreamSynchronize(own);
    if (PerThread) EXPECT(number.read()[0], 3);
  }).join();
  EXPECT(gate.isShut(), true);
}

void copiesThatWait() {
  Buffer<int> number(1);
  int *pinned = newPinned<int>(1), value = 7;
  for (int *source : {pinned, &value}) {
    Gate gate(nullptr, Moment);
    *pinned = 7;
    cudaMemcpy(number.data, source, 4, cudaMemcpyHostToDevice);
    EXPECT(gate.isShut(), false);
  }
  Gate gate(nullptr, Moment);
  append<<<1, 1>>>(number.data, 1);
  cudaMemcpyAsync(&value, number.data, 4, cudaMemcpyDeviceToHost);
  EXPECT(value, 71);
  cudaMemset(pinned, 0, 4);
  EXPECT(*pinned, 0);
}

void events() {
  Buffer<int> number(1);
  cudaStream_t first = newStream(cudaStreamNonBlocking), second = newStream(cudaStreamNonBlocking);
  cudaEvent_t start = newEvent(), end = newEvent(), handOver = newEvent();
  float milliseconds = 0;
  FAILS(cudaEventElapsedTime(&milliseconds, start, end), cudaErrorInvalidResourceHandle);
  WORKS(cudaStreamWaitEvent(second, handOver));
  cudaEventRecord(start, first);
  cudaEventSynchronize(start);
  Gate gate(first, Moment);
  append<<<1, 1, 0, first>>>(number.data, 1);
  cudaEventRecord(handOver, first);
  cudaStreamWaitEvent(second, handOver);
  // The wait is for the recording that was the last when it was made.
  cudaEventRecord(handOver, nullptr);
  cudaEventDestroy(handOver);
  append<<<1, 1, 0, second>>>(number.data, 2);
  cudaEventRecord(end, second);
  cudaEventSynchronize(end);
  WORKS(cudaStreamQuery(first));
  WORKS(cudaStreamQuery(second));
  EXPECT(number.read()[0], 12);
  WORKS(cudaEventElapsedTime(&milliseconds, start, end));
  EXPECT(milliseconds > Moment / 2, true);
  for (int i = 0; i < 600; ++i) cudaEventRecord(i % 2 ? start : end, first);
  cudaEventSynchronize(start);
  WORKS(cudaEventElapsedTime(&milliseconds, end, start));
  EXPECT(milliseconds >= 0 && milliseconds < 1000, true);
  FAILS(cudaEventCreateWithFlags(&end, 64), cudaErrorInvalidValue);
  FAILS(cudaStreamAddCallback(first, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 1), cudaErrorInvalidValue);
}

__global__ void count(int *total) { ++*total; }

/// Copies, launches and host functions of several threads, ordered through the legacy stream.
void manyThreads() {
  constexpr int Rounds = 60;
  int totals[4] = {};
  std::vector<std::thread> workers;
  for (int &total : totals)
    workers.emplace_back([&total] {
      int *onDevice, *pinned;
      cudaStream_t stream;
      cudaEvent_t event;
      cudaStreamCreate(&stream), cudaEventCreate(&event);
      cudaMallocHost(&pinned, 4);
      *pinned = 0;
      for (int i = 0; i < Rounds; ++i) {
        cudaMallocAsync(&onDevice, 4, stream);
        cudaMemcpyAsync(onDevice, pinned, 4, cudaMemcpyHostToDevice, stream);
        count<<<1, 1, 0, cudaStreamLegacy>>>(onDevice);
        cudaMemcpyAsync(pinned, onDevice, 4, cudaMemcpyDeviceToHost, stream);
        cudaFreeAsync(onDevice, stream);
        cudaLaunchHostFunc(stream, [](void *p) { ++*(int *)p; }, pinned);
        if (i % 16 == 15) cudaEventRecord(event, stream);
      }
      while (cudaStreamQuery(stream) == cudaErrorNotReady) std::this_thread::yield();
      total = *pinned;
    });
  for (std::thread &worker : workers) worker.join();
  for (int total : totals) EXPECT(total, 2 * Rounds);
}

int main() {
  loadAppend();
  callsThatDoNotWait();
  defaultStreams();
  eachThreadsOwn();
  copiesThatWait();
  events();
  manyThreads();
  return finish();
}
