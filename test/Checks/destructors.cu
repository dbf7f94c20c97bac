// A test in what a destructor calls could end a correct program at its exit, so that fix is unsafe.
// RUN: %exits 1 cu-rewrite check --checks=-*,error-unchecked-call %s 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: 2 findings; --fix mends 1; --unsafe-fixes mends 1 more
#include <stdlib.h>
#define TRY(call) do { if ((call) != cudaSuccess) exit(1); } while (0)

struct Buffer {
  float *data;
  Buffer() { TRY(cudaMalloc(&data, 4)); }
  void clear() { cudaMemset(data, 0, 4); }
  void release() { cudaFree(data); }
  ~Buffer() { release(); }
};
