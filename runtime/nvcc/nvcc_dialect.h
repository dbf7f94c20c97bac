// What nvcc gives every CUDA file before its first line.
#ifndef CU_REWRITE_NVCC_DIALECT_H
#define CU_REWRITE_NVCC_DIALECT_H
#pragma clang system_header

#ifdef __CU_REWRITE_REMOVED__
#include "removed/removed_fields.h"
#endif

// Clang's headers want the driver API's for its version, and a user's file must not see it.
#include <stdint.h>
#define __CU_REWRITE_IN_PRELUDE__
#define __cuda_cuda_h__
#define CUDA_VERSION __CU_REWRITE_TOOLKIT__
#define cuuint32_t uint32_t
// Clang's index variables cannot be copied. Those below take their place.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef gridDim
#undef blockDim
#undef blockIdx
#undef threadIdx
// Clang's headers use this name, and nvcc's leave it to -DN=4.
#pragma push_macro("N")
#undef N
#ifdef __CU_REWRITE_OWN_HEADERS__
#include <own_prelude.h>
#else
#include <__clang_cuda_runtime_wrapper.h>
#endif
#pragma pop_macro("N")
#undef cuuint32_t
#undef __cuda_cuda_h__
#undef __CU_REWRITE_IN_PRELUDE__

// The compiler puts reads of the special registers in place of these.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

#include "../opencl/include/cucl/implicit_declarations.h"

// NVIDIA's libraries must settle on Clang as the compiler before they can see the macros below.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#undef _CCCL_CUDACC
#define _CCCL_CUDACC() (__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__)
#endif
#undef CUDA_VERSION
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (__CU_REWRITE_TOOLKIT__ / 1000)
#define __CUDACC_VER_MINOR__ (__CU_REWRITE_TOOLKIT__ % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

// Clang ignores the attribute in CUDA, which would leave a host variable.
#undef __managed__
#define __managed__ __attribute__((device, annotate("managed")))

// nvcc ignores this attribute of Clang's, and leaves a scalar.
#define ext_vector_type(count)
#define __ext_vector_type__(count)

#undef __maxnreg__
#define __maxnreg__(count) __attribute__((annotate("maxnreg", count)))
#undef __block_size__
#define __block_size__(...) _Pragma("GCC error \"__block_size__ needs NVIDIA's own compiler\"")

#include "nvcc_atomics.h"
#include "nvcc_intrinsics.h"
#ifdef __CU_REWRITE_OWN_HEADERS__
#include <own_library.h>
#endif
#ifdef __CU_REWRITE_REMOVED__
#include <cuda_runtime_api.h>

#include "removed/removed_device.h"
#endif

#endif
