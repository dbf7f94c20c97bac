// Every CUDA file already has the index variables that this header is included for.
#pragma once

#include <cuda_runtime.h>
