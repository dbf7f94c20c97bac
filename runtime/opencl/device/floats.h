// Floating point.
// clang-format off

#define CU_MATH(T, one, root_half, rest)                                                                  \
  CU_HELPER T cu_rcp(T x) { return one / x; }                                                        \
  CU_HELPER T cu_div(T x, T y) { return x / y; }                                                     \
  CU_HELPER T cu_rcbrt(T x) {                                                                        \
    T r = one / cbrt(x);                                                                             \
    return isnormal(r) ? fma(fma(-x * r, r * r, one), r / 3, r) : r;                                 \
  }                                                                                                  \
  CU_HELPER T cu_norm3d(T x, T y, T z) { return hypot(hypot(x, y), z); }                             \
  CU_HELPER T cu_norm4d(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }              \
  /* A step of Newton's method takes out the roundings of the norm. */                               \
  CU_HELPER T cu_rnorm4d(T x, T y, T z, T w) {                                                       \
    T r = one / cu_norm4d(x, y, z, w);                                                               \
    x *= r, y *= r, z *= r, w *= r;                                                                  \
    return isnormal(r) ? fma(fma(-x, x, fma(-y, y, fma(-z, z, fma(-w, w, one)))), r / 2, r) : r;     \
  }                                                                                                  \
  CU_HELPER T cu_rnorm3d(T x, T y, T z) { return cu_rnorm4d(x, y, z, (T)0); }                        \
  CU_HELPER T cu_rhypot(T x, T y) { return cu_rnorm3d(x, y, (T)0); }                                 \
  /* In the tail, erfc makes much of the rounding of its argument. */                                \
  CU_HELPER T cu_normcdf(T x) {                                                                      \
    T t = -x * root_half, lost = fma(-x, rest, fma(-x, root_half, -t)), tail = erfc(t) / 2;          \
    return t > 0 && t < 30 ? fma(-tail, lost * (t + sqrt(t * t + 2)), tail) : tail;                  \
  }                                                                                                  \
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

CU_MATH(float, 1.0f, M_SQRT1_2_F, 1.21016172e-8f)
CU_ROUNDED(float, cu_add_rn, +, "add.rn.f32", "f")
CU_ROUNDED(float, cu_sub_rn, -, "sub.rn.f32", "f")
CU_ROUNDED(float, cu_mul_rn, *, "mul.rn.f32", "f")

// NVIDIA's OpenCL has a slow pow for floats. This is 2^(y log2 x), with the
// logarithm and the product each kept as the sum of two floats.
CU_HELPER float cu_pow(float x, float y) {
  bool is_tiny = fabs(x) < FLT_MIN;
  int bits = as_int(fabs(x) * (is_tiny ? 0x1p24f : 1.0f)), exponent = (bits - as_int(M_SQRT1_2_F)) >> 23;
  float f = as_float(bits - exponent * (1 << 23)) - 1;
  exponent -= is_tiny ? 24 : 0;

  // ln(1 + f) = 2 (u + u^3/3 + u^5/5 + ...) for u = f / (2 + f)
  float r = CU_NVIDIA ? native_recip(2 + f) : 1 / (2 + f), u = f * r, u2 = u * u;
  float rest = r * fma(-u, f, fma(-2.0f, u, f));
  rest = fma(u * u2, fma(u2, fma(u2, fma(u2, fma(u2, 0.0935f, 1.0f / 9), 1.0f / 7), 1.0f / 5), 1.0f / 3), fma(rest, u2, rest));
  const float two_over_ln2 = 0x1.715476p+1f, two_over_ln2_low = 0x1.4ae0cp-25f;
  float high = fma(u, two_over_ln2, (float)exponent);
  float low = fma(u, two_over_ln2, exponent - high) + fma(rest, two_over_ln2, u * two_over_ln2_low);
  float sum = high + low;
  low += high - sum;

  float whole = rint(y * sum);
  float t = fma(y, low, fma(y, sum, -whole));
  float power = fma(t, fma(t, fma(t, fma(t, fma(t, fma(t, fma(t, 1.5252734e-5f, 1.5403530e-4f), 1.3333558e-3f),
                                            9.6181291e-3f), 5.5504109e-2f), 0.24022651f), M_LN2_F), 1.0f);
  // Two steps reach the subnormals.
  uint steps = as_int(whole + 0x1.8p23f) + 254, first = steps / 2;
  power = fabs(whole) < 160 ? power * as_float(first << 23 & 0x7f800000) * as_float((steps - first) << 23 & 0x7f800000)
          : whole < 0 ? 0 : INFINITY;
  if (x > 0 && x < INFINITY && fabs(y) < INFINITY) return power;

  if (x == 1 || y == 0) return 1;
  if (isnan(x) || isnan(y)) return x + y;
  if (isinf(y)) return x == -1 ? 1 : (fabs(x) > 1) == (y > 0) ? INFINITY : 0;
  if (x == 0 || isinf(x)) power = (x == 0) == (y < 0) ? INFINITY : 0;
  else if (y != trunc(y)) return NAN;
  return fabs(y - 2 * trunc(y / 2)) == 1 ? copysign(power, x) : power;
}

#if CU_NVIDIA && CU_ARCHITECTURE >= 80
CU_HELPER float cu_native_tanh(float x) { __asm__("tanh.approx.f32 %0, %0;" : "+f"(x)); return x; }
#else
CU_HELPER float cu_native_tanh(float x) { return tanh(x); }
#endif

CU_HELPER float cu_saturate(float x) { return fmin(fmax(x, 0.0f), 1.0f); }

#ifdef cl_khr_fp64
CU_MATH(double, 1.0, M_SQRT1_2, -4.8336466567264567e-17)
CU_ROUNDED(double, cu_add_rn, +, "add.rn.f64", "d")
CU_ROUNDED(double, cu_sub_rn, -, "sub.rn.f64", "d")
CU_ROUNDED(double, cu_mul_rn, *, "mul.rn.f64", "d")
CU_HELPER double cu_pow(double x, double y) { return pow(x, y); }
CU_HELPER float cu_rsqrt_rn(float x) { return 1.0 / sqrt((double)x); }
CU_HELPER int cu_double2hiint(double x) { return as_long(x) >> 32; }
CU_HELPER int cu_double2loint(double x) { return as_long(x); }
CU_HELPER double cu_hiloint2double(int high, int low) { return as_double(upsample(high, (uint)low)); }
#endif
