// Asks NVIDIA's driver for its first GPU, without needing the driver in order to start.
#pragma once

#include <dlfcn.h>
#include <optional>
#include <string>

struct CudaGpu {
  std::string name;
  /// 90 for compute capability 9.0.
  int architecture;
};

inline std::optional<CudaGpu> firstCudaGpu() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver)
    return std::nullopt;
  auto* initialize = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  auto* attribute =
      reinterpret_cast<int (*)(int*, int, int)>(dlsym(driver, "cuDeviceGetAttribute"));
  auto* name = reinterpret_cast<int (*)(char*, int, int)>(dlsym(driver, "cuDeviceGetName"));
  constexpr int majorAttribute = 75, minorAttribute = 76;
  int major = 0, minor = 0;
  char text[256] = "";
  if (!initialize || !attribute || !name || initialize(0) || attribute(&major, majorAttribute, 0) ||
      attribute(&minor, minorAttribute, 0) || name(text, sizeof text, 0))
    return std::nullopt;
  return CudaGpu{text, major * 10 + minor};
}
