/* For calls that build with both CUDA 12 and 13.
   Written by cu-rewrite; it is yours to change. */
#ifndef CU13_COMPATIBLE_H
#define CU13_COMPATIBLE_H

#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
#define CU12_ONLY(...)
#define CU13_ONLY(...) __VA_ARGS__
/* The plain name took over the arguments of the one with a suffix. */
#define CU13_LATEST(plain, suffixed) plain
#else
#define CU12_ONLY(...) __VA_ARGS__
#define CU13_ONLY(...)
#define CU13_LATEST(plain, suffixed) plain##suffixed
#endif

#endif
