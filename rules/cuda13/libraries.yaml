# CUB, Thrust, cuFFT and NVTX. ../README.md describes the keys.
version: 1

names:
  # Early releases of CUDA 12 lack the successors, so the support header stands in for them.
  - mode: native
    needs: <cuda/std/functional>
    pairs:
      cub::Sum: ::cuda::std::plus<>
      cub::Difference: ::cuda::std::minus<>
      cub::Division: ::cuda::std::divides<>
      cub::Equality: ::cuda::std::equal_to<>
      cub::Inequality: ::cuda::std::not_equal_to<>
      thrust::not1: ::cuda::std::not_fn
      thrust::not2: ::cuda::std::not_fn
  - mode: native
    needs: <cuda/functional>
    pairs: {cub::Max: "::cuda::maximum<>", cub::Min: "::cuda::minimum<>"}
  - mode: native
    needs: <cuda/cmath>
    pairs: {cub::DivideAndRoundUp: "::cuda::ceil_div"}
  - mode: native
    needs: <cuda/ptx>
    pairs:
      cub::LaneId: ::cuda::ptx::get_sreg_laneid
      cub::WarpId: ::cuda::ptx::get_sreg_warpid
      cub::LaneMaskLt: ::cuda::ptx::get_sreg_lanemask_lt
      cub::LaneMaskLe: ::cuda::ptx::get_sreg_lanemask_le
      cub::LaneMaskGt: ::cuda::ptx::get_sreg_lanemask_gt
      cub::LaneMaskGe: ::cuda::ptx::get_sreg_lanemask_ge
  - mode: native
    needs: <cuda/std/utility>
    pairs: {cub::Swap: "::cuda::std::swap"}
  - mode: compatible
    needs: cu13_cub.h
    from: "cub::"
    to: "cu13::"
    list: >-
      Sum Difference Division Equality Inequality Max Min DivideAndRoundUp LaneId WarpId
      LaneMaskLt LaneMaskLe LaneMaskGt LaneMaskGe Swap
  - mode: compatible
    needs: cu13_thrust.h
    list: thrust::not1 thrust::not2
    all: cu13::not_fn

  - needs: cu13_cub.h
    from: "cub::"
    to: "cu13::"
    list: Int2Type FpLimits TransformInputIterator WARP_ANY WARP_ALL WARP_BALLOT SHR_ADD SHL_ADD IADD3
  - needs: cu13_cub.h
    from: CUB_
    to: CU13_
    list: MAX MIN QUOTIENT_FLOOR QUOTIENT_CEILING ROUND_UP_NEAREST ROUND_DOWN_NEAREST
  - pairs:
      cub::CTA_SYNC: __syncthreads
      cub::CTA_SYNC_AND: __syncthreads_and
      cub::CTA_SYNC_OR: __syncthreads_or
      cub::WARP_SYNC: __syncwarp
      cub::ThreadTrap: __trap
      cub::FMUL_RZ: __fmul_rz
      cub::FFMA_RZ: __fmaf_rz
  - needs: <thrust/iterator/constant_iterator.h>
    pairs: {cub::ConstantInputIterator: "thrust::constant_iterator"}
  - needs: <thrust/iterator/counting_iterator.h>
    pairs: {cub::CountingInputIterator: "thrust::counting_iterator"}
  - needs: <thrust/iterator/discard_iterator.h>
    pairs: {cub::DiscardOutputIterator: "thrust::discard_iterator"}
  - needs: cu13_thrust.h
    from: "thrust::"
    to: "cu13::"
    list: unary_function binary_function identity
  - from: "thrust::"
    to: "::cuda::std::"
    list: optional make_optional nullopt numeric_limits

  - list: cub::GridBarrier cub::GridBarrierLifetime
    advice: launch with cudaLaunchCooperativeKernel, and call cooperative_groups::this_grid().sync()
  - list: cub::DeviceSpmv
    advice: use cusparseSpMV
  - list: cub::BAR cub::PRMT cub::BFI
    advice: use the PTX instruction of that name, through <cuda/ptx> or asm
  - list: cub::BinaryFlip cub::MakeBinaryFlip
    advice: use a lambda that swaps its arguments
  - list: cub::If cub::Equals cub::ArrayWrapper cub::EnableIf cub::RemoveQualifiers
    advice: use conditional, is_same, array, enable_if or remove_cv from cuda::std
  - list: thrust::async thrust::device_future thrust::device_event
    advice: call the ordinary algorithm with thrust::cuda::par_nosync.on(stream)
  - list: thrust::null_type
    advice: thrust::tuple is variadic, so leave it out

  # A case label with one of these is removed, unless CUDA 12 is kept.
  - pairs:
      CUFFT_INCOMPLETE_PARAMETER_LIST: ((cufftResult)0xA /* incomplete parameter list */)
      CUFFT_PARSE_ERROR: ((cufftResult)0xC /* parse error */)
      CUFFT_LICENSE_ERROR: ((cufftResult)0xF /* license error */)

headers:
  - pairs:
      nvToolsExt.h: <nvtx3/nvToolsExt.h>
      nvToolsExtCuda.h: <nvtx3/nvToolsExtCuda.h>
      nvToolsExtCudaRt.h: <nvtx3/nvToolsExtCudaRt.h>
      nvToolsExtOpenCL.h: <nvtx3/nvToolsExtOpenCL.h>
      nvToolsExtSync.h: <nvtx3/nvToolsExtSync.h>
      cub/iterator/constant_input_iterator.cuh: <thrust/iterator/constant_iterator.h>
      cub/iterator/counting_input_iterator.cuh: <thrust/iterator/counting_iterator.h>
      cub/iterator/discard_output_iterator.cuh: <thrust/iterator/discard_iterator.h>
      cub/iterator/transform_input_iterator.cuh: <thrust/iterator/transform_iterator.h>
      thrust/limits.h: <cuda/std/limits>
      thrust/optional.h: <cuda/std/optional>
  - list: cub/grid/grid_barrier.cuh
    advice: use the grid group of <cooperative_groups.h>
  - list: cub/device/device_spmv.cuh
    advice: use cusparseSpMV
  - list: thrust/async/* thrust/future.h thrust/event.h
    advice: call the ordinary algorithms with thrust::cuda::par_nosync.on(stream)
  - list: nvgraph.h
    advice: use RAPIDS cuGraph
