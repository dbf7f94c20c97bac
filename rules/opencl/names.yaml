# The names that OpenCL C and runtime/opencl/device.h use. A user's name that
# collides with one gets a trailing underscore.

# No variable, member, type or function can have these names.
keywords:
  [_Bool, _Complex, _Imaginary, _Atomic, _Generic, asm, typeof, restrict,
   complex, imaginary, quad, global, local, constant, private, generic,
   kernel, read_only, write_only, read_write, uniform, pipe, vec_step, printf,
   uchar, ushort, uint, ulong, half, size_t, ptrdiff_t, intptr_t, uintptr_t,
   sampler_t, event_t, queue_t, ndrange_t, clk_event_t, reserve_id_t,
   memory_order, memory_scope, threadIdx, blockIdx, blockDim, gridDim, main,
   NULL, NAN, INFINITY, MAXFLOAT, HUGE_VAL, HUGE_VALF, CHAR_BIT, CHAR_MAX,
   CHAR_MIN, SCHAR_MAX, SCHAR_MIN, UCHAR_MAX, SHRT_MAX, SHRT_MIN, USHRT_MAX,
   INT_MAX, INT_MIN, UINT_MAX, LONG_MAX, LONG_MIN, ULONG_MAX, FP_ILOGB0,
   FP_ILOGBNAN, M_E, M_LOG2E, M_LOG10E, M_LN2, M_LN10, M_PI, M_PI_2, M_PI_4,
   M_1_PI, M_2_PI, M_2_SQRTPI, M_SQRT2, M_SQRT1_2]

keyword-patterns:
  ["__*", "CL_*", "CLK_*", "CU_*", "cl_*", "cu_*", "FLT_*", "DBL_*", "HALF_*",
   "FP_FAST_*", "M_*_F", "M_*_H", "as_*", "memory_order_*", "memory_scope_*",
   "image[123]d_*"]

# Each of these, followed by 2, 3, 4, 8 or 16, is a keyword too.
vector-elements:
  [bool, char, uchar, short, ushort, int, uint, long, ulong, half, float,
   double]

# Built-in functions. A local variable may hide one that its function does not call.
functions:
  [abs, abs_diff, acos, acosh, acospi, add_sat, all, any, asin, asinh, asinpi,
   atan, atan2, atan2pi, atanh, atanpi, atomicAdd, atomicAnd, atomicCAS,
   atomicDec, atomicExch, atomicInc, atomicMax, atomicMin, atomicOr,
   atomicSub, atomicXor, barrier, bitselect, cbrt, ceil, clamp, clz, copysign,
   cos, cosh, cospi, create_user_event, cross, ctz, degrees, distance, dot,
   enqueue_kernel, enqueue_marker, erf, erfc, exp, exp10, exp2, expm1, fabs,
   fast_distance, fast_length, fast_normalize, fdim, floor, fma, fmax, fmin,
   fmod, fract, free, frexp, hadd, hypot, ilogb, is_valid_event, isequal,
   isfinite, isgreater, isgreaterequal, isinf, isless, islessequal,
   islessgreater, isnan, isnormal, isnotequal, isordered, isunordered, ldexp,
   length, lgamma, lgamma_r, log, log10, log1p, log2, logb, mad, mad24,
   mad_hi, mad_sat, malloc, max, maxmag, mem_fence, memcpy, memset, min,
   minmag, mix, modf, mul24, mul_hi, nan, nextafter, normalize, popcount, pow,
   pown, powr, prefetch, radians, read_mem_fence, read_pipe, release_event,
   remainder, remquo, retain_event, rhadd, rint, rootn, rotate, round, rsqrt,
   select, shuffle, shuffle2, sign, signbit, sin, sincos, sinh, sinpi,
   smoothstep, sqrt, step, sub_sat, tan, tanh, tanpi, tgamma, to_global,
   to_local, to_private, trunc, upsample, wait_group_events, write_mem_fence,
   write_pipe]

function-patterns:
  ["async_work_group_*", "atom_*", "atomic_*", "convert_*", "get_global_*",
   "get_local_*", "get_group_id", "get_num_*", "get_work_dim",
   "get_enqueued_*", "get_sub_group_*", "get_max_sub_group_*", "get_image_*",
   "get_fence", "get_default_queue", "half_*", "native_*", "ndrange_*",
   "read_image*", "write_image*", "sub_group_*", "work_group_*", "vload*",
   "vstore*"]

# Macros of the C library that have the same type and value in OpenCL C.
shared-macros:
  [CHAR_BIT, SCHAR_MAX, SCHAR_MIN, UCHAR_MAX, SHRT_MAX, SHRT_MIN, USHRT_MAX,
   INT_MAX, INT_MIN, UINT_MAX, LONG_MAX, LONG_MIN, ULONG_MAX, FLT_MAX,
   FLT_MIN, FLT_EPSILON, DBL_MAX, DBL_MIN, DBL_EPSILON, M_E, M_LOG2E,
   M_LOG10E, M_LN2, M_LN10, M_PI, M_PI_2, M_PI_4, M_1_PI, M_2_PI, M_2_SQRTPI,
   M_SQRT2, M_SQRT1_2]

# CUDA's types that device.h has its own form of.
types:
  cooperative_groups::thread_block: cu_thread_block

# Host code can go on using these, as the standard library's own. Others, such
# as tuple and complex, have another layout there.
standard-equivalents:
  [cuda::std::abs, cuda::std::array, cuda::std::clamp, cuda::std::forward,
   cuda::std::make_pair, cuda::std::max, cuda::std::min, cuda::std::move,
   cuda::std::numeric_limits, cuda::std::pair, cuda::std::swap,
   cuda::std::advance, cuda::std::distance, cuda::std::iterator_traits,
   cuda::std::identity, cuda::std::plus, cuda::std::minus, cuda::std::negate,
   cuda::std::multiplies, cuda::std::divides, cuda::std::modulus,
   cuda::std::equal_to, cuda::std::not_equal_to, "cuda::std::less*",
   "cuda::std::greater*", "cuda::std::logical_*", cuda::std::bit_and,
   cuda::std::bit_or, cuda::std::bit_xor,
   "cuda::std::conditional*", "cuda::std::decay*", "cuda::std::enable_if*",
   "cuda::std::is_*", "cuda::std::remove_*", "cuda::std::*_t"]
