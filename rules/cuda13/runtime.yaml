# The runtime, the driver and device code. ../README.md describes the keys.
version: 1

names:
  - from: cudaThread
    to: cudaDevice
    list: Synchronize GetLimit SetLimit GetCacheConfig SetCacheConfig
  - pairs:
      cudaThreadExit: cudaDeviceReset
      cudaDevAttrMaxTimelineSemaphoreInteropSupported: cudaDevAttrTimelineSemaphoreInteropSupported
      cudaEventElapsedTime_v2: cudaEventElapsedTime
      cudaGetDeviceProperties_v2: cudaGetDeviceProperties
      cudaSignalExternalSemaphoresAsync_v2: cudaSignalExternalSemaphoresAsync
      cudaStreamGetCaptureInfo_v2: cudaStreamGetCaptureInfo
      cudaWaitExternalSemaphoresAsync_v2: cudaWaitExternalSemaphoresAsync
      cuCtxCreate_v2: cuCtxCreate
      CU_TARGET_COMPUTE_101: CU_TARGET_COMPUTE_110
  - mode: native
    pairs:
      cudaGraphAddDependencies_v2: cudaGraphAddDependencies
      cudaGraphAddNode_v2: cudaGraphAddNode
      cudaGraphGetEdges_v2: cudaGraphGetEdges
      cudaGraphNodeGetDependencies_v2: cudaGraphNodeGetDependencies
      cudaGraphNodeGetDependentNodes_v2: cudaGraphNodeGetDependentNodes
      cudaGraphRemoveDependencies_v2: cudaGraphRemoveDependencies
      cudaMemAdvise_v2: cudaMemAdvise
      cudaMemPrefetchAsync_v2: cudaMemPrefetchAsync
      cudaStreamGetCaptureInfo_v3: cudaStreamGetCaptureInfo
      cudaStreamUpdateCaptureDependencies_v2: cudaStreamUpdateCaptureDependencies
  - mode: compatible
    needs: cu13_compatible.h
    pairs:
      cudaGraphAddDependencies_v2: CU13_LATEST(cudaGraphAddDependencies, _v2)
      cudaGraphAddNode_v2: CU13_LATEST(cudaGraphAddNode, _v2)
      cudaGraphGetEdges_v2: CU13_LATEST(cudaGraphGetEdges, _v2)
      cudaGraphNodeGetDependencies_v2: CU13_LATEST(cudaGraphNodeGetDependencies, _v2)
      cudaGraphNodeGetDependentNodes_v2: CU13_LATEST(cudaGraphNodeGetDependentNodes, _v2)
      cudaGraphRemoveDependencies_v2: CU13_LATEST(cudaGraphRemoveDependencies, _v2)
      cudaMemAdvise_v2: CU13_LATEST(cudaMemAdvise, _v2)
      cudaMemPrefetchAsync_v2: CU13_LATEST(cudaMemPrefetchAsync, _v2)
      cudaStreamGetCaptureInfo_v3: CU13_LATEST(cudaStreamGetCaptureInfo, _v3)
      cudaStreamUpdateCaptureDependencies_v2: CU13_LATEST(cudaStreamUpdateCaptureDependencies, _v2)

  # The old types are aligned to 16 bytes. CUDA 12 lacks the new, and 13 still has the old.
  - mode: native
    deprecated: true
    pairs:
      double4: double4_16a
      long4: long4_16a
      ulong4: ulong4_16a
      longlong4: longlong4_16a
      ulonglong4: ulonglong4_16a
      make_double4: make_double4_16a
      make_long4: make_long4_16a
      make_ulong4: make_ulong4_16a
      make_longlong4: make_longlong4_16a
      make_ulonglong4: make_ulonglong4_16a

  - needs: cu13_textures.h
    common: true
    pairs: {texture: cu13::Texture, surface: cu13::Surface}
  - needs: cu13_textures.h
    pairs:
      textureReference: cu13::TextureState
      surfaceReference: cu13::TextureState
      cudaBindTexture: cu13::bindTexture
      cudaBindTexture2D: cu13::bindTexture2D
      cudaBindTextureToArray: cu13::bindTextureToArray
      cudaBindTextureToMipmappedArray: cu13::bindTextureToMipmappedArray
      cudaBindSurfaceToArray: cu13::bindSurfaceToArray
      cudaUnbindTexture: cu13::unbindTexture
      cudaGetTextureAlignmentOffset: cu13::getTextureAlignmentOffset
      cudaGetTextureReference: cu13::getReference
      cudaGetSurfaceReference: cu13::getReference

  - common: true
    to: __
    list: int_as_float uint_as_float float_as_int float_as_uint mul24 umul24 syncthreads

  - list: cuModuleGetTexRef cuModuleGetSurfRef
    kind: texture
    warning: >-
      finds nothing in a module that nvcc 13 built; make an object with cuTexObjectCreate or
      cuSurfObjectCreate, and copy it to the variable that cuModuleGetGlobal finds
  - list: cudaConfigureCall cudaSetupArgument cudaLaunch
    advice: pass the shape and the arguments to one call of cudaLaunchKernel
  - list: >-
      cudaLaunchCooperativeKernelMultiDevice cudaLaunchParams
      cudaCooperativeLaunchMultiDeviceNoPreSync cudaCooperativeLaunchMultiDeviceNoPostSync
      cudaDevAttrCooperativeMultiDeviceLaunch cudaDeviceProp::cooperativeMultiDeviceLaunch
      this_multi_grid multi_grid_group cooperative_groups::this_multi_grid
      cooperative_groups::multi_grid_group cg::this_multi_grid cg::multi_grid_group
    advice: >-
      launch on each device with cudaLaunchCooperativeKernel, and order the devices with events
  - list: cudaSetDoubleForDevice cudaSetDoubleForHost
    advice: it did nothing on a GPU that has doubles, so remove the call
  - list: cudaProfilerInitialize
    advice: remove the call, and give the options to Nsight Systems or Nsight Compute
  - list: cuCtxCreate_v3
    advice: put the affinity in a CUctxCreateParams, and call cuCtxCreate

