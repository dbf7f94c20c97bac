// RUN: %run %s -- --extended-lambda
#include "expect.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

template <int Size> __device__ cg::thread_block_tile<Size, cg::thread_block> tile() {
  return cg::tiled_partition<Size>(cg::this_thread_block());
}

int main() {
  DIGEST(int, 2969496613, [=] __device__(int i) { return tile<8>().thread_rank() + 100 * tile<8>().meta_group_rank(); });
  DIGEST(int, 1724169061, [=] __device__(int i) { return tile<16>().shfl_down(i, 3) + tile<4>().shfl(i, 1); });
  DIGEST(int, 2443388997, [=] __device__(int i) { return tile<8>().ballot(i % 3) + tile<8>().any(i == 9); });
  DIGEST(int, 4093073349, [=] __device__(int i) { return cg::reduce(tile<32>(), i, cg::plus<int>()) + cg::reduce(tile<8>(), i % 5, cg::greater<int>()); });
  DIGEST(int, 3926279005, [=] __device__(int i) { return cg::inclusive_scan(tile<16>(), i) + 3 * cg::exclusive_scan(tile<32>(), i); });
  return finish();
}
