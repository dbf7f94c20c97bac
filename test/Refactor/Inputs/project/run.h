#ifndef RUN_H
#define RUN_H
void run(float *host, float *device, int n);
#endif
