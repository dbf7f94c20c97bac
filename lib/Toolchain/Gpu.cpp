#include "cu-rewrite/Toolchain/Gpu.h"

#include "../../runtime/validate/cuda_gpu.h"
#include "cu-rewrite/Support/Diagnostic.h"
#include "cu-rewrite/Toolchain/Process.h"

#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"

namespace curewrite {

std::optional<std::string> findCudaGpu() {
  if (auto Gpu = firstCudaGpu())
    return "sm_" + std::to_string(Gpu->architecture);
  return std::nullopt;
}

llvm::Expected<std::vector<unsigned>>
supportedArchitectures(const Toolkit &Cuda) {
  if (llvm::Error Error = Cuda.require("building GPU code"))
    return Error;
  auto Help = captureTool({Cuda.program("ptxas"), "--help"});
  if (!Help)
    return Help.takeError();
  std::set<unsigned> Numbers;
  for (llvm::StringRef Quoted : llvm::split(*Help, '\''))
    if (Quoted.starts_with("sm_") &&
        clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(Quoted)))
      Numbers.insert(architectureNumber(Quoted));
  if (Numbers.empty())
    return failure("'ptxas --help' names no architecture");
  return std::vector(Numbers.begin(), Numbers.end());
}

llvm::Expected<std::vector<DeviceTarget>>
resolveTargets(const CompileOptions &Options, const Toolkit &Cuda) {
  auto Supported = supportedArchitectures(Cuda);
  if (!Supported)
    return Supported.takeError();
  KnownArchitectures Known{std::move(*Supported)};
  std::vector<ArchitectureRequest> Requests = Options.architectures();
  if (llvm::any_of(Requests,
                   [](const auto &R) { return R.Architecture == "native"; }))
    Known.Native = architectureNumber(findCudaGpu().value_or(""));
  return deviceTargets(Requests, Known);
}

} // namespace curewrite
