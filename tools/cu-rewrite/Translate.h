// The steps that `migrate --to opencl` and `run --on opencl` share.
#pragma once

#include "Common.h"
#include "cu-rewrite/Project/OpenCLProject.h"

namespace curewrite::tool {

/// Translates into \p Scratch and validates the kernels. Unless that fails and
/// is reported, \p Continue gives the exit status.
inline llvm::Expected<int> withTranslation(
    const Invocation &S,
    llvm::function_ref<llvm::Expected<int>(const OpenCLProject &, const Path &)>
        Continue) {
  auto Out = translateToOpenCL(S.Input, S.Env);
  if (!Out)
    return Out.takeError();
  if (report(Out->CompileErrors))
    return BadInput;
  if (report(Out->TranslationErrors))
    return Findings;

  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  if (llvm::Error Error = writeSources(*Out, Scratch->path()))
    return Error;
  if (report(validateKernels(*Out, Scratch->path(), S.Env)))
    return Findings;
  return Continue(*Out, Scratch->path());
}

} // namespace curewrite::tool
