// Tells which source crashed a command that reads all sources in one process.
#pragma once

#include "cu-rewrite/Support/Files.h"

namespace curewrite {

/// From now on, a crash that has a source to blame is an error at that source,
/// and ends the process with \p Status. Others are handled as before.
void reportCrashesAtSources(int Status);

/// For the calling thread. An empty \p Source blames none.
void blameCrashesOn(const Path &Source);

} // namespace curewrite
