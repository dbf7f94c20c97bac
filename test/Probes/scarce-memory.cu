// The program's allocations succeed although their shadows do not all fit.
// RUN: env POCL_MEMORY_LIMIT=1 CUCL_DEVICE=cpu cu-rewrite run --on opencl --probe race %s 2>&1 | FileCheck %s
// CHECK: warning: 'buffer' is checked for bounds only: the program needs the memory
int main() {
  char *buffer;
  for (int i = 0; i < 12; ++i)
    if (cudaMalloc(&buffer, 36 << 20))
      return 1;
}
