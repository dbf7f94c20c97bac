#include_next <cuda_gl_interop.h>
#include <cuda_runtime_api.h>
