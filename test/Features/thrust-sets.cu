// Thrust's algorithms against the standard library's, and what a kernel may call.
// RUN: %run %s -- --extended-lambda --expt-relaxed-constexpr
#include "expect.h"

#include <algorithm>
#include <random>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/unique.h>

using namespace thrust::placeholders;
using Ints = std::vector<int>;
using OnDevice = thrust::device_vector<int>;

Ints upTo(OnDevice &values, OnDevice::iterator end) {
  thrust::host_vector<int> copy(values.begin(), end);
  return Ints(copy.begin(), copy.end());
}

#define LIKE_STD(name)                                                                              \
  EXPECT(upTo(out, thrust::name(a.begin(), a.end(), b.begin(), b.end(), out.begin())) ==            \
         Ints(all.begin(), std::name(x.begin(), x.end(), y.begin(), y.end(), all.begin())), true)

__device__ int inThread(int i) {
  int keys[] = {i % 7, 3, i % 5, 4}, values[] = {1, 2, 3, 4};
  thrust::stable_sort_by_key(thrust::seq, keys, keys + 4, values);
  thrust::inclusive_scan(thrust::seq, values, values + 4, values);
  return values[thrust::lower_bound(thrust::seq, keys, keys + 4, 3) - keys] + 100 * thrust::reduce(thrust::seq, keys, keys + 4);
}

HD int drawn(int i) {
  thrust::default_random_engine engine(i);
  engine.discard(1000003ull * i);
  thrust::uniform_int_distribution<int> whole(-5, 999);
  thrust::normal_distribution<double> normal(3, 2);
  int first = whole(engine);
  return first * 10000 + int(normal(engine) * 100);
}

int main() {
  Ints x(700), y(500), all(1200);
  for (int i = 0; i < 700; ++i) x[i] = i * i / 900, y[i % 500] = i % 500 / 3 * 2;
  OnDevice a(x), b(y), out(1200);
  LIKE_STD(merge);
  LIKE_STD(set_union);
  LIKE_STD(set_intersection);
  LIKE_STD(set_symmetric_difference);

  out = a;
  auto middle = std::stable_partition(x.begin(), x.end(), [](int v) { return v % 3 == 1; });
  EXPECT(thrust::stable_partition(out.begin(), out.end(), _1 % 3 == 1) - out.begin(), middle - x.begin());
  EXPECT(upTo(out, out.end()) == x, true);
  EXPECT(thrust::partition_point(out.begin(), out.end(), _1 % 3 == 1) - out.begin(), middle - x.begin());
  thrust::inclusive_scan_by_key(b.begin(), b.begin() + 5, a.begin() + 100, thrust::make_transform_output_iterator(out.begin(), _1 * 2));
  EXPECT(upTo(out, out.begin() + 5) == Ints({22, 44, 66, 22, 46}), true);
  EXPECT(thrust::unique_by_key(b.begin(), b.end(), a.begin()).second - a.begin(), 167);
  EXPECT(a[100], 100);

  thrust::host_vector<thrust::pair<int, int>> pairs = {{2, 1}, {1, 5}, {1, 4}};
  thrust::device_vector<thrust::pair<int, int>> moved, sorted = pairs;
  thrust::sort(sorted.begin(), sorted.end());
  thrust::swap(moved, sorted);
  std::sort(pairs.begin(), pairs.end());
  EXPECT(moved == pairs, true);

  thrust::minstd_rand engine;
  engine.discard(9999);
  EXPECT(engine(), 399268537);
  std::vector<int> numbers = onDevice<int>(1, [] __device__(int i) { return drawn(i); });
  for (int i = 0; i < 64; i += 9) EXPECT(numbers[i], drawn(i));
  EXPECT(digest(numbers), 3451623263);
  EXPECT(onDevice<int>(1, [] __device__(int i) { return inThread(i); })[13], 1602);
  EXPECT(onDevice<int>(1, [] __device__(int i) {
           thrust::complex<float> z(i, 4);
           return int(lrintf(abs(z) * 100 + (sqrt(z * z) / thrust::conj(z) * 25.0f).imag()));
         })[3], 524);
  return finish();
}
