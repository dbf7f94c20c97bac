// Chooses the OpenCL device and describes it in CUDA's terms.
#include "internal.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <iterator>

namespace cucl {
namespace {

/// Zero if the driver does not answer.
template <class T> T info(cl_device_id id, cl_device_info key) {
  T value{};
  clGetDeviceInfo(id, key, sizeof value, &value, nullptr);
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
  [[maybe_unused]] static int isSet =
      setenv("POCL_PREGION_VALUE_REMAT", "0", 0) | setenv("POCL_WORK_GROUP_METHOD", "cbs", 0);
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

bool isWanted(cl_device_id id, size_t index, const std::string& wish) {
  if (wish == "gpu" || wish == "cpu")
    return isOfType(id, wish == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
  if (!wish.empty() && wish.find_first_not_of("0123456789") == std::string::npos)
    return wish == std::to_string(index);
  return lowercase(infoText(id, CL_DEVICE_NAME)).find(wish) != std::string::npos;
}

cl_device_id chooseDevice() {
  std::vector<cl_device_id> all = listDevices();
  if (all.empty())
    fatal("no OpenCL device found; install your GPU's OpenCL driver, or PoCL to run on the CPU");

  const char* variable = std::getenv("CUCL_DEVICE");
  std::string wish = variable ? variable : "";
  std::string list;
  for (size_t i = 0; i < all.size(); ++i) {
    bool usable = sharedMemoryOf(all[i]) != 0;
    if (usable && isWanted(all[i], i, lowercase(wish)))
      return all[i];
    list += "\n  " + std::to_string(i) + ": " + infoText(all[i], CL_DEVICE_NAME) +
            (usable ? "" : " (lacks shared virtual memory)");
  }
  fatal((wish.empty() ? "no OpenCL device can run this program"
                      : "no usable OpenCL device matches CUCL_DEVICE=" + wish) +
        "; the devices are:" + list);
}

cudaDeviceProp describe(const Device& d) {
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
  p.textureAlignment = 128;
  p.asyncEngineCount = p.canMapHostMemory = p.concurrentKernels = p.deviceOverlap = 1;
  p.hostRegisterSupported = p.memoryPoolsSupported = p.unifiedAddressing = 1;
  p.managedMemory = p.concurrentManagedAccess = 1;
  return p;
}

Device* openDevice() {
  auto* d = new Device{};
  d->id = chooseDevice();
  cl_int status = CL_SUCCESS;
  d->context = clCreateContext(nullptr, 1, &d->id, nullptr, nullptr, &status);
  require(status, "clCreateContext");

  std::string version = infoText(d->id, CL_DEVICE_VERSION);
  d->driver = version + ' ' + infoText(d->id, CL_DRIVER_VERSION);
  d->isNvidia = version.find("CUDA") != std::string::npos;
  bool isVersion2 = version.rfind("OpenCL 2.", 0) == 0;
  constexpr cl_device_info genericSpaceSupport = 0x1069; // Of OpenCL 3.0.
  // NVIDIA's compiler has it, though the driver says no.
  d->hasGenericSpace = isVersion2 || d->isNvidia || info<cl_bool>(d->id, genericSpaceSupport);
  d->language = !d->hasGenericSpace ? "CL1.2" : isVersion2 ? "CL2.0" : "CL3.0";
  d->sharesHostMemory = (sharedMemoryOf(d->id) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
  d->roundsDivision = (info<cl_device_fp_config>(d->id, CL_DEVICE_SINGLE_FP_CONFIG) &
                       CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  d->maxAllocation = info<cl_ulong>(d->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  d->properties = describe(*d);
  if (std::getenv("CUCL_VERBOSE"))
    std::fprintf(stderr, "cucl: running on %s\n", d->properties.name);
  return d;
}

cudaError_t checkOrdinal(int ordinal) {
  device();
  return ordinal == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice);
}

template <class T, class Value> cudaError_t answer(T* where, Value value) {
  if (!where)
    return fail(cudaErrorInvalidValue);
  *where = T(value);
  return cudaSuccess;
}

std::atomic<unsigned> deviceFlags{cudaDeviceMapHost};
/// By cudaLimit. They are only remembered.
std::atomic<size_t> limits[] = {1024, 1 << 20, 8 << 20};

} // namespace

const Device& device() {
  static const Device* const opened = openDevice();
  // Building at once keeps it out of what the program times.
  static std::atomic<bool> started{false};
  if (!started && !started.exchange(true))
    buildPrograms();
  return *opened;
}

} // namespace cucl

using cucl::answer;
using cucl::checkOrdinal;

cudaError_t cudaGetDeviceCount(int* count) {
  // Programs ask this to choose between their GPU and CPU code.
  if (!cucl::listDevices().empty())
    return answer(count, 1);
  answer(count, 0);
  std::fputs("cucl: no OpenCL device found\n", stderr);
  return cucl::fail(cudaErrorNoDevice);
}

cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaSetDevice(int device) { return checkOrdinal(device); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return answer(device, 0); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (cudaError_t error = checkOrdinal(device))
    return error;
  return answer(properties, cucl::device().properties);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (cudaError_t error = checkOrdinal(device))
    return error;
#define CUCL_ANSWER(name, number, member)                                                          \
  case name:                                                                                       \
    return answer(value, cucl::device().properties.member);
  switch (attribute) { CUCL_ATTRIBUTES(CUCL_ANSWER) }
  return cucl::fail(cudaErrorInvalidValue);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  cucl::deviceFlags = flags | cudaDeviceMapHost;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) { return answer(flags, cucl::deviceFlags.load()); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  cucl::limits[limit] = value;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return answer(value, cucl::limits[limit].load());
}

// Tuning that OpenCL leaves to the driver.
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  if (cudaError_t error = checkOrdinal(device | peer))
    return error;
  return answer(can, 0);
}

// The only device has no peer.
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) { return cucl::fail(cudaErrorInvalidDevice); }
cudaError_t cudaDeviceDisablePeerAccess(int) { return cucl::fail(cudaErrorInvalidDevice); }

cudaError_t cudaDeviceReset() {
  cudaDeviceSynchronize();
  cucl::destroyStreams();
  cucl::freeAllocations();
  cucl::forgetVariableAddresses();
  return cucl::deviceFault();
}

cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUCL_CUDA_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUCL_CUDA_VERSION); }
