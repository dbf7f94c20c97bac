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

// OpenCL cannot say this, so on NVIDIA the host library puts it into the PTX.
#if CU_NVIDIA
#define cu_launch_bounds(threads, blocks) __asm__ volatile("// cu_launch_bounds " #threads " " #blocks)
#else
#define cu_launch_bounds(threads, blocks)
#endif

// Barriers.
//
// OpenCL wants every work-item of a group at every barrier. Where CUDA code lets some threads leave
// or skip one, those go along as inactive. Only NVIDIA's devices have warps to wait for; elsewhere
// the whole group waits.

#define CU_ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
typedef struct { int count; } cu_scratch;

#if CU_NVIDIA
CU_HELPER void cu_lockstep(bool active) {}
CU_HELPER void cu_syncwarp(bool active, uint mask) { __asm__ volatile("bar.warp.sync -1;" : : : "memory"); }

CU_HELPER uint cu_vote(bool holds) {
  uint votes;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(votes) : "r"((int)holds));
  return votes;
}
CU_HELPER bool cu_warp_may_act(bool active) { return cu_vote(active) != 0; }
CU_HELPER bool cu_warp_active(bool active, __local cu_scratch* scratch) { return cu_warp_may_act(active); }

CU_HELPER int cu_syncthreads_count(bool active, __local cu_scratch* scratch, int predicate) {
  int count;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                   : "=r"(count) : "r"(active && predicate) : "memory");
  return count;
}

CU_HELPER void cu_threadfence_block(void) { __asm__ volatile("membar.cta;" : : : "memory"); }
CU_HELPER void cu_threadfence(void) { __asm__ volatile("membar.gl;" : : : "memory"); }
#else
CU_HELPER void cu_lockstep(bool active) { barrier(CU_ALL_MEMORY); }
CU_HELPER void cu_syncwarp(bool active, uint mask) { barrier(CU_ALL_MEMORY); }

CU_HELPER int cu_syncthreads_count(bool active, __local cu_scratch* scratch, int predicate) {
  volatile __local int* count = &scratch->count;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (cu_thread_rank() == 0) *count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (active && predicate) atomic_inc(count);
  barrier(CU_ALL_MEMORY);
  return *count;
}

CU_HELPER bool cu_warp_active(bool active, __local cu_scratch* scratch) { return cu_syncthreads_count(active, scratch, 1) != 0; }
CU_HELPER bool cu_warp_may_act(bool active) { return true; }
#if CU_GENERIC
CU_HELPER void cu_threadfence_block(void) { atomic_work_item_fence(CU_ALL_MEMORY, memory_order_acq_rel, memory_scope_work_group); }
CU_HELPER void cu_threadfence(void) { atomic_work_item_fence(CU_ALL_MEMORY, memory_order_seq_cst, memory_scope_device); }
#else
CU_HELPER void cu_threadfence_block(void) { __sync_synchronize(); }
CU_HELPER void cu_threadfence(void) { __sync_synchronize(); }
#endif
#endif

CU_HELPER bool cu_any_active(bool active, __local cu_scratch* scratch) { return cu_syncthreads_count(active, scratch, 1) != 0; }
CU_HELPER int cu_syncthreads_or(bool active, __local cu_scratch* scratch, int predicate) { return cu_syncthreads_count(active, scratch, predicate) != 0; }
CU_HELPER int cu_syncthreads_and(bool active, __local cu_scratch* scratch, int predicate) { return cu_syncthreads_count(active, scratch, !predicate) == 0; }

// Warps. Every thread calls these, the inactive ones too, so `mask` only says whose values count.

CU_HELPER uint cu_lane(void) { return cu_thread_rank() % 32; }
CU_HELPER uint cu_lanemask_eq(void) { return 1u << cu_lane(); }
CU_HELPER uint cu_lanemask_lt(void) { return cu_lanemask_eq() - 1; }
CU_HELPER uint cu_lanemask_le(void) { return cu_lanemask_eq() * 2 - 1; }
CU_HELPER uint cu_lanemask_gt(void) { return ~cu_lanemask_le(); }
CU_HELPER uint cu_lanemask_ge(void) { return ~cu_lanemask_lt(); }

#define CU_WARP bool active, __local cu_lanes* lanes

#if CU_NVIDIA
typedef struct { char unused; } cu_lanes;

