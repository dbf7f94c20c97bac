#include "cu-rewrite/Project/CudaProject.h"

#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Parallel.h"

namespace curewrite {

CudaProject prepareCudaBuild(const Project &P,
                             const std::optional<std::string> &Architecture,
                             const Environment &Env) {
  CudaProject Result{P.Sources};
  std::vector<Linkage> Links(P.Sources.size());
  Result.CompileErrors = gather(P.Sources.size(), Env.Jobs, [&](size_t I) {
    Diagnostics Errors;
    if (auto Parsed = parseOrReport(P.Sources[I], Side::Host, Env, Errors))
      Links[I] = buildModel(Parsed->context()).Links;
    return Errors;
  });

  Result.Targets = findTargets(P, Links);
  for (const Target &T : Result.Targets)
    if (llvm::any_of(T.Sources,
                     [&](size_t I) { return Links[I].ImportsDeviceCode; }))
      for (size_t I : T.Sources)
        Result.Sources[I].Options.RelocatableDeviceCode = true;
  for (CompileCommand &Source : Result.Sources) {
    std::string Chip = deviceArchitecture(Source.Options);
    // Features such as those of sm_90a stay, on the GPU that has them.
    if (Architecture &&
        architectureNumber(*Architecture) != architectureNumber(Chip))
      Chip = *Architecture;
    Source.Options.Architecture = {Chip};
    Source.Options.GeneratedCodes.clear();
  }
  return Result;
}

} // namespace curewrite
