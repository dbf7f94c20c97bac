// Chooses the OpenCL devices and describes them in CUDA's terms.
#include "internal.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

namespace cucl {
namespace {

/// Zero if the driver does not answer.
template <class T> T info(cl_device_id id, cl_device_info key) {
  T value{};
  clGetDeviceInfo(id, key, sizeof(T), &value, nullptr);
  return value;
}

std::string infoText(cl_device_id id, cl_device_info key) {
  char text[1024] = {};
  clGetDeviceInfo(id, key, sizeof text - 1, text, nullptr);
  return text;
}

std::string lowercase(std::string text) {
  for (char& c : text)
    c = char(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool isOfType(cl_device_id id, cl_device_type type) {
  return (info<cl_device_type>(id, CL_DEVICE_TYPE) & type) != 0;
}

cl_device_svm_capabilities sharedMemoryOf(cl_device_id id) {
  return info<cl_device_svm_capabilities>(id, CL_DEVICE_SVM_CAPABILITIES);
}

/// GPUs first.
std::vector<cl_device_id> listDevices() {
  // Left to itself, PoCL 7 loads a value again after a store to its address, and makes all threads
  // follow the first one's branch in a kernel that some blocks leave before a barrier.
  setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
  setenv("POCL_WORK_GROUP_METHOD", "cbs", 0);
  constexpr cl_uint most = 64;

  cl_platform_id platforms[most];
  cl_uint platformCount = 0;
  clGetPlatformIDs(most, platforms, &platformCount);

  std::vector<cl_device_id> all;
  for (cl_uint i = 0; i < std::min(platformCount, most); ++i) {
    cl_device_id ids[most];
    cl_uint count = 0;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, most, ids, &count) == CL_SUCCESS)
      all.insert(all.end(), ids, ids + std::min(count, most));
  }
  std::vector<cl_device_id> ordered;
  for (bool gpus : {true, false})
    std::copy_if(all.begin(), all.end(), std::back_inserter(ordered),
                 [&](cl_device_id id) { return isOfType(id, CL_DEVICE_TYPE_GPU) == gpus; });
  return ordered;
}

const std::vector<cl_device_id>& installedDevices() {
  static const auto& all = *new std::vector<cl_device_id>(listDevices());
  return all;
}

bool isWanted(cl_device_id id, size_t index, const std::string& wish) {
  if (wish == "gpu" || wish == "cpu")
    return isOfType(id, wish == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
  if (!wish.empty() && wish.find_first_not_of("0123456789") == std::string::npos)
    return wish == std::to_string(index);
  return lowercase(infoText(id, CL_DEVICE_NAME)).find(wish) != std::string::npos;
}

/// Two drivers may list the same hardware, and a driver's CPU is no partner for its GPU.
bool areAlike(cl_device_id a, cl_device_id b) {
  return info<cl_platform_id>(a, CL_DEVICE_PLATFORM) ==
             info<cl_platform_id>(b, CL_DEVICE_PLATFORM) &&
         isOfType(a, CL_DEVICE_TYPE_GPU) == isOfType(b, CL_DEVICE_TYPE_GPU);
}

std::vector<cl_device_id> devicesMatching(const std::string& wish) {
  const std::vector<cl_device_id>& all = installedDevices();
  std::vector<cl_device_id> found;
  std::string list;
  for (size_t i = 0; i < all.size(); ++i) {
    bool usable = sharedMemoryOf(all[i]) != 0;
    if (usable && isWanted(all[i], i, lowercase(wish)) &&
        (found.empty() || areAlike(found[0], all[i])))
      found.push_back(all[i]);
    list += "\n  " + std::to_string(i) + ": " + infoText(all[i], CL_DEVICE_NAME) +
            (usable ? "" : " (lacks shared virtual memory)");
  }
  if (found.empty())
    fatal((wish.empty() ? "no OpenCL device can run this program"
                        : "no usable OpenCL device matches CUCL_DEVICE=" + wish) +
          "; the devices are:" + list);
  return found;
}

/// Textures are plain memory here, so these are CUDA's own limits.
void describeTextures(cudaDeviceProp& p) {
  auto both = [](int* texture, int* surface, std::initializer_list<int> limits) {
    std::copy(limits.begin(), limits.end(), texture);
    std::copy(limits.begin(), limits.end(), surface);
  };
  both(&p.maxTexture1D, &p.maxSurface1D, {131072});
  both(p.maxTexture2D, p.maxSurface2D, {131072, 65536});
  both(p.maxTexture3D, p.maxSurface3D, {16384, 16384, 16384});
  both(p.maxTexture1DLayered, p.maxSurface1DLayered, {32768, 2048});
  both(p.maxTexture2DLayered, p.maxSurface2DLayered, {32768, 32768, 2048});
  p.maxTexture1DLinear = 1 << 28;
  p.maxTexture2DLinear[0] = 131072;
  p.maxTexture2DLinear[1] = 65000;
  p.maxTexture2DLinear[2] = 2097120;
  p.maxTextureCubemap = p.maxTexture2DGather[0] = p.maxTexture2DGather[1] = 32768;
  p.textureAlignment = p.surfaceAlignment = 512;
  p.texturePitchAlignment = 32;
}

cudaDeviceProp propertiesOf(const Device& d) {
  auto number = [&](cl_device_info key, int otherwise = 0) {
    bool answered = key < CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV || d.isNvidia;
    return answered ? int(info<cl_uint>(d.id, key)) : otherwise;
  };
  cudaDeviceProp p{};
  infoText(d.id, CL_DEVICE_NAME).copy(p.name, sizeof p.name - 1);
  p.totalGlobalMem = info<cl_ulong>(d.id, CL_DEVICE_GLOBAL_MEM_SIZE);
  p.l2CacheSize =
      int(std::min<cl_ulong>(info<cl_ulong>(d.id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), INT_MAX));
  p.multiProcessorCount = number(CL_DEVICE_MAX_COMPUTE_UNITS);
  p.clockRate = number(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  p.ECCEnabled = number(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  p.integrated = number(CL_DEVICE_HOST_UNIFIED_MEMORY);
  p.major = number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 7);
  p.minor = number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, 5);
  p.regsPerBlock = p.regsPerMultiprocessor = number(CL_DEVICE_REGISTERS_PER_BLOCK_NV, 65536);
  p.kernelExecTimeoutEnabled = number(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);

  // Of cl_khr_device_uuid and cl_khr_pci_bus_info, which older headers lack.
  constexpr cl_device_info uuidKey = 0x106A, busKey = 0x410F;
  p.uuid = info<cudaUUID_t>(d.id, uuidKey);
  cl_uint4 bus = info<cl_uint4>(d.id, busKey);
  p.pciDomainID = int(bus.s[0]);
  p.pciBusID = int(bus.s[1]);
  p.pciDeviceID = int(bus.s[2]);

  // No more than CUDA allows, since programs size their arrays by CUDA's limits.
  p.sharedMemPerMultiprocessor =
      std::min<cl_ulong>(info<cl_ulong>(d.id, CL_DEVICE_LOCAL_MEM_SIZE), 227 << 10);
  // NVIDIA's driver keeps a few bytes of each block's for itself.
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor - (d.isNvidia ? 16 : 0);
  p.sharedMemPerBlock = std::min<size_t>(p.sharedMemPerBlockOptin, 48 << 10);
  p.maxThreadsPerBlock =
      int(std::min<size_t>(info<size_t>(d.id, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024));
  p.maxThreadsDim[0] = p.maxThreadsDim[1] = p.maxThreadsPerBlock;
  p.maxThreadsDim[2] = std::min(p.maxThreadsPerBlock, 64);
  p.maxGridSize[0] = INT_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.maxThreadsPerMultiProcessor = 2 * p.maxThreadsPerBlock;
  p.maxBlocksPerMultiProcessor = 32;
  p.warpSize = 32;
  p.totalConstMem = 64 << 10;
  p.memPitch = INT_MAX;
  p.asyncEngineCount = p.canMapHostMemory = p.concurrentKernels = p.deviceOverlap = 1;
  p.hostRegisterSupported = p.hostRegisterReadOnlySupported = 1;
  p.canUseHostPointerForRegisteredMem = p.memoryPoolsSupported = p.unifiedAddressing = 1;
  p.managedMemory = p.concurrentManagedAccess = 1;
  describeTextures(p);
  return p;
}

Device* describeDevice(cl_device_id id, int ordinal) {
  auto* d = new Device{};
  d->ordinal = ordinal;
  d->id = id;
  std::string version = infoText(id, CL_DEVICE_VERSION);
  d->driver = version + ' ' + infoText(id, CL_DRIVER_VERSION);
  d->isNvidia = version.find("CUDA") != std::string::npos;
  // PoCL before 4 does not know the method that `listDevices` asks for, and says so for each
  // kernel.
  if (lowercase(version).find("pocl") != std::string::npos &&
      std::strtol(infoText(id, CL_DRIVER_VERSION).c_str(), nullptr, 10) < 4)
    unsetenv("POCL_WORK_GROUP_METHOD");
  bool isVersion2 = version.rfind("OpenCL 2.", 0) == 0;
  constexpr cl_device_info genericSpaceSupport = 0x1069; // Of OpenCL 3.0.
  // NVIDIA's compiler has it, though the driver says no.
  d->hasGenericSpace = isVersion2 || d->isNvidia || info<cl_bool>(id, genericSpaceSupport);
  d->language = !d->hasGenericSpace ? "CL1.2" : isVersion2 ? "CL2.0" : "CL3.0";
  d->sharesHostMemory = (sharedMemoryOf(id) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
  d->reachesAllMemory =
      (sharedMemoryOf(id) & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) && isOfType(id, CL_DEVICE_TYPE_CPU);
  d->roundsDivision = (info<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG) &
                       CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  d->maxAllocation = info<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  d->properties = propertiesOf(*d);
  return d;
}

std::vector<Device*> chooseDevices() {
  if (!hasOpenCL())
    fatal("no OpenCL device found; install your GPU's OpenCL driver, or PoCL to run on the CPU");
  const char* variable = std::getenv("CUCL_DEVICE");
  std::istringstream wishes(variable ? variable : "");
  std::vector<Device*> chosen;
  for (std::string wish; std::getline(wishes >> std::ws, wish, ',') || chosen.empty();)
    for (cl_device_id id : devicesMatching(wish))
      chosen.push_back(describeDevice(id, int(chosen.size())));
  return chosen;
}

} // namespace

bool hasOpenCL() { return !installedDevices().empty(); }

const std::vector<Device*>& devices() {
  static const auto& chosen = *new std::vector<Device*>(chooseDevices());
  return chosen;
}

} // namespace cucl
