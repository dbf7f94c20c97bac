// Integer intrinsics that Clang's headers lack, and that others can express.
#pragma once

#define CU_REWRITE_DOT(T, Half, Byte, Halves, Bytes)                                               \
  __device__ inline T __dp2a_lo(T a, T b, T sum) {                                                 \
    return unsigned(sum) + Half(a) * Byte(b) + Half(a >> 16) * Byte(b >> 8);                       \
  }                                                                                                \
  __device__ inline T __dp2a_hi(T a, T b, T sum) { return __dp2a_lo(a, T(b >> 16), sum); }         \
  __device__ inline T __dp2a_lo(Halves a, Bytes b, T sum) {                                        \
    return unsigned(sum) + a.x * b.x + a.y * b.y;                                                  \
  }                                                                                                \
  __device__ inline T __dp2a_hi(Halves a, Bytes b, T sum) {                                        \
    return unsigned(sum) + a.x * b.z + a.y * b.w;                                                  \
  }                                                                                                \
  __device__ inline T __dp4a(Bytes a, Bytes b, T sum) {                                            \
    return unsigned(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                          \
  }
CU_REWRITE_DOT(int, short, (signed char), short2, char4)
CU_REWRITE_DOT(unsigned, (unsigned short), (unsigned char), ushort2, uchar4)

// The minima and maxima for dynamic programming. `_relu` raises a result to at least 0.
#define CU_REWRITE_EXTREMES(op, T, type, extreme, sum)                                             \
  __device__ inline T __vi##op##3_##type(T a, T b, T c) { return extreme(extreme(a, b), c); }      \
  __device__ inline T __viadd##op##_##type(T a, T b, T c) { return extreme(T(sum), c); }
#define CU_REWRITE_RELU(op, T, type, extreme, larger)                                              \
  __device__ inline T __vi##op##_##type##_relu(T a, T b) { return larger(extreme(a, b), 0); }      \
  __device__ inline T __vi##op##3_##type##_relu(T a, T b, T c) {                                   \
    return larger(__vi##op##3_##type(a, b, c), 0);                                                 \
  }                                                                                                \
  __device__ inline T __viadd##op##_##type##_relu(T a, T b, T c) {                                 \
    return larger(__viadd##op##_##type(a, b, c), 0);                                               \
  }
#define CU_REWRITE_BY_SIGN(op, sign, T)                                                            \
  CU_REWRITE_EXTREMES(op, T, sign##32, op, unsigned(a) + b)                                        \
  CU_REWRITE_EXTREMES(op, unsigned, sign##16x2, __v##op##sign##2, __vadd2(a, b))                   \
  __device__ inline T __vib##op##_##sign##32(T a, T b, bool* isFirst) {                            \
    *isFirst = op(a, b) == a;                                                                      \
    return op(a, b);                                                                               \
  }                                                                                                \
  __device__ inline unsigned __vib##op##_##sign##16x2(unsigned a, unsigned b, bool* isHighFirst,   \
                                                      bool* isLowFirst) {                          \
    unsigned result = __v##op##sign##2(a, b);                                                      \
    *isHighFirst = (result ^ a) >> 16 == 0;                                                        \
    *isLowFirst = (result ^ a) << 16 == 0;                                                         \
    return result;                                                                                 \
  }
#define CU_REWRITE_DYNAMIC(op)                                                                     \
  CU_REWRITE_BY_SIGN(op, s, int)                                                                   \
  CU_REWRITE_BY_SIGN(op, u, unsigned)                                                              \
  CU_REWRITE_RELU(op, int, s32, op, max)                                                           \
  CU_REWRITE_RELU(op, unsigned, s16x2, __v##op##s2, __vmaxs2)
CU_REWRITE_DYNAMIC(min)
CU_REWRITE_DYNAMIC(max)

__device__ inline unsigned short __nv_bswap16(unsigned short x) { return x << 8 | x >> 8; }
__device__ inline unsigned __nv_bswap32(unsigned x) { return __byte_perm(x, 0, 0x0123); }
__device__ inline unsigned long long __nv_bswap64(unsigned long long x) {
  return (unsigned long long)__nv_bswap32(x) << 32 | __nv_bswap32(x >> 32);
}
