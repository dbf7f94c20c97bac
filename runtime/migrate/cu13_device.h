/* What CUDA 13 no longer tells or takes of a device. For C and C++, CUDA 12 and 13.
   Written by cu-rewrite; it is yours to change. */
#ifndef CU13_DEVICE_H
#define CU13_DEVICE_H

#include <cuda_runtime_api.h>

/* An attribute of the device that the properties describe, or 0 if they describe none. */
static __inline int cu13Attribute(struct cudaDeviceProp properties, enum cudaDeviceAttr attribute) {
  int count = 0, device, value = 0;
  cudaGetDeviceCount(&count);
  for (device = 0; device < count; ++device) {
    int domain = -1, bus = -1, slot = -1;
    cudaDeviceGetAttribute(&domain, cudaDevAttrPciDomainId, device);
    cudaDeviceGetAttribute(&bus, cudaDevAttrPciBusId, device);
    cudaDeviceGetAttribute(&slot, cudaDevAttrPciDeviceId, device);
    if (domain == properties.pciDomainID && bus == properties.pciBusID &&
        slot == properties.pciDeviceID)
      cudaDeviceGetAttribute(&value, attribute, device);
  }
  return value;
}

/* A device's number, or cudaCpuDeviceId, as the prefetch and advise calls take it. */
#if CUDART_VERSION >= 13000
static __inline struct cudaMemLocation cu13Location(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device == cudaCpuDeviceId ? 0 : device;
  return location;
}
#else
#define cu13Location(device) (device)
#endif

#endif
