// What cannot be translated is an error at its line, and nothing is written.
// RUN: rm -rf %t
// RUN: %exits 1 cu-rewrite migrate --to opencl %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %t

struct Shape { __device__ virtual int area() const { return 0; } };
__device__ int elsewhere(int);
__device__ int unreached() { asm("exit;"); return 0; }

__device__ int depth(int n) {
  // CHECK: [[#@LINE+1]]:18: error: cannot translate the recursive call to 'depth': OpenCL has no recursion{{.*}} [opencl-recursion]
  return n ? 1 + depth(n - 1) : 0;
}

// CHECK: [[#@LINE+2]]:22: error: cannot translate 'malloc'
// CHECK: note: in the macro used here
#define LATER_BY(v) !malloc(v)

__global__ void kernel(int *out, const Shape *shape, int (*function)(int), const char *text) {
  out[0] = depth(3) + LATER_BY(1);
  // CHECK: [[#@LINE+1]]:19: error: cannot translate the virtual call to 'Shape::area'
  out[1] = shape->area();
  // CHECK: [[#@LINE+1]]:12: error: cannot translate a call through a function pointer
  out[2] = function(1);
  // CHECK: [[#@LINE+1]]:3: error: cannot translate this inline PTX
  asm("mov.u32 %0, %%smid;" : "=r"(out[3]));
  // CHECK: [[#@LINE+1]]:13: error: cannot translate 'operator new'
  out[4] = *new int(1);
  // CHECK: [[#@LINE+1]]:12: error: cannot translate the call to 'elsewhere'
  out[5] = elsewhere(1);
  // CHECK: [[#@LINE+1]]:13: error: cannot translate '__pm0'
  out[6] = (__pm0(), 1);
  // CHECK: [[#@LINE+1]]:3: error: cannot translate printf's %s
  printf("%s", text);
}
