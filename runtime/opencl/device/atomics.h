// Atomics, under CUDA's names. Like CUDA's, they order no other access.
// clang-format off

#if CU_GENERIC
#define CU_RELAXED memory_order_relaxed, memory_scope_device
#define CU_ATOMIC(space, T, name, operation, old_name) \
  CU_HELPER T name(T* p, T v) { return atomic_##operation##_explicit((volatile atomic_##T*)p, v, CU_RELAXED); }
#define CU_COMPARE_AND_SWAP(space, T, prefix)                                                        \
  CU_HELPER T atomicCAS(T* p, T expected, T v) {                                                     \
    atomic_compare_exchange_strong_explicit((volatile atomic_##T*)p, &expected, v, memory_order_relaxed, CU_RELAXED); \
    return expected;                                                                                 \
  }
#else
#define CU_ATOMIC(space, T, name, operation, old_name) CU_HELPER T name(space T* p, T v) { return old_name(p, v); }
#define CU_COMPARE_AND_SWAP(space, T, prefix) \
  CU_HELPER T atomicCAS(space T* p, T expected, T v) { return prefix##_cmpxchg(p, expected, v); }
#endif

#define CU_INTEGER_ATOMICS(space, T, prefix)                                                         \
  CU_ATOMIC(space, T, atomicAdd, fetch_add, prefix##_add) CU_ATOMIC(space, T, atomicSub, fetch_sub, prefix##_sub) \
  CU_ATOMIC(space, T, atomicMin, fetch_min, prefix##_min) CU_ATOMIC(space, T, atomicMax, fetch_max, prefix##_max) \
  CU_ATOMIC(space, T, atomicAnd, fetch_and, prefix##_and) CU_ATOMIC(space, T, atomicOr, fetch_or, prefix##_or)    \
  CU_ATOMIC(space, T, atomicXor, fetch_xor, prefix##_xor) CU_ATOMIC(space, T, atomicExch, exchange, prefix##_xchg) \
  CU_COMPARE_AND_SWAP(space, T, prefix)

#if CU_NVIDIA
#define CU_PTX_ATOMIC(T, name, space, instruction, kind)                                             \
  CU_HELPER T name(space T* p, T v) {                                                                \
    T old;                                                                                           \
    __asm__ volatile(instruction " %0, [%1], %2;" : "=" kind(old) : "l"(p), kind(v) : "memory");     \
    return old;                                                                                      \
  }
#define CU_UPDATE(space, T, Bits, name, result, operation, kind)                                     \
  CU_PTX_ATOMIC(T, name, , "atom." operation, kind)                                                  \
  CU_PTX_ATOMIC(T, name, __global, "atom.global." operation, kind)                                   \
  CU_PTX_ATOMIC(T, name, __local, "atom.shared." operation, kind)
#else
#define CU_UPDATE(space, T, Bits, name, result, operation, kind)                                     \
  CU_HELPER T name(space T* p, T v) {                                                                \
    for (Bits seen = *(volatile space Bits*)p;;) {                                                   \
      T old = as_##T(seen);                                                                          \
      Bits found = atomicCAS((space Bits*)p, seen, as_##Bits(result));                               \
      if (found == seen) return old;                                                                 \
      seen = found;                                                                                  \
    }                                                                                                \
  }
#endif

#define CU_ATOMICS(space, ...)                                                                       \
  CU_INTEGER_ATOMICS(space, int, atomic)                                                             \
  CU_INTEGER_ATOMICS(space, uint, atomic)                                                            \
  CU_UPDATE(space, uint, uint, atomicInc, old >= v ? 0 : old + 1, "inc.u32", "r")                    \
  CU_UPDATE(space, uint, uint, atomicDec, old == 0 || old > v ? v : old - 1, "dec.u32", "r")         \
  CU_UPDATE(space, float, uint, atomicAdd, old + v, "add.f32", "f")                                  \
  CU_HELPER float atomicExch(space float* p, float v) { return as_float(atomicExch((space uint*)p, as_uint(v))); } \
  CU_HELPER ushort atomicCAS(space ushort* p, ushort expected, ushort v) {                           \
    uint shift = ((size_t)p & 2) * 8;                                                                \
    space uint* word = (space uint*)((space uchar*)p - shift / 8);                                   \
    for (uint seen = *(volatile space uint*)word;;) {                                                \
      if ((ushort)(seen >> shift) != expected) return seen >> shift;                                 \
      uint found = atomicCAS(word, seen, (seen & ~(0xffffu << shift)) | (uint)v << shift);           \
      if (found == seen) return expected;                                                            \
      seen = found;                                                                                  \
    }                                                                                                \
  }
CU_SHARED(CU_ATOMICS, )
#ifdef CU_WIDE_ATOMICS
CU_SHARED(CU_INTEGER_ATOMICS, long, atom)
CU_SHARED(CU_INTEGER_ATOMICS, ulong, atom)
#ifdef cl_khr_fp64
CU_SHARED(CU_UPDATE, double, ulong, atomicAdd, old + v, "add.f64", "d")
#endif
#endif
