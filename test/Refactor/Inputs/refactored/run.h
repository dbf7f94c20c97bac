#ifndef RUN_H
#define RUN_H
#include <cuda_runtime_api.h>
void run(float *host, float *device, int n, cudaStream_t stream);
#endif
