// The GPUs that this machine has and that the toolkit builds for.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Command/Toolkit.h"

namespace curewrite {

/// The architecture of the first GPU that NVIDIA's driver has, such as `sm_90`.
std::optional<std::string> findCudaGpu();

/// Those that both ptxas and Clang know, in ascending order.
llvm::Expected<std::vector<unsigned>>
supportedArchitectures(const Toolkit &Cuda);

llvm::Expected<std::vector<DeviceTarget>>
resolveTargets(const CompileOptions &Options, const Toolkit &Cuda);

} // namespace curewrite
