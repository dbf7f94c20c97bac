// CUDA's error state: the last error of each thread, and faults that stay.
#include "internal.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace cucl {

static thread_local cudaError_t lastError = cudaSuccess;
static std::atomic<cudaError_t> lastingFault{cudaSuccess};

cudaError_t fail(cudaError_t error) {
  if (error != cudaSuccess)
    lastError = error;
  return error;
}

cudaError_t failForGood(cudaError_t error, const std::string& message) {
  cudaError_t none = cudaSuccess;
  if (lastingFault.compare_exchange_strong(none, error))
    std::fprintf(stderr, "%s\n", message.c_str());
  return deviceFault();
}

cudaError_t deviceFault() { return fail(lastingFault); }

void forgetFailedAssertion() {
  cudaError_t assertion = cudaErrorAssert;
  if (lastingFault.compare_exchange_strong(assertion, cudaSuccess))
    lastError = cudaSuccess;
}

cudaError_t check(cl_int status) {
  if (status == CL_SUCCESS)
    return deviceFault();
  return failForGood(cudaErrorIllegalAddress,
                     "cucl: the device reported a fault (OpenCL error " + std::to_string(status) +
                         "), most likely a kernel's access to a bad address");
}

void fatal(const std::string& message) {
  std::fflush(stdout);
  std::fprintf(stderr, "cucl: error: %s\n", message.c_str());
  std::_Exit(2);
}

void require(cl_int status, const char* call) {
  if (status != CL_SUCCESS)
    fatal(std::string(call) + " failed with OpenCL error " + std::to_string(status));
}

} // namespace cucl

cudaError_t cudaPeekAtLastError() {
  cucl::deviceFault();
  return cucl::lastError;
}

cudaError_t cudaGetLastError() {
  cucl::deviceFault();
  return std::exchange(cucl::lastError, cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
#define CUCL_NAME(name, value, text)                                                               \
  case name:                                                                                       \
    return #name;
  switch (error) { CUCL_ERRORS(CUCL_NAME) }
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define CUCL_TEXT(name, value, text)                                                               \
  case name:                                                                                       \
    return text;
  switch (error) { CUCL_ERRORS(CUCL_TEXT) }
  return "unrecognized error code";
}
