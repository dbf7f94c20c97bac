// Half precision, as bits: one value in a ushort, or two in a uint.
// clang-format off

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

// NVIDIA's GPUs from sm_80 on compute with bfloat16. Elsewhere cuda_bf16.h takes another way.
#if CU_NVIDIA && CU_ARCHITECTURE >= 80
#define cu_has_bfloat() true
CU_HELPER ushort cu_bfloat_from_float(float x) { ushort r; __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(r) : "f"(x)); return r; }
CU_HELPER ushort cu_bfloat_fma(ushort a, ushort b, ushort c) { __asm__("fma.rn.bf16 %0, %0, %1, %2;" : "+h"(a) : "h"(b), "h"(c)); return a; }
CU_HELPER uint cu_bfloat_fma(uint a, uint b, uint c) { __asm__("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c)); return a; }
#else
#define cu_has_bfloat() false
#define cu_bfloat_from_float(x) 0
#define cu_bfloat_fma(a, b, c) 0
#endif
