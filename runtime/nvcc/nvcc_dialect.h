// What nvcc gives every CUDA file and Clang does not. Clang reads this header
// after its own CUDA headers and before the user's first line.
#ifndef CU_REWRITE_NVCC_DIALECT_H
#define CU_REWRITE_NVCC_DIALECT_H
#pragma clang system_header

#include "../opencl/include/cucl/implicit_declarations.h"

// NVIDIA's libraries must settle on Clang as the compiler before they can see
// the macros below.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

// Clang ignores the attribute in CUDA, which would leave a host variable.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

#if CUDA_VERSION >= 12080
enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST,
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM,
};

template <class T>
__device__ inline T __nv_atomic_load_n(T* address, int order, int = __NV_THREAD_SCOPE_SYSTEM) {
  if (order == __NV_ATOMIC_SEQ_CST)
    __threadfence_system();
  T value = *static_cast<volatile T*>(address);
  if (order != __NV_ATOMIC_RELAXED)
    __threadfence_system();
  return value;
}

template <class T>
__device__ inline void __nv_atomic_store_n(T* address, decltype(T()) value, int order,
                                           int = __NV_THREAD_SCOPE_SYSTEM) {
  if (order != __NV_ATOMIC_RELAXED)
    __threadfence_system();
  *static_cast<volatile T*>(address) = value;
}
#endif

#endif
