// A migration to CUDA 13 or HIP over a whole project.
#pragma once

#include "cu-rewrite/Migrate/Migration.h"
#include "cu-rewrite/Project/Analysis.h"

namespace curewrite {

/// It refers to \p M.
Analyzer analyzerFor(const Migration &M);

/// Adds what no single source tells: the build files and the support headers.
llvm::Error completeMigration(const Migration &M, const Project &P,
                              Analysis &Found);

/// Adds a note if some of the errors are at what CUDA 13 has removed.
void pointToMigration(Diagnostics &Errors);

} // namespace curewrite
