// The part of cuBLAS that this library carries out with CLBlast.
#pragma once

#include "cuda_runtime_api.h"

// Code tests for them, to learn whether these names are declared.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

typedef struct cublasContext* cublasHandle_t;

// clang-format off
#define CUCL_BLAS_STATUSES(X)                                                                     \
  X(CUBLAS_STATUS_SUCCESS, 0, "success")                                                          \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")                          \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3, "out of memory")                                               \
  X(CUBLAS_STATUS_INVALID_VALUE, 7, "invalid argument")                                           \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8, "the device lacks a feature")                                 \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11, "device memory could not be reached")                        \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed on the device")                      \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "internal error")                                           \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "not supported")                                             \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16, "licence error")
// clang-format on

typedef enum { CUCL_BLAS_STATUSES(CUCL_ENUMERATOR) } cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSetVector(int n, int size, const void* from, int fromStep, void* to,
                               int toStep);
cublasStatus_t cublasGetVector(int n, int size, const void* from, int fromStep, void* to,
                               int toStep);
cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void* from, int fromLd,
                               void* to, int toLd);
cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void* from, int fromLd,
                               void* to, int toLd);
cublasStatus_t cublasSetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void* from, int fromLd,
                                    void* to, int toLd, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int size, const void* from, int fromLd,
                                    void* to, int toLd, cudaStream_t stream);

#define CUCL_BLAS(P, p, T)                                                                         \
  cublasStatus_t cublasI##p##amax(cublasHandle_t, int n, const T* x, int incx, int* result);       \
  cublasStatus_t cublasI##p##amin(cublasHandle_t, int n, const T* x, int incx, int* result);       \
  cublasStatus_t cublas##P##swap(cublasHandle_t, int n, T* x, int incx, T* y, int incy);           \
  cublasStatus_t cublas##P##geam(cublasHandle_t, cublasOperation_t opA, cublasOperation_t opB,     \
                                 int m, int n, const T* alpha, const T* a, int lda, const T* beta, \
                                 const T* b, int ldb, T* c, int ldc);                              \
  cublasStatus_t cublas##P##gemmBatched(                                                           \
      cublasHandle_t, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,           \
      const T* alpha, const T* const* a, int lda, const T* const* b, int ldb, const T* beta,       \
      T* const* c, int ldc, int batches);                                                          \
  cublasStatus_t cublas##P##scal(cublasHandle_t, int n, const T* alpha, T* x, int incx);           \
  cublasStatus_t cublas##P##copy(cublasHandle_t, int n, const T* x, int incx, T* y, int incy);     \
  cublasStatus_t cublas##P##axpy(cublasHandle_t, int n, const T* alpha, const T* x, int incx,      \
                                 T* y, int incy);                                                  \
  cublasStatus_t cublas##P##dot(cublasHandle_t, int n, const T* x, int incx, const T* y, int incy, \
                                T* result);                                                        \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t, int n, const T* x, int incx, T* result);          \
  cublasStatus_t cublas##P##asum(cublasHandle_t, int n, const T* x, int incx, T* result);          \
  cublasStatus_t cublas##P##gemv(cublasHandle_t, cublasOperation_t op, int m, int n,               \
                                 const T* alpha, const T* a, int lda, const T* x, int incx,        \
                                 const T* beta, T* y, int incy);                                   \
  cublasStatus_t cublas##P##ger(cublasHandle_t, int m, int n, const T* alpha, const T* x,          \
                                int incx, const T* y, int incy, T* a, int lda);                    \
  cublasStatus_t cublas##P##gemm(cublasHandle_t, cublasOperation_t opA, cublasOperation_t opB,     \
                                 int m, int n, int k, const T* alpha, const T* a, int lda,         \
                                 const T* b, int ldb, const T* beta, T* c, int ldc);               \
  cublasStatus_t cublas##P##gemmStridedBatched(                                                    \
      cublasHandle_t, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,           \
      const T* alpha, const T* a, int lda, long long strideA, const T* b, int ldb,                 \
      long long strideB, const T* beta, T* c, int ldc, long long strideC, int batches);
CUCL_BLAS(S, s, float)
CUCL_BLAS(D, d, double)

#ifdef __cplusplus
}
#endif
