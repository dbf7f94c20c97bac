// Runs the examples that rules carry.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Rules/RuleSet.h"

namespace curewrite::rules {

/// An error at each example that does not compile, is matched or passed over
/// wrongly, or is not replaced as it says and by code that compiles. Headers
/// are looked for beside the rule's file too.
Diagnostics testExamples(const RuleSet &Rules, const CompileOptions &Options,
                         const Environment &Env);

} // namespace curewrite::rules
