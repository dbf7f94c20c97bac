// Integers. OpenCL takes a shift count modulo the width; CUDA shifts all bits out.
// clang-format off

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

#if CU_NVIDIA && CU_ARCHITECTURE >= 70
#define CU_DOT(T, Bytes, types) \
  CU_HELPER T cu_dp4a(T a, T b, T sum) { __asm__("dp4a." types " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b)); return sum; }
#else
#define CU_DOT(T, Bytes, types) \
  CU_HELPER T cu_dp4a(T a, T b, T sum) { int4 p = convert_int4(as_##Bytes(a)) * convert_int4(as_##Bytes(b)); return (uint)sum + (p.x + p.y + p.z + p.w); }
#endif
CU_DOT(int, char4, "s32.s32")
CU_DOT(uint, uchar4, "u32.u32")
