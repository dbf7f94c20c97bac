// What OpenCL C needs beyond libclc to run on NVIDIA's driver. Clang reads it before the first line.

// libclc leaves these to intrinsics that LLVM cannot select for NVIDIA's GPUs.
#define CU_REWRITE_NATIVE(name)                                                                    \
  float __nv_fast_##name##f(float);                                                                \
  static inline __attribute__((overloadable)) float __native_##name(float x) {                     \
    return __nv_fast_##name##f(x);                                                                 \
  }                                                                                                \
  CU_REWRITE_PRECISE(name, 2)                                                                      \
  CU_REWRITE_PRECISE(name, 3)                                                                      \
  CU_REWRITE_PRECISE(name, 4) CU_REWRITE_PRECISE(name, 8) CU_REWRITE_PRECISE(name, 16)
#define CU_REWRITE_PRECISE(name, n)                                                                \
  static inline __attribute__((overloadable)) float##n __native_##name(float##n x) {               \
    return name(x);                                                                                \
  }
CU_REWRITE_NATIVE(cos)
CU_REWRITE_NATIVE(exp)
CU_REWRITE_NATIVE(exp10)
CU_REWRITE_NATIVE(log)
CU_REWRITE_NATIVE(log10)
CU_REWRITE_NATIVE(log2)
CU_REWRITE_NATIVE(sin)
CU_REWRITE_NATIVE(tan)
#define native_cos __native_cos
#define native_exp __native_exp
#define native_exp10 __native_exp10
#define native_log __native_log
#define native_log10 __native_log10
#define native_log2 __native_log2
#define native_powr powr
#define native_sin __native_sin
#define native_tan __native_tan
