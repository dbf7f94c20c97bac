// Preloaded, it makes a CPU's driver offer only coarse-grained shared memory, as a GPU's may.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <dlfcn.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void *value, size_t *used) {
  __typeof__(clGetDeviceInfo) *real = dlsym(RTLD_NEXT, "clGetDeviceInfo");
  cl_int status = real(device, key, size, value, used);
  if (key == CL_DEVICE_SVM_CAPABILITIES && value)
    *(cl_device_svm_capabilities *)value &= CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
  return status;
}
