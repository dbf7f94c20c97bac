#include <cuda_runtime_api.h>
#include_next <cuda_gl_interop.h>
