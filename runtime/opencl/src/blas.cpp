// cuBLAS on CLBlast. Only programs that call cuBLAS need that library.
#if __has_include(<clblast.h>)
#include "../include/cublas_v2.h"
#include "../include/cucl/launch.h"
#include "graphs.h"
#include "memory.h"

#include <algorithm>
#include <clblast.h>
#include <cmath>

struct cublasContext {
  cudaStream_t stream = nullptr;
  bool scalarsOnDevice = false;
};

namespace cucl {
namespace {

constexpr auto byColumns = clblast::Layout::kColMajor;

clblast::Transpose transposed(cublasOperation_t op) {
  return op == CUBLAS_OP_N ? clblast::Transpose::kNo : clblast::Transpose::kYes;
}

cublasStatus_t statusOf(cudaError_t error) {
  return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

struct Operand {
  cl_mem buffer;
  size_t offset;
};

/// One call of CLBlast, which takes buffers where cuBLAS takes pointers.
class Call {
public:
  explicit Call(cublasHandle_t handle) : handle(handle), work(handle->stream), loan(work) {
    if (isCapturing(handle->stream))
      fatal("cuBLAS calls cannot be captured in a graph");
    if (!work.stream)
      fatal("a cuBLAS call goes to a stream that has been destroyed");
    queue = work.queue();
  }

  template <class T> Operand operand(const T* pointer) {
    Lock hold = lock();
    Allocation* memory = allocationAt(pointer);
    if (!memory)
      fatal("a cuBLAS call got a pointer that is not to device memory");
    size_t offset = 0;
    cl_mem buffer =
        bufferAt(*memory, work.stream->device, loan.borrow(pointer, Loan::asBuffer), offset);
    hold.unlock();
    loan.open();
    return {buffer, offset / sizeof(T)};
  }

  template <class T> T scalar(const T* pointer) {
    if (!handle->scalarsOnDevice)
      return *pointer;
    T value{};
    cudaMemcpyAsync(&value, pointer, sizeof value, cudaMemcpyDefault, handle->stream);
    return value;
  }

  cublasStatus_t done(clblast::StatusCode status) {
    work.queue();
    work.count();
    cudaError_t error = loan.settle();
    // CLBlast refuses some of what cuBLAS carries out, and few programs look at the status.
    if (status != clblast::StatusCode::kSuccess)
      fatal("CLBlast refuses a cuBLAS call (status " + std::to_string(int(status)) + ")");
    return statusOf(error);
  }

  /// `reduce` leaves one value in the operand that it gets.
  template <class T, class Reduce> cublasStatus_t into(T* result, int n, Reduce reduce) {
    Workspace value(sizeof(T), handle->stream);
    cudaMemsetAsync(value.as<T>(), 0, sizeof(T), handle->stream);
    cublasStatus_t status =
        done(n > 0 ? reduce(operand(value.as<T>())) : clblast::StatusCode::kSuccess);
    cudaMemcpyAsync(result, value.as<T>(), sizeof(T), cudaMemcpyDefault, handle->stream);
    return status || handle->scalarsOnDevice ? status
                                             : statusOf(cudaStreamSynchronize(handle->stream));
  }

  cublasHandle_t handle;
  cl_command_queue queue;

private:
  Submission work;
  Loan loan;
};

size_t step(int increment) {
  if (increment <= 0)
    fatal("cuBLAS calls with an increment below 1 are not translated");
  return size_t(increment);
}

/// With a factor of 0, cuBLAS does not read the old result, which may be NaN.
template <class T>
void clearIfUnread(Call& call, T beta, T* result, size_t ld, size_t rows, size_t columns) {
  if (beta == 0 && ld == rows)
    cudaMemsetAsync(result, 0, rows * columns * sizeof(T), call.handle->stream);
  else if (beta == 0)
    cudaMemset2DAsync(result, ld * sizeof(T), 0, rows * sizeof(T), columns, call.handle->stream);
}

template <class T>
std::vector<T> readBack(cublasHandle_t handle, const T* from, int count, int step = 1) {
  std::vector<T> values(size_t(std::max(count, 0)));
  cublasGetVectorAsync(count, sizeof(T), from, step, values.data(), 1, handle->stream);
  cudaStreamSynchronize(handle->stream);
  return values;
}

/// Counts from 1. Of equal sizes cuBLAS takes the first, and CLBlast any.
template <class T>
cublasStatus_t findExtreme(cublasHandle_t handle, int n, const T* x, int incx, T sign,
                           int* result) {
  std::vector<T> values = readBack(handle, x, incx > 0 ? n : 0, incx);
  auto found = std::max_element(values.begin(), values.end(),
                                [&](T a, T b) { return sign * std::abs(a) < sign * std::abs(b); });
  int index = values.empty() ? 0 : int(found - values.begin()) + 1;
  return statusOf(cudaMemcpyAsync(result, &index, sizeof index, cudaMemcpyDefault, handle->stream));
}

template <class T> struct Term {
  cublasOperation_t op;
  const T *factor, *matrix;
  int ld;
};

/// Through a workspace, since the result may be one of the terms.
template <class T>
cublasStatus_t addMatrices(cublasHandle_t handle, int m, int n,
                           std::initializer_list<Term<T>> terms, T* c, int ldc) {
  if (m <= 0 || n <= 0 || ldc < m)
    return m < 0 || n < 0 || ldc < m ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;
  size_t count = size_t(m) * size_t(n);
  Workspace sum(count * sizeof(T), handle->stream), part(count * sizeof(T), handle->stream);
  cudaMemsetAsync(sum.as<T>(), 0, count * sizeof(T), handle->stream);
  for (const Term<T>& term : terms) {
    Call call(handle);
    T factor = call.scalar(term.factor);
    if (factor == 0)
      continue;
    bool isPlain = term.op == CUBLAS_OP_N;
    Operand from = call.operand(term.matrix), packed = call.operand(part.as<T>()),
            to = call.operand(sum.as<T>());
    call.done(clblast::Omatcopy<T>(byColumns, transposed(term.op), isPlain ? m : n, isPlain ? n : m,
                                   1, from.buffer, from.offset, term.ld, packed.buffer,
                                   packed.offset, m, &call.queue));
    call.done(clblast::Axpy(count, factor, packed.buffer, packed.offset, 1, to.buffer, to.offset, 1,
                            &call.queue));
  }
  return cublasSetMatrixAsync(m, n, sizeof(T), sum.as<T>(), m, c, ldc, handle->stream);
}

} // namespace
} // namespace cucl

using cucl::byColumns;
using cucl::Call;
using cucl::Operand;
using cucl::step;
using cucl::transposed;

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  cucl::device();
  *handle = new cublasContext;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  delete handle;
  return cucl::statusOf(cudaDeviceSynchronize());
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  handle->scalarsOnDevice = mode == CUBLAS_POINTER_MODE_DEVICE;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  *stream = handle->stream;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  *mode = cublasPointerMode_t(handle->scalarsOnDevice);
  return CUBLAS_STATUS_SUCCESS;
}

