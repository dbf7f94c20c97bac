// Times Thrust's device-wide algorithms. Build it with nvcc, and translated.
#include <chrono>
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/find.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

struct Scramble {
  __device__ unsigned operator()(unsigned i) const {
    i = (i ^ i >> 15) * 0x2c1b3c6du;
    return (i ^ i >> 12) * 0x297a2d39u;
  }
};

struct IsOdd {
  __device__ bool operator()(unsigned x) const { return x >> 9 & 1; }
};

struct Reversed {
  __device__ bool operator()(unsigned a, unsigned b) const { return b < a; }
};

/// Prints the least of some runs on fresh keys.
template <class Work> void measure(const char *name, thrust::device_vector<unsigned> &keys, Work work) {
  std::chrono::duration<double, std::micro> least = std::chrono::hours(1);
  for (int round = 0; round < 9; ++round) {
    thrust::tabulate(keys.begin(), keys.end(), Scramble());
    auto start = std::chrono::steady_clock::now();
    work();
    cudaDeviceSynchronize();
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  printf("%-20s %9zu %9.1f us\n", name, keys.size(), least.count());
}

int main() {
  for (size_t count : {1000, 1000000, 32000000}) {
    thrust::device_vector<unsigned> keys(count), other(count);
    auto first = keys.begin(), last = keys.end(), out = other.begin();
    measure("reduce", keys, [&] { thrust::reduce(first, last); });
    measure("find", keys, [&] { thrust::find(first, last, 1u); });
    measure("inclusive_scan", keys, [&] { thrust::inclusive_scan(first, last, out); });
    measure("copy_if", keys, [&] { thrust::copy_if(first, last, out, IsOdd()); });
    measure("sort", keys, [&] { thrust::sort(first, last); });
    measure("sort_by_key", keys, [&] { thrust::sort_by_key(first, last, out); });
    measure("sort, own order", keys, [&] { thrust::sort(first, last, Reversed()); });
  }
}
