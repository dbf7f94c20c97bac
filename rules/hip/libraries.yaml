# The names of cuBLAS, cuFFT, cuRAND, cuSPARSE and NVRTC that HIP has under another prefix.
# Each is declared by both CUDA 13.0 and HIP; a function has as many parameters in both.
version: 1

names:
  - from: cublas
    to: hipblas
    list: >-
      AtomicsMode_t AxpyEx AxpyEx_64 Caxpy Caxpy_64 Caxpy_v2_64 Ccopy Ccopy_64 Ccopy_v2_64 Cdgmm
      Cdgmm_64 Cdotc Cdotc_64 Cdotc_v2_64 Cdotu Cdotu_64 Cdotu_v2_64 Cgbmv Cgbmv_64 Cgbmv_v2_64
      Cgeam Cgeam_64 CgelsBatched Cgemm CgemmBatched CgemmBatched_64 CgemmStridedBatched
      CgemmStridedBatched_64 Cgemm_64 Cgemm_v2_64 Cgemv CgemvBatched CgemvBatched_64
      CgemvStridedBatched CgemvStridedBatched_64 Cgemv_64 Cgemv_v2_64 CgeqrfBatched Cgerc Cgerc_64
      Cgerc_v2_64 Cgeru Cgeru_64 Cgeru_v2_64 CgetrfBatched CgetriBatched CgetrsBatched Chbmv
      Chbmv_64 Chbmv_v2_64 Chemm Chemm_64 Chemm_v2_64 Chemv Chemv_64 Chemv_v2_64 Cher Cher2 Cher2_64
      Cher2_v2_64 Cher2k Cher2k_64 Cher2k_v2_64 Cher_64 Cher_v2_64 Cherk Cherk_64 Cherk_v2_64 Cherkx
      Cherkx_64 Chpmv Chpmv_64 Chpmv_v2_64 Chpr Chpr2 Chpr2_64 Chpr2_v2_64 Chpr_64 Chpr_v2_64
      ComputeType_t Create Crot Crot_64 Crot_v2_64 Crotg Crotg_64 Crotg_v2_64 Cscal Cscal_64
      Cscal_v2_64 Csrot Csrot_64 Csrot_v2_64 Csscal Csscal_64 Csscal_v2_64 Cswap Cswap_64
      Cswap_v2_64 Csymm Csymm_64 Csymm_v2_64 Csymv Csymv_64 Csymv_v2_64 Csyr Csyr2 Csyr2_64
      Csyr2_v2_64 Csyr2k Csyr2k_64 Csyr2k_v2_64 Csyr_64 Csyr_v2_64 Csyrk Csyrk_64 Csyrk_v2_64 Csyrkx
      Csyrkx_64 Ctbmv Ctbmv_64 Ctbmv_v2_64 Ctbsv Ctbsv_64 Ctbsv_v2_64 Ctpmv Ctpmv_64 Ctpmv_v2_64
      Ctpsv Ctpsv_64 Ctpsv_v2_64 Ctrmm Ctrmm_64 Ctrmm_v2_64 Ctrmv Ctrmv_64 Ctrmv_v2_64 Ctrsm
      CtrsmBatched CtrsmBatched_64 Ctrsm_64 Ctrsm_v2_64 Ctrsv Ctrsv_64 Ctrsv_v2_64 Dasum Dasum_64
      Daxpy Daxpy_64 Dcopy Dcopy_64 Ddgmm Ddgmm_64 Ddot Ddot_64 Destroy Dgbmv Dgbmv_64 Dgeam
      Dgeam_64 DgelsBatched Dgemm DgemmBatched DgemmBatched_64 DgemmStridedBatched
      DgemmStridedBatched_64 Dgemm_64 Dgemv DgemvBatched DgemvBatched_64 DgemvStridedBatched
      DgemvStridedBatched_64 Dgemv_64 DgeqrfBatched Dger Dger_64 DgetrfBatched DgetriBatched
      DgetrsBatched DiagType_t Dnrm2 Dnrm2_64 DotEx DotEx_64 DotcEx DotcEx_64 Drot Drot_64 Drotg
      Drotg_64 Drotm Drotm_64 Drotmg Drotmg_64 Dsbmv Dsbmv_64 Dscal Dscal_64 Dspmv Dspmv_64 Dspr
      Dspr2 Dspr2_64 Dspr_64 Dswap Dswap_64 Dsymm Dsymm_64 Dsymv Dsymv_64 Dsyr Dsyr2 Dsyr2_64 Dsyr2k
      Dsyr2k_64 Dsyr_64 Dsyrk Dsyrk_64 Dsyrkx Dsyrkx_64 Dtbmv Dtbmv_64 Dtbsv Dtbsv_64 Dtpmv Dtpmv_64
      Dtpsv Dtpsv_64 Dtrmm Dtrmm_64 Dtrmv Dtrmv_64 Dtrsm DtrsmBatched DtrsmBatched_64 Dtrsm_64 Dtrsv
      Dtrsv_64 Dzasum Dzasum_64 Dzasum_v2_64 Dznrm2 Dznrm2_64 Dznrm2_v2_64 FillMode_t GemmAlgo_t
      GemmBatchedEx GemmBatchedEx_64 GemmEx GemmEx_64 GemmStridedBatchedEx GemmStridedBatchedEx_64
      GetAtomicsMode GetMathMode GetMatrix GetMatrixAsync GetPointerMode GetStream GetVector
      GetVectorAsync Handle_t Hgemm HgemmBatched HgemmBatched_64 HgemmStridedBatched
      HgemmStridedBatched_64 Hgemm_64 Icamax Icamax_64 Icamax_v2_64 Icamin Icamin_64 Icamin_v2_64
      Idamax Idamax_64 Idamin Idamin_64 Isamax Isamax_64 Isamin Isamin_64 Izamax Izamax_64
      Izamax_v2_64 Izamin Izamin_64 Izamin_v2_64 Math_t Nrm2Ex Nrm2Ex_64 Operation_t PointerMode_t
      RotEx RotEx_64 Sasum Sasum_64 Saxpy Saxpy_64 ScalEx ScalEx_64 Scasum Scasum_64 Scasum_v2_64
      Scnrm2 Scnrm2_64 Scnrm2_v2_64 Scopy Scopy_64 Sdgmm Sdgmm_64 Sdot Sdot_64 SetAtomicsMode
      SetMathMode SetMatrix SetMatrixAsync SetPointerMode SetStream SetVector SetVectorAsync Sgbmv
      Sgbmv_64 Sgeam Sgeam_64 SgelsBatched Sgemm SgemmBatched SgemmBatched_64 SgemmStridedBatched
      SgemmStridedBatched_64 Sgemm_64 Sgemv SgemvBatched SgemvBatched_64 SgemvStridedBatched
      SgemvStridedBatched_64 Sgemv_64 SgeqrfBatched Sger Sger_64 SgetrfBatched SgetriBatched
      SgetrsBatched SideMode_t Snrm2 Snrm2_64 Srot Srot_64 Srotg Srotg_64 Srotm Srotm_64 Srotmg
      Srotmg_64 Ssbmv Ssbmv_64 Sscal Sscal_64 Sspmv Sspmv_64 Sspr Sspr2 Sspr2_64 Sspr_64 Sswap
      Sswap_64 Ssymm Ssymm_64 Ssymv Ssymv_64 Ssyr Ssyr2 Ssyr2_64 Ssyr2k Ssyr2k_64 Ssyr_64 Ssyrk
      Ssyrk_64 Ssyrkx Ssyrkx_64 Status_t Stbmv Stbmv_64 Stbsv Stbsv_64 Stpmv Stpmv_64 Stpsv Stpsv_64
      Strmm Strmm_64 Strmv Strmv_64 Strsm StrsmBatched StrsmBatched_64 Strsm_64 Strsv Strsv_64 Zaxpy
      Zaxpy_64 Zaxpy_v2_64 Zcopy Zcopy_64 Zcopy_v2_64 Zdgmm Zdgmm_64 Zdotc Zdotc_64 Zdotc_v2_64
      Zdotu Zdotu_64 Zdotu_v2_64 Zdrot Zdrot_64 Zdrot_v2_64 Zdscal Zdscal_64 Zdscal_v2_64 Zgbmv
      Zgbmv_64 Zgbmv_v2_64 Zgeam Zgeam_64 ZgelsBatched Zgemm ZgemmBatched ZgemmBatched_64
      ZgemmStridedBatched ZgemmStridedBatched_64 Zgemm_64 Zgemm_v2_64 Zgemv ZgemvBatched
      ZgemvBatched_64 ZgemvStridedBatched ZgemvStridedBatched_64 Zgemv_64 Zgemv_v2_64 ZgeqrfBatched
      Zgerc Zgerc_64 Zgerc_v2_64 Zgeru Zgeru_64 Zgeru_v2_64 ZgetrfBatched ZgetriBatched
      ZgetrsBatched Zhbmv Zhbmv_64 Zhbmv_v2_64 Zhemm Zhemm_64 Zhemm_v2_64 Zhemv Zhemv_64 Zhemv_v2_64
      Zher Zher2 Zher2_64 Zher2_v2_64 Zher2k Zher2k_64 Zher2k_v2_64 Zher_64 Zher_v2_64 Zherk
      Zherk_64 Zherk_v2_64 Zherkx Zherkx_64 Zhpmv Zhpmv_64 Zhpmv_v2_64 Zhpr Zhpr2 Zhpr2_64
      Zhpr2_v2_64 Zhpr_64 Zhpr_v2_64 Zrot Zrot_64 Zrot_v2_64 Zrotg Zrotg_64 Zrotg_v2_64 Zscal
      Zscal_64 Zscal_v2_64 Zswap Zswap_64 Zswap_v2_64 Zsymm Zsymm_64 Zsymm_v2_64 Zsymv Zsymv_64
      Zsymv_v2_64 Zsyr Zsyr2 Zsyr2_64 Zsyr2_v2_64 Zsyr2k Zsyr2k_64 Zsyr2k_v2_64 Zsyr_64 Zsyr_v2_64
      Zsyrk Zsyrk_64 Zsyrk_v2_64 Zsyrkx Zsyrkx_64 Ztbmv Ztbmv_64 Ztbmv_v2_64 Ztbsv Ztbsv_64
      Ztbsv_v2_64 Ztpmv Ztpmv_64 Ztpmv_v2_64 Ztpsv Ztpsv_64 Ztpsv_v2_64 Ztrmm Ztrmm_64 Ztrmm_v2_64
      Ztrmv Ztrmv_64 Ztrmv_v2_64 Ztrsm ZtrsmBatched ZtrsmBatched_64 Ztrsm_64 Ztrsm_v2_64 Ztrsv
      Ztrsv_64 Ztrsv_v2_64
  - from: CUBLAS_
    to: HIPBLAS_
    list: >-
      ATOMICS_ALLOWED ATOMICS_NOT_ALLOWED COMPUTE_16F COMPUTE_16F_PEDANTIC COMPUTE_32F
      COMPUTE_32F_FAST_16BF COMPUTE_32F_FAST_16F COMPUTE_32F_FAST_TF32 COMPUTE_32F_PEDANTIC
      COMPUTE_32I COMPUTE_32I_PEDANTIC COMPUTE_64F COMPUTE_64F_PEDANTIC DEFAULT_MATH DIAG_NON_UNIT
      DIAG_UNIT FILL_MODE_FULL FILL_MODE_LOWER FILL_MODE_UPPER GEMM_DEFAULT
      MATH_DISALLOW_REDUCED_PRECISION_REDUCTION OP_C OP_N OP_T PEDANTIC_MATH POINTER_MODE_DEVICE
      POINTER_MODE_HOST SIDE_LEFT SIDE_RIGHT STATUS_ALLOC_FAILED STATUS_ARCH_MISMATCH
      STATUS_EXECUTION_FAILED STATUS_INTERNAL_ERROR STATUS_INVALID_VALUE STATUS_MAPPING_ERROR
      STATUS_NOT_INITIALIZED STATUS_NOT_SUPPORTED STATUS_SUCCESS TENSOR_OP_MATH TF32_TENSOR_OP_MATH
  - from: cufft
    to: hipfft
    list: >-
      Complex Create Destroy DoubleComplex DoubleReal Estimate1d Estimate2d Estimate3d EstimateMany
      ExecC2C ExecC2R ExecD2Z ExecR2C ExecZ2D ExecZ2Z GetProperty GetSize GetSize1d GetSize2d
      GetSize3d GetSizeMany GetSizeMany64 GetVersion Handle MakePlan1d MakePlan2d MakePlan3d
      MakePlanMany MakePlanMany64 Plan1d Plan2d Plan3d PlanMany Real Result Result_t
      SetAutoAllocation SetStream SetWorkArea Type Type_t
  - from: CUFFT_
    to: HIPFFT_
    list: >-
      ALLOC_FAILED C2C C2R D2Z EXEC_FAILED FORWARD INTERNAL_ERROR INVALID_DEVICE INVALID_PLAN
      INVALID_SIZE INVALID_TYPE INVALID_VALUE NOT_IMPLEMENTED NOT_SUPPORTED NO_WORKSPACE R2C
      SETUP_FAILED SUCCESS UNALIGNED_DATA Z2D Z2Z
  - from: curand
    to: hiprand
    list: >-
      4 CreateGenerator CreateGeneratorHost CreatePoissonDistribution DestroyDistribution
      DestroyGenerator DirectionVectors32_t DiscreteDistribution_st DiscreteDistribution_t Generate
      GenerateLogNormal GenerateLogNormalDouble GenerateNormal GenerateNormalDouble GeneratePoisson
      GenerateSeeds GenerateUniform GenerateUniformDouble Generator_st Generator_t GetVersion
      MakeMTGP32Constants MakeMTGP32KernelState RngType RngType_t SetGeneratorOffset
      SetPseudoRandomGeneratorSeed SetQuasiRandomGeneratorDimensions SetStream State StateMRG32k3a
      StateMRG32k3a_t StateMtgp32 StateMtgp32_t StatePhilox4_32_10 StatePhilox4_32_10_t StateSobol32
      StateSobol32_t StateXORWOW StateXORWOW_t State_t Status Status_t _discrete _discrete4 _init
      _log_normal _log_normal2 _log_normal2_double _log_normal4 _log_normal4_double
      _log_normal_double _normal _normal2 _normal2_double _normal4 _normal4_double _normal_double
      _poisson _poisson4 _uniform _uniform2_double _uniform4 _uniform4_double _uniform_double
  - from: CURAND_
    to: HIPRAND_
    list: >-
      RNG_PSEUDO_DEFAULT RNG_PSEUDO_MRG32K3A RNG_PSEUDO_MT19937 RNG_PSEUDO_MTGP32
      RNG_PSEUDO_PHILOX4_32_10 RNG_PSEUDO_XORWOW RNG_QUASI_DEFAULT RNG_QUASI_SCRAMBLED_SOBOL32
      RNG_QUASI_SCRAMBLED_SOBOL64 RNG_QUASI_SOBOL32 RNG_QUASI_SOBOL64 RNG_TEST
      STATUS_ALLOCATION_FAILED STATUS_ARCH_MISMATCH STATUS_DOUBLE_PRECISION_REQUIRED
      STATUS_INITIALIZATION_FAILED STATUS_INTERNAL_ERROR STATUS_LAUNCH_FAILURE
      STATUS_LENGTH_NOT_MULTIPLE STATUS_NOT_INITIALIZED STATUS_OUT_OF_RANGE
      STATUS_PREEXISTING_FAILURE STATUS_SUCCESS STATUS_TYPE_ERROR STATUS_VERSION_MISMATCH VERSION
  - from: cusparse
    to: hipsparse
    list: >-
      Action_t Axpby BlockedEllGet Cbsr2csr Cbsric02 Cbsric02_analysis Cbsric02_bufferSize Cbsrilu02
      Cbsrilu02_analysis Cbsrilu02_bufferSize Cbsrilu02_numericBoost Cbsrmm Cbsrmv Cbsrsm2_analysis
      Cbsrsm2_bufferSize Cbsrsm2_solve Cbsrsv2_analysis Cbsrsv2_bufferSize Cbsrsv2_bufferSizeExt
      Cbsrsv2_solve Cbsrxmv Ccsr2bsr Ccsr2csr_compress Ccsr2csru Ccsr2gebsr Ccsr2gebsr_bufferSize
      Ccsrcolor Ccsrgeam2 Ccsrgeam2_bufferSizeExt Ccsric02 Ccsric02_analysis Ccsric02_bufferSize
      Ccsric02_bufferSizeExt Ccsrilu02 Ccsrilu02_analysis Ccsrilu02_bufferSize
      Ccsrilu02_bufferSizeExt Ccsrilu02_numericBoost Ccsru2csr Ccsru2csr_bufferSizeExt Cgebsr2csr
      Cgebsr2gebsc Cgebsr2gebsc_bufferSize Cgebsr2gebsr Cgebsr2gebsr_bufferSize Cgemvi
      Cgemvi_bufferSize CgpsvInterleavedBatch CgpsvInterleavedBatch_bufferSizeExt Cgtsv2
      Cgtsv2StridedBatch Cgtsv2StridedBatch_bufferSizeExt Cgtsv2_bufferSizeExt Cgtsv2_nopivot
      Cgtsv2_nopivot_bufferSizeExt CgtsvInterleavedBatch CgtsvInterleavedBatch_bufferSizeExt Cnnz
      Cnnz_compress ColorInfo_t CooGet CooSetPointers CooSetStridedBatch Create CreateBlockedEll
      CreateBsric02Info CreateBsrilu02Info CreateBsrsm2Info CreateBsrsv2Info CreateColorInfo
      CreateCoo CreateCsc CreateCsr CreateCsric02Info CreateCsrilu02Info CreateCsru2csrInfo
      CreateDnMat CreateDnVec CreateIdentityPermutation CreateMatDescr CreatePruneInfo CreateSpVec
      CscSetPointers CsrGet CsrSetPointers CsrSetStridedBatch Dbsr2csr Dbsric02 Dbsric02_analysis
      Dbsric02_bufferSize Dbsrilu02 Dbsrilu02_analysis Dbsrilu02_bufferSize Dbsrilu02_numericBoost
      Dbsrmm Dbsrmv Dbsrsm2_analysis Dbsrsm2_bufferSize Dbsrsm2_solve Dbsrsv2_analysis
      Dbsrsv2_bufferSize Dbsrsv2_bufferSizeExt Dbsrsv2_solve Dbsrxmv Dcsr2bsr Dcsr2csr_compress
      Dcsr2csru Dcsr2gebsr Dcsr2gebsr_bufferSize Dcsrcolor Dcsrgeam2 Dcsrgeam2_bufferSizeExt
      Dcsric02 Dcsric02_analysis Dcsric02_bufferSize Dcsric02_bufferSizeExt Dcsrilu02
      Dcsrilu02_analysis Dcsrilu02_bufferSize Dcsrilu02_bufferSizeExt Dcsrilu02_numericBoost
      Dcsru2csr Dcsru2csr_bufferSizeExt DenseToSparseAlg_t DenseToSparse_analysis
      DenseToSparse_bufferSize DenseToSparse_convert Destroy DestroyBsric02Info DestroyBsrilu02Info
      DestroyBsrsm2Info DestroyBsrsv2Info DestroyColorInfo DestroyCsric02Info DestroyCsrilu02Info
      DestroyCsru2csrInfo DestroyDnMat DestroyDnVec DestroyMatDescr DestroyPruneInfo DestroySpMat
      DestroySpVec Dgebsr2csr Dgebsr2gebsc Dgebsr2gebsc_bufferSize Dgebsr2gebsr
      Dgebsr2gebsr_bufferSize Dgemvi Dgemvi_bufferSize DgpsvInterleavedBatch
      DgpsvInterleavedBatch_bufferSizeExt Dgtsv2 Dgtsv2StridedBatch Dgtsv2StridedBatch_bufferSizeExt
      Dgtsv2_bufferSizeExt Dgtsv2_nopivot Dgtsv2_nopivot_bufferSizeExt DgtsvInterleavedBatch
      DgtsvInterleavedBatch_bufferSizeExt DiagType_t Direction_t DnMatDescr_t DnMatGet
      DnMatGetStridedBatch DnMatGetValues DnMatSetStridedBatch DnMatSetValues DnVecDescr_t DnVecGet
      DnVecGetValues DnVecSetValues Dnnz Dnnz_compress DpruneCsr2csr DpruneCsr2csrByPercentage
      DpruneCsr2csrByPercentage_bufferSizeExt DpruneCsr2csrNnz DpruneCsr2csrNnzByPercentage
      DpruneCsr2csr_bufferSizeExt DpruneDense2csr DpruneDense2csrByPercentage
      DpruneDense2csrByPercentage_bufferSizeExt DpruneDense2csrNnz DpruneDense2csrNnzByPercentage
      DpruneDense2csr_bufferSizeExt FillMode_t Format_t Gather GetMatDiagType GetMatFillMode
      GetMatIndexBase GetMatType GetPointerMode GetStream GetVersion Handle_t IndexBase_t
      IndexType_t MatDescr_t MatrixType_t Operation_t Order_t PointerMode_t Rot SDDMM SDDMMAlg_t
      SDDMM_bufferSize SDDMM_preprocess Sbsr2csr Sbsric02 Sbsric02_analysis Sbsric02_bufferSize
      Sbsrilu02 Sbsrilu02_analysis Sbsrilu02_bufferSize Sbsrilu02_numericBoost Sbsrmm Sbsrmv
      Sbsrsm2_analysis Sbsrsm2_bufferSize Sbsrsm2_solve Sbsrsv2_analysis Sbsrsv2_bufferSize
      Sbsrsv2_bufferSizeExt Sbsrsv2_solve Sbsrxmv Scatter Scsr2bsr Scsr2csr_compress Scsr2csru
      Scsr2gebsr Scsr2gebsr_bufferSize Scsrcolor Scsrgeam2 Scsrgeam2_bufferSizeExt Scsric02
      Scsric02_analysis Scsric02_bufferSize Scsric02_bufferSizeExt Scsrilu02 Scsrilu02_analysis
      Scsrilu02_bufferSize Scsrilu02_bufferSizeExt Scsrilu02_numericBoost Scsru2csr
      Scsru2csr_bufferSizeExt SetMatDiagType SetMatFillMode SetMatIndexBase SetMatType
      SetPointerMode SetStream Sgebsr2csr Sgebsr2gebsc Sgebsr2gebsc_bufferSize Sgebsr2gebsr
      Sgebsr2gebsr_bufferSize Sgemvi Sgemvi_bufferSize SgpsvInterleavedBatch
      SgpsvInterleavedBatch_bufferSizeExt Sgtsv2 Sgtsv2StridedBatch Sgtsv2StridedBatch_bufferSizeExt
      Sgtsv2_bufferSizeExt Sgtsv2_nopivot Sgtsv2_nopivot_bufferSizeExt SgtsvInterleavedBatch
      SgtsvInterleavedBatch_bufferSizeExt Snnz Snnz_compress SolvePolicy_t SpGEMMAlg_t SpGEMMDescr
      SpGEMMDescr_t SpGEMM_compute SpGEMM_copy SpGEMM_createDescr SpGEMM_destroyDescr
      SpGEMM_workEstimation SpGEMMreuse_compute SpGEMMreuse_copy SpGEMMreuse_nnz
      SpGEMMreuse_workEstimation SpMM SpMMAlg_t SpMM_bufferSize SpMM_preprocess SpMV SpMVAlg_t
      SpMV_bufferSize SpMV_preprocess SpMatAttribute_t SpMatDescr_t SpMatGetAttribute SpMatGetFormat
      SpMatGetIndexBase SpMatGetSize SpMatGetStridedBatch SpMatGetValues SpMatSetAttribute
      SpMatSetValues SpSMAlg_t SpSMDescr SpSMDescr_t SpSM_analysis SpSM_bufferSize SpSM_createDescr
      SpSM_destroyDescr SpSVAlg_t SpSVDescr SpSVDescr_t SpSV_analysis SpSV_bufferSize
      SpSV_createDescr SpSV_destroyDescr SpVV SpVV_bufferSize SpVecDescr_t SpVecGet
      SpVecGetIndexBase SpVecGetValues SpVecSetValues SparseToDense SparseToDenseAlg_t
      SparseToDense_bufferSize SpruneCsr2csr SpruneCsr2csrByPercentage
      SpruneCsr2csrByPercentage_bufferSizeExt SpruneCsr2csrNnz SpruneCsr2csrNnzByPercentage
      SpruneCsr2csr_bufferSizeExt SpruneDense2csr SpruneDense2csrByPercentage
      SpruneDense2csrByPercentage_bufferSizeExt SpruneDense2csrNnz SpruneDense2csrNnzByPercentage
      SpruneDense2csr_bufferSizeExt Status_t Xbsric02_zeroPivot Xbsrilu02_zeroPivot
      Xbsrsm2_zeroPivot Xbsrsv2_zeroPivot Xcoo2csr XcoosortByColumn XcoosortByRow
      Xcoosort_bufferSizeExt Xcscsort Xcscsort_bufferSizeExt Xcsr2bsrNnz Xcsr2coo Xcsr2gebsrNnz
      Xcsrgeam2Nnz Xcsric02_zeroPivot Xcsrilu02_zeroPivot Xcsrsort Xcsrsort_bufferSizeExt
      Xgebsr2gebsrNnz Zbsr2csr Zbsric02 Zbsric02_analysis Zbsric02_bufferSize Zbsrilu02
      Zbsrilu02_analysis Zbsrilu02_bufferSize Zbsrilu02_numericBoost Zbsrmm Zbsrmv Zbsrsm2_analysis
      Zbsrsm2_bufferSize Zbsrsm2_solve Zbsrsv2_analysis Zbsrsv2_bufferSize Zbsrsv2_bufferSizeExt
      Zbsrsv2_solve Zbsrxmv Zcsr2bsr Zcsr2csr_compress Zcsr2csru Zcsr2gebsr Zcsr2gebsr_bufferSize
      Zcsrcolor Zcsrgeam2 Zcsrgeam2_bufferSizeExt Zcsric02 Zcsric02_analysis Zcsric02_bufferSize
      Zcsric02_bufferSizeExt Zcsrilu02 Zcsrilu02_analysis Zcsrilu02_bufferSize
      Zcsrilu02_bufferSizeExt Zcsrilu02_numericBoost Zcsru2csr Zcsru2csr_bufferSizeExt Zgebsr2csr
      Zgebsr2gebsc Zgebsr2gebsc_bufferSize Zgebsr2gebsr Zgebsr2gebsr_bufferSize Zgemvi
      Zgemvi_bufferSize ZgpsvInterleavedBatch ZgpsvInterleavedBatch_bufferSizeExt Zgtsv2
      Zgtsv2StridedBatch Zgtsv2StridedBatch_bufferSizeExt Zgtsv2_bufferSizeExt Zgtsv2_nopivot
      Zgtsv2_nopivot_bufferSizeExt ZgtsvInterleavedBatch ZgtsvInterleavedBatch_bufferSizeExt Znnz
      Znnz_compress
  - from: CUSPARSE_
    to: HIPSPARSE_
    list: >-
      ACTION_NUMERIC ACTION_SYMBOLIC DENSETOSPARSE_ALG_DEFAULT DEPRECATED DIAG_TYPE_NON_UNIT
      DIAG_TYPE_UNIT DIRECTION_COLUMN DIRECTION_ROW FILL_MODE_LOWER FILL_MODE_UPPER
      FORMAT_BLOCKED_ELL FORMAT_COO FORMAT_CSC FORMAT_CSR INDEX_16U INDEX_32I INDEX_64I
      INDEX_BASE_ONE INDEX_BASE_ZERO MATRIX_TYPE_GENERAL MATRIX_TYPE_HERMITIAN MATRIX_TYPE_SYMMETRIC
      MATRIX_TYPE_TRIANGULAR OPERATION_CONJUGATE_TRANSPOSE OPERATION_NON_TRANSPOSE
      OPERATION_TRANSPOSE ORDER_ROW POINTER_MODE_DEVICE POINTER_MODE_HOST SDDMM_ALG_DEFAULT
      SOLVE_POLICY_NO_LEVEL SOLVE_POLICY_USE_LEVEL SPARSETODENSE_ALG_DEFAULT SPGEMM_DEFAULT
      SPMAT_DIAG_TYPE SPMAT_FILL_MODE SPMM_ALG_DEFAULT SPMM_BLOCKED_ELL_ALG1 SPMM_COO_ALG1
      SPMM_COO_ALG2 SPMM_COO_ALG3 SPMM_COO_ALG4 SPMM_CSR_ALG1 SPMM_CSR_ALG2 SPMM_CSR_ALG3
      SPMV_ALG_DEFAULT SPMV_COO_ALG1 SPMV_COO_ALG2 SPMV_CSR_ALG1 SPMV_CSR_ALG2 SPSM_ALG_DEFAULT
      SPSV_ALG_DEFAULT STATUS_ALLOC_FAILED STATUS_ARCH_MISMATCH STATUS_EXECUTION_FAILED
      STATUS_INSUFFICIENT_RESOURCES STATUS_INTERNAL_ERROR STATUS_INVALID_VALUE STATUS_MAPPING_ERROR
      STATUS_MATRIX_TYPE_NOT_SUPPORTED STATUS_NOT_INITIALIZED STATUS_NOT_SUPPORTED STATUS_SUCCESS
      STATUS_ZERO_PIVOT
  - from: nvrtc
    to: hiprtc
    list: >-
      AddNameExpression CompileProgram CreateProgram DestroyProgram GetErrorString GetLoweredName
      GetProgramLog GetProgramLogSize Program Result Version
  - from: NVRTC_
    to: HIPRTC_
    list: >-
      ERROR_BUILTIN_OPERATION_FAILURE ERROR_COMPILATION ERROR_INTERNAL_ERROR ERROR_INVALID_INPUT
      ERROR_INVALID_OPTION ERROR_INVALID_PROGRAM ERROR_NAME_EXPRESSION_NOT_VALID
      ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
      ERROR_OUT_OF_MEMORY ERROR_PROGRAM_CREATION_FAILURE SUCCESS
  - pairs: {curand: hiprand}
