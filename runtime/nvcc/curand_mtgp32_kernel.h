// Clang's CUDA headers include cuRAND's header of this name in every file, and nvcc's do not.
#ifndef __CU_REWRITE_IN_PRELUDE__
#include_next <curand_mtgp32_kernel.h>
#endif
