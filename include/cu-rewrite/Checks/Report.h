// Findings for programs to read.
#pragma once

#include "cu-rewrite/Checks/Checks.h"

#include "llvm/Support/JSON.h"

namespace curewrite::checks {

/// \p Errors tell why some sources were not checked.
llvm::json::Value toJson(const FindingList &Findings,
                         const Diagnostics &Errors);

/// SARIF 2.1.0. Paths below the working folder are relative to it.
llvm::json::Value toSarif(const FindingList &Findings,
                          const Diagnostics &Errors,
                          llvm::ArrayRef<CheckInfo> Checks,
                          llvm::StringRef ToolVersion);

} // namespace curewrite::checks
