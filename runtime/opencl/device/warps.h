// Warps. Every thread calls these, the inactive ones too, so `mask` only says whose values count.
// clang-format off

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

#if CU_ARCHITECTURE >= 80
#define CU_REDUCE_AT_ONCE(operation) if (whole) { __asm__ volatile("redux.sync." operation " %0, %0, -1;" : "+r"(a)); return a; }
#else
#define CU_REDUCE_AT_ONCE(operation)
#endif
#define CU_REDUCE(T, name, combined, operation)                                                      \
  CU_HELPER T name(CU_WARP, uint mask, T a) {                                                        \
    uint others = cu_ballot(active, lanes, mask, 1), own = a;                                        \
    bool whole = cu_vote(others == ~0u) == ~0u;                                                      \
    CU_REDUCE_AT_ONCE(operation)                                                                     \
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

#define CU_REDUCE(T, name, combined, operation)                                                      \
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

#define CU_REDUCTIONS(T, type)                                                                       \
  CU_REDUCE(T, cu_reduce_add, (uint)a + b, "add." type)                                              \
  CU_REDUCE(T, cu_reduce_min, min(a, b), "min." type) CU_REDUCE(T, cu_reduce_max, max(a, b), "max." type)
CU_REDUCTIONS(int, "s32")
CU_REDUCTIONS(uint, "u32")
CU_REDUCE(uint, cu_reduce_and, a & b, "and.b32")
CU_REDUCE(uint, cu_reduce_or, a | b, "or.b32")
CU_REDUCE(uint, cu_reduce_xor, a ^ b, "xor.b32")
