# The names of the runtime and the driver that HIP has under another prefix.
# Each is declared by both CUDA 13.0 and HIP; a function has as many parameters in both.
version: 1

names:
  - from: cudaDevAttr
    to: hipDeviceAttribute
    list: >-
      AsyncEngineCount CanMapHostMemory CanUseHostPointerForRegisteredMem ClockRate
      ComputeCapabilityMajor ComputeCapabilityMinor ComputeMode ComputePreemptionSupported
      ConcurrentKernels ConcurrentManagedAccess CooperativeLaunch DirectManagedMemAccessFromHost
      EccEnabled GlobalL1CacheSupported HostNativeAtomicSupported HostRegisterSupported Integrated
      IsMultiGpuBoard KernelExecTimeout L2CacheSize LocalL1CacheSupported ManagedMemory MaxBlockDimX
      MaxBlockDimY MaxBlockDimZ MaxGridDimX MaxGridDimY MaxGridDimZ MaxPitch MaxRegistersPerBlock
      MaxRegistersPerMultiprocessor MaxSharedMemoryPerBlock MaxSharedMemoryPerMultiprocessor
      MaxTexture1DWidth MaxTexture2DHeight MaxTexture2DWidth MaxTexture3DDepth MaxTexture3DHeight
      MaxTexture3DWidth MaxThreadsPerBlock MaxThreadsPerMultiProcessor MemoryClockRate
      MemoryPoolSupportedHandleTypes MemoryPoolsSupported MultiGpuBoardGroupID PageableMemoryAccess
      PageableMemoryAccessUsesHostPageTables PciBusId PciDeviceId SingleToDoublePrecisionPerfRatio
      StreamPrioritiesSupported SurfaceAlignment TccDriver TextureAlignment TexturePitchAlignment
      TotalConstantMemory UnifiedAddressing
  - from: cudaHostAlloc
    to: hipHostMalloc
    list: >-
      Default Mapped Portable WriteCombined
  - from: cuda
    to: hip
    list: >-
      AccessPolicyWindow AccessProperty AccessPropertyNormal AccessPropertyPersisting
      AccessPropertyStreaming AddressModeBorder AddressModeClamp AddressModeMirror AddressModeWrap
      Array ArrayCubemap ArrayDefault ArrayGetInfo ArrayLayered ArraySurfaceLoadStore
      ArrayTextureGather Array_const_t Array_t BindTexture BindTexture2D BindTextureToArray
      BindTextureToMipmappedArray BoundaryModeClamp BoundaryModeTrap BoundaryModeZero
      ChannelFormatDesc ChannelFormatKind ChannelFormatKindFloat ChannelFormatKindNone
      ChannelFormatKindSigned ChannelFormatKindUnsigned ChildGraphNodeParams ChooseDevice
      ComputeMode ComputeModeDefault ComputeModeExclusive ComputeModeExclusiveProcess
      ComputeModeProhibited ConfigureCall CpuDeviceId CreateChannelDesc CreateChannelDescHalf
      CreateChannelDescHalf1 CreateChannelDescHalf2 CreateChannelDescHalf4 CreateSurfaceObject
      CreateTextureObject DataType DestroyExternalMemory DestroyExternalSemaphore
      DestroySurfaceObject DestroyTextureObject DevP2PAttrAccessSupported
      DevP2PAttrNativeAtomicSupported DevP2PAttrPerformanceRank DeviceCanAccessPeer DeviceCount
      DeviceDisablePeerAccess DeviceEnablePeerAccess DeviceGetAttribute DeviceGetByPCIBusId
      DeviceGetCacheConfig DeviceGetDefaultMemPool DeviceGetGraphMemAttribute DeviceGetLimit
      DeviceGetMemPool DeviceGetP2PAttribute DeviceGetPCIBusId DeviceGetSharedMemConfig
      DeviceGetStreamPriorityRange DeviceGraphMemTrim DeviceLmemResizeToMax DeviceMapHost
      DeviceP2PAttr DeviceReset DeviceScheduleAuto DeviceScheduleBlockingSync DeviceScheduleMask
      DeviceScheduleSpin DeviceScheduleYield DeviceSetCacheConfig DeviceSetGraphMemAttribute
      DeviceSetLimit DeviceSetMemPool DeviceSetSharedMemConfig DeviceSynchronize DriverGetVersion
      ErrorAlreadyAcquired ErrorAlreadyMapped ErrorArrayIsMapped ErrorAssert ErrorCapturedEvent
      ErrorContextIsDestroyed ErrorCooperativeLaunchTooLarge ErrorFileNotFound
      ErrorGraphExecUpdateFailure ErrorHostMemoryAlreadyRegistered ErrorHostMemoryNotRegistered
      ErrorIllegalAddress ErrorIllegalState ErrorInitializationError ErrorInsufficientDriver
      ErrorInvalidChannelDescriptor ErrorInvalidConfiguration ErrorInvalidDevice
      ErrorInvalidDeviceFunction ErrorInvalidDevicePointer ErrorInvalidGraphicsContext
      ErrorInvalidMemcpyDirection ErrorInvalidPitchValue ErrorInvalidResourceHandle
      ErrorInvalidSource ErrorInvalidSymbol ErrorInvalidTexture ErrorInvalidValue ErrorLaunchFailure
      ErrorLaunchOutOfResources ErrorMapBufferObjectFailed ErrorMissingConfiguration ErrorNoDevice
      ErrorNotMapped ErrorNotMappedAsArray ErrorNotMappedAsPointer ErrorNotReady ErrorNotSupported
      ErrorOperatingSystem ErrorPeerAccessAlreadyEnabled ErrorPeerAccessNotEnabled
      ErrorPeerAccessUnsupported ErrorPriorLaunchFailure ErrorProfilerAlreadyStarted
      ErrorProfilerAlreadyStopped ErrorProfilerDisabled ErrorProfilerNotInitialized
      ErrorSetOnActiveProcess ErrorSharedObjectInitFailed ErrorSharedObjectSymbolNotFound
      ErrorStreamCaptureImplicit ErrorStreamCaptureInvalidated ErrorStreamCaptureIsolation
      ErrorStreamCaptureMerge ErrorStreamCaptureUnjoined ErrorStreamCaptureUnmatched
      ErrorStreamCaptureUnsupported ErrorStreamCaptureWrongThread ErrorUnknown ErrorUnsupportedLimit
      Error_t EventBlockingSync EventCreate EventCreateWithFlags EventDefault EventDestroy
      EventDisableTiming EventElapsedTime EventInterprocess EventQuery EventRecord
      EventRecordNodeParams EventSynchronize EventWaitNodeParams Event_t Extent
      ExternalMemoryBufferDesc ExternalMemoryDedicated ExternalMemoryGetMappedBuffer
      ExternalMemoryGetMappedMipmappedArray ExternalMemoryHandleDesc ExternalMemoryHandleType
      ExternalMemoryHandleTypeD3D11Resource ExternalMemoryHandleTypeD3D11ResourceKmt
      ExternalMemoryHandleTypeD3D12Heap ExternalMemoryHandleTypeD3D12Resource
      ExternalMemoryHandleTypeNvSciBuf ExternalMemoryHandleTypeOpaqueFd
      ExternalMemoryHandleTypeOpaqueWin32 ExternalMemoryHandleTypeOpaqueWin32Kmt
      ExternalMemoryMipmappedArrayDesc ExternalMemory_t ExternalSemaphoreHandleDesc
      ExternalSemaphoreHandleType ExternalSemaphoreHandleTypeD3D11Fence
      ExternalSemaphoreHandleTypeD3D12Fence ExternalSemaphoreHandleTypeKeyedMutex
      ExternalSemaphoreHandleTypeKeyedMutexKmt ExternalSemaphoreHandleTypeNvSciSync
      ExternalSemaphoreHandleTypeOpaqueFd ExternalSemaphoreHandleTypeOpaqueWin32
      ExternalSemaphoreHandleTypeOpaqueWin32Kmt ExternalSemaphoreHandleTypeTimelineSemaphoreFd
      ExternalSemaphoreHandleTypeTimelineSemaphoreWin32 ExternalSemaphoreSignalNodeParams
      ExternalSemaphoreSignalParams ExternalSemaphoreWaitNodeParams ExternalSemaphoreWaitParams
      ExternalSemaphore_t FilterModeLinear FilterModePoint FlushGPUDirectRDMAWritesOptionHost
      FlushGPUDirectRDMAWritesOptionMemOps FlushGPUDirectRDMAWritesOptions Free FreeArray FreeAsync
      FreeMipmappedArray FuncAttribute FuncAttributeMax FuncAttributeMaxDynamicSharedMemorySize
      FuncAttributePreferredSharedMemoryCarveout FuncAttributes FuncCachePreferEqual
      FuncCachePreferL1 FuncCachePreferNone FuncCachePreferShared FuncGetAttributes FuncSetAttribute
      FuncSetCacheConfig FuncSetSharedMemConfig Function_t GLDeviceList GLDeviceListAll
      GLDeviceListCurrentFrame GLDeviceListNextFrame GLGetDevices GPUDirectRDMAWritesOrdering
      GPUDirectRDMAWritesOrderingAllDevices GPUDirectRDMAWritesOrderingNone
      GPUDirectRDMAWritesOrderingOwner GetChannelDesc GetDevice GetDeviceCount GetDeviceFlags
      GetDeviceProperties GetErrorName GetErrorString GetFuncBySymbol GetLastError
      GetMipmappedArrayLevel GetSymbolAddress GetSymbolSize GetTextureAlignmentOffset
      GetTextureObjectResourceDesc GetTextureObjectResourceViewDesc GetTextureObjectTextureDesc
      GetTextureReference GraphAddChildGraphNode GraphAddDependencies GraphAddEmptyNode
      GraphAddEventRecordNode GraphAddEventWaitNode GraphAddExternalSemaphoresSignalNode
      GraphAddExternalSemaphoresWaitNode GraphAddHostNode GraphAddKernelNode GraphAddMemAllocNode
      GraphAddMemFreeNode GraphAddMemcpyNode GraphAddMemcpyNode1D GraphAddMemcpyNodeFromSymbol
      GraphAddMemcpyNodeToSymbol GraphAddMemsetNode GraphAddNode GraphChildGraphNodeGetGraph
      GraphClone GraphCreate GraphDebugDotFlags GraphDebugDotFlagsEventNodeParams
      GraphDebugDotFlagsExtSemasSignalNodeParams GraphDebugDotFlagsExtSemasWaitNodeParams
      GraphDebugDotFlagsHandles GraphDebugDotFlagsHostNodeParams
      GraphDebugDotFlagsKernelNodeAttributes GraphDebugDotFlagsKernelNodeParams
      GraphDebugDotFlagsMemcpyNodeParams GraphDebugDotFlagsMemsetNodeParams
      GraphDebugDotFlagsVerbose GraphDebugDotPrint GraphDependencyType GraphDependencyTypeDefault
      GraphDependencyTypeProgrammatic GraphDestroy GraphDestroyNode GraphEdgeData
      GraphEventRecordNodeGetEvent GraphEventRecordNodeSetEvent GraphEventWaitNodeGetEvent
      GraphEventWaitNodeSetEvent GraphExecChildGraphNodeSetParams GraphExecDestroy
      GraphExecEventRecordNodeSetEvent GraphExecEventWaitNodeSetEvent
      GraphExecExternalSemaphoresSignalNodeSetParams GraphExecExternalSemaphoresWaitNodeSetParams
      GraphExecGetFlags GraphExecHostNodeSetParams GraphExecKernelNodeSetParams
      GraphExecMemcpyNodeSetParams GraphExecMemcpyNodeSetParams1D
      GraphExecMemcpyNodeSetParamsFromSymbol GraphExecMemcpyNodeSetParamsToSymbol
      GraphExecMemsetNodeSetParams GraphExecNodeSetParams GraphExecUpdate GraphExecUpdateError
      GraphExecUpdateErrorFunctionChanged GraphExecUpdateErrorNodeTypeChanged
      GraphExecUpdateErrorNotSupported GraphExecUpdateErrorParametersChanged
      GraphExecUpdateErrorTopologyChanged GraphExecUpdateErrorUnsupportedFunctionChange
      GraphExecUpdateResult GraphExecUpdateSuccess GraphExec_t
      GraphExternalSemaphoresSignalNodeGetParams GraphExternalSemaphoresSignalNodeSetParams
      GraphExternalSemaphoresWaitNodeGetParams GraphExternalSemaphoresWaitNodeSetParams
      GraphGetEdges GraphGetNodes GraphGetRootNodes GraphHostNodeGetParams GraphHostNodeSetParams
      GraphInstantiate GraphInstantiateError GraphInstantiateFlagAutoFreeOnLaunch
      GraphInstantiateFlagDeviceLaunch GraphInstantiateFlagUpload
      GraphInstantiateFlagUseNodePriority GraphInstantiateFlags GraphInstantiateInvalidStructure
      GraphInstantiateMultipleDevicesNotSupported GraphInstantiateNodeOperationNotSupported
      GraphInstantiateParams GraphInstantiateResult GraphInstantiateSuccess
      GraphInstantiateWithFlags GraphInstantiateWithParams GraphKernelNodeCopyAttributes
      GraphKernelNodeGetAttribute GraphKernelNodeGetParams GraphKernelNodePortDefault
      GraphKernelNodePortLaunchCompletion GraphKernelNodePortProgrammatic
      GraphKernelNodeSetAttribute GraphKernelNodeSetParams GraphLaunch GraphMemAllocNodeGetParams
      GraphMemAttrReservedMemCurrent GraphMemAttrReservedMemHigh GraphMemAttrUsedMemCurrent
      GraphMemAttrUsedMemHigh GraphMemAttributeType GraphMemFreeNodeGetParams
      GraphMemcpyNodeGetParams GraphMemcpyNodeSetParams GraphMemcpyNodeSetParams1D
      GraphMemcpyNodeSetParamsFromSymbol GraphMemcpyNodeSetParamsToSymbol GraphMemsetNodeGetParams
      GraphMemsetNodeSetParams GraphNodeFindInClone GraphNodeGetDependencies
      GraphNodeGetDependentNodes GraphNodeGetEnabled GraphNodeGetType GraphNodeParams
      GraphNodeSetEnabled GraphNodeSetParams GraphNodeType GraphNodeTypeCount GraphNodeTypeEmpty
      GraphNodeTypeEventRecord GraphNodeTypeExtSemaphoreSignal GraphNodeTypeExtSemaphoreWait
      GraphNodeTypeGraph GraphNodeTypeHost GraphNodeTypeKernel GraphNodeTypeMemAlloc
      GraphNodeTypeMemFree GraphNodeTypeMemcpy GraphNodeTypeMemset GraphNodeTypeWaitEvent
      GraphNode_t GraphReleaseUserObject GraphRemoveDependencies GraphRetainUserObject GraphUpload
      GraphUserObjectMove Graph_t GraphicsGLRegisterBuffer GraphicsGLRegisterImage
      GraphicsMapResources GraphicsRegisterFlags GraphicsRegisterFlagsNone
      GraphicsRegisterFlagsReadOnly GraphicsRegisterFlagsSurfaceLoadStore
      GraphicsRegisterFlagsTextureGather GraphicsRegisterFlagsWriteDiscard GraphicsResource
      GraphicsResourceGetMappedPointer GraphicsResource_t GraphicsSubResourceGetMappedArray
      GraphicsUnmapResources GraphicsUnregisterResource HostFn_t HostGetDevicePointer HostGetFlags
      HostNodeParams HostRegister HostRegisterDefault HostRegisterIoMemory HostRegisterMapped
      HostRegisterPortable HostRegisterReadOnly HostUnregister ImportExternalMemory
      ImportExternalSemaphore InvalidDeviceId IpcCloseMemHandle IpcEventHandle_st IpcEventHandle_t
      IpcGetEventHandle IpcGetMemHandle IpcMemHandle_st IpcMemHandle_t IpcMemLazyEnablePeerAccess
      IpcOpenEventHandle IpcOpenMemHandle JitOption KernelNodeAttrID KernelNodeAttrValue
      KernelNodeAttributeAccessPolicyWindow KernelNodeAttributeCooperative
      KernelNodeAttributePriority KernelNodeParams LaunchAttributeAccessPolicyWindow
      LaunchAttributeCooperative LaunchAttributeID LaunchAttributePriority LaunchAttributeValue
      LaunchCooperativeKernel LaunchCooperativeKernelMultiDevice LaunchHostFunc LaunchKernel
      LaunchParams LimitMallocHeapSize LimitPrintfFifoSize LimitStackSize Malloc Malloc3D
      Malloc3DArray MallocArray MallocAsync MallocFromPoolAsync MallocManaged MallocMipmappedArray
      MallocPitch MemAccessDesc MemAccessFlags MemAccessFlagsProtNone MemAccessFlagsProtRead
      MemAccessFlagsProtReadWrite MemAdvise MemAdviseSetAccessedBy MemAdviseSetPreferredLocation
      MemAdviseSetReadMostly MemAdviseUnsetAccessedBy MemAdviseUnsetPreferredLocation
      MemAdviseUnsetReadMostly MemAllocNodeParams MemAllocationHandleType MemAllocationType
      MemAllocationTypeInvalid MemAllocationTypeMax MemAllocationTypePinned MemAttachGlobal
      MemAttachHost MemAttachSingle MemFreeNodeParams MemGetInfo MemHandleTypeNone
      MemHandleTypePosixFileDescriptor MemHandleTypeWin32 MemHandleTypeWin32Kmt MemLocation
      MemLocationType MemLocationTypeDevice MemLocationTypeInvalid MemPoolAttr
      MemPoolAttrReleaseThreshold MemPoolAttrReservedMemCurrent MemPoolAttrReservedMemHigh
      MemPoolAttrUsedMemCurrent MemPoolAttrUsedMemHigh MemPoolCreate MemPoolDestroy
      MemPoolExportPointer MemPoolExportToShareableHandle MemPoolGetAccess MemPoolGetAttribute
      MemPoolImportFromShareableHandle MemPoolImportPointer MemPoolProps MemPoolPtrExportData
      MemPoolReuseAllowInternalDependencies MemPoolReuseAllowOpportunistic
      MemPoolReuseFollowEventDependencies MemPoolSetAccess MemPoolSetAttribute MemPoolTrimTo
      MemPool_t MemPrefetchAsync MemRangeAttribute MemRangeAttributeAccessedBy
      MemRangeAttributeLastPrefetchLocation MemRangeAttributePreferredLocation
      MemRangeAttributeReadMostly MemRangeGetAttribute MemRangeGetAttributes Memcpy Memcpy2D
      Memcpy2DArrayToArray Memcpy2DAsync Memcpy2DFromArray Memcpy2DFromArrayAsync Memcpy2DToArray
      Memcpy2DToArrayAsync Memcpy3D Memcpy3DAsync Memcpy3DParms MemcpyAsync MemcpyDefault
      MemcpyDeviceToDevice MemcpyDeviceToHost MemcpyFromArray MemcpyFromSymbol MemcpyFromSymbolAsync
      MemcpyHostToDevice MemcpyHostToHost MemcpyKind MemcpyNodeParams MemcpyPeer MemcpyPeerAsync
      MemcpyToArray MemcpyToSymbol MemcpyToSymbolAsync MemoryAdvise MemoryType MemoryTypeDevice
      MemoryTypeHost MemoryTypeManaged MemoryTypeUnregistered Memset Memset2D Memset2DAsync Memset3D
      Memset3DAsync MemsetAsync MemsetParams MipmappedArray MipmappedArray_const_t MipmappedArray_t
      OccupancyDefault OccupancyDisableCachingOverride OccupancyMaxActiveBlocksPerMultiprocessor
      OccupancyMaxActiveBlocksPerMultiprocessorWithFlags OccupancyMaxPotentialBlockSize
      OccupancyMaxPotentialBlockSizeVariableSMem OccupancyMaxPotentialBlockSizeVariableSMemWithFlags
      OccupancyMaxPotentialBlockSizeWithFlags PeekAtLastError PitchedPtr PointerGetAttributes Pos
      ProfilerStart ProfilerStop ReadModeElementType ReadModeNormalizedFloat ResViewFormatFloat1
      ResViewFormatFloat2 ResViewFormatFloat4 ResViewFormatHalf1 ResViewFormatHalf2
      ResViewFormatHalf4 ResViewFormatNone ResViewFormatSignedBlockCompressed4
      ResViewFormatSignedBlockCompressed5 ResViewFormatSignedBlockCompressed6H
      ResViewFormatSignedChar1 ResViewFormatSignedChar2 ResViewFormatSignedChar4
      ResViewFormatSignedInt1 ResViewFormatSignedInt2 ResViewFormatSignedInt4
      ResViewFormatSignedShort1 ResViewFormatSignedShort2 ResViewFormatSignedShort4
      ResViewFormatUnsignedBlockCompressed1 ResViewFormatUnsignedBlockCompressed2
      ResViewFormatUnsignedBlockCompressed3 ResViewFormatUnsignedBlockCompressed4
      ResViewFormatUnsignedBlockCompressed5 ResViewFormatUnsignedBlockCompressed6H
      ResViewFormatUnsignedBlockCompressed7 ResViewFormatUnsignedChar1 ResViewFormatUnsignedChar2
      ResViewFormatUnsignedChar4 ResViewFormatUnsignedInt1 ResViewFormatUnsignedInt2
      ResViewFormatUnsignedInt4 ResViewFormatUnsignedShort1 ResViewFormatUnsignedShort2
      ResViewFormatUnsignedShort4 ResourceDesc ResourceType ResourceTypeArray ResourceTypeLinear
      ResourceTypeMipmappedArray ResourceTypePitch2D ResourceViewDesc ResourceViewFormat
      RuntimeGetVersion SetDevice SetDeviceFlags SetValidDevices SetupArgument
      SharedMemBankSizeDefault SharedMemBankSizeEightByte SharedMemBankSizeFourByte SharedMemConfig
      SignalExternalSemaphoresAsync StreamAddCallback StreamAddCaptureDependencies
      StreamAttachMemAsync StreamBeginCapture StreamBeginCaptureToGraph StreamCallback_t
      StreamCaptureMode StreamCaptureModeGlobal StreamCaptureModeRelaxed
      StreamCaptureModeThreadLocal StreamCaptureStatus StreamCaptureStatusActive
      StreamCaptureStatusInvalidated StreamCaptureStatusNone StreamCreate StreamCreateWithFlags
      StreamCreateWithPriority StreamDefault StreamDestroy StreamEndCapture StreamGetCaptureInfo
      StreamGetDevice StreamGetFlags StreamGetPriority StreamIsCapturing StreamLegacy
      StreamNonBlocking StreamPerThread StreamQuery StreamSetCaptureDependencies StreamSynchronize
      StreamUpdateCaptureDependencies StreamUpdateCaptureDependenciesFlags StreamWaitEvent Stream_t
      Success SurfaceBoundaryMode SurfaceObject_t TextureAddressMode TextureDesc TextureFilterMode
      TextureObject_t TextureReadMode TextureType1D TextureType1DLayered TextureType2D
      TextureType2DLayered TextureType3D TextureTypeCubemap TextureTypeCubemapLayered
      ThreadExchangeStreamCaptureMode UUID_t UnbindTexture UserObjectCreate UserObjectFlags
      UserObjectNoDestructorSync UserObjectRelease UserObjectRetain UserObjectRetainFlags
      UserObject_t Version WaitExternalSemaphoresAsync
  - from: make_cuda
    to: make_hip
    list: >-
      Extent PitchedPtr Pos
  - from: CUDA_
    to: HIP_
    list: >-
      C_16BF C_16F C_16I C_16U C_32F C_32I C_32U C_4I C_4U C_64F C_64I C_64U C_8I C_8U
      IPC_HANDLE_SIZE R_16BF R_16F R_16I R_16U R_32F R_32I R_32U R_4I R_4U R_64F R_64I R_64U
      R_8F_E4M3 R_8F_E5M2 R_8I R_8U
  - from: cu
    to: hip
    list: >-
      Array3DCreate Array3DGetDescriptor ArrayCreate ArrayDestroy ArrayGetDescriptor CtxCreate
      CtxDestroy CtxDisablePeerAccess CtxEnablePeerAccess CtxGetApiVersion CtxGetCacheConfig
      CtxGetCurrent CtxGetDevice CtxGetFlags CtxGetSharedMemConfig CtxPopCurrent CtxPushCurrent
      CtxSetCacheConfig CtxSetCurrent CtxSetSharedMemConfig CtxSynchronize DestroyExternalMemory
      DestroyExternalSemaphore DeviceCanAccessPeer DeviceComputeCapability DeviceGet
      DeviceGetAttribute DeviceGetByPCIBusId DeviceGetDefaultMemPool DeviceGetGraphMemAttribute
      DeviceGetMemPool DeviceGetName DeviceGetP2PAttribute DeviceGetPCIBusId DeviceGetUuid
      DeviceGraphMemTrim DevicePrimaryCtxGetState DevicePrimaryCtxRelease DevicePrimaryCtxReset
      DevicePrimaryCtxRetain DevicePrimaryCtxSetFlags DeviceSetGraphMemAttribute DeviceSetMemPool
      DeviceTotalMem DriverGetVersion EventDestroy EventElapsedTime EventQuery EventRecord
      EventSynchronize FuncGetAttribute Init IpcCloseMemHandle IpcGetEventHandle IpcGetMemHandle
      IpcOpenEventHandle IpcOpenMemHandle LaunchHostFunc MemAddressFree MemAddressReserve
      MemAllocHost MemAllocPitch MemCreate MemExportToShareableHandle MemGetAccess
      MemGetAddressRange MemGetAllocationGranularity MemGetAllocationPropertiesFromHandle MemGetInfo
      MemImportFromShareableHandle MemMap MemMapArrayAsync MemPoolCreate MemPoolDestroy
      MemPoolExportPointer MemPoolExportToShareableHandle MemPoolGetAccess MemPoolGetAttribute
      MemPoolImportFromShareableHandle MemPoolImportPointer MemPoolSetAccess MemPoolSetAttribute
      MemPoolTrimTo MemRangeGetAttribute MemRangeGetAttributes MemRelease MemRetainAllocationHandle
      MemSetAccess MemUnmap MemcpyAtoA MemcpyAtoD MemcpyAtoH MemcpyAtoHAsync MemcpyDtoA MemcpyDtoD
      MemcpyDtoDAsync MemcpyDtoH MemcpyDtoHAsync MemcpyHtoA MemcpyHtoAAsync MemcpyHtoD
      MemcpyHtoDAsync MemsetD16 MemsetD16Async MemsetD32 MemsetD32Async MemsetD8 MemsetD8Async
      MipmappedArrayCreate MipmappedArrayDestroy MipmappedArrayGetLevel ModuleGetFunction
      ModuleGetGlobal ModuleGetTexRef ModuleLoad ModuleLoadData ModuleLoadDataEx ModuleUnload
      PointerGetAttribute PointerSetAttribute StreamAddCallback StreamAttachMemAsync
      StreamBatchMemOp StreamBeginCapture StreamBeginCaptureToGraph StreamCreateWithPriority
      StreamDestroy StreamEndCapture StreamGetDevice StreamGetFlags StreamGetPriority
      StreamIsCapturing StreamQuery StreamSynchronize StreamWaitEvent StreamWriteValue32
      StreamWriteValue64 TexObjectCreate TexObjectDestroy TexObjectGetResourceDesc
      TexObjectGetResourceViewDesc TexObjectGetTextureDesc TexRefGetAddress TexRefGetAddressMode
      TexRefGetArray TexRefGetBorderColor TexRefGetFilterMode TexRefGetFlags TexRefGetFormat
      TexRefGetMaxAnisotropy TexRefGetMipmapFilterMode TexRefGetMipmapLevelBias
      TexRefGetMipmapLevelClamp TexRefSetAddress TexRefSetAddress2D TexRefSetAddressMode
      TexRefSetArray TexRefSetBorderColor TexRefSetFilterMode TexRefSetFlags TexRefSetFormat
      TexRefSetMaxAnisotropy TexRefSetMipmapFilterMode TexRefSetMipmapLevelBias
      TexRefSetMipmapLevelClamp TexRefSetMipmappedArray ThreadExchangeStreamCaptureMode
      UserObjectCreate UserObjectRelease UserObjectRetain
  - from: CU_
    to: HIP_
    list: >-
      AD_FORMAT_FLOAT AD_FORMAT_HALF AD_FORMAT_SIGNED_INT16 AD_FORMAT_SIGNED_INT32
      AD_FORMAT_SIGNED_INT8 AD_FORMAT_UNSIGNED_INT16 AD_FORMAT_UNSIGNED_INT32
      AD_FORMAT_UNSIGNED_INT8 FUNC_ATTRIBUTE_BINARY_VERSION FUNC_ATTRIBUTE_CACHE_MODE_CA
      FUNC_ATTRIBUTE_CONST_SIZE_BYTES FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES FUNC_ATTRIBUTE_MAX
      FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
      FUNC_ATTRIBUTE_NUM_REGS FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
      FUNC_ATTRIBUTE_PTX_VERSION FUNC_ATTRIBUTE_SHARED_SIZE_BYTES GET_PROC_ADDRESS_SUCCESS
      GET_PROC_ADDRESS_SYMBOL_NOT_FOUND GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT IPC_HANDLE_SIZE
      LAUNCH_PARAM_BUFFER_POINTER LAUNCH_PARAM_BUFFER_SIZE LAUNCH_PARAM_END
      POINTER_ATTRIBUTE_ACCESS_FLAGS POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES
      POINTER_ATTRIBUTE_BUFFER_ID POINTER_ATTRIBUTE_CONTEXT POINTER_ATTRIBUTE_DEVICE_ORDINAL
      POINTER_ATTRIBUTE_DEVICE_POINTER POINTER_ATTRIBUTE_HOST_POINTER
      POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE POINTER_ATTRIBUTE_IS_MANAGED
      POINTER_ATTRIBUTE_MAPPED POINTER_ATTRIBUTE_MEMORY_TYPE POINTER_ATTRIBUTE_MEMPOOL_HANDLE
      POINTER_ATTRIBUTE_P2P_TOKENS POINTER_ATTRIBUTE_RANGE_SIZE POINTER_ATTRIBUTE_RANGE_START_ADDR
      POINTER_ATTRIBUTE_SYNC_MEMOPS RESOURCE_TYPE_ARRAY RESOURCE_TYPE_LINEAR
      RESOURCE_TYPE_MIPMAPPED_ARRAY RESOURCE_TYPE_PITCH2D RES_VIEW_FORMAT_FLOAT_1X16
      RES_VIEW_FORMAT_FLOAT_1X32 RES_VIEW_FORMAT_FLOAT_2X16 RES_VIEW_FORMAT_FLOAT_2X32
      RES_VIEW_FORMAT_FLOAT_4X16 RES_VIEW_FORMAT_FLOAT_4X32 RES_VIEW_FORMAT_NONE
      RES_VIEW_FORMAT_SIGNED_BC4 RES_VIEW_FORMAT_SIGNED_BC5 RES_VIEW_FORMAT_SIGNED_BC6H
      RES_VIEW_FORMAT_SINT_1X16 RES_VIEW_FORMAT_SINT_1X32 RES_VIEW_FORMAT_SINT_1X8
      RES_VIEW_FORMAT_SINT_2X16 RES_VIEW_FORMAT_SINT_2X32 RES_VIEW_FORMAT_SINT_2X8
      RES_VIEW_FORMAT_SINT_4X16 RES_VIEW_FORMAT_SINT_4X32 RES_VIEW_FORMAT_SINT_4X8
      RES_VIEW_FORMAT_UINT_1X16 RES_VIEW_FORMAT_UINT_1X32 RES_VIEW_FORMAT_UINT_1X8
      RES_VIEW_FORMAT_UINT_2X16 RES_VIEW_FORMAT_UINT_2X32 RES_VIEW_FORMAT_UINT_2X8
      RES_VIEW_FORMAT_UINT_4X16 RES_VIEW_FORMAT_UINT_4X32 RES_VIEW_FORMAT_UINT_4X8
      RES_VIEW_FORMAT_UNSIGNED_BC1 RES_VIEW_FORMAT_UNSIGNED_BC2 RES_VIEW_FORMAT_UNSIGNED_BC3
      RES_VIEW_FORMAT_UNSIGNED_BC4 RES_VIEW_FORMAT_UNSIGNED_BC5 RES_VIEW_FORMAT_UNSIGNED_BC6H
      RES_VIEW_FORMAT_UNSIGNED_BC7 TRSA_OVERRIDE_FORMAT TRSF_NORMALIZED_COORDINATES
      TRSF_READ_AS_INTEGER TRSF_SRGB TR_ADDRESS_MODE_BORDER TR_ADDRESS_MODE_CLAMP
      TR_ADDRESS_MODE_MIRROR TR_ADDRESS_MODE_WRAP TR_FILTER_MODE_LINEAR TR_FILTER_MODE_POINT
  - from: CUDA_
    to: HIP_
    list: >-
      ARRAY3D_DESCRIPTOR ARRAY_DESCRIPTOR ERROR_INVALID_VALUE ERROR_LAUNCH_OUT_OF_RESOURCES
      ERROR_NOT_INITIALIZED MEMCPY3D MEMSET_NODE_PARAMS POINTER_ATTRIBUTE_ACCESS_FLAGS
      POINTER_ATTRIBUTE_P2P_TOKENS RESOURCE_DESC RESOURCE_DESC_st RESOURCE_VIEW_DESC
      RESOURCE_VIEW_DESC_st TEXTURE_DESC TEXTURE_DESC_st
  - from: cu
    to: hip
    list: >-
      Cabs Cabsf Cadd Caddf Cdiv Cdivf Cfma Cfmaf Cimag Cimagf Cmul Cmulf Complex
      ComplexDoubleToFloat ComplexFloatToDouble Conj Conjf Creal Crealf Csub Csubf DoubleComplex
      FloatComplex
  - from: make_cu
    to: make_hip
    list: >-
      Complex DoubleComplex FloatComplex
  - from: __nv_
    to: __hip_
    list: >-
      bfloat16 bfloat162 bfloat162_raw bfloat16_raw cvt_bfloat16raw2_to_fp8x2 cvt_bfloat16raw_to_fp8
      cvt_double2_to_fp8x2 cvt_double_to_fp8 cvt_float2_to_fp8x2 cvt_float_to_fp8 cvt_fp8_to_halfraw
      cvt_fp8x2_to_halfraw2 cvt_halfraw2_to_fp8x2 cvt_halfraw_to_fp8 fp8_e4m3 fp8_e5m2
      fp8_interpretation_t fp8_storage_t fp8x2_e4m3 fp8x2_e5m2 fp8x2_storage_t fp8x4_e4m3 fp8x4_e5m2
      fp8x4_storage_t saturation_t
  - from: __NV_
    to: __HIP_
    list: >-
      E4M3 E5M2 NOSAT SATFINITE
  - pairs:
      CUDA_ERROR_ALREADY_ACQUIRED: hipErrorAlreadyAcquired
      CUDA_ERROR_ALREADY_MAPPED: hipErrorAlreadyMapped
      CUDA_ERROR_ARRAY_IS_MAPPED: hipErrorArrayIsMapped
      CUDA_ERROR_ASSERT: hipErrorAssert
      CUDA_ERROR_CAPTURED_EVENT: hipErrorCapturedEvent
      CUDA_ERROR_CONTEXT_ALREADY_CURRENT: hipErrorContextAlreadyCurrent
      CUDA_ERROR_CONTEXT_ALREADY_IN_USE: hipErrorContextAlreadyInUse
      CUDA_ERROR_CONTEXT_IS_DESTROYED: hipErrorContextIsDestroyed
      CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE: hipErrorCooperativeLaunchTooLarge
      CUDA_ERROR_DEINITIALIZED: hipErrorDeinitialized
      CUDA_ERROR_FILE_NOT_FOUND: hipErrorFileNotFound
      CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE: hipErrorGraphExecUpdateFailure
      CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED: hipErrorHostMemoryAlreadyRegistered
      CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED: hipErrorHostMemoryNotRegistered
      CUDA_ERROR_ILLEGAL_ADDRESS: hipErrorIllegalAddress
      CUDA_ERROR_ILLEGAL_STATE: hipErrorIllegalState
      CUDA_ERROR_INVALID_CONTEXT: hipErrorInvalidContext
      CUDA_ERROR_INVALID_DEVICE: hipErrorInvalidDevice
      CUDA_ERROR_INVALID_GRAPHICS_CONTEXT: hipErrorInvalidGraphicsContext
      CUDA_ERROR_INVALID_HANDLE: hipErrorInvalidHandle
      CUDA_ERROR_INVALID_IMAGE: hipErrorInvalidImage
      CUDA_ERROR_INVALID_SOURCE: hipErrorInvalidSource
      CUDA_ERROR_LAUNCH_TIMEOUT: hipErrorLaunchTimeOut
      CUDA_ERROR_MAP_FAILED: hipErrorMapFailed
      CUDA_ERROR_NOT_FOUND: hipErrorNotFound
      CUDA_ERROR_NOT_MAPPED: hipErrorNotMapped
      CUDA_ERROR_NOT_MAPPED_AS_ARRAY: hipErrorNotMappedAsArray
      CUDA_ERROR_NOT_MAPPED_AS_POINTER: hipErrorNotMappedAsPointer
      CUDA_ERROR_NOT_READY: hipErrorNotReady
      CUDA_ERROR_NOT_SUPPORTED: hipErrorNotSupported
      CUDA_ERROR_NO_BINARY_FOR_GPU: hipErrorNoBinaryForGpu
      CUDA_ERROR_NO_DEVICE: hipErrorNoDevice
      CUDA_ERROR_OPERATING_SYSTEM: hipErrorOperatingSystem
      CUDA_ERROR_OUT_OF_MEMORY: hipErrorOutOfMemory
      CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED: hipErrorPeerAccessAlreadyEnabled
      CUDA_ERROR_PEER_ACCESS_NOT_ENABLED: hipErrorPeerAccessNotEnabled
      CUDA_ERROR_PEER_ACCESS_UNSUPPORTED: hipErrorPeerAccessUnsupported
      CUDA_ERROR_PROFILER_ALREADY_STARTED: hipErrorProfilerAlreadyStarted
      CUDA_ERROR_PROFILER_ALREADY_STOPPED: hipErrorProfilerAlreadyStopped
      CUDA_ERROR_PROFILER_DISABLED: hipErrorProfilerDisabled
      CUDA_ERROR_PROFILER_NOT_INITIALIZED: hipErrorProfilerNotInitialized
      CUDA_ERROR_SHARED_OBJECT_INIT_FAILED: hipErrorSharedObjectInitFailed
      CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND: hipErrorSharedObjectSymbolNotFound
      CUDA_ERROR_STREAM_CAPTURE_IMPLICIT: hipErrorStreamCaptureImplicit
      CUDA_ERROR_STREAM_CAPTURE_INVALIDATED: hipErrorStreamCaptureInvalidated
      CUDA_ERROR_STREAM_CAPTURE_ISOLATION: hipErrorStreamCaptureIsolation
      CUDA_ERROR_STREAM_CAPTURE_MERGE: hipErrorStreamCaptureMerge
      CUDA_ERROR_STREAM_CAPTURE_UNJOINED: hipErrorStreamCaptureUnjoined
      CUDA_ERROR_STREAM_CAPTURE_UNMATCHED: hipErrorStreamCaptureUnmatched
      CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED: hipErrorStreamCaptureUnsupported
      CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD: hipErrorStreamCaptureWrongThread
      CUDA_ERROR_UNKNOWN: hipErrorUnknown
      CUDA_ERROR_UNMAP_FAILED: hipErrorUnmapFailed
      CUDA_ERROR_UNSUPPORTED_LIMIT: hipErrorUnsupportedLimit
      CU_ACCESS_PROPERTY_NORMAL: hipAccessPropertyNormal
      CU_ACCESS_PROPERTY_PERSISTING: hipAccessPropertyPersisting
      CU_ACCESS_PROPERTY_STREAMING: hipAccessPropertyStreaming
      CU_ARRAY_SPARSE_SUBRESOURCE_TYPE_MIPTAIL: hipArraySparseSubresourceTypeMiptail
      CU_ARRAY_SPARSE_SUBRESOURCE_TYPE_SPARSE_LEVEL: hipArraySparseSubresourceTypeSparseLevel
      CU_COMPUTEMODE_DEFAULT: hipComputeModeDefault
      CU_COMPUTEMODE_EXCLUSIVE_PROCESS: hipComputeModeExclusiveProcess
      CU_COMPUTEMODE_PROHIBITED: hipComputeModeProhibited
      CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT: hipDeviceAttributeAsyncEngineCount
      CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY: hipDeviceAttributeCanMapHostMemory
      CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM: hipDeviceAttributeCanUseHostPointerForRegisteredMem
      CU_DEVICE_ATTRIBUTE_CLOCK_RATE: hipDeviceAttributeClockRate
      CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: hipDeviceAttributeComputeCapabilityMajor
      CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: hipDeviceAttributeComputeCapabilityMinor
      CU_DEVICE_ATTRIBUTE_COMPUTE_MODE: hipDeviceAttributeComputeMode
      CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED: hipDeviceAttributeComputePreemptionSupported
      CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS: hipDeviceAttributeConcurrentKernels
      CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS: hipDeviceAttributeConcurrentManagedAccess
      CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH: hipDeviceAttributeCooperativeLaunch
      CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH: hipDeviceAttributeCooperativeMultiDeviceLaunch
      CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST: hipDeviceAttributeDirectManagedMemAccessFromHost
      CU_DEVICE_ATTRIBUTE_ECC_ENABLED: hipDeviceAttributeEccEnabled
      CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED: hipDeviceAttributeGlobalL1CacheSupported
      CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED: hipDeviceAttributeHostNativeAtomicSupported
      CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED: hipDeviceAttributeHostRegisterSupported
      CU_DEVICE_ATTRIBUTE_INTEGRATED: hipDeviceAttributeIntegrated
      CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT: hipDeviceAttributeKernelExecTimeout
      CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE: hipDeviceAttributeL2CacheSize
      CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED: hipDeviceAttributeLocalL1CacheSupported
      CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY: hipDeviceAttributeManagedMemory
      CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: hipDeviceAttributeMaxBlocksPerMultiProcessor
      CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X: hipDeviceAttributeMaxBlockDimX
      CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y: hipDeviceAttributeMaxBlockDimY
      CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z: hipDeviceAttributeMaxBlockDimZ
      CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: hipDeviceAttributeMaxGridDimX
      CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y: hipDeviceAttributeMaxGridDimY
      CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: hipDeviceAttributeMaxGridDimZ
      CU_DEVICE_ATTRIBUTE_MAX_PITCH: hipDeviceAttributeMaxPitch
      CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK: hipDeviceAttributeMaxRegistersPerBlock
      CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR: hipDeviceAttributeMaxRegistersPerMultiprocessor
      CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK: hipDeviceAttributeMaxSharedMemoryPerBlock
      CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: hipDeviceAttributeMaxSharedMemoryPerMultiprocessor
      CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: hipDeviceAttributeMaxThreadsPerBlock
      CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: hipDeviceAttributeMaxThreadsPerMultiProcessor
      CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE: hipDeviceAttributeMemoryClockRate
      CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED: hipDeviceAttributeMemoryPoolsSupported
      CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: hipDeviceAttributeMultiprocessorCount
      CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID: hipDeviceAttributeMultiGpuBoardGroupID
      CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: hipDeviceAttributePageableMemoryAccess
      CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES: hipDeviceAttributePageableMemoryAccessUsesHostPageTables
      CU_DEVICE_ATTRIBUTE_PCI_BUS_ID: hipDeviceAttributePciBusId
      CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID: hipDeviceAttributePciDeviceId
      CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID: hipDeviceAttributePciDomainID
      CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO: hipDeviceAttributeSingleToDoublePrecisionPerfRatio
      CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED: hipDeviceAttributeStreamPrioritiesSupported
      CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT: hipDeviceAttributeSurfaceAlignment
      CU_DEVICE_ATTRIBUTE_TCC_DRIVER: hipDeviceAttributeTccDriver
      CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT: hipDeviceAttributeTextureAlignment
      CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT: hipDeviceAttributeTexturePitchAlignment
      CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY: hipDeviceAttributeTotalConstantMemory
      CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING: hipDeviceAttributeUnifiedAddressing
      CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED: hipDeviceAttributeVirtualMemoryManagementSupported
      CU_EVENT_BLOCKING_SYNC: hipEventBlockingSync
      CU_EVENT_DEFAULT: hipEventDefault
      CU_EVENT_DISABLE_TIMING: hipEventDisableTiming
      CU_EVENT_INTERPROCESS: hipEventInterprocess
      CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_HOST: hipFlushGPUDirectRDMAWritesOptionHost
      CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_MEMOPS: hipFlushGPUDirectRDMAWritesOptionMemOps
      CU_FUNC_CACHE_PREFER_EQUAL: hipFuncCachePreferEqual
      CU_FUNC_CACHE_PREFER_L1: hipFuncCachePreferL1
      CU_FUNC_CACHE_PREFER_NONE: hipFuncCachePreferNone
      CU_FUNC_CACHE_PREFER_SHARED: hipFuncCachePreferShared
      CU_GPU_DIRECT_RDMA_WRITES_ORDERING_ALL_DEVICES: hipGPUDirectRDMAWritesOrderingAllDevices
      CU_GPU_DIRECT_RDMA_WRITES_ORDERING_NONE: hipGPUDirectRDMAWritesOrderingNone
      CU_GPU_DIRECT_RDMA_WRITES_ORDERING_OWNER: hipGPUDirectRDMAWritesOrderingOwner
      CU_GRAPHICS_REGISTER_FLAGS_NONE: hipGraphicsRegisterFlagsNone
      CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY: hipGraphicsRegisterFlagsReadOnly
      CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER: hipGraphicsRegisterFlagsTextureGather
      CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD: hipGraphicsRegisterFlagsWriteDiscard
      CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS: hipIpcMemLazyEnablePeerAccess
      CU_LIMIT_MALLOC_HEAP_SIZE: hipLimitMallocHeapSize
      CU_LIMIT_PRINTF_FIFO_SIZE: hipLimitPrintfFifoSize
      CU_LIMIT_STACK_SIZE: hipLimitStackSize
      CU_MEMORYTYPE_ARRAY: hipMemoryTypeArray
      CU_MEMORYTYPE_DEVICE: hipMemoryTypeDevice
      CU_MEMORYTYPE_HOST: hipMemoryTypeHost
      CU_MEMORYTYPE_UNIFIED: hipMemoryTypeUnified
      CU_MEMPOOL_ATTR_RELEASE_THRESHOLD: hipMemPoolAttrReleaseThreshold
      CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT: hipMemPoolAttrReservedMemCurrent
      CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH: hipMemPoolAttrReservedMemHigh
      CU_MEMPOOL_ATTR_USED_MEM_CURRENT: hipMemPoolAttrUsedMemCurrent
      CU_MEMPOOL_ATTR_USED_MEM_HIGH: hipMemPoolAttrUsedMemHigh
      CU_MEM_ACCESS_FLAGS_PROT_NONE: hipMemAccessFlagsProtNone
      CU_MEM_ACCESS_FLAGS_PROT_READ: hipMemAccessFlagsProtRead
      CU_MEM_ACCESS_FLAGS_PROT_READWRITE: hipMemAccessFlagsProtReadWrite
      CU_MEM_ADVISE_SET_ACCESSED_BY: hipMemAdviseSetAccessedBy
      CU_MEM_ADVISE_SET_PREFERRED_LOCATION: hipMemAdviseSetPreferredLocation
      CU_MEM_ADVISE_SET_READ_MOSTLY: hipMemAdviseSetReadMostly
      CU_MEM_ADVISE_UNSET_ACCESSED_BY: hipMemAdviseUnsetAccessedBy
      CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION: hipMemAdviseUnsetPreferredLocation
      CU_MEM_ADVISE_UNSET_READ_MOSTLY: hipMemAdviseUnsetReadMostly
      CU_MEM_ALLOCATION_TYPE_INVALID: hipMemAllocationTypeInvalid
      CU_MEM_ALLOCATION_TYPE_MAX: hipMemAllocationTypeMax
      CU_MEM_ALLOCATION_TYPE_PINNED: hipMemAllocationTypePinned
      CU_MEM_ATTACH_GLOBAL: hipMemAttachGlobal
      CU_MEM_ATTACH_HOST: hipMemAttachHost
      CU_MEM_ATTACH_SINGLE: hipMemAttachSingle
      CU_MEM_HANDLE_TYPE_GENERIC: hipMemHandleTypeGeneric
      CU_MEM_HANDLE_TYPE_NONE: hipMemHandleTypeNone
      CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR: hipMemHandleTypePosixFileDescriptor
      CU_MEM_HANDLE_TYPE_WIN32: hipMemHandleTypeWin32
      CU_MEM_HANDLE_TYPE_WIN32_KMT: hipMemHandleTypeWin32Kmt
      CU_MEM_LOCATION_TYPE_DEVICE: hipMemLocationTypeDevice
      CU_MEM_LOCATION_TYPE_INVALID: hipMemLocationTypeInvalid
      CU_MEM_OPERATION_TYPE_MAP: hipMemOperationTypeMap
      CU_MEM_OPERATION_TYPE_UNMAP: hipMemOperationTypeUnmap
      CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY: hipMemRangeAttributeAccessedBy
      CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION: hipMemRangeAttributeLastPrefetchLocation
      CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION: hipMemRangeAttributePreferredLocation
      CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY: hipMemRangeAttributeReadMostly
      CU_OCCUPANCY_DEFAULT: hipOccupancyDefault
      CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE: hipOccupancyDisableCachingOverride
      CU_STREAM_ADD_CAPTURE_DEPENDENCIES: hipStreamAddCaptureDependencies
      CU_STREAM_CAPTURE_MODE_GLOBAL: hipStreamCaptureModeGlobal
      CU_STREAM_CAPTURE_MODE_RELAXED: hipStreamCaptureModeRelaxed
      CU_STREAM_CAPTURE_MODE_THREAD_LOCAL: hipStreamCaptureModeThreadLocal
      CU_STREAM_CAPTURE_STATUS_ACTIVE: hipStreamCaptureStatusActive
      CU_STREAM_CAPTURE_STATUS_INVALIDATED: hipStreamCaptureStatusInvalidated
      CU_STREAM_CAPTURE_STATUS_NONE: hipStreamCaptureStatusNone
      CU_STREAM_DEFAULT: hipStreamDefault
      CU_STREAM_LEGACY: hipStreamLegacy
      CU_STREAM_MEM_OP_BARRIER: hipStreamMemOpBarrier
      CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES: hipStreamMemOpFlushRemoteWrites
      CU_STREAM_MEM_OP_WAIT_VALUE_32: hipStreamMemOpWaitValue32
      CU_STREAM_MEM_OP_WAIT_VALUE_64: hipStreamMemOpWaitValue64
      CU_STREAM_MEM_OP_WRITE_VALUE_32: hipStreamMemOpWriteValue32
      CU_STREAM_MEM_OP_WRITE_VALUE_64: hipStreamMemOpWriteValue64
      CU_STREAM_NON_BLOCKING: hipStreamNonBlocking
      CU_STREAM_PER_THREAD: hipStreamPerThread
      CU_STREAM_SET_CAPTURE_DEPENDENCIES: hipStreamSetCaptureDependencies
      CU_STREAM_WAIT_VALUE_AND: hipStreamWaitValueAnd
      CU_STREAM_WAIT_VALUE_EQ: hipStreamWaitValueEq
      CU_STREAM_WAIT_VALUE_NOR: hipStreamWaitValueNor
      CU_USER_OBJECT_NO_DESTRUCTOR_SYNC: hipUserObjectNoDestructorSync
      CUaccessPolicyWindow: hipAccessPolicyWindow
      CUaccessProperty: hipAccessProperty
      CUarray: hipArray_t
      CUarrayMapInfo: hipArrayMapInfo
      CUarraySparseSubresourceType: hipArraySparseSubresourceType
      CUarray_format: hipArray_Format
      CUcomputemode: hipComputeMode
      CUdriverProcAddressQueryResult: hipDriverProcAddressQueryResult
      CUflushGPUDirectRDMAWritesOptions: hipFlushGPUDirectRDMAWritesOptions
      CUfunc_cache: hipFuncCache_t
      CUgraphicsResource: hipGraphicsResource_t
      CUhostFn: hipHostFn_t
      CUipcEventHandle: hipIpcEventHandle_t
      CUipcMemHandle: hipIpcMemHandle_t
      CUlimit: hipLimit_t
      CUmemAccessDesc: hipMemAccessDesc
      CUmemAccess_flags: hipMemAccessFlags
      CUmemAllocationGranularity_flags: hipMemAllocationGranularity_flags
      CUmemAllocationHandleType: hipMemAllocationHandleType
      CUmemAllocationProp: hipMemAllocationProp
      CUmemAllocationType: hipMemAllocationType
      CUmemGenericAllocationHandle: hipMemGenericAllocationHandle_t
      CUmemHandleType: hipMemHandleType
      CUmemLocation: hipMemLocation
      CUmemLocationType: hipMemLocationType
      CUmemOperationType: hipMemOperationType
      CUmemPoolProps: hipMemPoolProps
      CUmemPoolPtrExportData: hipMemPoolPtrExportData
      CUmem_range_attribute: hipMemRangeAttribute
      CUmemorytype: hipMemoryType
      CUmipmappedArray: hipMipmappedArray_t
      CUpointer_attribute: hipPointerAttribute_t
      CUresourceViewFormat: hipResourceViewFormat
      CUresourcetype: hipResourcetype
      CUstreamBatchMemOpParams: hipStreamBatchMemOpParams
      CUstreamBatchMemOpParams_union: hipStreamBatchMemOpParams_union
      CUstreamBatchMemOpType: hipStreamBatchMemOpType
      CUstreamCallback: hipStreamCallback_t
      CUstreamCaptureMode: hipStreamCaptureMode
      CUstreamCaptureStatus: hipStreamCaptureStatus
      CUstreamUpdateCaptureDependencies_flags: hipStreamUpdateCaptureDependenciesFlags
      CUtexref: hipTexRef
      CUuuid: hipUUID_t
  # Known by name, so that an inactive branch is reported too.
  - from: cuda
    advice: no counterpart is known, so change it by hand
    list: >-
      ArrayColorAttachment ArrayDeferredMapping ArrayGetMemoryRequirements ArrayGetPlane
      ArrayGetSparseProperties ArrayMemoryRequirements ArraySparse ArraySparseProperties
      ArraySparsePropertiesSingleMipTail AsyncCallback AsyncCallbackEntry AsyncCallbackHandle_t
      AsyncNotificationInfo AsyncNotificationInfo_t AsyncNotificationType
      AsyncNotificationTypeOverBudget AsyncNotificationType_enum AtomicCapabilityReduction
      AtomicCapabilityScalar128 AtomicCapabilityScalar32 AtomicCapabilityScalar64
      AtomicCapabilitySigned AtomicCapabilityUnsigned AtomicCapabilityVector32x4 AtomicOperation
      AtomicOperationAnd AtomicOperationCAS AtomicOperationCapability AtomicOperationExchange
      AtomicOperationFloatAdd AtomicOperationFloatMax AtomicOperationFloatMin
      AtomicOperationIntegerAdd AtomicOperationIntegerDecrement AtomicOperationIntegerIncrement
      AtomicOperationIntegerMax AtomicOperationIntegerMin AtomicOperationOr AtomicOperationXOR
      CGScope CGScopeGrid CGScopeInvalid CGScopeReserved ChannelFormatKindNV12
      ChannelFormatKindSignedBlockCompressed4 ChannelFormatKindSignedBlockCompressed5
      ChannelFormatKindSignedBlockCompressed6H ChannelFormatKindSignedNormalized16X1
      ChannelFormatKindSignedNormalized16X2 ChannelFormatKindSignedNormalized16X4
      ChannelFormatKindSignedNormalized8X1 ChannelFormatKindSignedNormalized8X2
      ChannelFormatKindSignedNormalized8X4 ChannelFormatKindUnsignedBlockCompressed1
      ChannelFormatKindUnsignedBlockCompressed1SRGB ChannelFormatKindUnsignedBlockCompressed2
      ChannelFormatKindUnsignedBlockCompressed2SRGB ChannelFormatKindUnsignedBlockCompressed3
      ChannelFormatKindUnsignedBlockCompressed3SRGB ChannelFormatKindUnsignedBlockCompressed4
      ChannelFormatKindUnsignedBlockCompressed5 ChannelFormatKindUnsignedBlockCompressed6H
      ChannelFormatKindUnsignedBlockCompressed7 ChannelFormatKindUnsignedBlockCompressed7SRGB
      ChannelFormatKindUnsignedNormalized1010102 ChannelFormatKindUnsignedNormalized16X1
      ChannelFormatKindUnsignedNormalized16X2 ChannelFormatKindUnsignedNormalized16X4
      ChannelFormatKindUnsignedNormalized8X1 ChannelFormatKindUnsignedNormalized8X2
      ChannelFormatKindUnsignedNormalized8X4 ClusterSchedulingPolicy ClusterSchedulingPolicyDefault
      ClusterSchedulingPolicyLoadBalancing ClusterSchedulingPolicySpread ConditionalNodeParams
      CreateChannelDescNV12 CtxResetPersistingL2Cache DevAttrCanFlushRemoteWrites
      DevAttrClusterLaunch DevAttrD3D12CigSupported DevAttrDeferredMappingCudaArraySupported
      DevAttrGPUDirectRDMAFlushWritesOptions DevAttrGPUDirectRDMASupported
      DevAttrGPUDirectRDMAWritesOrdering DevAttrGpuPciDeviceId DevAttrGpuPciSubsystemId
      DevAttrHostMemoryPoolsSupported DevAttrHostNumaId DevAttrHostNumaMemoryPoolsSupported
      DevAttrHostNumaMultinodeIpcSupported DevAttrHostRegisterReadOnlySupported
      DevAttrIpcEventSupport DevAttrMax DevAttrMaxAccessPolicyWindowSize
      DevAttrMaxPersistingL2CacheSize DevAttrMaxSurface1DLayeredLayers
      DevAttrMaxSurface1DLayeredWidth DevAttrMaxSurface1DWidth DevAttrMaxSurface2DHeight
      DevAttrMaxSurface2DLayeredHeight DevAttrMaxSurface2DLayeredLayers
      DevAttrMaxSurface2DLayeredWidth DevAttrMaxSurface2DWidth DevAttrMaxSurface3DDepth
      DevAttrMaxSurface3DHeight DevAttrMaxSurface3DWidth DevAttrMaxSurfaceCubemapLayeredLayers
      DevAttrMaxSurfaceCubemapLayeredWidth DevAttrMaxSurfaceCubemapWidth
      DevAttrMaxTexture1DLayeredLayers DevAttrMaxTexture1DLayeredWidth
      DevAttrMaxTexture1DMipmappedWidth DevAttrMaxTexture2DGatherHeight
      DevAttrMaxTexture2DGatherWidth DevAttrMaxTexture2DLayeredHeight
      DevAttrMaxTexture2DLayeredLayers DevAttrMaxTexture2DLayeredWidth
      DevAttrMaxTexture2DLinearHeight DevAttrMaxTexture2DLinearPitch DevAttrMaxTexture2DLinearWidth
      DevAttrMaxTexture2DMipmappedHeight DevAttrMaxTexture2DMipmappedWidth
      DevAttrMaxTexture3DDepthAlt DevAttrMaxTexture3DHeightAlt DevAttrMaxTexture3DWidthAlt
      DevAttrMaxTextureCubemapLayeredLayers DevAttrMaxTextureCubemapLayeredWidth
      DevAttrMaxTextureCubemapWidth DevAttrMemSyncDomainCount DevAttrMpsEnabled DevAttrNumaConfig
      DevAttrNumaId DevAttrOnlyPartialHostNativeAtomicSupported DevAttrSparseCudaArraySupported
      DevAttrTimelineSemaphoreInteropSupported DevAttrVulkanCigSupported
      DevP2PAttrCudaArrayAccessSupported DevP2PAttrOnlyPartialNativeAtomicSupported
      DeviceFlushGPUDirectRDMAWrites DeviceGetHostAtomicCapabilities DeviceGetNvSciSyncAttributes
      DeviceGetP2PAtomicCapabilities DeviceGetTexture1DLinearMaxWidth DeviceMask DeviceNumaConfig
      DeviceNumaConfigNone DeviceNumaConfigNumaNode DeviceRegisterAsyncNotification DeviceSyncMemops
      DeviceUnregisterAsyncNotification DriverEntryPointQueryResult DriverEntryPointSuccess
      DriverEntryPointSymbolNotFound DriverEntryPointVersionNotSufficent EmulationMantissaControl
      EmulationMantissaControl_t EmulationSpecialValuesSupport EmulationSpecialValuesSupport_t
      EmulationStrategy EmulationStrategy_t EnableDefault EnableLegacyStream
      EnablePerThreadDefaultStream ErrorAddressOfConstant ErrorApiFailureBase
      ErrorCallRequiresNewerDriver ErrorCdpNotSupported ErrorCdpVersionMismatch
      ErrorCompatNotSupportedOnDevice ErrorContained ErrorDeviceNotLicensed ErrorDevicesUnavailable
      ErrorDuplicateSurfaceName ErrorDuplicateTextureName ErrorDuplicateVariableName
      ErrorExternalDevice ErrorFunctionNotLoaded ErrorHardwareStackError ErrorIllegalInstruction
      ErrorIncompatibleDriverContext ErrorInvalidAddressSpace ErrorInvalidClusterSize
      ErrorInvalidFilterSetting ErrorInvalidHostPointer ErrorInvalidNormSetting ErrorInvalidPc
      ErrorInvalidResourceConfiguration ErrorInvalidResourceType ErrorInvalidSurface
      ErrorInvalidTextureBinding ErrorJitCompilationDisabled ErrorJitCompilerNotFound
      ErrorLaunchFileScopedSurf ErrorLaunchFileScopedTex ErrorLaunchIncompatibleTexturing
      ErrorLaunchMaxDepthExceeded ErrorLaunchPendingCountExceeded ErrorLossyQuery
      ErrorMemoryValueTooLarge ErrorMisalignedAddress ErrorMixedDeviceExecution
      ErrorMpsClientTerminated ErrorMpsConnectionFailed ErrorMpsMaxClientsReached
      ErrorMpsMaxConnectionsReached ErrorMpsRpcFailure ErrorMpsServerNotReady ErrorNotPermitted
      ErrorNotYetImplemented ErrorNvlinkUncorrectable ErrorSoftwareValidityNotEstablished
      ErrorStartupFailure ErrorStubLibrary ErrorSyncDepthExceeded ErrorSynchronizationError
      ErrorSystemDriverMismatch ErrorSystemNotReady ErrorTensorMemoryLeak ErrorTextureFetchFailed
      ErrorTextureNotBound ErrorTimeout ErrorTooManyPeers ErrorUnsupportedDevSideSync
      ErrorUnsupportedExecAffinity ErrorUnsupportedPtxVersion EventRecordDefault EventRecordExternal
      EventRecordWithFlags EventWaitDefault EventWaitExternal ExternalSemaphoreSignalNodeParamsV2
      ExternalSemaphoreSignalSkipNvSciBufMemSync ExternalSemaphoreWaitNodeParamsV2
      ExternalSemaphoreWaitSkipNvSciBufMemSync FlushGPUDirectRDMAWritesScope
      FlushGPUDirectRDMAWritesTarget FlushGPUDirectRDMAWritesTargetCurrentDevice
      FlushGPUDirectRDMAWritesToAllDevices FlushGPUDirectRDMAWritesToOwner FormatModeAuto
      FormatModeForced FuncAttributeClusterDimMustBeSet
      FuncAttributeClusterSchedulingPolicyPreference FuncAttributeNonPortableClusterSizeAllowed
      FuncAttributeRequiredClusterDepth FuncAttributeRequiredClusterHeight
      FuncAttributeRequiredClusterWidth FuncGetName FuncGetParamInfo GLMapBufferObject
      GLMapBufferObjectAsync GLMapFlags GLMapFlagsNone GLMapFlagsReadOnly GLMapFlagsWriteDiscard
      GLRegisterBufferObject GLSetBufferObjectMapFlags GLSetGLDevice GLUnmapBufferObject
      GLUnmapBufferObjectAsync GLUnregisterBufferObject GetDriverEntryPoint
      GetDriverEntryPointByVersion GetDriverEntryPointFlags GetExportTable GetKernel
      GetSurfaceObjectResourceDesc GraphChildGraphNodeOwnership GraphChildGraphOwnershipClone
      GraphChildGraphOwnershipMove GraphCondAssignDefault GraphCondTypeIf GraphCondTypeSwitch
      GraphCondTypeWhile GraphConditionalHandle GraphConditionalHandleCreate
      GraphConditionalHandleFlags GraphConditionalNodeType GraphDebugDotFlagsConditionalNodeParams
      GraphDependencyType_enum GraphDeviceNode_t GraphEdgeData_st
      GraphExecUpdateErrorAttributesChanged GraphExecUpdateResultInfo GraphExecUpdateResultInfo_st
      GraphInstantiateConditionalHandleUnused GraphInstantiateParams_st GraphKernelNodeField
      GraphKernelNodeFieldEnabled GraphKernelNodeFieldGridDim GraphKernelNodeFieldInvalid
      GraphKernelNodeFieldParam GraphKernelNodeUpdate GraphNodeTypeConditional GraphicsCubeFace
      GraphicsCubeFaceNegativeX GraphicsCubeFaceNegativeY GraphicsCubeFaceNegativeZ
      GraphicsCubeFacePositiveX GraphicsCubeFacePositiveY GraphicsCubeFacePositiveZ GraphicsMapFlags
      GraphicsResourceGetMappedMipmappedArray GraphicsResourceSetMapFlags HostNodeParamsV2
      InitDevice InitDeviceFlagsAreValid JitCacheMode JitCacheOptionCA JitCacheOptionCG
      JitCacheOptionNone JitErrorLogBuffer JitErrorLogBufferSizeBytes JitFallbackStrategy
      JitGenerateDebugInfo JitGenerateLineInfo JitInfoLogBuffer JitInfoLogBufferSizeBytes
      JitLogVerbose JitMaxRegisters JitMaxThreadsPerBlock JitMinCtaPerSm JitOptimizationLevel
      JitOverrideDirectiveValues JitPositionIndependentCode JitThreadsPerBlock JitWallTime
      Jit_CacheMode Jit_Fallback KernelNodeAttributeClusterDimension
      KernelNodeAttributeClusterSchedulingPolicyPreference
      KernelNodeAttributeDeviceUpdatableKernelNode KernelNodeAttributeMemSyncDomain
      KernelNodeAttributeMemSyncDomainMap KernelNodeAttributeNvlinkUtilCentricScheduling
      KernelNodeAttributePreferredSharedMemoryCarveout KernelNodeParamsV2
      KernelSetAttributeForDevice Kernel_t LaunchAttribute LaunchAttributeClusterDimension
      LaunchAttributeClusterSchedulingPolicyPreference LaunchAttributeDeviceUpdatableKernelNode
      LaunchAttributeIgnore LaunchAttributeLaunchCompletionEvent LaunchAttributeMemSyncDomain
      LaunchAttributeMemSyncDomainMap LaunchAttributeNvlinkUtilCentricScheduling
      LaunchAttributePreferredClusterDimension LaunchAttributePreferredSharedMemoryCarveout
      LaunchAttributeProgrammaticEvent LaunchAttributeProgrammaticStreamSerialization
      LaunchAttributeSynchronizationPolicy LaunchAttribute_st LaunchConfig_st LaunchConfig_t
      LaunchKernelEx LaunchKernelExC LaunchMemSyncDomain LaunchMemSyncDomainDefault
      LaunchMemSyncDomainMap LaunchMemSyncDomainMap_st LaunchMemSyncDomainRemote
      LibraryBinaryIsPreserved LibraryEnumerateKernels LibraryGetGlobal LibraryGetKernel
      LibraryGetKernelCount LibraryGetManaged LibraryGetUnifiedFunction
      LibraryHostUniversalFunctionAndDataTable LibraryLoadData LibraryLoadFromFile LibraryOption
      LibraryUnload Library_t LimitDevRuntimePendingLaunchCount LimitDevRuntimeSyncDepth
      LimitMaxL2FetchGranularity LimitPersistingL2CacheSize LogIterator LogLevel LogLevelError
      LogLevelWarning LogsCallbackHandle LogsCallback_t LogsCurrent LogsDumpToFile LogsDumpToMemory
      LogsRegisterCallback LogsUnregisterCallback MemAllocNodeParamsV2 MemAllocationTypeManaged
      MemDiscardAndPrefetchBatchAsync MemDiscardBatchAsync MemFabricHandle_st MemFabricHandle_t
      MemGetDefaultMemPool MemGetMemPool MemHandleTypeFabric MemLocationTypeHostNuma
      MemLocationTypeHostNumaCurrent MemLocationTypeNone MemPoolCreateUsageHwDecompress
      MemPrefetchBatchAsync MemRangeAttributeLastPrefetchLocationId
      MemRangeAttributeLastPrefetchLocationType MemRangeAttributePreferredLocationId
      MemRangeAttributePreferredLocationType MemSetMemPool Memcpy3DBatchAsync Memcpy3DBatchOp
      Memcpy3DOperand Memcpy3DOperandType Memcpy3DPeer Memcpy3DPeerAsync Memcpy3DPeerParms
      MemcpyArrayToArray MemcpyAttributes MemcpyBatchAsync MemcpyFlagDefault
      MemcpyFlagPreferOverlapWithCompute MemcpyFlags MemcpyFromArrayAsync MemcpyOperandTypeArray
      MemcpyOperandTypeMax MemcpyOperandTypePointer MemcpySrcAccessOrder MemcpySrcAccessOrderAny
      MemcpySrcAccessOrderDuringApiCall MemcpySrcAccessOrderInvalid MemcpySrcAccessOrderMax
      MemcpySrcAccessOrderStream MemcpyToArrayAsync MemsetParamsV2
      MipmappedArrayGetMemoryRequirements MipmappedArrayGetSparseProperties NvSciSyncAttrSignal
      NvSciSyncAttrWait OccupancyAvailableDynamicSMemPerBlock OccupancyMaxActiveClusters
      OccupancyMaxPotentialClusterSize Offset3D PeerAccessDefault PreferBinary PreferPtx
      SharedCarveout SharedmemCarveoutDefault SharedmemCarveoutMaxL1 SharedmemCarveoutMaxShared
      StreamAttrID StreamAttrValue StreamAttributeAccessPolicyWindow StreamAttributeMemSyncDomain
      StreamAttributeMemSyncDomainMap StreamAttributePriority StreamAttributeSynchronizationPolicy
      StreamCopyAttributes StreamGetAttribute StreamGetId StreamSetAttribute SurfaceFormatMode
      SyncPolicyAuto SyncPolicyBlockingSync SyncPolicySpin SyncPolicyYield SynchronizationPolicy
      WGLGetDevice
