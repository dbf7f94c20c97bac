// NVTX 2, whose functions NVTX 3 has.
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtSync.h>
