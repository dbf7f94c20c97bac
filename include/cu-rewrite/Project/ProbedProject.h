// A copy of a CUDA project with probes in it.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite {

struct ProbedProject {
  /// By their paths from the project's root.
  std::map<Path, std::string> Files;
  /// If there are errors, the rest is incomplete.
  Diagnostics Errors, Skipped;
};

/// \p Probes are instrument::Probe bits.
llvm::Expected<ProbedProject>
instrumentProject(const Project &P, unsigned Probes, const Environment &Env);

/// Writes the copy, and gives it as a project. \p Folder must be empty or hold
/// an earlier copy.
llvm::Expected<Project> writeProbed(const ProbedProject &Out, const Project &In,
                                    const Path &Folder);

} // namespace curewrite
