// Read before the toolkit's headers. When cudaDeviceProp declares this field, the macro adds
// those that CUDA 13 removed, and undefines itself.
#pragma clang system_header
#if __CU_REWRITE_REMOVED__ >= 13000
#pragma push_macro("deferredMappingCudaArraySupported")
#define deferredMappingCudaArraySupported                                                          \
  _Pragma("pop_macro(\"deferredMappingCudaArraySupported\")") deferredMappingCudaArraySupported,   \
      clockRate, computeMode, cooperativeMultiDeviceLaunch, deviceOverlap,                         \
      kernelExecTimeoutEnabled, maxTexture1DLinear, memoryClockRate,                               \
      singleToDoublePrecisionPerfRatio
#endif

// An old overload. In C++ it is a template, so that the toolkit's wins a tie.
#ifdef __cplusplus
#define __CU_REWRITE_OLD__ extern "C++" template <class = void>
#else
#define __CU_REWRITE_OLD__ __attribute__((overloadable))
#endif
