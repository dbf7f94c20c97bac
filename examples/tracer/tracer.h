// A memory tracer: prints the first accesses of each launch, and counts all.
#pragma once

namespace tracer {

constexpr unsigned Capacity = 8;

struct Entry {
  cuprobe::Event Access;
  unsigned Block, Thread;
};

static __device__ Entry Entries[Capacity];
static __device__ unsigned Count;

static __device__ void record(const cuprobe::Event &Access) {
  unsigned Index = atomicAdd(&Count, 1U);
  if (Index < Capacity)
    Entries[Index] = {Access, blockIdx.x, threadIdx.x};
}

static void print(const cuprobe::LaunchEvent &Event) {
  unsigned Total = 0;
  if (Event.kind == cuprobe::LaunchEvent::before) {
    cudaMemcpyToSymbol(Count, &Total, sizeof Total);
    return;
  }
  Entry First[Capacity];
  cudaMemcpyFromSymbol(&Total, Count, sizeof Total);
  cudaMemcpyFromSymbol(First, Entries, sizeof First);
  fprintf(stderr, "%s: %u accesses\n", Event.launch.name, Total);
  for (unsigned I = 0; I < Total && I < Capacity; ++I) {
    const cuprobe::Event &Access = First[I].Access;
    const cuprobe::Description &Place = cuprobe::describe(Access.site);
    fprintf(stderr, "  block %u thread %u %s %u bytes at %p: %s, line %u\n",
            First[I].Block, First[I].Thread,
            Access.kind == cuprobe::Event::load    ? "loads"
            : Access.kind == cuprobe::Event::store ? "stores"
                                                   : "updates",
            Access.bytes, const_cast<void *>(Access.address), Place.name,
            Place.line);
  }
}

} // namespace tracer
