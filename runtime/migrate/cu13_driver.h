/* A device's number, or CU_DEVICE_CPU, as the driver's prefetch and advise calls take it.
   Written by cu-rewrite; it is yours to change. */
#ifndef CU13_DRIVER_H
#define CU13_DRIVER_H

#include <cuda.h>

#if CUDA_VERSION >= 13000
static __inline CUmemLocation cu13DriverLocation(CUdevice device) {
  CUmemLocation location;
  location.type = device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
  location.id = device == CU_DEVICE_CPU ? 0 : device;
  return location;
}
#else
#define cu13DriverLocation(device) (device)
#endif

#endif
