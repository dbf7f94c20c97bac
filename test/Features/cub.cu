// RUN: %run %s -- --extended-lambda
#include "expect.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>

__device__ int ofWarp(int i) {
  __shared__ cub::WarpScan<int>::TempStorage storage[2];
  int before;
  cub::WarpScan<int>(storage[threadIdx.x / 32]).ExclusiveSum(i, before);
  return before;
}

__device__ int ofBlock(int i) {
  __shared__ cub::BlockReduce<int, 64>::TempStorage reducing;
  __shared__ cub::BlockScan<int, 64>::TempStorage scanning;
  int items[] = {i, i % 7}, total, sum = cub::BlockReduce<int, 64>(reducing).Sum(i * i);
  cub::BlockScan<int, 64>(scanning).InclusiveSum(items, items, total);
  return items[0] + 3 * items[1] + total + (threadIdx.x ? 0 : sum);
}

struct Larger {
  __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};

template <class Call> void withStorage(Call call) {
  size_t bytes = 0;
  EXPECT(call(nullptr, bytes), cudaSuccess);
  EXPECT(call(Buffer<char>(bytes).data, bytes), cudaSuccess);
}
#define RUN_CUB(function, ...) withStorage([&](void *storage, size_t &bytes) { return cub::function(storage, bytes, __VA_ARGS__); })

int main() {
  DIGEST(int, 2870823105, [=] __device__(int i) { return ofWarp(i); });
  DIGEST(int, 497684706, [=] __device__(int i) { return ofBlock(i); });

  constexpr int Count = 20011;
  std::vector<int> values(Count), indices(Count), expected(Count);
  for (int i = 0; i < Count; ++i)
    values[indices[i] = i] = i / 3 * 7919 % 1013 - 500;
  Buffer<int> in(values), order(indices), out(Count), more(Count), total(1);

  RUN_CUB(DeviceReduce::Sum, in.data, total.data, Count);
  EXPECT(total.read()[0], std::accumulate(values.begin(), values.end(), 0));
  RUN_CUB(DeviceScan::ExclusiveScan, in.data, out.data, Larger(), -999, Count);
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), -999, [](int a, int b) { return std::max(a, b); });
  EXPECT(out.read() == expected, true);
  RUN_CUB(DeviceRunLengthEncode::Encode, in.data, out.data, more.data, total.data, Count);
  EXPECT(total.read()[0], Count / 3 + 1);
  EXPECT(more.read()[Count / 3], Count % 3);
  RUN_CUB(DeviceRadixSort::SortPairs, in.data, out.data, order.data, more.data, Count);
  std::stable_sort(indices.begin(), indices.end(), [&](int a, int b) { return values[a] < values[b]; });
  EXPECT(more.read() == indices, true);
  return finish();
}
