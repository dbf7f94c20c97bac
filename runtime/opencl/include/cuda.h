// Stands in for CUDA's header of this name. The driver API is not provided.
#pragma once

/// Old programs compare the runtime's errors with it.
enum CUresult { CUDA_SUCCESS = 0 };

#include "cucl/version.h"

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUCL_CUDA_VERSION
