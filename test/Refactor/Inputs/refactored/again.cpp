#include "run.h"
void runAgain(float *host, float *device) { run(host, device, 40, 0); }
