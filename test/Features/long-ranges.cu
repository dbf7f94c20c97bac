// Device-wide algorithms, at lengths on both sides of their tiles.
// RUN: %run %s
#include "expect.h"

#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>
#include <random>
#include <thrust/execution_policy.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

/// x -> factor * x + offset. Composing these in another order gives another result.
template <int Padding> struct Linear {
  unsigned factor, offset, padding[Padding];
  HD Linear operator+(const Linear &next) const { return {factor * next.factor, offset * next.factor + next.offset, {}}; }
  bool operator==(const Linear &other) const { return factor == other.factor && offset == other.offset; }
};

struct ByLastDigits {
  template <int Padding> HD bool operator()(const Linear<Padding> &a, const Linear<Padding> &b) const { return a.offset % 1000 < b.offset % 1000; }
};

std::mt19937 draw;

template <class T, class Make> std::vector<T> drawn(int count, Make make) {
  std::vector<T> values(count);
  std::generate(values.begin(), values.end(), make);
  return values;
}

template <class T> void scansAndMerges(int count) {
  std::vector<T> values = drawn<T>(count, [] { return T{unsigned(draw() | 1), unsigned(draw()), {}}; }), expected(count);
  Buffer<T> scanned(values), sorted(values);
  thrust::exclusive_scan(thrust::device, scanned.data, scanned.data + count, scanned.data, T{3, 5, {}});
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), T{3, 5, {}});
  expect("scan", count, scanned.read() == expected, true);
  thrust::stable_sort(thrust::device, sorted.data, sorted.data + count, ByLastDigits());
  std::stable_sort(values.begin(), values.end(), ByLastDigits());
  expect("merge sort", count, sorted.read() == values, true);
}

void sums(int count) {
  std::vector<unsigned> values = drawn<unsigned>(count, draw);
  Buffer<unsigned> data(values);
  expect("reduce", count, thrust::reduce(thrust::device, data.data, data.data + count, 7u), std::accumulate(values.begin(), values.end(), 7u));
  thrust::inclusive_scan(thrust::device, data.data, data.data + count, data.data);
  std::partial_sum(values.begin(), values.end(), values.begin());
  expect("sums", count, data.read() == values, true);
}

template <class Key, class Value, class Order> std::vector<Value> inOrderOf(const std::vector<Key> &keys, const std::vector<Value> &values, Order order) {
  std::vector<int> numbers(keys.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::stable_sort(numbers.begin(), numbers.end(), [&](int a, int b) { return order(keys[a], keys[b]); });
  return drawn<Value>(keys.size(), [&, next = numbers.begin()]() mutable { return values[*next++]; });
}

void sortsByDigits(int count) {
  std::vector<float> keys = drawn<float>(count, [] { return float(draw() % 999) / 8 * (draw() % 2 ? 1 : -1); });
  std::vector<unsigned> bits = drawn<unsigned>(count, draw);
  Buffer<float> floats(keys);
  Buffer<unsigned> payload(bits), in(bits), out(count);
  // Backwards, so that the sort works on a copy.
  thrust::stable_sort_by_key(thrust::device, thrust::make_reverse_iterator(floats.data + count), thrust::make_reverse_iterator(floats.data),
                             thrust::make_reverse_iterator(payload.data + count), thrust::greater<float>());
  expect("floats", count, payload.read() == inOrderOf(keys, bits, std::less<>()), true);

  std::vector<Linear<1>> wide = drawn<Linear<1>>(count, [] { return Linear<1>{1, unsigned(draw()), {}}; });
  Buffer<Linear<1>> wideIn(wide), wideOut(count);
  size_t bytes = 0;
  cub::DeviceRadixSort::SortPairs(nullptr, bytes, in.data, out.data, wideIn.data, wideOut.data, count, 3, 22);
  cub::DeviceRadixSort::SortPairs(Buffer<char>(bytes).data, bytes, in.data, out.data, wideIn.data, wideOut.data, count, 3, 22);
  expect("some bits", count, wideOut.read() == inOrderOf(bits, wide, [](unsigned a, unsigned b) { return a << 10 >> 13 < b << 10 >> 13; }), true);
  expect("the input stays", count, in.read() == bits, true);
}

int main() {
  for (int count : {1, 255, 1025, 3840, 3841, 4096, 4097, 40000}) {
    sums(count);
    scansAndMerges<Linear<1>>(count);
    scansAndMerges<Linear<7>>(count);
    sortsByDigits(count);
  }
  // A block has several tiles.
  scansAndMerges<Linear<7>>(530000);
  return finish();
}
