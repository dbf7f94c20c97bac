// A header whose contents, if it had any, are in the runtime's.
#include <cuda_runtime.h>