#define CU_SHUFFLE(name, mode, limit, source)                                                        \
  CU_HELPER uint name(CU_WARP, uint mask, uint value, uint n, int width) {                           \
    __asm__ volatile("shfl.sync." mode ".b32 %0, %0, %1, %2, -1;" : "+r"(value) : "r"(n), "r"((32 - width) << 8 | limit)); \
    return value;                                                                                    \
  }                                                                                                  \
  CU_HELPER ulong name(CU_WARP, uint mask, ulong value, uint n, int width) {                         \
    uint low = name(active, lanes, mask, (uint)value, n, width);                                     \
    return upsample(name(active, lanes, mask, (uint)(value >> 32), n, width), low);                  \
  }

CU_HELPER uint cu_ballot(CU_WARP, uint mask, int holds) { return cu_vote(active && holds) & mask; }

#define CU_MATCH(T, bits, kind)                                                                      \
  CU_HELPER uint cu_match_any(CU_WARP, uint mask, T value) {                                         \
    uint same;                                                                                       \
    __asm__ volatile("match.any.sync." bits " %0, %1, -1;" : "=r"(same) : kind(value));              \
    return same & cu_ballot(active, lanes, mask, 1);                                                 \
  }
CU_MATCH(uint, "b32", "r")
CU_MATCH(ulong, "b64", "l")

// The hardware's match takes a turn for each different value.
CU_HELPER uint cu_match_byte(CU_WARP, uint mask, uint value) {
  uint same = cu_ballot(active, lanes, mask, 1), agree;
#pragma unroll
  for (uint bit = 1; bit < 256; bit *= 2) {
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }" : "=r"(agree) : "r"(value & bit));
    same &= agree;
  }
  return same;
}

#define CU_REDUCE(T, name, combined)                                                                 \
  CU_HELPER T name(CU_WARP, uint mask, T a) {                                                        \
    uint others = cu_ballot(active, lanes, mask, 1), own = a;                                        \
    bool whole = cu_vote(others == ~0u) == ~0u;                                                      \
    for (uint step = 1; step < 32; step = whole ? step * 2 : step + 1) {                             \
      T b = cu_shfl_xor(active, lanes, mask, whole ? (uint)a : own, step, 32);                       \
      if (others >> (cu_lane() ^ step) & 1) a = combined;                                            \
    }                                                                                                \
    return a;                                                                                        \
  }
#else
typedef struct { ulong values[1024]; bool present[1024]; } cu_lanes;

// Leaves each thread's value for its warp to read, and gives the warp's first thread.
CU_HELPER uint cu_publish(CU_WARP, ulong value) {
  barrier(CLK_LOCAL_MEM_FENCE);
  lanes->values[cu_thread_rank()] = value;
  lanes->present[cu_thread_rank()] = active;
  barrier(CU_ALL_MEMORY);
  return cu_thread_rank() - cu_lane();
}

CU_HELPER bool cu_takes_part(__local cu_lanes* lanes, uint first, uint mask, uint lane) {
  return (mask >> lane & 1) && first + lane < cu_thread_count() && lanes->present[first + lane];
}

#define CU_SHUFFLE(name, mode, limit, source)                                                        \
  CU_HELPER ulong name(CU_WARP, uint mask, ulong value, uint n, int width) {                         \
    uint first = cu_publish(active, lanes, value), lane = cu_lane(), start = lane & -width;          \
    n %= 32;                                                                                         \
    uint from = first + (source) % 32;                                                               \
    return from < cu_thread_count() ? lanes->values[from] : 0;                                       \
  }                                                                                                  \
  CU_HELPER uint name(CU_WARP, uint mask, uint value, uint n, int width) { return name(active, lanes, mask, (ulong)value, n, width); }

CU_HELPER uint cu_lanes_with(CU_WARP, uint mask, ulong value, ulong wanted) {
  uint first = cu_publish(active, lanes, value), found = 0;
  for (uint lane = 0; lane < 32; ++lane)
    found |= (uint)(cu_takes_part(lanes, first, mask, lane) && lanes->values[first + lane] == wanted) << lane;
  return found;
}
CU_HELPER uint cu_ballot(CU_WARP, uint mask, int holds) { return cu_lanes_with(active, lanes, mask, holds != 0, 1); }
CU_HELPER uint cu_match_any(CU_WARP, uint mask, ulong value) { return cu_lanes_with(active, lanes, mask, value, value); }
CU_HELPER uint cu_match_any(CU_WARP, uint mask, uint value) { return cu_lanes_with(active, lanes, mask, value, value); }
CU_HELPER uint cu_match_byte(CU_WARP, uint mask, uint value) { return cu_lanes_with(active, lanes, mask, value, value); }

