# CUDA's device functions, and what each becomes in OpenCL C. A name that starts
# with cu_, and each atomic, is defined in runtime/opencl/device.
#
# The target must return the same type as the original. Arguments are cast to
# the original's parameter types, which picks the right overload.
# A leading __builtin_ is ignored.

# Also NAMEf and std::NAME. Every number is converted to the call's floating type.
math:
  abs: fabs
  acos: acos
  acosh: acosh
  asin: asin
  asinh: asinh
  atan: atan
  atan2: atan2
  atanh: atanh
  cbrt: cbrt
  ceil: ceil
  copysign: copysign
  cos: cos
  cosh: cosh
  cospi: cospi
  erf: erf
  erfc: erfc
  exp: exp
  exp10: exp10
  exp2: exp2
  expm1: expm1
  fabs: fabs
  fdim: fdim
  fdivide: cu_div
  floor: floor
  fma: fma
  fmax: fmax
  fmin: fmin
  fmod: fmod
  hypot: hypot
  ilogb: ilogb
  isfinite: isfinite
  isgreater: isgreater
  isgreaterequal: isgreaterequal
  isinf: isinf
  isless: isless
  islessequal: islessequal
  islessgreater: islessgreater
  isnan: isnan
  isnormal: isnormal
  isunordered: isunordered
  lgamma: lgamma
  llrint: convert_long_sat_rte
  llround: cu_lround
  log: log
  log10: log10
  log1p: log1p
  log2: log2
  logb: logb
  lrint: convert_long_sat_rte
  lround: cu_lround
  max: fmax
  min: fmin
  modf: cu_modf
  nearbyint: rint
  nextafter: nextafter
  norm3d: cu_norm3d
  norm4d: cu_norm4d
  normcdf: cu_normcdf
  pow: cu_pow
  rcbrt: cu_rcbrt
  remainder: remainder
  remquo: cu_remquo
  rhypot: cu_rhypot
  rint: rint
  rnorm3d: cu_rnorm3d
  rnorm4d: cu_rnorm4d
  round: round
  rsqrt: rsqrt
  signbit: signbit
  sin: sin
  sincos: cu_sincos
  sincospi: cu_sincospi
  sinh: sinh
  sinpi: sinpi
  sqrt: sqrt
  tan: tan
  tanh: tanh
  tanpi: tanpi
  tgamma: tgamma
  trunc: trunc

# Like math, but only the first argument is converted.
math-with-exponent:
  frexp: cu_frexp
  ldexp: ldexp
  scalbn: ldexp

# What a math function becomes when it is called for integers.
integer:
  abs: cu_abs
  max: max
  min: min

# What a math function of floats becomes under --use_fast_math.
fast:
  cos: native_cos
  exp: native_exp
  exp10: native_exp10
  fdivide: native_divide
  log: native_log
  log10: native_log10
  log2: native_log2
  pow: native_powr
  sin: native_sin
  sincos: cu_native_sincos
  tan: native_tan
  tanh: cu_native_tanh

