// In code that no build compiles, a comparison is no use of a template.
// RUN: %exits 1 cu-rewrite apply rename --function step --to advance %s | FileCheck %s
// CHECK: {{^}}+bool old(int step) { advance<<<1, 1>>>(); return step < 2; }
__global__ void step() {}
#if 0
bool old(int step) { step<<<1, 1>>>(); return step < 2; }
#endif
