// A translation reads CUDA against the support library's own headers, so that
// both sides see the types and the library code that the output will have.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Rules/OpenCLRules.h"

namespace curewrite {

struct ParseErrors {
  /// What nvcc would refuse too, and what only the support library lacks.
  Diagnostics Compile, Unsupported;
};

/// Null if there are errors.
std::unique_ptr<ParsedFile> parseForTranslation(const CompileCommand &Source,
                                                Side Which,
                                                const Environment &Env,
                                                const OpenCLRules &Rules,
                                                ParseErrors &Errors);

} // namespace curewrite
