// The codes that cuFFT no longer returns.
#include_next <cufft.h>

#if CUFFT_VER_MAJOR >= 12
#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)
#endif
