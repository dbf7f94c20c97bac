// Barriers that need no test of whether all threads come to them.
#pragma once

#include "Roots.h"

namespace curewrite::instrument {

/// Whether a block's threads that have not returned surely run \p S together:
/// it is in a kernel, and only constants, parameters and the block's index and
/// shape decide whether it runs. Unlike `ThreadDependence`, this takes all that
/// it does not know to differ between threads.
bool isRunEvenly(const clang::Stmt &S, const Roots &In);

} // namespace curewrite::instrument
