// The analysis of one source, which is kept until something that it read
// changes.
#pragma once

#include "cu-rewrite/Project/Analysis.h"

namespace curewrite {

Analysis analyzeSource(CompileCommand Source, const Environment &Env,
                       const Analyzer &What);

} // namespace curewrite
