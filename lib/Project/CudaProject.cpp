#include "cu-rewrite/Project/CudaProject.h"

#include "cu-rewrite/Support/Parallel.h"

namespace curewrite {

CudaProject prepareCudaBuild(const Project &P,
                             const std::optional<std::string> &Architecture,
                             const Environment &Env) {
  CudaProject Result{P.Sources};
  std::vector<Linkage> Links(P.Sources.size());
  std::mutex Guard;
  forEachIndex(P.Sources.size(), Env.Jobs, [&](size_t I) {
    Diagnostics Errors, Unsupported;
    if (auto Parsed = parseOrReport(P.Sources[I], Side::Host, Env, Errors)) {
      CudaModel Model = buildModel(Parsed->context());
      Links[I] = Model.Links;
      for (const clang::VarDecl *Variable : Model.Variables)
        if (memorySpace(*Variable) == MemorySpace::Managed)
          Unsupported.push_back(
              errorAt(Parsed->sources(), Variable->getLocation(),
                      "Clang cannot build a __managed__ variable; allocate it "
                      "with cudaMallocManaged",
                      "cuda-unsupported"));
    }
    std::scoped_lock Hold(Guard);
    llvm::append_range(Result.CompileErrors, Errors);
    llvm::append_range(Result.Unsupported, Unsupported);
  });

  Result.Targets = findTargets(P, Links);
  for (const Target &T : Result.Targets)
    if (llvm::any_of(T.Sources,
                     [&](size_t I) { return Links[I].ImportsDeviceCode; }))
      for (size_t I : T.Sources)
        Result.Sources[I].Options.RelocatableDeviceCode = true;
  if (Architecture)
    for (CompileCommand &Source : Result.Sources)
      Source.Options.Architectures = {*Architecture};
  return Result;
}

} // namespace curewrite
