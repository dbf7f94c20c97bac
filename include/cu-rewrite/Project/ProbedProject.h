// A copy of a CUDA project with probes in it.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Instrument/Probes.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite {

/// Writes the copy to \p Folder, which must be empty or hold an earlier one.
/// Adds to \p Skipped what has no probe.
llvm::Expected<Project> probedCopy(const Project &P,
                                   const instrument::ProbeRequest &Request,
                                   const Environment &Env, const Path &Folder,
                                   Diagnostics &Skipped);

} // namespace curewrite