#define CU_REDUCE(T, name, combined)                                                                 \
  CU_HELPER T name(CU_WARP, uint mask, T a) {                                                        \
    uint first = cu_publish(active, lanes, a);                                                       \
    for (uint lane = 0; lane < 32; ++lane) {                                                         \
      T b = lanes->values[first + lane];                                                             \
      if (lane != cu_lane() && cu_takes_part(lanes, first, mask, lane)) a = combined;                \
    }                                                                                                \
    return a;                                                                                        \
  }
#endif

CU_SHUFFLE(cu_shfl, "idx", 31, start + (n & (width - 1)))
CU_SHUFFLE(cu_shfl_up, "up", 0, lane >= start + n ? lane - n : lane)
CU_SHUFFLE(cu_shfl_down, "down", 31, lane + n < start + width ? lane + n : lane)
CU_SHUFFLE(cu_shfl_xor, "bfly", 31, (lane ^ n) < start + width ? lane ^ n : lane)

#define CU_SHUFFLE_AS(name, T, Bits) \
  CU_HELPER T name(CU_WARP, uint mask, T value, uint n, int width) { return as_##T(name(active, lanes, mask, as_##Bits(value), n, width)); }
#define CU_EXCHANGES(T, Bits)                                                                        \
  CU_SHUFFLE_AS(cu_shfl, T, Bits) CU_SHUFFLE_AS(cu_shfl_up, T, Bits)                                 \
  CU_SHUFFLE_AS(cu_shfl_down, T, Bits) CU_SHUFFLE_AS(cu_shfl_xor, T, Bits)                           \
  CU_HELPER uint cu_match_any(CU_WARP, uint mask, T value) { return cu_match_any(active, lanes, mask, as_##Bits(value)); }
CU_EXCHANGES(int, uint)
CU_EXCHANGES(float, uint)
CU_EXCHANGES(long, ulong)
#ifdef cl_khr_fp64
CU_EXCHANGES(double, ulong)
#endif

CU_HELPER uint cu_activemask(CU_WARP) { return cu_ballot(active, lanes, ~0u, 1); }
CU_HELPER int cu_any(CU_WARP, uint mask, int holds) { return cu_ballot(active, lanes, mask, holds) != 0; }
CU_HELPER int cu_all(CU_WARP, uint mask, int holds) { return cu_ballot(active, lanes, mask, !holds) == 0; }

#define CU_REDUCTIONS(T) \
  CU_REDUCE(T, cu_reduce_add, (uint)a + b) CU_REDUCE(T, cu_reduce_min, min(a, b)) CU_REDUCE(T, cu_reduce_max, max(a, b))
CU_REDUCTIONS(int)
CU_REDUCTIONS(uint)
CU_REDUCE(uint, cu_reduce_and, a & b)
CU_REDUCE(uint, cu_reduce_or, a | b)
CU_REDUCE(uint, cu_reduce_xor, a ^ b)

// Atomics, under CUDA's names. Like CUDA's, they order no other access.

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

// Integers. OpenCL takes a shift count modulo the width; CUDA shifts all bits out.

#define CU_SHIFTS(T, width, fill)                                                                    \
  CU_HELPER T cu_shl(T x, uint n) { return n < width ? x << n : 0; }                                 \
  CU_HELPER T cu_shr(T x, uint n) { return n < width ? x >> n : fill; }
CU_SHIFTS(int, 32, x >> 31)
CU_SHIFTS(uint, 32, 0)
CU_SHIFTS(long, 64, x >> 63)
CU_SHIFTS(ulong, 64, 0)

CU_HELPER int cu_abs(int x) { return x < 0 ? -(uint)x : x; }
CU_HELPER long cu_abs(long x) { return x < 0 ? -(ulong)x : x; }

#define CU_BIT_COUNTS(T, width)                                                                      \
  CU_HELPER int cu_popc(T x) { return popcount(x); }                                                 \
  CU_HELPER int cu_clz(T x) { return clz(x); }                                                       \
  CU_HELPER int cu_ffs(T x) { return x ? width - clz(x & -x) : 0; }
CU_BIT_COUNTS(int, 32)
CU_BIT_COUNTS(uint, 32)
CU_BIT_COUNTS(long, 64)
CU_BIT_COUNTS(ulong, 64)

CU_HELPER uint cu_brev(uint x) { return __builtin_bitreverse32(x); }
// NVIDIA's compiler gets __builtin_bitreverse64 wrong.
CU_HELPER ulong cu_brev(ulong x) { return upsample(cu_brev((uint)x), cu_brev((uint)(x >> 32))); }
CU_HELPER int cu_mul24(int a, int b) { return (uint)(a << 8 >> 8) * (uint)(b << 8 >> 8); }
CU_HELPER uint cu_mul24(uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }
CU_HELPER uint cu_sad(int a, int b, uint c) { return (a > b ? (uint)a - b : (uint)b - a) + c; }
CU_HELPER uint cu_sad(uint a, uint b, uint c) { return (a > b ? a - b : b - a) + c; }
CU_HELPER uint cu_funnelshift_l(uint low, uint high, uint n) { return upsample(high, low) << (n & 31) >> 32; }
CU_HELPER uint cu_funnelshift_r(uint low, uint high, uint n) { return upsample(high, low) >> (n & 31); }
CU_HELPER uint cu_funnelshift_lc(uint low, uint high, uint n) { return upsample(high, low) << min(n, 32u) >> 32; }
CU_HELPER uint cu_funnelshift_rc(uint low, uint high, uint n) { return upsample(high, low) >> min(n, 32u); }

CU_HELPER uint cu_bfe(uint x, uint start, uint count) { return cu_shr(x, start & 255) & ~cu_shl(~0u, count & 255); }
CU_HELPER uint cu_bfi(uint bits, uint x, uint start, uint count) {
  return bitselect(x, cu_shl(bits, start & 255), cu_shl(~cu_shl(~0u, count & 255), start & 255));
}

CU_HELPER uint cu_byte_perm(uint low, uint high, uint selector) {
    uint result = 0;
#if CU_NVIDIA
  __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector & 0x7777));
#else
  for (uint i = 0; i < 4; ++i)
    result |= (uint)(uchar)(upsample(high, low) >> 8 * (selector >> 4 * i & 7)) << 8 * i;
#endif

  return result;
}

// Floating point.

#define CU_MATH(T, one, root_half)                                                                   \
  CU_HELPER T cu_rcp(T x) { return one / x; }                                                        \
  CU_HELPER T cu_div(T x, T y) { return x / y; }                                                     \
  CU_HELPER T cu_rcbrt(T x) { return one / cbrt(x); }                                                \
  CU_HELPER T cu_rhypot(T x, T y) { return one / hypot(x, y); }                                      \
  CU_HELPER T cu_norm3d(T x, T y, T z) { return hypot(hypot(x, y), z); }                             \
  CU_HELPER T cu_norm4d(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }              \
  CU_HELPER T cu_rnorm3d(T x, T y, T z) { return one / cu_norm3d(x, y, z); }                         \
  CU_HELPER T cu_rnorm4d(T x, T y, T z, T w) { return one / cu_norm4d(x, y, z, w); }                 \
  CU_HELPER T cu_normcdf(T x) { return erfc(-x * root_half) / 2; }                                   \
  CU_HELPER long cu_lround(T x) { return convert_long_sat(round(x)); }                               \
  CU_WRITABLE(CU_MATH_RESULTS, T)

#define CU_MATH_RESULTS(space, T)                                                                    \
  CU_HELPER T cu_frexp(T x, space int* out) { int e; T m = frexp(x, &e); *out = e; return m; }       \
  CU_HELPER T cu_modf(T x, space T* out) { T whole; T f = modf(x, &whole); *out = whole; return f; } \
  CU_HELPER T cu_remquo(T x, T y, space int* out) { int q; T r = remquo(x, y, &q); *out = q; return r; } \
  CU_WRITABLE_TOO(CU_SINE_AND_COSINE, space, T)

#define CU_SINE_AND_COSINE(second, first, T)                                                         \
  CU_HELPER void cu_sincos(T x, first T* s, second T* c) { T cosine; *s = sincos(x, &cosine); *c = cosine; } \
  CU_HELPER void cu_sincospi(T x, first T* s, second T* c) { *s = sinpi(x); *c = cospi(x); }         \
  CU_HELPER void cu_native_sincos(T x, first T* s, second T* c) { *s = native_sin((float)x); *c = native_cos((float)x); }

// An operation that is rounded alone, never fused with its neighbour.
#if CU_NVIDIA
#define CU_ROUNDED(T, name, operator, instruction, kind) \
  CU_HELPER T name(T a, T b) { T r; __asm__(instruction " %0, %1, %2;" : "=" kind(r) : kind(a), kind(b)); return r; }
#else
#define CU_ROUNDED(T, name, operator, instruction, kind) \
  CU_HELPER T name(T a, T b) { volatile T r = a operator b; return r; }
#endif

CU_MATH(float, 1.0f, M_SQRT1_2_F)
CU_ROUNDED(float, cu_add_rn, +, "add.rn.f32", "f")
CU_ROUNDED(float, cu_sub_rn, -, "sub.rn.f32", "f")
CU_ROUNDED(float, cu_mul_rn, *, "mul.rn.f32", "f")

// NVIDIA's OpenCL has a slow pow for floats. This is 2^(y log2 x), with the
// logarithm and the product each kept as the sum of two floats.
CU_HELPER float cu_pow(float x, float y) {
  if (!(x >= FLT_MIN && x <= FLT_MAX)) return pow(x, y);
  int exponent = (as_int(x) - as_int(M_SQRT1_2_F)) >> 23;
  float f = as_float(as_int(x) - exponent * (1 << 23)) - 1;

  // ln(1 + f) = 2 (u + u^3/3 + u^5/5 + ...) for u = f / (2 + f)
  float r = native_recip(2 + f), u = f * r, u2 = u * u;
  float rest = r * fma(-u, f, fma(-2.0f, u, f));
  rest = fma(u * u2, fma(u2, fma(u2, fma(u2, fma(u2, 0.0935f, 1.0f / 9), 1.0f / 7), 1.0f / 5), 1.0f / 3), fma(rest, u2, rest));
  const float two_over_ln2 = 0x1.715476p+1f, two_over_ln2_low = 0x1.4ae0cp-25f;
  float high = fma(u, two_over_ln2, (float)exponent);
  float low = fma(u, two_over_ln2, exponent - high) + fma(rest, two_over_ln2, u * two_over_ln2_low);
  float sum = high + low;
  low += high - sum;

  float whole = rint(y * sum);
  if (!(fabs(whole) < 126)) return pow(x, y);
  float t = fma(y, low, fma(y, sum, -whole));
  float power = fma(t, fma(t, fma(t, fma(t, fma(t, fma(t, fma(t, 1.5252734e-5f, 1.5403530e-4f), 1.3333558e-3f),
                                            9.6181291e-3f), 5.5504109e-2f), 0.24022651f), M_LN2_F), 1.0f);
  return as_float(as_int(power) + (int)whole * (1 << 23));
}

CU_HELPER float cu_saturate(float x) { return fmin(fmax(x, 0.0f), 1.0f); }

#ifdef cl_khr_fp64
CU_MATH(double, 1.0, M_SQRT1_2)
CU_ROUNDED(double, cu_add_rn, +, "add.rn.f64", "d")
CU_ROUNDED(double, cu_sub_rn, -, "sub.rn.f64", "d")
CU_ROUNDED(double, cu_mul_rn, *, "mul.rn.f64", "d")
CU_HELPER double cu_pow(double x, double y) { return pow(x, y); }
CU_HELPER float cu_rsqrt_rn(float x) { return 1.0 / sqrt((double)x); }
CU_HELPER int cu_double2hiint(double x) { return as_long(x) >> 32; }
CU_HELPER int cu_double2loint(double x) { return as_long(x); }
CU_HELPER double cu_hiloint2double(int high, int low) { return as_double(upsample(high, (uint)low)); }
#endif

// Half precision, as bits: one value in a ushort, or two in a uint.

#if CU_NVIDIA
CU_HELPER float cu_half_to_float(ushort x) { float r; __asm__("cvt.f32.f16 %0, %1;" : "=f"(r) : "h"(x)); return r; }
CU_HELPER ushort cu_half_from_float(float x) { ushort r; __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(r) : "f"(x)); return r; }