# The result depends on the arguments alone.
pure:
  __cosf: native_cos
  __exp10f: native_exp10
  __expf: native_exp
  __fdividef: native_divide
  __log10f: native_log10
  __log2f: native_log2
  __logf: native_log
  __powf: native_powr
  __sinf: native_sin
  __tanf: native_tan
  __tanhf: cu_native_tanh
  __saturatef: cu_saturate
  __fadd_rn: cu_add_rn
  __fsub_rn: cu_sub_rn
  __fmul_rn: cu_mul_rn
  __fdiv_rn: cu_div
  __frcp_rn: cu_rcp
  __fsqrt_rn: sqrt
  __frsqrt_rn: cu_rsqrt_rn
  __fmaf_rn: fma
  __fmaf_ieee_rn: fma
  __dadd_rn: cu_add_rn
  __dsub_rn: cu_sub_rn
  __dmul_rn: cu_mul_rn
  __ddiv_rn: cu_div
  __drcp_rn: cu_rcp
  __dsqrt_rn: sqrt
  __fma_rn: fma
  __finite: isfinite
  __finitef: isfinite
  __isinf: isinf
  __isinff: isinf
  __isnan: isnan
  __isnanf: isnan
  __signbitf: signbit
  __signbitd: signbit
  __isfinited: isfinite
  labs: cu_abs
  llabs: cu_abs
  std::labs: cu_abs
  std::llabs: cu_abs
  umin: min
  umax: max
  llmin: min
  llmax: max
  ullmin: min
  ullmax: max
  __brev: cu_brev
  __brevll: cu_brev
  __byte_perm: cu_byte_perm
  __clz: cu_clz
  __clzll: cu_clz
  __ffs: cu_ffs
  __ffsll: cu_ffs
  __popc: cu_popc
  __popcll: cu_popc
  popcount: cu_popc
  popcountl: cu_popc
  popcountll: cu_popc
  clz: cu_clz
  clzl: cu_clz
  clzll: cu_clz
  __funnelshift_l: cu_funnelshift_l
  __funnelshift_lc: cu_funnelshift_lc
  __funnelshift_r: cu_funnelshift_r
  __funnelshift_rc: cu_funnelshift_rc
  __hadd: hadd
  __rhadd: rhadd
  __uhadd: hadd
  __urhadd: rhadd
  __mul24: cu_mul24
  __umul24: cu_mul24
  __mulhi: mul_hi
  __umulhi: mul_hi
  __mul64hi: mul_hi
  __umul64hi: mul_hi
  __sad: cu_sad
  __usad: cu_sad
  __float_as_int: as_int
  __float_as_uint: as_uint
  __int_as_float: as_float
  __uint_as_float: as_float
  __double_as_longlong: as_long
  __longlong_as_double: as_double
  __double2hiint: cu_double2hiint
  __double2loint: cu_double2loint
  __hiloint2double: cu_hiloint2double
  __float2int_rn: convert_int_sat_rte
  __float2int_rz: convert_int_sat_rtz
  __float2int_ru: convert_int_sat_rtp
  __float2int_rd: convert_int_sat_rtn
  __float2uint_rn: convert_uint_sat_rte
  __float2uint_rz: convert_uint_sat_rtz
  __float2uint_ru: convert_uint_sat_rtp
  __float2uint_rd: convert_uint_sat_rtn
  __float2ll_rn: convert_long_sat_rte
  __float2ll_rz: convert_long_sat_rtz
  __float2ll_ru: convert_long_sat_rtp
  __float2ll_rd: convert_long_sat_rtn
  __float2ull_rn: convert_ulong_sat_rte
  __float2ull_rz: convert_ulong_sat_rtz
  __float2ull_ru: convert_ulong_sat_rtp
  __float2ull_rd: convert_ulong_sat_rtn
  __double2int_rn: convert_int_sat_rte
  __double2int_rz: convert_int_sat_rtz
  __double2int_ru: convert_int_sat_rtp
  __double2int_rd: convert_int_sat_rtn
  __double2uint_rn: convert_uint_sat_rte
  __double2uint_rz: convert_uint_sat_rtz
  __double2uint_ru: convert_uint_sat_rtp
  __double2uint_rd: convert_uint_sat_rtn
  __double2ll_rn: convert_long_sat_rte
  __double2ll_rz: convert_long_sat_rtz
  __double2ll_ru: convert_long_sat_rtp
  __double2ll_rd: convert_long_sat_rtn
  __double2ull_rn: convert_ulong_sat_rte
  __double2ull_rz: convert_ulong_sat_rtz
  __double2ull_ru: convert_ulong_sat_rtp
  __double2ull_rd: convert_ulong_sat_rtn
  __int2float_rn: convert_float_rte
  __int2float_rz: convert_float_rtz
  __int2float_ru: convert_float_rtp
  __int2float_rd: convert_float_rtn
  __uint2float_rn: convert_float_rte
  __uint2float_rz: convert_float_rtz
  __uint2float_ru: convert_float_rtp
  __uint2float_rd: convert_float_rtn
  __ll2float_rn: convert_float_rte
  __ll2float_rz: convert_float_rtz
  __ll2float_ru: convert_float_rtp
  __ll2float_rd: convert_float_rtn
  __ull2float_rn: convert_float_rte
  __ull2float_rz: convert_float_rtz
  __ull2float_ru: convert_float_rtp
  __ull2float_rd: convert_float_rtn
  __double2float_rn: convert_float_rte
  __double2float_rz: convert_float_rtz
  __double2float_ru: convert_float_rtp
  __double2float_rd: convert_float_rtn
  __ll2double_rn: convert_double_rte
  __ll2double_rz: convert_double_rtz
  __ll2double_ru: convert_double_rtp
  __ll2double_rd: convert_double_rtn
  __ull2double_rn: convert_double_rte
  __ull2double_rz: convert_double_rtz
  __ull2double_ru: convert_double_rtp
  __ull2double_rd: convert_double_rtn
  __int2double_rn: convert_double
  __uint2double_rn: convert_double
  __dp4a: cu_dp4a
  __cucl_half_to_float: cu_half_to_float
  __cucl_half_from_float: cu_half_from_float
  __cucl_half_add: cu_half_add
  __cucl_half_sub: cu_half_sub
  __cucl_half_mul: cu_half_mul
  __cucl_half_fma: cu_half_fma
  __cucl_has_bfloat: cu_has_bfloat
  __cucl_bfloat_from_float: cu_bfloat_from_float
  __cucl_bfloat_fma: cu_bfloat_fma