headers:
  - all: <cuda_runtime.h>
    list: >-
      cuda_surface_types.h cuda_texture_types.h device_functions_decls.h sm_11_atomic_functions.h
      sm_12_atomic_functions.h sm_13_double_functions.h surface_functions.h
      texture_fetch_functions.h

properties:
  clockRate: cudaDevAttrClockRate
  computeMode: cudaDevAttrComputeMode
  deviceOverlap: cudaDevAttrGpuOverlap
  kernelExecTimeoutEnabled: cudaDevAttrKernelExecTimeout
  maxTexture1DLinear: cudaDevAttrMaxTexture1DLinearWidth
  memoryClockRate: cudaDevAttrMemoryClockRate
  singleToDoublePrecisionPerfRatio: cudaDevAttrSingleToDoublePrecisionPerfRatio

warp:
  __all: __all_sync
  __any: __any_sync
  __ballot: __ballot_sync
  __shfl: __shfl_sync
  __shfl_down: __shfl_down_sync
  __shfl_up: __shfl_up_sync
  __shfl_xor: __shfl_xor_sync

calls:
  - list: cudaMemPrefetchAsync
    parameters: 4
    given: [3, 4]
    integer: 2
    arguments: $0, $1, cu13Location($2), 0, $3
    needs: cu13_device.h
  - list: cudaMemAdvise
    parameters: 4
    integer: 3
    arguments: $0, $1, $2, cu13Location($3)
    needs: cu13_device.h
  - list: cuMemPrefetchAsync
    parameters: 4
    arguments: $0, $1, cu13DriverLocation($2), 0, $3
    needs: cu13_driver.h
  - list: cuMemAdvise
    parameters: 4
    integer: 3
    arguments: $0, $1, $2, cu13DriverLocation($3)
    needs: cu13_driver.h
  - list: cuCtxCreate cuCtxCreate_v2
    parameters: 3
    arguments: $0, NULL, $1, $2

  # The null pointer is the data of the edges.
  - list: >-
      cudaGraphGetEdges cudaGraphAddDependencies cudaGraphRemoveDependencies
      cuGraphGetEdges cuGraphAddDependencies cuGraphRemoveDependencies
    parameters: 4
    arguments: $0, $1, $2, NULL, $3
  - list: >-
      cudaGraphNodeGetDependencies cudaGraphNodeGetDependentNodes
      cuGraphNodeGetDependencies cuGraphNodeGetDependentNodes
    parameters: 3
    arguments: $0, $1, NULL, $2
  - list: cudaGraphAddNode cuGraphAddNode
    parameters: 5
    arguments: $0, $1, $2, NULL, $3, $4
  - list: cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v2 cuStreamGetCaptureInfo
    parameters: 6
    arguments: $0, $1, $2, $3, $4, NULL, $5
  - list: cudaStreamUpdateCaptureDependencies cuStreamUpdateCaptureDependencies
    parameters: 4
    given: [3, 4]
    arguments: $0, $1, NULL, $2, $3
  - list: cudaGraphInstantiate
    c: true
    parameters: 5
    arguments: $0, $1, 0
    loses: nothing is written there; test the status

  - list: cudaMemcpyBatchAsync cuMemcpyBatchAsync
    parameters: 9
    arguments: $0, $1, $2, $3, $4, $5, $6, $8
    loses: &index it does not tell which copy failed, so this variable is no longer set
  - list: cudaMemcpyBatchAsync
    parameters: 7
    arguments: $0, $1, $2, $3, $4, $6
    loses: *index
  - list: cudaMemcpy3DBatchAsync cuMemcpy3DBatchAsync
    parameters: 5
    arguments: $0, $1, $3, $4
    loses: *index
