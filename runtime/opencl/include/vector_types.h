// CUDA's vector types and their make_ functions, with CUDA's sizes and alignments.
#pragma once

#ifdef __cplusplus
#define CUCL_CONSTEXPR constexpr
#else
#define CUCL_CONSTEXPR static inline
#endif

// Names that code tests for, to learn whether these types are declared.
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__

#ifndef __CUDA__
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)

#endif
#define CUCL_BOTH static inline __host__ __device__
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)

// clang-format off
#define CUCL_VECTOR(name, alignment, members, parameters, ...)                \
  typedef struct __align__(alignment) name { members; } name;                 \
  CUCL_CONSTEXPR name make_##name parameters { name v = {__VA_ARGS__}; return v; }

#define CUCL_VECTOR4(name, T, alignment)                                      \
  CUCL_VECTOR(name, alignment, T x; T y; T z; T w, (T x, T y, T z, T w), x, y, z, w)

#define CUCL_VECTORS(T, one, two, three, four)                                \
  CUCL_VECTOR(one, sizeof(T), T x, (T x), x)                                  \
  CUCL_VECTOR(two, 2 * sizeof(T), T x; T y, (T x, T y), x, y)                 \
  CUCL_VECTOR(three, sizeof(T), T x; T y; T z, (T x, T y, T z), x, y, z)      \
  CUCL_VECTOR4(four, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

CUCL_VECTORS(signed char, char1, char2, char3, char4)
CUCL_VECTORS(unsigned char, uchar1, uchar2, uchar3, uchar4)
CUCL_VECTORS(short, short1, short2, short3, short4)
CUCL_VECTORS(unsigned short, ushort1, ushort2, ushort3, ushort4)
CUCL_VECTORS(int, int1, int2, int3, int4)
CUCL_VECTORS(unsigned, uint1, uint2, uint3, uint4)
CUCL_VECTORS(long, long1, long2, long3, long4)
CUCL_VECTORS(unsigned long, ulong1, ulong2, ulong3, ulong4)
CUCL_VECTORS(long long, longlong1, longlong2, longlong3, longlong4)
CUCL_VECTORS(unsigned long long, ulonglong1, ulonglong2, ulonglong3, ulonglong4)
CUCL_VECTORS(float, float1, float2, float3, float4)
CUCL_VECTORS(double, double1, double2, double3, double4)
CUCL_VECTOR4(double4_16a, double, 16)
CUCL_VECTOR4(double4_32a, double, 32)
CUCL_VECTOR4(long4_16a, long, 16)
CUCL_VECTOR4(long4_32a, long, 32)
CUCL_VECTOR4(ulong4_16a, unsigned long, 16)
CUCL_VECTOR4(ulong4_32a, unsigned long, 32)
CUCL_VECTOR4(longlong4_16a, long long, 16)
CUCL_VECTOR4(longlong4_32a, long long, 32)
CUCL_VECTOR4(ulonglong4_16a, unsigned long long, 16)
CUCL_VECTOR4(ulonglong4_32a, unsigned long long, 32)
// clang-format on

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) : x(nx), y(ny), z(nz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
