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

// NVIDIA's driver tells a kernel of its range in these registers, which libclc does not read.
#define CU_REWRITE_AXES(name, otherwise, x, y, z)                                                  \
  static inline size_t name(uint axis) {                                                           \
    int value = otherwise;                                                                         \
    if (axis == 0)                                                                                 \
      __asm__("mov.b32 %0, %%envreg" #x ";" : "=r"(value));                                        \
    if (axis == 1)                                                                                 \
      __asm__("mov.b32 %0, %%envreg" #y ";" : "=r"(value));                                        \
    if (axis == 2)                                                                                 \
      __asm__("mov.b32 %0, %%envreg" #z ";" : "=r"(value));                                        \
    return value;                                                                                  \
  }
CU_REWRITE_AXES(__first_group, 0, 0, 1, 2)
CU_REWRITE_AXES(__first_item, 0, 3, 4, 5)
CU_REWRITE_AXES(__num_groups, 1, 6, 7, 8)

static inline uint __work_dim(void) {
  uint value;
  __asm__("mov.b32 %0, %%envreg9;" : "=r"(value));
  return value;
}
static inline size_t __global_id(uint axis) {
  return __first_item(axis) + get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}
static inline size_t __group_id(uint axis) { return __first_group(axis) + get_group_id(axis); }
static inline size_t __global_size(uint axis) { return __num_groups(axis) * get_local_size(axis); }
static inline size_t __global_offset(uint axis) {
  return __first_item(axis) - __first_group(axis) * get_local_size(axis);
}
#define get_global_id __global_id
#define get_global_offset __global_offset
#define get_global_size __global_size
#define get_group_id __group_id
#define get_num_groups __num_groups
#define get_work_dim __work_dim
