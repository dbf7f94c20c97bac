// Gets a project ready to be built as CUDA, by Clang.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Targets.h"

namespace curewrite {

struct CudaProject {
  std::vector<CompileCommand> Sources;
  std::vector<Target> Targets;
  Diagnostics CompileErrors;
};

/// \p Architecture is the GPU's, if one is to run the program.
CudaProject prepareCudaBuild(const Project &P,
                             const std::optional<std::string> &Architecture,
                             const Environment &Env);

} // namespace curewrite
