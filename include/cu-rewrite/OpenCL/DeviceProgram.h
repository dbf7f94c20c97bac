// One CUDA file's device side as an OpenCL C file.
#pragma once

#include "cu-rewrite/OpenCL/Passes.h"

namespace curewrite::opencl {

/// What the host needs to know to launch a kernel.
struct KernelInterface {
  std::string Name;
  std::vector<std::string> DeviceVariables;
  bool TakesDynamicShared, FollowsPointers;
  unsigned MaxThreads;
};

struct DeviceProgram {
  /// Empty if the file has no kernel.
  std::string Text;
  /// By symbol.
  std::map<std::string, KernelInterface> Kernels;
  /// By the line of Text from which on it holds: the CUDA that this came from.
  std::map<unsigned, Diagnostic> Origins;
  Diagnostics Errors;
  /// It is not OpenCL C 1.2.
  bool NeedsGenericSpace = false;
};

/// \p HeaderPath leads from the OpenCL file to the support library's device.h.
DeviceProgram translateDevice(const DeviceSource &Source,
                              const CompileOptions &Options,
                              const OpenCLRules &Rules, const Linker &Link,
                              llvm::StringRef HeaderPath);

} // namespace curewrite::opencl
