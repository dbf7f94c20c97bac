// Holds a stream up, so that a test can see what waits for it and what does not.
#pragma once

#include "expect.h"

#include <atomic>
#include <chrono>
#include <thread>

/// The call fails with the error, which is then forgotten.
#define FAILS(call, error) (EXPECT(call, error), EXPECT(cudaGetLastError(), error))
#define WORKS(call) EXPECT(call, cudaSuccess)

class Gate {
public:
  /// It opens by itself in the end, so that a call that waits in error fails the test.
  explicit Gate(cudaStream_t stream, int milliseconds = 5000)
      : end(Clock::now() + std::chrono::milliseconds(milliseconds)) {
    WORKS(cudaLaunchHostFunc(stream, [](void *self) { static_cast<Gate *>(self)->hold(); }, this));
  }
  ~Gate() { open(); }

  bool isShut() const { return !isPassed; }
  void open() {
    isOpen = true;
    while (!isPassed) pause();
  }

private:
  using Clock = std::chrono::steady_clock;

  static void pause() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }
  void hold() {
    while (!isOpen && Clock::now() < end) pause();
    isPassed = true;
  }

  Clock::time_point end;
  std::atomic<bool> isOpen{false}, isPassed{false};
};

/// Long enough for work that is not held up to get ahead.
constexpr int Moment = 30;

static __global__ void append(int *number, int digit) { *number = *number * 10 + digit; }

/// CUDA loads a kernel at its first launch, which may wait for all streams.
inline void loadAppend() {
  Buffer<int> number(1);
  append<<<1, 1>>>(number.data, 0);
}

inline cudaStream_t newStream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream = nullptr;
  WORKS(cudaStreamCreateWithFlags(&stream, flags));
  return stream;
}

inline cudaEvent_t newEvent(unsigned flags = cudaEventDefault) {
  cudaEvent_t event = nullptr;
  WORKS(cudaEventCreateWithFlags(&event, flags));
  return event;
}

template <class T> T *newPinned(size_t count) {
  T *memory = nullptr;
  WORKS(cudaMallocHost(&memory, count * sizeof(T)));
  return memory;
}
