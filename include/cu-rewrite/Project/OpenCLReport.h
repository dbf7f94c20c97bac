// A translation to OpenCL, told as other rewrites are.
#pragma once

#include "cu-rewrite/Project/OpenCLProject.h"
#include "cu-rewrite/Project/TreeReport.h"

namespace curewrite {

/// \p Left are the errors of the translation or of its validation.
TreeReport reportOn(const Project &P, const OpenCLProject &Out,
                    const Diagnostics &Left);

} // namespace curewrite
