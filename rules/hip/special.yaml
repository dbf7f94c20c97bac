# What takes more than another prefix. ../README.md describes the keys.
version: 1

names:
  - pairs:
      cudaDataType_t: hipDataType
      cudaDeviceAttr: hipDeviceAttribute_t
      cudaDeviceBlockingSync: hipDeviceScheduleBlockingSync
      cudaDeviceProp: hipDeviceProp_t
      cudaError: hipError_t
      cudaErrorCudartUnloading: hipErrorDeinitialized
      cudaErrorDeviceAlreadyInUse: hipErrorContextAlreadyInUse
      cudaErrorDeviceUninitialized: hipErrorInvalidContext
      cudaErrorECCUncorrectable: hipErrorECCNotCorrectable
      cudaErrorInvalidKernelImage: hipErrorInvalidImage
      cudaErrorInvalidPtx: hipErrorInvalidKernelFile
      cudaErrorLaunchTimeout: hipErrorLaunchTimeOut
      cudaErrorMemoryAllocation: hipErrorOutOfMemory
      cudaErrorNoKernelImageForDevice: hipErrorNoBinaryForGpu
      cudaErrorSymbolNotFound: hipErrorNotFound
      cudaErrorUnmapBufferObjectFailed: hipErrorUnmapFailed
      cudaFreeHost: hipHostFree
      cudaFuncCache: hipFuncCache_t
      cudaGraphicsMapFlagsNone: hipGraphicsRegisterFlagsNone
      cudaGraphicsMapFlagsReadOnly: hipGraphicsRegisterFlagsReadOnly
      cudaGraphicsMapFlagsWriteDiscard: hipGraphicsRegisterFlagsWriteDiscard
      cudaHostAlloc: hipHostMalloc
      cudaLimit: hipLimit_t
      cudaMallocHost: hipHostMalloc
      cudaPointerAttributes: hipPointerAttribute_t
      cudaThreadExit: hipDeviceReset
      cudaDevAttrGlobalMemoryBusWidth: hipDeviceAttributeMemoryBusWidth
      cudaDevAttrGpuOverlap: hipDeviceAttributeDeviceOverlap
      cudaDevAttrMaxBlocksPerMultiprocessor: hipDeviceAttributeMaxBlocksPerMultiProcessor
      cudaDevAttrMaxSharedMemoryPerBlockOptin: hipDeviceAttributeSharedMemPerBlockOptin
      cudaDevAttrMaxTexture1DLinearWidth: hipDeviceAttributeMaxTexture1DLinear
      cudaDevAttrMultiProcessorCount: hipDeviceAttributeMultiprocessorCount
      cudaDevAttrPciDomainId: hipDeviceAttributePciDomainID
      cudaDevAttrReservedSharedMemoryPerBlock: hipDeviceAttributeReservedSharedMemPerBlock
  - from: cudaThread
    to: hipDevice
    list: Synchronize GetLimit SetLimit GetCacheConfig SetCacheConfig
  - from: cudaSurfaceType
    to: hipTextureType
    list: 1D 2D 3D Cubemap 1DLayered 2DLayered CubemapLayered
  - needs: hip_extras.h
    pairs: {cudaMemLocationTypeHost: "hipx::hostLocation"}

  # The driver.
  - pairs:
      CUcontext: hipCtx_t
      CUdevice: hipDevice_t
      CUdevice_attribute: hipDeviceAttribute_t
      CUdeviceptr: hipDeviceptr_t
      CUevent: hipEvent_t
      CUevent_st: ihipEvent_t
      CUfunction: hipFunction_t
      CUmodule: hipModule_t
      CUresult: hipError_t
      CUstream: hipStream_t
      CUstream_st: ihipStream_t
      CUDA_SUCCESS: hipSuccess
      cuDeviceGetCount: hipGetDeviceCount
      cuEventCreate: hipEventCreateWithFlags
      cuGetErrorName: hipDrvGetErrorName
      cuGetErrorString: hipDrvGetErrorString
      cuLaunchKernel: hipModuleLaunchKernel
      cuMemAlloc: hipMalloc
      cuMemAllocManaged: hipMallocManaged
      cuMemFree: hipFree
      cuMemFreeHost: hipHostFree
      cuMemHostAlloc: hipHostMalloc
      cuModuleLoadFatBinary: hipModuleLoadData
      cuStreamCreate: hipStreamCreateWithFlags

  # The libraries.
  - pairs:
      cub: hipcub
      thrust::cuda: thrust::hip
      thrust::system::cuda: thrust::system::hip
      cuda_category: hip_category
      cublasStatus: hipblasStatus_t
      nv_bfloat16: __hip_bfloat16
      nv_bfloat162: __hip_bfloat162
      __nv_half: __half
      nvrtcGetCUBIN: hiprtcGetCode
      nvrtcGetCUBINSize: hiprtcGetCodeSize
      nvrtcGetPTX: hiprtcGetCode
      nvrtcGetPTXSize: hiprtcGetCodeSize
      nvtxMarkA: roctxMarkA
      nvtxRangePop: roctxRangePop
      nvtxRangePush: roctxRangePushA
      nvtxRangePushA: roctxRangePushA

  # Each #if takes the branch that it took for CUDA.
  - all: __HIPCC__
    list: __CUDACC__ __NVCC__
  - all: HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
    list: __CUDA_RUNTIME_H__ __CUDA_RUNTIME_API_H__ __DRIVER_TYPES_H__
  - pairs:
      __CUDA_FP16_H__: HIP_INCLUDE_HIP_HIP_FP16_H
      CUBLAS_API_H_: HIPBLAS_H
      CURAND_H_: HIPRAND_H_
      _CUFFT_H_: HIPFFT_H_
  - tested: __HIP_DEVICE_COMPILE__
    pairs: {__CUDA_ARCH__: (__HIP_DEVICE_COMPILE__ * 750)}
  - tested: HIP_VERSION
    pairs:
      CUDA_VERSION: 13000 /* the CUDA version */
      CUDART_VERSION: 13000 /* the CUDA version */
  - tested: __HIPCC__
    pairs:
      __CUDACC_VER_MAJOR__: 13 /* the CUDA version */
      __CUDACC_VER_MINOR__: 0 /* the CUDA version */
  - pairs:
      CUDART_CB: /* callback */
      CUDARTAPI: /* runtime call */
      CUDA_API_PER_THREAD_DEFAULT_STREAM: HIP_API_PER_THREAD_DEFAULT_STREAM
      __grid_constant__: /* grid constant */
      __builtin_align__: __align__

  # Device code.
  - needs: hip_warp32.h
    pairs: {warpSize: "warp32::size"}
  - needs: hip_warp32.h
    from: __
    to: "warp32::"
    kind: warp-size
    warning: >-
      assumes a warp of 32 threads, and a wavefront may have 64; it now works on 32 lanes of the
      wavefront
    list: >-
      activemask all all_sync any any_sync ballot ballot_sync match_all_sync match_any_sync
      reduce_add_sync reduce_and_sync reduce_max_sync reduce_min_sync reduce_or_sync
      reduce_xor_sync shfl shfl_down shfl_down_sync shfl_sync shfl_up shfl_up_sync shfl_xor
      shfl_xor_sync uni_sync
  - needs: hip_warp32.h
    pairs: {__syncwarp: "warp32::syncwarp"}
  - common: true
    kind: warp-size
    warning: works on a whole wavefront by default, which may be 64 threads and not a warp of 32
    list: >-
      cub::WarpExchange cub::WarpLoad cub::WarpMergeSort cub::WarpReduce cub::WarpScan
      cub::WarpStore cooperative_groups::coalesced_threads
  - kind: warp-size
    warning: may give 64, while the migrated device code keeps warps of 32 threads
    pairs:
      cudaDevAttrWarpSize: hipDeviceAttributeWarpSize
      CU_DEVICE_ATTRIBUTE_WARP_SIZE: hipDeviceAttributeWarpSize
  - needs: hip_extras.h
    pairs:
      __dp4a: hipx::dp4a
      __ldca: hipx::load
      __ldcs: hipx::load
      __ldlu: hipx::load
      __ldcg: hipx::loadFresh
      __ldcv: hipx::loadFresh
      __nanosleep: hipx::nanosleep
      __nv_atomic_exchange_n: hipx::atomicExchange
      __nv_atomic_fetch_add: hipx::atomicFetchAdd
      __nv_atomic_load_n: hipx::atomicLoad
      __nv_atomic_store_n: hipx::atomicStore
      __stcs: hipx::store
      __stwb: hipx::store
      __stcg: hipx::storeThrough
      __stwt: hipx::storeThrough
  - from: __NV_ATOMIC_
    to: __ATOMIC_
    list: RELAXED CONSUME ACQUIRE RELEASE ACQ_REL SEQ_CST
  - pairs:
      __NV_THREAD_SCOPE_BLOCK: __HIP_MEMORY_SCOPE_WORKGROUP
      __NV_THREAD_SCOPE_DEVICE: __HIP_MEMORY_SCOPE_AGENT
      __NV_THREAD_SCOPE_SYSTEM: __HIP_MEMORY_SCOPE_SYSTEM
      __brkpt: __builtin_debugtrap
      __float2bfloat16_rn: __float2bfloat16
      __tanhf: tanhf
      __trap: __builtin_trap
      atomicAdd_block: atomicAdd
      atomicAnd_block: atomicAnd
      atomicCAS_block: atomicCAS
      atomicDec_block: atomicDec
      atomicExch_block: atomicExch
      atomicInc_block: atomicInc
      atomicMax_block: atomicMax
      atomicMin_block: atomicMin
      atomicOr_block: atomicOr
      atomicSub_block: atomicSub
      atomicXor_block: atomicXor
      double4_16a: double4
      double4_32a: double4
      longlong4_16a: longlong4
      ulonglong4_16a: ulonglong4
      make_double4_16a: make_double4
      make_double4_32a: make_double4
      make_longlong4_16a: make_longlong4
      make_ulonglong4_16a: make_ulonglong4
  - common: true
    needs: hip_extras.h
    to: "hipx::"
    list: umax umin llmax llmin ullmax ullmin

  # Early releases of HIP have no header for these.
  - pairs:
      CUDART_INF: __builtin_inf()
      CUDART_INF_F: __builtin_inff()
      CUDART_NAN: __builtin_nan("")
      CUDART_NAN_F: __builtin_nanf("")
      CUDART_MAX_NORMAL_F: __FLT_MAX__
      CUDART_MIN_DENORM_F: __FLT_DENORM_MIN__
      CUDART_ONE_F: 1.0F
      CUDART_ZERO_F: 0.0F
      CUDART_PI: M_PI
      CUDART_PI_F: ((float)M_PI)
      CUDART_PIO2: M_PI_2
      CUDART_PIO2_F: ((float)M_PI_2)
      CUDART_PIO4: M_PI_4
      CUDART_PIO4_F: ((float)M_PI_4)
      CUDART_2_OVER_PI: M_2_PI
      CUDART_2_OVER_PI_F: ((float)M_2_PI)
      CUDART_L2E: M_LOG2E
      CUDART_L2E_F: ((float)M_LOG2E)
      CUDART_LN2: M_LN2
      CUDART_LN2_F: ((float)M_LN2)
      CUDART_LNT: M_LN10
      CUDART_LNT_F: ((float)M_LN10)
      CUDART_SQRT_HALF: M_SQRT1_2
      CUDART_SQRT_HALF_F: ((float)M_SQRT1_2)
      CUDART_SQRT_TWO: M_SQRT2
      CUDART_SQRT_TWO_F: ((float)M_SQRT2)

  - list: >-
      __v[a-z]*[24] __vi[a-z3]*_[su]* __dp2a_* __h*_rn __h*_relu __h*_mask __hcmadd
      __float*2bfloat16*_r? __bfloat162*_r? __*2bfloat16_r? __fmaf_ieee_* htanh* h2tanh*
    advice: write the arithmetic out
  - list: __[fd]add_r[duz] __[fd]sub_r[duz] __[fd]mul_r[duz] __[fd]div_r[duz] __[fd]rcp_r[duz]
      __[fd]sqrt_r[duz] __fma_r[duz] __fmaf_r[duz]
    kind: unsupported
    warning: is in HIP only with -DOCML_BASIC_ROUNDED_OPERATIONS
  - list: atomicInc_system atomicDec_system
    advice: use a loop around atomicCAS_system
  - list: >-
      __cluster* __threadfence_cluster __barrier_sync* __cvta_* __is[A-Z]* __pipeline_* __mbarrier_*
      __prof_trigger cooperative_groups::*cluster* cooperative_groups::*memcpy_async*
      cooperative_groups::block_tile_memory cooperative_groups::labeled_partition
      cooperative_groups::binary_partition
    advice: it is a feature of NVIDIA's GPUs, so write this part anew
  - list: >-
      cuda[A-Z]* cu[A-Z]* CU[a-z]* CU_* CUDA_* CUDART_* cublas* CUBLAS_* cufft* CUFFT_* curand*
      CURAND_* cusparse* CUSPARSE_* nvrtc* NVRTC_* nvtx* __nv_* __NV_*
    advice: no counterpart is known, so change it by hand

