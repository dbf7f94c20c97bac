// The CUDA version that the program was translated against.
#pragma once

#define CUDA_VERSION 13000
