// cuRAND declares blockDim and threadIdx for the host, with types other than
// those that Clang has given them.
#pragma once

#include <curand.h>

#pragma push_macro("dim3")
#pragma push_macro("uint3")
#define dim3 __cuda_builtin_blockDim_t
#define uint3 __cuda_builtin_threadIdx_t
#include_next <curand_mtgp32_kernel.h>
#pragma pop_macro("uint3")
#pragma pop_macro("dim3")

#include_next <curand_kernel.h>