// Each mode only permits less precision.
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t) { return CUBLAS_STATUS_SUCCESS; }

#define CUCL_NAME(name, value, text)                                                               \
  case name:                                                                                       \
    return #name;
const char* cublasGetStatusName(cublasStatus_t status) {
  switch (status) { CUCL_BLAS_STATUSES(CUCL_NAME) }
  return "unknown status";
}

#define CUCL_TEXT(name, value, text)                                                               \
  case name:                                                                                       \
    return text;
const char* cublasGetStatusString(cublasStatus_t status) {
  switch (status) { CUCL_BLAS_STATUSES(CUCL_TEXT) }
  return "unknown status";
}

cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int size, const void* from, int fromLd,
                                    void* to, int toLd, cudaStream_t stream) {
  if (rows < 0 || columns < 0 || size <= 0 || fromLd <= 0 || toLd <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  size_t unit = size_t(size);
  return cudaMemcpy2DAsync(to, toLd * unit, from, fromLd * unit, rows * unit, columns,
                           cudaMemcpyDefault, stream)
             ? CUBLAS_STATUS_MAPPING_ERROR
             : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int size, const void* from, int fromLd,
                                    void* to, int toLd, cudaStream_t stream) {
  return cublasSetMatrixAsync(rows, columns, size, from, fromLd, to, toLd, stream);
}

cublasStatus_t cublasSetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream) {
  return cublasSetMatrixAsync(1, n, size, from, fromStep, to, toStep, stream);
}

