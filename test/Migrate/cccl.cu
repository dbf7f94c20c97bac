// What CCCL 3 removed.
// RUN: rm -rf %t && cu-rewrite migrate --to cuda13 %s -o %t -- -std=c++11
// RUN: grep -v '^ *//' %t/cccl.cu | FileCheck %s
// RUN: cu-rewrite inspect %t/cccl.cu
#include <cub/iterator/counting_input_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <thrust/functional.h>

// CHECK-NOT: using cub::Min
using cub::Min;

// CHECK: struct Twice {
struct Twice : public thrust::unary_function<int, int> {
  __host__ __device__ int operator()(int v) const { return 2 * v; }
};
struct Sum {};

template <class T> __device__ T fold(T v) {
  __shared__ typename cub::WarpReduce<T>::TempStorage storage;
  // CHECK: Reduce(v, ::cuda::maximum<>()) + ::cuda::minimum<>{}(v, v);
  return cub::WarpReduce<T>(storage).Reduce(v, ::cub::Max()) + Min{}(v, v);
}

__global__ void use(int *out) {
  // CHECK: cu13::TransformInputIterator<int, Twice, thrust::counting_iterator<int>> even(
  cub::TransformInputIterator<int, Twice, cub::CountingInputIterator<int, long>> even(
      cub::CountingInputIterator<int>(0), Twice());
  using namespace cub;
  // CHECK: ::cuda::ceil_div(*out, 4) + CU13_MAX(1, 2u) + ::cuda::ptx::get_sreg_laneid();
  *out = fold(even[2]) + DivideAndRoundUp(*out, 4) + CUB_MAX(1, 2u) + cub::LaneId();
  // CHECK: int narrow{cu13::DivideAndRoundUp(*out, sizeof(int))};
  int narrow{cub::DivideAndRoundUp(*out, sizeof(int))};
  // CHECK: ::Sum own;
  ::Sum own;
  cub::CTA_SYNC();
  *out += thrust::identity<bool>()(5) + cub::Int2Type<3>::VALUE;
}
