#include_next <cuda_runtime_api.h>

#include "removed_runtime.h"
#include "removed_textures.h"