headers:
  - all: <hip/hip_runtime.h>
    list: >-
      cuda.h cuda_runtime.h device_launch_parameters.h device_functions.h
      device_atomic_functions.h device_double_functions.h common_functions.h math_functions.h
      host_defines.h builtin_types.h cuda_device_runtime_api.h cuda_surface_types.h
      cuda_texture_types.h surface_functions.h texture_fetch_functions.h sm_[0-9][0-9]_*.h
      surface_types.h texture_types.h channel_descriptor.h
  - all: <hip/hip_runtime_api.h>
    list: cuda_runtime_api.h cuda_profiler_api.h cudaProfiler.h driver_types.h driver_functions.h
  - all: <hip/hip_vector_types.h>
    list: vector_types.h vector_functions.h
  - all: hip_group_algorithms.h
    list: cooperative_groups/reduce.h cooperative_groups/scan.h
  - all: <hipcub/hipcub.hpp>
    list: cub/*
  - all: <hipblas/hipblas.h>
    list: cublas_v2.h cublas_api.h
  - all: <hipsparse/hipsparse.h>
    list: cusparse.h cusparse_v2.h
  - all: <roctracer/roctx.h>
    list: nvToolsExt.h nvtx3/nvToolsExt.h
  - pairs:
      cooperative_groups.h: <hip/hip_cooperative_groups.h>
      cuComplex.h: <hip/hip_complex.h>
      cuda_bf16.h: <hip/hip_bf16.h>
      cuda_fp16.h: <hip/hip_fp16.h>
      cuda_fp8.h: <hip/hip_fp8.h>
      cuda_gl_interop.h: <hip/hip_gl_interop.h>
      cufft.h: <hipfft/hipfft.h>
      curand.h: <hiprand/hiprand.h>
      curand_kernel.h: <hiprand/hiprand_kernel.h>
      library_types.h: <hip/library_types.h>
      math_constants.h: <math.h>
      nccl.h: <rccl/rccl.h>
      nvrtc.h: <hip/hiprtc.h>
      thrust/system/cuda/error.h: <thrust/system/hip/error.h>
      thrust/system/cuda/execution_policy.h: <thrust/system/hip/execution_policy.h>
      thrust/system/cuda/memory.h: <thrust/system/hip/memory.h>
      thrust/system/cuda/vector.h: <thrust/system/hip/vector.h>
  - list: cuda/*
    kind: header
    warning: is libcu++; install libhipcxx, which has most of it
  - list: cublas.h
    advice: move to cublas_v2.h first, whose calls take a handle
  - list: mma.h
    advice: port it to rocWMMA, whose fragments belong to a wavefront
  - list: cudnn*.h
    advice: port it to MIOpen
  - list: cusolver*.h cublasLt.h cublasXt.h cufftXt.h
    advice: port it to hipSOLVER, hipBLASLt or hipFFT by hand
  - list: >-
      cuda_pipeline*.h cuda_awbarrier*.h cooperative_groups/memcpy_async.h cuda_occupancy.h nvml.h
      cupti*.h npp*.h nvjpeg.h nvfunctional
    advice: no counterpart is known, so change what uses it by hand

calls:
  # CUDA has C++ overloads for these.
  - list: cudaMallocHost
    parameters: 2
    arguments: $0, $1, hipHostMallocDefault
  - list: cudaEventCreate
    parameters: 2
    to: hipEventCreateWithFlags
    arguments: $0, $1
  - list: cudaGraphInstantiate
    parameters: 3
    given: [2]
    to: hipGraphInstantiateWithFlags
    arguments: $0, $1, 0
  - list: cudaGraphInstantiate
    parameters: 3
    to: hipGraphInstantiateWithFlags
    arguments: $0, $1, $2
  - list: cudaStreamWaitEvent
    parameters: 3
    given: [2]
    arguments: $0, $1, 0
  - list: cudaMallocPitch
    template: true
    parameters: 4
    arguments: (void **)($0), $1, $2, $3
  - list: cudaHostGetDevicePointer
    template: true
    parameters: 3
    arguments: (void **)($0), $1, $2
  - list: cudaFuncSetAttribute
    template: true
    parameters: 3
    arguments: (const void *)($0), $1, $2
  - list: cudaFuncSetCacheConfig cudaFuncSetSharedMemConfig
    template: true
    parameters: 2
    arguments: (const void *)($0), $1
  - list: cudaFuncGetAttributes
    template: true
    parameters: 2
    arguments: $0, (const void *)($1)
  - list: cudaLaunchKernel
    template: true
    parameters: 6
    given: [4, 5, 6]
    arguments: (const void *)($0), $1, $2, $3, $4, $5

  # HIP has the arguments of CUDA 12.
  - list: cudaMemPrefetchAsync
    parameters: 5
    given: [4, 5]
    arguments: $0, $1, hipx::deviceOf($2), $4
    needs: hip_extras.h
  - list: cudaMemAdvise
    parameters: 4
    integer: 3
    arguments: $0, $1, $2, $3
  - list: cudaMemAdvise
    parameters: 4
    arguments: $0, $1, $2, hipx::deviceOf($3)
    needs: hip_extras.h
  - list: cuCtxCreate
    parameters: 4
    arguments: $0, $2, $3
    refuse: true
    loses: its contexts take no parameters
  - list: cudaGraphGetEdges cudaGraphAddDependencies cudaGraphRemoveDependencies
    parameters: 5
    arguments: $0, $1, $2, $4
    refuse: true
    loses: &edges its edges have no data
  - list: cudaGraphNodeGetDependencies cudaGraphNodeGetDependentNodes
    parameters: 4
    arguments: $0, $1, $3
    refuse: true
    loses: *edges
  - list: cudaGraphAddNode
    parameters: 6
    arguments: $0, $1, $2, $4, $5
    refuse: true
    loses: *edges
  - list: cudaStreamUpdateCaptureDependencies
    parameters: 5
    given: [4, 5]
    arguments: $0, $1, $3, $4
    refuse: true
    loses: *edges
