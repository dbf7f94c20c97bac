// nvcc's built-in atomic functions. Every scope is served by the widest, and every order by fences.
#pragma once

#if __CU_REWRITE_TOOLKIT__ >= 12080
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

__device__ inline void __nv_atomic_thread_fence(int order, int = __NV_THREAD_SCOPE_SYSTEM) {
  if (order != __NV_ATOMIC_RELAXED)
    __threadfence_system();
}

template <class T> __device__ inline T __nv_atomic_load_n(T* address, int order, int = 0) {
  if (order == __NV_ATOMIC_SEQ_CST)
    __threadfence_system();
  T value = *static_cast<volatile T*>(address);
  __nv_atomic_thread_fence(order);
  return value;
}

template <class T>
__device__ inline void __nv_atomic_store_n(T* address, decltype(T()) value, int order, int = 0) {
  __nv_atomic_thread_fence(order);
  *static_cast<volatile T*>(address) = value;
}

template <class T>
__device__ inline void __nv_atomic_load(T* address, T* result, int order, int = 0) {
  *result = __nv_atomic_load_n(address, order);
}

template <class T>
__device__ inline void __nv_atomic_store(T* address, T* value, int order, int = 0) {
  __nv_atomic_store_n(address, *value, order);
}

#define CU_REWRITE_ATOMIC(name, builtin)                                                           \
  template <class T>                                                                               \
  __device__ inline T name(T* address, decltype(T()) value, int order, int = 0) {                  \
    __nv_atomic_thread_fence(order);                                                               \
    T old = builtin(address, value, __ATOMIC_RELAXED);                                             \
    __nv_atomic_thread_fence(order);                                                               \
    return old;                                                                                    \
  }
#define CU_REWRITE_ATOMIC_OPERATION(operation)                                                     \
  CU_REWRITE_ATOMIC(__nv_atomic_fetch_##operation, __atomic_fetch_##operation)                     \
  template <class T>                                                                               \
  __device__ inline void __nv_atomic_##operation(T* address, decltype(T()) value, int order,       \
                                                 int = 0) {                                        \
    __nv_atomic_fetch_##operation(address, value, order);                                          \
  }
CU_REWRITE_ATOMIC(__nv_atomic_exchange_n, __atomic_exchange_n)
CU_REWRITE_ATOMIC_OPERATION(add)
CU_REWRITE_ATOMIC_OPERATION(sub)
CU_REWRITE_ATOMIC_OPERATION(min)
CU_REWRITE_ATOMIC_OPERATION(max)
CU_REWRITE_ATOMIC_OPERATION(and)
CU_REWRITE_ATOMIC_OPERATION(or)
CU_REWRITE_ATOMIC_OPERATION(xor)
#undef CU_REWRITE_ATOMIC_OPERATION
#undef CU_REWRITE_ATOMIC

template <class T>
__device__ inline void __nv_atomic_exchange(T* address, T* value, T* result, int order, int = 0) {
  __nv_atomic_thread_fence(order);
  __atomic_exchange(address, value, result, __ATOMIC_RELAXED);
  __nv_atomic_thread_fence(order);
}

template <class T>
__device__ inline bool __nv_atomic_compare_exchange(T* address, T* expected, T* desired, bool,
                                                    int success, int failure, int = 0) {
  __nv_atomic_thread_fence(success | failure);
  bool done = __atomic_compare_exchange(address, expected, desired, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED);
  __nv_atomic_thread_fence(success | failure);
  return done;
}

template <class T>
__device__ inline bool __nv_atomic_compare_exchange_n(T* address, T* expected,
                                                      decltype(T()) desired, bool weak, int success,
                                                      int failure, int = 0) {
  return __nv_atomic_compare_exchange(address, expected, &desired, weak, success, failure);
}
#endif
