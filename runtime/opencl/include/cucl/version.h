// The CUDA version that the program was translated against.
#pragma once

#ifndef CUCL_CUDA_VERSION
#define CUCL_CUDA_VERSION 13000
#endif
