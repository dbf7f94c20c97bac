// Helpers for test programs that check their own results.
#pragma once

#include <cstdio>
#include <vector>

#define HD __host__ __device__
#define EXPECT(actual, expected) expect(#actual, __LINE__, (actual), (expected))
/// The function gives the same on the device as the host's compiler makes it give.
#define SAME(function) same<function>(#function)

/// The digest of what a device lambda gives for 256 threads.
#define DIGEST(T, expected, ...) expect("digest", __LINE__, digest(onDevice<T>(4, __VA_ARGS__)), expected)

inline int checks = 0, failures = 0;

inline void expect(const char *what, int where, long long actual, long long expected) {
  ++checks;
  if (actual != expected && ++failures <= 99)
    printf("%s (%d) is %lld, not %lld\n", what, where, actual, expected);
}

inline int finish() {
  EXPECT(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT(cudaGetLastError(), cudaSuccess);
  printf("%d checks, %d failed\n", checks, failures);
  return failures != 0 || checks <= 2;
}

template <class T> class Buffer {
public:
  explicit Buffer(const std::vector<T> &values) : count(values.size()) {
    cudaMalloc(&data, count * sizeof(T));
    cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  }
  explicit Buffer(size_t count) : Buffer(std::vector<T>(count)) {}
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(data); }

  std::vector<T> read() const {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost);
    return values;
  }

  T *data = nullptr;

private:
  size_t count;
};

/// Stands for many values. The expected ones are what nvcc's build gives on a GPU.
template <class T> long long digest(const std::vector<T> &values) {
  unsigned hash = 2166136261;
  for (size_t i = 0; i < values.size() * sizeof(T); ++i)
    hash = (hash ^ reinterpret_cast<const unsigned char *>(values.data())[i]) * 16777619;
  return hash;
}

#ifdef __CUDACC__
template <class F, class T> __global__ void store(F f, T *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = f(i);
}

/// What a device lambda gives for each thread of some blocks of 64.
template <class T, class F> std::vector<T> onDevice(int blocks, F f) {
  Buffer<T> out(blocks * 64);
  store<<<blocks, 64>>>(f, out.data);
  return out.read();
}

template <long long (*Function)(int)> __global__ void tabulate(long long *out) {
  out[threadIdx.x] = Function(threadIdx.x);
}

template <long long (*Function)(int)> void same(const char *name) {
  constexpr int Count = 40;
  Buffer<long long> out(Count);
  tabulate<Function><<<1, Count>>>(out.data);
  std::vector<long long> results = out.read();
  for (int i = 0; i < Count; ++i)
    expect(name, i, results[i], Function(i));
}
#endif