#define CU_HALF_OPERATION(name, operator)                                                            \
  CU_HELPER ushort cu_half_##name(ushort a, ushort b) { __asm__(#name ".f16 %0, %0, %1;" : "+h"(a) : "h"(b)); return a; } \
  CU_HELPER uint cu_half_##name(uint a, uint b) { __asm__(#name ".f16x2 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
CU_HELPER ushort cu_half_fma(ushort a, ushort b, ushort c) { __asm__("fma.rn.f16 %0, %0, %1, %2;" : "+h"(a) : "h"(b), "h"(c)); return a; }
CU_HELPER uint cu_half_fma(uint a, uint b, uint c) { __asm__("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c)); return a; }
#else
CU_HELPER float cu_half_to_float(ushort x) { return vload_half(0, (__private half*)&x); }
CU_HELPER ushort cu_half_from_float(float x) { ushort r; vstore_half_rte(x, 0, (__private half*)&r); return isnan(x) ? 0x7fff : r; }

// A float has enough digits for the second rounding to do no harm.
#define CU_HALF_OPERATION(name, operator)                                                            \
  CU_HELPER ushort cu_half_##name(ushort a, ushort b) { return cu_half_from_float(cu_half_to_float(a) operator cu_half_to_float(b)); } \
  CU_HELPER uint cu_half_##name(uint a, uint b) { return upsample(cu_half_##name((ushort)(a >> 16), (ushort)(b >> 16)), cu_half_##name((ushort)a, (ushort)b)); }

// Here it has not, so an inexact sum is first made odd.
CU_HELPER ushort cu_half_fma(ushort a, ushort b, ushort c) {
  float product = cu_half_to_float(a) * cu_half_to_float(b), addend = cu_half_to_float(c);
  float sum = product + addend, part = sum - product, error = (product - (sum - part)) + (addend - part);
  bool nudged = isfinite(sum) && error != 0 && as_int(sum) % 2 == 0;
  return cu_half_from_float(nudged ? nextafter(sum, copysign(INFINITY, error)) : sum);
}
CU_HELPER uint cu_half_fma(uint a, uint b, uint c) {
  return upsample(cu_half_fma((ushort)(a >> 16), (ushort)(b >> 16), (ushort)(c >> 16)), cu_half_fma((ushort)a, (ushort)b, (ushort)c));
}
#endif
CU_HALF_OPERATION(add, +)
CU_HALF_OPERATION(sub, -)
CU_HALF_OPERATION(mul, *)

// Memory. OpenCL C has no bit-fields, so they are bits at an offset into their struct.

#define CU_COPY(from_space, to_space) \
  CU_HELPER to_space void* cu_memcpy(to_space void* to, from_space const void* from, ulong size) { __builtin_memcpy(to, from, size); return to; }

#define CU_READ_BYTES(space, ...)                                                                    \
  CU_HELPER ulong cu_get_bits(space const volatile void* object, uint offset, uint width) {          \
    space const uchar* bytes = (space const uchar*)object + offset / 8;                              \
    ulong value = bytes[0] >> offset % 8;                                                            \
    for (uint done = 8 - offset % 8; done < width; done += 8) value |= (ulong)*++bytes << done;      \
    return value << (64 - width) >> (64 - width);                                                    \
  }                                                                                                  \
  CU_HELPER long cu_get_signed_bits(space const volatile void* object, uint offset, uint width) {    \
    return (long)(cu_get_bits(object, offset, width) << (64 - width)) >> (64 - width);               \
  }

#define CU_WRITE_BYTES(space, ...)                                                                   \
  CU_READABLE(CU_COPY, space)                                                                        \
  CU_HELPER space void* cu_memset(space void* to, int value, ulong size) { __builtin_memset(to, value, size); return to; } \
  CU_HELPER void cu_set_bits(space volatile void* object, uint offset, uint width, ulong value) {    \
    for (space uchar* bytes = (space uchar*)object; width > 0;) {                                    \
      uint count = min(width, 8 - offset % 8), mask = ((1u << count) - 1) << offset % 8;             \
      bytes[offset / 8] = (bytes[offset / 8] & ~mask) | (value << offset % 8 & mask);                \
      value >>= count, offset += count, width -= count;                                              \
    }                                                                                                \
  }
CU_READABLE(CU_READ_BYTES, )
CU_WRITABLE(CU_WRITE_BYTES, )

// Assertions. OpenCL cannot stop a kernel: the first failure is noted, and the host reports it.

typedef struct { uint failed, block[3], thread[3]; char message[996]; } cu_assertion;

CU_HELPER void cu_assert_fail(__global cu_assertion* report, __constant char* message) {
  if (atomicExch(&report->failed, 1u)) return;
  report->block[0] = blockIdx.x, report->block[1] = blockIdx.y, report->block[2] = blockIdx.z;
  report->thread[0] = threadIdx.x, report->thread[1] = threadIdx.y, report->thread[2] = threadIdx.z;
#pragma unroll 1
  for (uint i = 0; message[i] && i + 1 < sizeof report->message; ++i) report->message[i] = message[i];
}

// clang-format on
#endif
