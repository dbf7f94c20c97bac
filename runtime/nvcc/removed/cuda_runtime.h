#include_next <cuda_runtime.h>

#include "removed_runtime.h"
#include "removed_textures.h"
