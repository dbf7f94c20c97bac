// Counts samples in bins.
#pragma once

#include "algorithms.h"

namespace cucl {

// These give a sample's bin, or -1.

template <class T> struct EvenBins {
  T low, high;
  int count;
  EvenBins(T low, T high, int count) : low(low), high(high), count(count) {}
  __device__ int operator()(T sample) const {
    using Wide = unsigned long long;
    if (!(sample >= low && sample < high))
      return -1;
    if constexpr (std::is_integral<T>::value)
      return int((Wide(sample) - Wide(low)) * count / (Wide(high) - Wide(low)));
    else
      return int((sample - low) * (count / (high - low)));
  }
};

template <class Level> struct BoundedBins {
  const Level* bounds;
  int count;
  __device__ int operator()(Level sample) const {
    return int(Bound<const Level*, less<>, true>{bounds, size_t(count) + 1, {}}(sample)) - 1;
  }
};

template <class In, class Bins, class Count> struct CountSamples {
  /// The first bins are counted in shared memory.
  static constexpr int near = 4096;
  Stretches range;
  In in;
  Bins binOf;
  Count* counts;

  __device__ void operator()() const {
    __shared__ unsigned own[near];
    int kept = atMost(binOf.count, near);
    for (int bin = threadIdx.x; bin < kept; bin += blockSize)
      own[bin] = 0;
    __syncthreads();
#pragma unroll 4
    for (size_t i = range.begin() + threadIdx.x; i < range.end(); i += blockSize) {
      int bin = binOf(at(in, i));
      if (bin >= 0 && bin < kept)
        atomicAdd(&own[bin], 1u);
      else if (bin >= 0 && bin < binOf.count)
        atomicAdd(&counts[bin], Count(1));
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < kept; bin += blockSize)
      if (own[bin])
        atomicAdd(&counts[bin], Count(own[bin]));
  }
};

template <class In, class Bins, class Count>
void histogram(OnDevice device, size_t count, In in, Bins bins, Count* counts) {
  cudaMemsetAsync(counts, 0, bins.count * sizeof(Count), device.stream);
  Stretches range(count, 16 * blockSize, mostBlocks / 2);
  device.run(range.blocks(), CountSamples<In, Bins, Count>{range, in, bins, counts});
}

} // namespace cucl
