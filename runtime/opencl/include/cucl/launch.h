// Launching a kernel from plain C++.
#pragma once

#include "../cuda_runtime.h"

#include <type_traits>

#ifdef CUCL_TRACE
#include "trace.h"
#endif

namespace cucl {

/// Null is the default stream that the calling file was compiled for.
[[gnu::always_inline]] inline cudaStream_t inThisFile(cudaStream_t stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  return stream ? stream : cudaStreamPerThread;
#else
  return stream;
#endif
}

void configureIn(cudaStream_t stream, dim3 grid, dim3 block, size_t sharedBytes);

/// Sets the shape of the next kernel call: `configure(grid, block), kernel(arguments)`.
[[gnu::always_inline]] inline void configure(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                             cudaStream_t stream = nullptr) {
  configureIn(inThisFile(stream), grid, block, sharedBytes);
}

void launchConfigured(const void* kernel, void** arguments);

/// A parameter's type as its function's type has it.
template <class T> struct Unqualified {
  using Type = T;
};
template <class T> struct Unqualified<T* __restrict__> {
  using Type = T*;
};
template <class T> using InSignature = typename Unqualified<std::remove_cv_t<T>>::Type;

/// From a pointer to the end of its allocation on the device, or 0.
size_t bytesFrom(const void* pointer);

bool isAnyCaptureOpen();

/// For `cu-rewrite validate --trace`.
template <class... Parameters> void trace([[maybe_unused]] Parameters&... arguments) {
#ifdef CUCL_TRACE
  if (isAnyCaptureOpen())
    return;
  unsigned position = 0;
  cutrace::nextLaunch();
  cudaDeviceSynchronize();
  [[maybe_unused]] auto add = [&](auto& argument) {
    ++position;
    if constexpr (std::is_pointer<InSignature<std::remove_reference_t<decltype(argument)>>>::value)
      cutrace::addBuffer("", position, +argument, bytesFrom((const void*)argument));
  };
  (add(arguments), ...);
#endif
}

/// The body of a kernel's host function: runs its OpenCL counterpart as last configured.
template <class... Parameters>
void launch(void (*kernel)(InSignature<Parameters>...), Parameters&... arguments) {
  void* addresses[] = {const_cast<void*>(symbol(arguments))..., nullptr};
  launchConfigured((const void*)kernel, addresses);
  trace(arguments...);
}

/// A kernel gets a reference as a pointer.
template <class T> using Passed = std::conditional_t<std::is_reference<T>::value, const void*, T>;

/// For a kernel that takes a reference.
template <class... Parameters>
void launchAs(void (*kernel)(InSignature<Parameters>...), Parameters&... arguments) {
  const void* pointers[] = {symbol(arguments)...};
  void* addresses[sizeof...(Parameters)];
  size_t i = 0;
  for (bool isReference : {std::is_reference<Parameters>::value...}) {
    addresses[i] = isReference ? pointers + i : const_cast<void*>(pointers[i]);
    ++i;
  }
  launchConfigured((const void*)kernel, addresses);
  trace(arguments...);
}

/// Device memory for the library's own algorithms. Work queued on the stream may go on using it
/// after this object is gone.
class Workspace {
public:
  /// With `forHost` it is pinned, and the host may read it once it has waited for the stream.
  [[gnu::always_inline]] Workspace(size_t size, cudaStream_t stream, bool forHost = false)
      : stream(inThisFile(stream)) {
    take(size, forHost);
  }
  Workspace(const Workspace&) = delete;
  ~Workspace();

  template <class T> T* as() const { return static_cast<T*>(memory); }

private:
  void take(size_t size, bool forHost);

  void* memory = nullptr;
  cudaStream_t stream;
};

} // namespace cucl
