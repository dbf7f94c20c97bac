// RUN: rm -rf %t && cu-rewrite migrate --to hip %s -o %t 2>&1 | FileCheck %s --check-prefix=TOLD --implicit-check-not=warning:
// RUN: grep -v '^ *// [A-Z]*:' %t/hip.cu | FileCheck %s
// RUN: cu-rewrite migrate --to hip %t/hip.cu | count 0
// RUN: cu-rewrite validate %s %t/hip.cu | FileCheck %s --check-prefix=VALID
// VALID: compiled: the HIP source, through Clang for gfx90a
// VALID: level reached: compiled (HIP is not linked or run)
// RUN: echo '__global__ void broken() { undeclared(); }' >> %t/hip.cu
// RUN: %exits 2 cu-rewrite validate %s %t/hip.cu
//
// RUN: %exits 1 cu-rewrite migrate --to hip %s -- -DUNPORTABLE 2>&1 >/dev/null | FileCheck %s --check-prefix=LEFT

// CHECK: #include <hip/hip_runtime.h>
// CHECK-NEXT: #include <hip/hip_cooperative_groups.h>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cuda_fp16.h>
#include <math_constants.h>

// CHECK: #define CALL(name, ...) hip##name(__VA_ARGS__)
#define CALL(name, ...) cuda##name(__VA_ARGS__)
// CHECK: #define UNUSED(p) hipHostFree(p)
#define UNUSED(p) cudaFreeHost(p)
// TOLD: hip.cu:[[@LINE+1]]:9: warning: 'WARP_SIZE' assumes a warp of 32 {{.*}} [hip-warp-size]
#define WARP_SIZE 32

// CHECK: int cudaEncode(hipStream_t cudaStream) { return puts("cudaMalloc"); } // cudaFree
int cudaEncode(cudaStream_t cudaStream) { return puts("cudaMalloc"); } // cudaFree
struct Pool {
  // CHECK: void cudaFree(void *p) { ::hipFree(p); }
  void cudaFree(void *p) { ::cudaFree(p); }
};

// CHECK: template <class = void> __device__ inline void operator+=(float2 &a, float2 b) {
__device__ inline void operator+=(float2 &a, float2 b) { a.x += b.x; a.y += b.y; }
// CHECK: template <class = void> __device__ inline float2 operator/(
__device__ inline float2 operator/(float2 a, float2 b) { return make_float2(a.x / b.x, a.y / b.y); }
__device__ float atomicMax(float *p, float v) { return __int_as_float(atomicMax((int *)p, __float_as_int(v))); }
__global__ void own(float2 *v) {
  v[0] += v[1] / v[2];
  atomicMax(&v->x, 1.f);
}
#ifdef UNPORTABLE
// LEFT: hip.cu:[[@LINE+1]]:17: error: HIP has its own 'operator*=' for these types
__device__ void operator*=(float2 &a, float2 b) { a = {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
#endif

namespace cg = cooperative_groups;

__global__ void sum(float *v, __half *h) {
  __shared__ float part[WARP_SIZE];
  // TOLD: hip.cu:[[@LINE+1]]:26: warning: this assumes a warp of 32
  int lane = threadIdx.x & 31;
  // CHECK: threadIdx.x / warp32::size
  int warp = threadIdx.x / warpSize;
  // CHECK: warp32::shfl_down_sync(0xffffffff, h[lane], 16)
  // TOLD: hip.cu:[[@LINE+1]]:16: warning: '__shfl_down_sync' assumes a warp of 32
  part[warp] = __shfl_down_sync(0xffffffff, h[lane], 16);
  __syncwarp();
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  // CHECK: v += hipx::meta_group_rank(tile);
  v += tile.meta_group_rank();
  v[lane] = cg::reduce(tile, __ldcs(v), cg::plus<float>()) * CUDART_PI_F + part[umin(lane, 1)];
// CHECK: #if defined(__HIP_DEVICE_COMPILE__) && (__HIP_DEVICE_COMPILE__ * 750) < 600
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
#error the branch for old GPUs stays off
#endif
#ifdef UNPORTABLE
  // LEFT: hip.cu:[[@LINE+1]]:3: error: an AMD GPU cannot run PTX
  asm("trap;");
  // LEFT: hip.cu:[[@LINE+1]]:10: error: '__vadd4' is not in HIP
  lane = __vadd4(1, 2);
#endif
}

// CHECK: #ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#ifndef __DRIVER_TYPES_H__
#error the runtime is included
#endif
// TOLD: hip.cu:[[@LINE+1]]:8: warning: HIP may not define '__VECTOR_TYPES_H__'
#ifdef __VECTOR_TYPES_H__
#endif

int main() {
  float *v;
  size_t pitch;
  cudaMallocPitch(&v, &pitch, 4, 4);
  // CHECK: hipHostMalloc((void **)&v, 4, hipHostMallocDefault);
  cudaMallocHost((void **)&v, 4);
  CALL(Memset, v, 0, 4);
  cudaEvent_t done;
  // CHECK: hipEventCreateWithFlags(&done, hipEventDisableTiming);
  cudaEventCreate(&done, cudaEventDisableTiming);
  cudaStreamWaitEvent(0, done);
  cudaMemPrefetchAsync(v, 4, cudaMemLocation{cudaMemLocationTypeHost, 0}, 0);
  cudaFuncSetCacheConfig(sum, cudaFuncCachePreferL1);
  cudaDeviceProp prop;
  // CHECK: sum<<<1, warp32::size>>>(v, nullptr);
  sum<< <1, prop.warpSize>> >(v, nullptr);
#ifdef UNPORTABLE
  // CHECK: hipDeviceSynchronize();
  cudaThreadSynchronize();
  // TOLD: hip.cu:[[@LINE+2]]:3: warning: 'cudaCtxResetPersistingL2Cache' is not in HIP
  // LEFT: hip.cu:[[@LINE+1]]:3: error: 'cudaCtxResetPersistingL2Cache' is not in HIP
  cudaCtxResetPersistingL2Cache();
#endif
}
