// RUN: %run %s -- --extended-lambda
#include "expect.h"

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

struct IsOdd {
  HD bool operator()(int x) const { return x % 2; }
};

struct Spread {
  HD int operator()(const thrust::tuple<int, int> &pair) const { return thrust::get<0>(pair) - thrust::get<1>(pair); }
};

long long digestOf(const thrust::device_vector<int> &values) {
  thrust::host_vector<int> copy = values;
  return digest(std::vector<int>(copy.begin(), copy.end()));
}

int main() {
  constexpr int Count = 5003;
  thrust::device_vector<int> a(Count), b(Count, 2), c(Count);
  thrust::sequence(b.begin(), b.end());
  thrust::transform(b.begin(), b.end(), a.begin(), [] HD(int i) { return i * 7919 % 211; });
  a[17] = 999;
  EXPECT(thrust::max_element(a.begin(), a.end()) - a.begin(), 17);
  EXPECT(thrust::count_if(a.begin(), a.end(), IsOdd()), 2489);
  EXPECT(thrust::inner_product(a.begin(), a.end(), b.begin(), 0LL), 1313606282);
  auto pairs = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin()));
  EXPECT(thrust::transform_reduce(pairs, pairs + Count, Spread(), 0, thrust::plus<int>()), -11986382);

  thrust::inclusive_scan(a.begin(), a.end(), c.begin());
  EXPECT(digestOf(c), 2225914218);
  thrust::stable_sort_by_key(a.begin(), a.end(), b.begin(), thrust::greater<int>());
  EXPECT(digestOf(b), 189150095);
  thrust::device_vector<int> keys(Count);
  c.resize(thrust::reduce_by_key(a.begin(), a.end(), b.begin(), keys.begin(), c.begin()).second - c.begin());
  EXPECT(digestOf(c), 3988139156);
  a.erase(thrust::unique(a.begin(), a.end()), a.end());
  a.erase(thrust::remove_if(a.begin(), a.end(), IsOdd()), a.end());
  thrust::sort(a.begin(), a.end());
  EXPECT(digestOf(a), 913449127);
  EXPECT(thrust::lower_bound(a.begin(), a.end(), 21) - a.begin(), 11);
  return finish();
}