# They read or write memory.
stateful:
  clock: cu_clock
  clock64: cu_clock
  __sincosf: cu_native_sincos
  __threadfence: cu_threadfence
  __threadfence_block: cu_threadfence_block
  __threadfence_system: cu_threadfence
  memcpy: cu_memcpy
  memset: cu_memset
  atomicAdd: atomicAdd
  atomicAdd_block: atomicAdd
  atomicAdd_system: atomicAdd
  atomicAnd: atomicAnd
  atomicAnd_block: atomicAnd
  atomicAnd_system: atomicAnd
  atomicCAS: atomicCAS
  atomicCAS_block: atomicCAS
  atomicCAS_system: atomicCAS
  atomicDec: atomicDec
  atomicDec_block: atomicDec
  atomicDec_system: atomicDec
  atomicExch: atomicExch
  atomicExch_block: atomicExch
  atomicExch_system: atomicExch
  atomicInc: atomicInc
  atomicInc_block: atomicInc
  atomicInc_system: atomicInc
  atomicMax: atomicMax
  atomicMax_block: atomicMax
  atomicMax_system: atomicMax
  atomicMin: atomicMin
  atomicMin_block: atomicMin
  atomicMin_system: atomicMin
  atomicOr: atomicOr
  atomicOr_block: atomicOr
  atomicOr_system: atomicOr
  atomicSub: atomicSub
  atomicSub_block: atomicSub
  atomicSub_system: atomicSub
  atomicXor: atomicXor
  atomicXor_block: atomicXor
  atomicXor_system: atomicXor

# The original's arguments only say which group is meant, and are dropped.
barrier:
  __syncthreads: barrier
  cooperative_groups::sync: barrier
  cooperative_groups::thread_block::sync: barrier

# All threads of the block call the target, and tell it whether they take part.
warp-barrier:
  __syncwarp: cu_syncwarp

# The same, with shared memory to exchange values through.
warp:
  __activemask: cu_activemask
  __all_sync: cu_all
  __any_sync: cu_any
  __ballot_sync: cu_ballot
  __cucl_match_byte: cu_match_byte
  __match_any_sync: cu_match_any
  __reduce_add_sync: cu_reduce_add
  __reduce_and_sync: cu_reduce_and
  __reduce_max_sync: cu_reduce_max
  __reduce_min_sync: cu_reduce_min
  __reduce_or_sync: cu_reduce_or
  __reduce_xor_sync: cu_reduce_xor
  __shfl_down_sync: cu_shfl_down
  __shfl_sync: cu_shfl
  __shfl_up_sync: cu_shfl_up
  __shfl_xor_sync: cu_shfl_xor