cublasStatus_t cublasGetVectorAsync(int n, int size, const void* from, int fromStep, void* to,
                                    int toStep, cudaStream_t stream) {
  return cublasSetMatrixAsync(1, n, size, from, fromStep, to, toStep, stream);
}

cublasStatus_t cublasSetMatrix(int rows, int columns, int size, const void* from, int fromLd,
                               void* to, int toLd) {
  cublasStatus_t status =
      cublasSetMatrixAsync(rows, columns, size, from, fromLd, to, toLd, nullptr);
  return status ? status : cucl::statusOf(cudaStreamSynchronize(nullptr));
}

cublasStatus_t cublasGetMatrix(int rows, int columns, int size, const void* from, int fromLd,
                               void* to, int toLd) {
  return cublasSetMatrix(rows, columns, size, from, fromLd, to, toLd);
}

cublasStatus_t cublasSetVector(int n, int size, const void* from, int fromStep, void* to,
                               int toStep) {
  return cublasSetMatrix(1, n, size, from, fromStep, to, toStep);
}

cublasStatus_t cublasGetVector(int n, int size, const void* from, int fromStep, void* to,
                               int toStep) {
  return cublasSetMatrix(1, n, size, from, fromStep, to, toStep);
}

#define CUCL_AT(pointer) call.operand(pointer).buffer, call.operand(pointer).offset
#define CUCL_UNLESS_EMPTY(isEmpty, routine)                                                        \
  Call call(handle);                                                                               \
  return (isEmpty) ? CUBLAS_STATUS_SUCCESS : call.done(routine)
