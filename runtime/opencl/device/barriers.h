// Barriers.
//
// OpenCL wants every work-item of a group at every barrier. Where CUDA code lets some threads leave
// or skip one, those go along as inactive. Only NVIDIA's devices have warps to wait for; elsewhere
// the whole group waits.
// clang-format off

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
