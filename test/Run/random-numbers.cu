// Building the kernels, with an empty cache, does not disturb rand().
// RUN: rm -rf %t && env CUCL_CACHE=%t POCL_CACHE_DIR=%t %run %s
#include "expect.h"

HD long long square(int n) { return n * n; }

int main() {
  EXPECT(rand(), 1804289383);
  srand(123);
  EXPECT(rand(), 128959393);
  SAME(square);
  EXPECT(rand(), 1692901013);
  return finish();
}
