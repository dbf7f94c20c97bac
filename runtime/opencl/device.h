// What translated kernels need beyond OpenCL C's own library, with CUDA's meaning.
// The host library puts this text before each program.
#ifndef CUCL_DEVICE_H
#define CUCL_DEVICE_H

#ifdef __NV_CL_C_VERSION
#define CU_NVIDIA 1
#else
#define CU_NVIDIA 0
#endif

// A helper that takes a pointer is defined for each space that it can point to.
#if CU_NVIDIA || __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
#define CU_GENERIC 1
#define CU_WRITABLE(X, ...) X(, __VA_ARGS__)
#define CU_WRITABLE_TOO(X, ...) X(, __VA_ARGS__)
#define CU_READABLE(X, ...) X(, __VA_ARGS__) X(__constant, __VA_ARGS__)
#define CU_SHARED(X, ...) X(, __VA_ARGS__)
#else
#define CU_GENERIC 0
#define CU_WRITABLE(X, ...)                                                                        \
  X(__private, __VA_ARGS__) X(__global, __VA_ARGS__) X(__local, __VA_ARGS__)
#define CU_WRITABLE_TOO(X, ...)                                                                    \
  X(__private, __VA_ARGS__) X(__global, __VA_ARGS__) X(__local, __VA_ARGS__)
#define CU_READABLE(X, ...) CU_WRITABLE_TOO(X, __VA_ARGS__) X(__constant, __VA_ARGS__)
#define CU_SHARED(X, ...) X(__global, __VA_ARGS__) X(__local, __VA_ARGS__)
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define CU_WIDE_ATOMICS
#endif

#ifndef NULL
#define NULL 0
#endif

// PoCL's compiler crashes on some such functions if they are static.
#if CU_NVIDIA
#define CU_NOINLINE static __attribute__((noinline))
#else
#define CU_NOINLINE __attribute__((noinline))
#endif

#define CU_HELPER static inline __attribute__((always_inline, overloadable))

// clang-format off

// Indices. CUDA's are 32 bits wide, and wrap as such.

CU_HELPER uint3 cu_thread_index(void) { return (uint3)(get_local_id(0), get_local_id(1), get_local_id(2)); }
CU_HELPER uint3 cu_block_index(void) { return (uint3)(get_group_id(0), get_group_id(1), get_group_id(2)); }
CU_HELPER uint3 cu_block_size(void) { return (uint3)(get_local_size(0), get_local_size(1), get_local_size(2)); }
CU_HELPER uint3 cu_grid_size(void) { return (uint3)(get_num_groups(0), get_num_groups(1), get_num_groups(2)); }
#define threadIdx cu_thread_index()
#define blockIdx cu_block_index()
#define blockDim cu_block_size()
#define gridDim cu_grid_size()

typedef struct { char unused; } cu_thread_block;
CU_HELPER cu_thread_block cu_this_thread_block(void) { cu_thread_block block = {0}; return block; }
CU_HELPER uint cu_thread_rank(void) { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
CU_HELPER uint cu_thread_count(void) { return blockDim.x * blockDim.y * blockDim.z; }

// A counter of the processor that the thread runs on.
#if CU_NVIDIA
CU_HELPER long cu_clock(void) { long ticks; __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(ticks) : : "memory"); return ticks; }
#else
#define cu_clock() ((long)__builtin_readcyclecounter())
#endif

// OpenCL cannot say this, so on NVIDIA the host library puts it into the PTX.
#if CU_NVIDIA
#define cu_launch_bounds(threads, blocks) __asm__ volatile("// cu_launch_bounds " #threads " " #blocks)
#else
#define cu_launch_bounds(threads, blocks)
#endif

// A driver cannot read files, so the host library joins them, in this order.
#ifndef CU_JOINED
#include "device/barriers.h"
#include "device/warps.h"
#include "device/atomics.h"
#include "device/integers.h"
#include "device/floats.h"
#include "device/half.h"
#include "device/memory.h"
#include "device/assertions.h"
#endif

// clang-format on
#endif
