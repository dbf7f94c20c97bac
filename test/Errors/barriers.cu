// RUN: %exits 1 cu-rewrite migrate --to opencl %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
__global__ void jumps(int *out) {
  if (threadIdx.x > 3)
    // CHECK: [[#@LINE+1]]:5: error: cannot translate a 'goto' where threads may miss a barrier{{.*}} [opencl-barrier]
    goto done;
  __syncthreads();
done:
  *out = 1;
}

__global__ void switches() {
  // CHECK: [[#@LINE+1]]:3: error: cannot translate a barrier in a 'switch'
  switch (threadIdx.x) { case 0: __syncthreads(); }
}