# The same, with a word of shared memory to count in.
counting:
  __syncthreads_and: cu_syncthreads_and
  __syncthreads_count: cu_syncthreads_count
  __syncthreads_or: cu_syncthreads_or

# Questions to the block, which take no arguments in OpenCL.
block-query:
  cooperative_groups::group_size: cu_thread_count
  cooperative_groups::this_thread_block: cu_this_thread_block
  cooperative_groups::thread_block::num_threads: cu_thread_count
  cooperative_groups::thread_block::size: cu_thread_count
  cooperative_groups::thread_block::thread_rank: cu_thread_rank
  cooperative_groups::thread_rank: cu_thread_rank

# They return a built-in index as a dim3.
index:
  cooperative_groups::thread_block::dim_threads: blockDim
  cooperative_groups::thread_block::group_dim: blockDim
  cooperative_groups::thread_block::group_index: blockIdx
  cooperative_groups::thread_block::thread_index: threadIdx

# Loads with a cache hint become plain loads.
load: [__ldca, __ldcs, __ldg, __ldlu]

# These pass by a cache, and so see other blocks' stores.
fresh-load: [__ldcg, __ldcv]

# Stores with a cache hint become plain stores.
store: [__stcg, __stcs, __stwb, __stwt]

# They stand for their first argument.
identity:
  - assume_aligned
  - expect
  - launder
  - std::as_const
  - std::forward
  - std::move
  - cuda::std::forward
  - cuda::std::move

# Hints that change no result.
hint: [__nanosleep, assume, prefetch, unreachable]

# Inline PTX of one instruction, with no blanks between its operands.
instructions:
  "mov.u32 %0,%laneid": cu_lane
  "mov.b32 %0,%laneid": cu_lane
  "mov.s32 %0,%laneid": cu_lane
  "mov.u32 %0,%lanemask_eq": cu_lanemask_eq
  "mov.u32 %0,%lanemask_ge": cu_lanemask_ge
  "mov.u32 %0,%lanemask_gt": cu_lanemask_gt
  "mov.u32 %0,%lanemask_le": cu_lanemask_le
  "mov.u32 %0,%lanemask_lt": cu_lanemask_lt
  "mov.u32 %0,%clock": cu_clock
  "mov.u64 %0,%clock64": cu_clock
  "shf.l.wrap.b32 %0,%1,%2,%3": cu_funnelshift_l
  "shf.r.wrap.b32 %0,%1,%2,%3": cu_funnelshift_r
  "shf.l.clamp.b32 %0,%1,%2,%3": cu_funnelshift_lc
  "shf.r.clamp.b32 %0,%1,%2,%3": cu_funnelshift_rc
  "bfe.u32 %0,%1,%2,%3": cu_bfe
  "bfi.b32 %0,%1,%2,%3,%4": cu_bfi
  "cvt.rni.sat.s8.f32 %0,%1": convert_char_sat_rte
  "ex2.approx.f32 %0,%1": native_exp2
  "ex2.approx.ftz.f32 %0,%1": native_exp2
  "lg2.approx.f32 %0,%1": native_log2
  "lg2.approx.ftz.f32 %0,%1": native_log2
  "rcp.approx.f32 %0,%1": native_recip
  "rcp.approx.ftz.f32 %0,%1": native_recip
  "rsqrt.approx.f32 %0,%1": native_rsqrt
  "rsqrt.approx.ftz.f32 %0,%1": native_rsqrt
  "sqrt.approx.f32 %0,%1": native_sqrt
  "sqrt.approx.ftz.f32 %0,%1": native_sqrt
  "sin.approx.f32 %0,%1": native_sin
  "sin.approx.ftz.f32 %0,%1": native_sin
  "cos.approx.f32 %0,%1": native_cos
  "cos.approx.ftz.f32 %0,%1": native_cos
  "tanh.approx.f32 %0,%1": cu_native_tanh
  "membar.cta ": cu_threadfence_block
  "membar.gl ": cu_threadfence
  "membar.sys ": cu_threadfence
