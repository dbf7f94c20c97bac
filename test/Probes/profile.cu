// RUN: env CUPROBE_PROFILE=%t cu-rewrite run --on opencl --probe profile %s 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: python3 -m json.tool --no-indent %t.json | FileCheck %s
// The page has this line as text: </script><b>
// RUN: not grep '<[b]>' %t.html

// TABLE: 2 {{.*}} transpose
// TABLE: executions bytes coalesced conflicts divergent line
// CHECK: "name": "transpose", "launches": 2
__global__ void transpose(const float *in, float *out) {
  __shared__ float tile[32][32];
  // CHECK-SAME: "line": [[#@LINE+1]], "executions": 128, "warps": 4, "bytes": 1024, "sectors": 16, "leastSectors": 16, "bankConflicts": 124,
  tile[threadIdx.x][threadIdx.y] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  // CHECK-SAME: "line": [[#@LINE+1]], "executions": 128, {{[^}]*}} "divergences": 4}
  if (threadIdx.x < 8)
    // CHECK-SAME: "line": [[#@LINE+1]], "executions": 32, "warps": 4, "bytes": 256, "sectors": 32, "leastSectors": 4, "bankConflicts": 0,
    out[threadIdx.x * 32 + threadIdx.y] = tile[0][threadIdx.y];
}

int main() {
  float *in, *out;
  cudaMalloc(&in, 4096), cudaMalloc(&out, 4096);
  for (int round = 0; round < 2; ++round)
    transpose<<<1, dim3(32, 2)>>>(in, out);
}
