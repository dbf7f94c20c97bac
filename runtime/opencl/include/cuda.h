// Stands in for CUDA's header of this name. The driver API is not provided.
#pragma once

#include "cucl/version.h"

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUCL_CUDA_VERSION
