// The device functions that nvcc has and Clang's headers lack.
#pragma once

#define CU_REWRITE_LOAD(hint)                                                                      \
  template <class T> __device__ inline T __ld##hint(const T* address) {                            \
    unsigned word[4];                                                                              \
    if (sizeof(T) == 1)                                                                            \
      asm volatile("ld.global." #hint ".u8 %0, [%1];" : "=r"(word[0]) : "l"(address) : "memory");  \
    else if (sizeof(T) == 2)                                                                       \
      asm volatile("ld.global." #hint ".u16 %0, [%1];" : "=r"(word[0]) : "l"(address) : "memory"); \
    else if (sizeof(T) == 4)                                                                       \
      asm volatile("ld.global." #hint ".u32 %0, [%1];" : "=r"(word[0]) : "l"(address) : "memory"); \
    else if (sizeof(T) == 8)                                                                       \
      asm volatile("ld.global." #hint ".v2.u32 {%0, %1}, [%2];"                                    \
                   : "=r"(word[0]), "=r"(word[1])                                                  \
                   : "l"(address)                                                                  \
                   : "memory");                                                                    \
    else                                                                                           \
      asm volatile("ld.global." #hint ".v4.u32 {%0, %1, %2, %3}, [%4];"                            \
                   : "=r"(word[0]), "=r"(word[1]), "=r"(word[2]), "=r"(word[3])                    \
                   : "l"(address)                                                                  \
                   : "memory");                                                                    \
    static_assert(sizeof(T) <= 16 && alignof(T) == sizeof(T),                                      \
                  "no load instruction fits the type");                                            \
    T value;                                                                                       \
    __builtin_memcpy(&value, word, sizeof(T));                                                     \
    return value;                                                                                  \
  }

#define CU_REWRITE_STORE(hint)                                                                     \
  template <class T> __device__ inline void __st##hint(T* address, decltype(T()) value) {          \
    static_assert(sizeof(T) <= 16 && alignof(T) == sizeof(T),                                      \
                  "no store instruction fits the type");                                           \
    unsigned word[4] = {};                                                                         \
    __builtin_memcpy(word, &value, sizeof(T));                                                     \
    if (sizeof(T) == 1)                                                                            \
      asm volatile("st.global." #hint ".u8 [%0], %1;" ::"l"(address), "r"(word[0]) : "memory");    \
    else if (sizeof(T) == 2)                                                                       \
      asm volatile("st.global." #hint ".u16 [%0], %1;" ::"l"(address), "r"(word[0]) : "memory");   \
    else if (sizeof(T) == 4)                                                                       \
      asm volatile("st.global." #hint ".u32 [%0], %1;" ::"l"(address), "r"(word[0]) : "memory");   \
    else if (sizeof(T) == 8)                                                                       \
      asm volatile("st.global." #hint ".v2.u32 [%0], {%1, %2};" ::"l"(address), "r"(word[0]),      \
                   "r"(word[1])                                                                    \
                   : "memory");                                                                    \
    else                                                                                           \
      asm volatile("st.global." #hint ".v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address),            \
                   "r"(word[0]), "r"(word[1]), "r"(word[2]), "r"(word[3])                          \
                   : "memory");                                                                    \
  }

CU_REWRITE_LOAD(ca)
CU_REWRITE_LOAD(cg)
CU_REWRITE_LOAD(cs)
CU_REWRITE_LOAD(cv)
CU_REWRITE_LOAD(lu)
CU_REWRITE_STORE(cg)
CU_REWRITE_STORE(cs)
CU_REWRITE_STORE(wb)
CU_REWRITE_STORE(wt)
#undef CU_REWRITE_STORE
#undef CU_REWRITE_LOAD

#define __assume(condition) __builtin_assume(condition)

// A profiler's counter and a cache policy: neither changes a result.
#undef __prof_trigger
__device__ inline void __prof_trigger(int) {}
extern "C" __device__ inline void* __nv_associate_access_property_impl(const void* address,
                                                                       unsigned long long) {
  return const_cast<void*>(address);
}

// A lambda keeps its own type here, so none is of the wrapper types that these ask about.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