#define CUCL_REDUCTION(routine, ...)                                                               \
  Call call(handle);                                                                               \
  return call.into(result, n, [&](Operand out) {                                                   \
    return routine(n, out.buffer, out.offset, __VA_ARGS__, &call.queue);                           \
  })

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUCL_DEFINE_BLAS(P, p, T)                                                                  \
  cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T* x, int incx,              \
                                  int* result) {                                                   \
    return cucl::findExtreme<T>(handle, n, x, incx, 1, result);                                    \
  }                                                                                                \
  cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T* x, int incx,              \
                                  int* result) {                                                   \
    return cucl::findExtreme<T>(handle, n, x, incx, -1, result);                                   \
  }                                                                                                \
  cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) {   \
    CUCL_UNLESS_EMPTY(                                                                             \
        n <= 0, clblast::Swap<T>(n, CUCL_AT(x), step(incx), CUCL_AT(y), step(incy), &call.queue)); \
  }                                                                                                \
  cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t opA,                     \
                                 cublasOperation_t opB, int m, int n, const T* alpha, const T* a,  \
                                 int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {     \
    return cucl::addMatrices<T>(handle, m, n, {{opA, alpha, a, lda}, {opB, beta, b, ldb}}, c,      \
                                ldc);                                                              \
  }                                                                                                \
  cublasStatus_t cublas##P##gemmBatched(                                                           \
      cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,    \
      const T* alpha, const T* const* a, int lda, const T* const* b, int ldb, const T* beta,       \
      T* const* c, int ldc, int batches) {                                                         \
    auto as = cucl::readBack(handle, a, batches), bs = cucl::readBack(handle, b, batches);         \
    auto cs = cucl::readBack(handle, c, batches);                                                  \
    for (size_t i = 0; i < cs.size(); ++i)                                                         \
      if (cublasStatus_t status = cublas##P##gemm(handle, opA, opB, m, n, k, alpha, as[i], lda,    \
                                                  bs[i], ldb, beta, cs[i], ldc))                   \
        return status;                                                                             \
    return CUBLAS_STATUS_SUCCESS;                                                                  \
  }                                                                                                \
  cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) {   \
    CUCL_UNLESS_EMPTY(n <= 0 || incx <= 0,                                                         \
                      clblast::Scal(n, call.scalar(alpha), CUCL_AT(x), incx, &call.queue));        \
  }                                                                                                \
  cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,         \
                                 int incy) {                                                       \
    CUCL_UNLESS_EMPTY(                                                                             \
        n <= 0, clblast::Copy<T>(n, CUCL_AT(x), step(incx), CUCL_AT(y), step(incy), &call.queue)); \
  }                                                                                                \
  cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,         \
                                 int incx, T* y, int incy) {                                       \
    CUCL_UNLESS_EMPTY(n <= 0, clblast::Axpy(n, call.scalar(alpha), CUCL_AT(x), step(incx),         \
                                            CUCL_AT(y), step(incy), &call.queue));                 \
  }                                                                                                \
  cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y,    \
                                int incy, T* result) {                                             \
    CUCL_REDUCTION(clblast::Dot<T>, CUCL_AT(x), step(incx), CUCL_AT(y), step(incy));               \
  }                                                                                                \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) {  \
    CUCL_REDUCTION(clblast::Nrm2<T>, CUCL_AT(x), step(incx));                                      \
  }                                                                                                \
  cublasStatus_t cublas##P##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) {  \
    CUCL_REDUCTION(clblast::Asum<T>, CUCL_AT(x), step(incx));                                      \
  }                                                                                                \
  cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n,        \
                                 const T* alpha, const T* a, int lda, const T* x, int incx,        \
                                 const T* beta, T* y, int incy) {                                  \
    if (m <= 0 || n <= 0)                                                                          \
      return m < 0 || n < 0 ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;                 \
    Call call(handle);                                                                             \
    cucl::clearIfUnread(call, call.scalar(beta), y, step(incy), 1, op == CUBLAS_OP_N ? m : n);     \
    return call.done(clblast::Gemv(byColumns, transposed(op), m, n, call.scalar(alpha),            \
                                   CUCL_AT(a), lda, CUCL_AT(x), step(incx), call.scalar(beta),     \
                                   CUCL_AT(y), incy, &call.queue));                                \
  }                                                                                                \
  cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x,   \
                                int incx, const T* y, int incy, T* a, int lda) {                   \
    CUCL_UNLESS_EMPTY(!m || !n,                                                                    \
                      clblast::Ger(byColumns, m, n, call.scalar(alpha), CUCL_AT(x), step(incx),    \
                                   CUCL_AT(y), step(incy), CUCL_AT(a), lda, &call.queue));         \
  }                                                                                                \
  cublasStatus_t cublas##P##gemm(                                                                  \
      cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,    \
      const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) {    \
    if (m < 0 || n < 0 || k < 0 || ldc < m || lda < (opA == CUBLAS_OP_N ? m : k) ||                \
        ldb < (opB == CUBLAS_OP_N ? k : n))                                                        \
      return CUBLAS_STATUS_INVALID_VALUE;                                                          \
    CUCL_UNLESS_EMPTY(!m || !n,                                                                    \
                      clblast::Gemm(byColumns, transposed(opA), transposed(opB), m, n, k,          \
                                    call.scalar(alpha), CUCL_AT(a), lda, CUCL_AT(b), ldb,          \
                                    call.scalar(beta), CUCL_AT(c), ldc, &call.queue));             \
  }                                                                                                \
  cublasStatus_t cublas##P##gemmStridedBatched(                                                    \
      cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,    \
      const T* alpha, const T* a, int lda, long long strideA, const T* b, int ldb,                 \
      long long strideB, const T* beta, T* c, int ldc, long long strideC, int batches) {           \
    CUCL_UNLESS_EMPTY(!m || !n || !batches,                                                        \
                      clblast::GemmStridedBatched(                                                 \
                          byColumns, transposed(opA), transposed(opB), m, n, k,                    \
                          call.scalar(alpha), CUCL_AT(a), lda, strideA, CUCL_AT(b), ldb, strideB,  \
                          call.scalar(beta), CUCL_AT(c), ldc, strideC, batches, &call.queue));     \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUCL_DEFINE_BLAS(S, s, float)
CUCL_DEFINE_BLAS(D, d, double)
#endif
