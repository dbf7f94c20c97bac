// Every CUDA file already has what this header, and those that headers.yaml maps to it, are
// included for.
#pragma once

#include <cuda_runtime.h>
