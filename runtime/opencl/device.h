// What translated kernels need beyond OpenCL C's own library, with CUDA's meaning.
// The host library puts this text before each program.
#ifndef CUCL_DEVICE_H
#define CUCL_DEVICE_H

#ifdef __NV_CL_C_VERSION
#define CU_NVIDIA 1
#else
#define CU_NVIDIA 0
#endif

#if !CU_NVIDIA && __OPENCL_C_VERSION__ != 200 && !defined(__opencl_c_generic_address_space)
#error "translated kernels need the generic address space of OpenCL C 2.0 or 3.0"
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

// Barriers.
//
// OpenCL wants every work-item of a group at every barrier. Where CUDA code lets some threads leave
// or skip one, those go along as inactive. Only NVIDIA's devices have warps to wait for; elsewhere
// the whole group waits.

#define CU_ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
typedef struct { int count; } cu_scratch;

#if CU_NVIDIA
CU_HELPER void cu_lockstep(bool active) {}
CU_HELPER bool cu_warp_active(bool active, cu_scratch* scratch) { return active; }

CU_HELPER void cu_syncwarp(bool active, uint mask) {
  if (active) __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

CU_HELPER int cu_syncthreads_count(bool active, cu_scratch* scratch, int predicate) {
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

CU_HELPER int cu_syncthreads_count(bool active, cu_scratch* scratch, int predicate) {
  volatile __local int* count = (volatile __local int*)&scratch->count;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (cu_thread_rank() == 0) *count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (active && predicate) atomic_inc(count);
  barrier(CU_ALL_MEMORY);
  return *count;
}

CU_HELPER bool cu_warp_active(bool active, cu_scratch* scratch) { return cu_syncthreads_count(active, scratch, 1) != 0; }
CU_HELPER void cu_threadfence_block(void) { atomic_work_item_fence(CU_ALL_MEMORY, memory_order_acq_rel, memory_scope_work_group); }
CU_HELPER void cu_threadfence(void) { atomic_work_item_fence(CU_ALL_MEMORY, memory_order_seq_cst, memory_scope_device); }
#endif

CU_HELPER bool cu_any_active(bool active, cu_scratch* scratch) { return cu_syncthreads_count(active, scratch, 1) != 0; }
CU_HELPER int cu_syncthreads_or(bool active, cu_scratch* scratch, int predicate) { return cu_syncthreads_count(active, scratch, predicate) != 0; }
CU_HELPER int cu_syncthreads_and(bool active, cu_scratch* scratch, int predicate) { return cu_syncthreads_count(active, scratch, !predicate) == 0; }

// Atomics, under CUDA's names. Like CUDA's, they order no other access.

#define CU_RELAXED memory_order_relaxed, memory_scope_device
#define CU_ATOMIC(T, name, operation) \
  CU_HELPER T name(T* p, T v) { return atomic_##operation##_explicit((volatile atomic_##T*)p, v, CU_RELAXED); }
#define CU_INTEGER_ATOMICS(T)                                                                        \
  CU_ATOMIC(T, atomicAdd, fetch_add) CU_ATOMIC(T, atomicSub, fetch_sub)                              \
  CU_ATOMIC(T, atomicMin, fetch_min) CU_ATOMIC(T, atomicMax, fetch_max)                              \
  CU_ATOMIC(T, atomicAnd, fetch_and) CU_ATOMIC(T, atomicOr, fetch_or)                                \
  CU_ATOMIC(T, atomicXor, fetch_xor) CU_ATOMIC(T, atomicExch, exchange)                              \
  CU_HELPER T atomicCAS(T* p, T expected, T v) {                                                     \
    atomic_compare_exchange_strong_explicit((volatile atomic_##T*)p, &expected, v, memory_order_relaxed, CU_RELAXED); \
    return expected;                                                                                 \
  }

#if CU_NVIDIA
#define CU_PTX_ATOMIC(T, name, space, instruction, kind)                                             \
  CU_HELPER T name(space T* p, T v) {                                                                \
    T old;                                                                                           \
    __asm__ volatile(instruction " %0, [%1], %2;" : "=" kind(old) : "l"(p), kind(v) : "memory");     \
    return old;                                                                                      \
  }
#define CU_UPDATE(T, Bits, name, result, operation, kind)                                            \
  CU_PTX_ATOMIC(T, name, , "atom." operation, kind)                                                  \
  CU_PTX_ATOMIC(T, name, __global, "atom.global." operation, kind)                                   \
  CU_PTX_ATOMIC(T, name, __local, "atom.shared." operation, kind)
#else
#define CU_UPDATE(T, Bits, name, result, operation, kind)                                            \
  CU_HELPER T name(T* p, T v) {                                                                      \
    for (Bits seen = *(volatile Bits*)p;;) {                                                         \
      T old = as_##T(seen);                                                                          \
      Bits found = atomicCAS((Bits*)p, seen, as_##Bits(result));                                     \
      if (found == seen) return old;                                                                 \
      seen = found;                                                                                  \
    }                                                                                                \
  }
#endif

CU_INTEGER_ATOMICS(int)
CU_INTEGER_ATOMICS(uint)
CU_UPDATE(uint, uint, atomicInc, old >= v ? 0 : old + 1, "inc.u32", "r")
CU_UPDATE(uint, uint, atomicDec, old == 0 || old > v ? v : old - 1, "dec.u32", "r")
CU_UPDATE(float, uint, atomicAdd, old + v, "add.f32", "f")
CU_HELPER float atomicExch(float* p, float v) { return as_float(atomicExch((uint*)p, as_uint(v))); }
#ifdef CU_WIDE_ATOMICS
CU_INTEGER_ATOMICS(long)
CU_INTEGER_ATOMICS(ulong)
#ifdef cl_khr_fp64
CU_UPDATE(double, ulong, atomicAdd, old + v, "add.f64", "d")
#endif
#endif

CU_HELPER ushort atomicCAS(ushort* p, ushort expected, ushort v) {
  uint shift = ((size_t)p & 2) * 8;
  uint* word = (uint*)((uchar*)p - shift / 8);
  for (uint seen = *(volatile uint*)word;;) {
    if ((ushort)(seen >> shift) != expected) return seen >> shift;
    uint found = atomicCAS(word, seen, (seen & ~(0xffffu << shift)) | (uint)v << shift);
    if (found == seen) return expected;
    seen = found;
  }
}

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
CU_HELPER ulong cu_brev(ulong x) { return __builtin_bitreverse64(x); }
CU_HELPER int cu_mul24(int a, int b) { return (uint)(a << 8 >> 8) * (uint)(b << 8 >> 8); }
CU_HELPER uint cu_mul24(uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }
CU_HELPER uint cu_sad(int a, int b, uint c) { return (a > b ? (uint)a - b : (uint)b - a) + c; }
CU_HELPER uint cu_sad(uint a, uint b, uint c) { return (a > b ? a - b : b - a) + c; }
CU_HELPER uint cu_funnelshift_l(uint low, uint high, uint n) { return upsample(high, low) << (n & 31) >> 32; }
CU_HELPER uint cu_funnelshift_r(uint low, uint high, uint n) { return upsample(high, low) >> (n & 31); }
CU_HELPER uint cu_funnelshift_lc(uint low, uint high, uint n) { return upsample(high, low) << min(n, 32u) >> 32; }
CU_HELPER uint cu_funnelshift_rc(uint low, uint high, uint n) { return upsample(high, low) >> min(n, 32u); }

CU_HELPER uint cu_byte_perm(uint low, uint high, uint selector) {
  uint result = 0;
  for (uint i = 0; i < 4; ++i)
    result |= (uint)(uchar)(upsample(high, low) >> 8 * (selector >> 4 * i & 7)) << 8 * i;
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
  CU_HELPER void cu_sincos(T x, T* s, T* c) { T cosine; *s = sincos(x, &cosine); *c = cosine; }      \
  CU_HELPER void cu_sincospi(T x, T* s, T* c) { *s = sinpi(x); *c = cospi(x); }                      \
  CU_HELPER T cu_frexp(T x, int* out) { int e; T m = frexp(x, &e); *out = e; return m; }             \
  CU_HELPER T cu_modf(T x, T* out) { T whole; T f = modf(x, &whole); *out = whole; return f; }       \
  CU_HELPER T cu_remquo(T x, T y, int* out) { int q; T r = remquo(x, y, &q); *out = q; return r; }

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
CU_HELPER void cu_native_sincos(float x, float* s, float* c) { *s = native_sin(x); *c = native_cos(x); }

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

// Memory. OpenCL C has no bit-fields, so they are bits at an offset into their struct.

CU_HELPER void* cu_memcpy(void* to, const void* from, ulong size) { return __builtin_memcpy(to, from, size); }
CU_HELPER void* cu_memset(void* to, int value, ulong size) { return __builtin_memset(to, value, size); }

CU_HELPER ulong cu_get_bits(const volatile void* object, uint offset, uint width) {
  const uchar* bytes = (const uchar*)object + offset / 8;
  ulong value = bytes[0] >> offset % 8;
  for (uint done = 8 - offset % 8; done < width; done += 8) value |= (ulong)*++bytes << done;
  return value << (64 - width) >> (64 - width);
}

CU_HELPER long cu_get_signed_bits(const volatile void* object, uint offset, uint width) {
  return (long)(cu_get_bits(object, offset, width) << (64 - width)) >> (64 - width);
}

CU_HELPER void cu_set_bits(volatile void* object, uint offset, uint width, ulong value) {
  for (uchar* bytes = (uchar*)object; width > 0;) {
    uint count = min(width, 8 - offset % 8), mask = ((1u << count) - 1) << offset % 8;
    bytes[offset / 8] = (bytes[offset / 8] & ~mask) | (value << offset % 8 & mask);
    value >>= count, offset += count, width -= count;
  }
}

// Assertions. OpenCL cannot stop a kernel: the first failure is noted, and the host reports it.

typedef struct { uint failed, block[3], thread[3]; char message[996]; } cu_assertion;

CU_HELPER void cu_assert_fail(cu_assertion* report, __constant char* message) {
  if (atomicExch(&report->failed, 1u)) return;
  report->block[0] = blockIdx.x, report->block[1] = blockIdx.y, report->block[2] = blockIdx.z;
  report->thread[0] = threadIdx.x, report->thread[1] = threadIdx.y, report->thread[2] = threadIdx.z;
  for (uint i = 0; message[i] && i + 1 < sizeof report->message; ++i) report->message[i] = message[i];
}

// clang-format on
#endif
