// CUB's sorts and exchanges in a block, and its device algorithms for segments and bins.
// RUN: %run %s
#include "expect.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>
#include <nvtx3/nvToolsExt.h>

constexpr int Threads = 64, Items = 3, Tile = Threads * Items;
using Ints = std::vector<int>;

struct ByTens {
  HD bool operator()(int a, int b) const { return a / 10 < b / 10; }
};
struct IsOdd {
  HD bool operator()(int x) const { return x % 2; }
};

__global__ void inBlock(const int *in, int *places, int *merged, int *heads, unsigned *counts) {
  using Radix = cub::BlockRadixSort<int, Threads, Items, int>;
  using Merge = cub::BlockMergeSort<int, Threads, Items>;
  using Exchange = cub::BlockExchange<int, Threads, Items>;
  using Flags = cub::BlockDiscontinuity<int, Threads>;
  __shared__ union {
    Radix::TempStorage radix;
    Merge::TempStorage merge;
    Exchange::TempStorage exchange;
    Flags::TempStorage flags;
  } room;
  int keys[Items], numbers[Items], t = threadIdx.x;
  cub::LoadDirectBlocked(t, in, keys);
  for (int k = 0; k < Items; ++k) numbers[k] = t * Items + k;
  Radix(room.radix).SortDescendingBlockedToStriped(keys, numbers);
  cub::StoreDirectStriped<Threads>(t, places, numbers);
  __syncthreads();

  cub::LoadDirectStriped<Threads>(t, in, keys, Tile - 7, 9999);
  Exchange(room.exchange).StripedToBlocked(keys);
  __syncthreads();
  Merge(room.merge).StableSort(keys, ByTens(), Tile - 7, 9999);
  cub::StoreDirectBlocked(t, merged, keys, Tile - 7);
  __syncthreads();
  Flags(room.flags).FlagHeads(numbers, keys, ByTens());
  cub::StoreDirectBlocked(t, heads, numbers, Tile - 7);
  __syncthreads();
  cub::BlockHistogram<int, Threads, Items, 2, cub::BLOCK_HISTO_ATOMIC>().Histogram(numbers, counts);
}

template <class Call> void withStorage(Call call) {
  size_t bytes = 0;
  EXPECT(call(nullptr, bytes), cudaSuccess);
  EXPECT(call(Buffer<char>(bytes).data, bytes), cudaSuccess);
}
#define RUN_CUB(function, ...) withStorage([&](void *storage, size_t &bytes) { return cub::function(storage, bytes, __VA_ARGS__); })

void checkBlock(Ints values) {
  Buffer<int> in(values), places(Tile), merged(Tile - 7), heads(Tile - 7);
  Buffer<unsigned> counts(2);
  inBlock<<<1, Threads>>>(in.data, places.data, merged.data, heads.data, counts.data);
  Ints order(Tile), starts(Tile - 7);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return values[a] > values[b]; });
  EXPECT(places.read() == order, true);
  values.resize(Tile - 7);
  std::stable_sort(values.begin(), values.end(), ByTens());
  EXPECT(merged.read() == values, true);
  for (int i = 0; i < Tile - 7; ++i) starts[i] = i == 0 || ByTens()(values[i - 1], values[i]);
  EXPECT(heads.read() == starts, true);
  EXPECT(counts.read()[0] + counts.read()[1], Tile);
}

int main() {
  constexpr int Count = 9001;
  Ints values(Count), begins = {5, 7000, 300, 9}, ends = {9, 9001, 5000, 9};
  for (int i = 0; i < Count; ++i) values[i] = i / 2 * 7919 % 1013 - 500;
  EXPECT(nvtxRangePush("block"), NVTX_NO_PUSH_POP_TRACKING);
  checkBlock(values);
  nvtxRangePop();

  Buffer<int> in(values), out(Count), from(begins), to(ends), sums(4), total(1), bins(7);
  Buffer<cub::KeyValuePair<int, int>> found(4);
  RUN_CUB(DeviceSegmentedReduce::Sum, in.data, sums.data, 4, from.data, to.data);
  RUN_CUB(DeviceSegmentedReduce::ArgMax, in.data, found.data, 4, from.data, to.data);
  RUN_CUB(DeviceSegmentedRadixSort::SortKeys, in.data, out.data, Count, 4, from.data, to.data);
  Ints expected(Count);
  for (int s = 0; s < 4; ++s) {
    auto first = values.begin() + begins[s], last = values.begin() + ends[s];
    EXPECT(sums.read()[s], std::accumulate(first, last, 0));
    EXPECT(found.read()[s].key, first == last ? 1 : std::max_element(first, last) - first);
    std::partial_sort_copy(first, last, expected.begin() + begins[s], expected.begin() + ends[s]);
  }
  EXPECT(out.read() == expected, true);

  RUN_CUB(DeviceReduce::ArgMin, in.data + 2, sums.data, total.data, Count - 2);
  EXPECT(total.read()[0], std::min_element(values.begin() + 2, values.end()) - values.begin() - 2);
  RUN_CUB(DeviceHistogram::HistogramEven, in.data, bins.data, 8, -100, 250, Count);
  EXPECT(bins.read()[6], std::count_if(values.begin(), values.end(), [](int x) { return x >= 200 && x < 250; }));
  RUN_CUB(DeviceHistogram::HistogramRange, in.data, bins.data, 2, from.data, Count);
  EXPECT(bins.read()[0], std::count_if(values.begin(), values.end(), [](int x) { return x >= 5; }));
  RUN_CUB(DeviceScan::ExclusiveSumByKey, in.data, in.data, out.data, Count);
  EXPECT(out.read()[8998], 0);
  EXPECT(out.read()[8999], values[8998]);
  RUN_CUB(DevicePartition::If, in.data, out.data, total.data, Count, IsOdd());
  std::reverse(std::stable_partition(values.begin(), values.end(), IsOdd()), values.end());
  EXPECT(out.read() == values, true);
  return finish();
}
