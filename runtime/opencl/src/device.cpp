// Each thread's current device, and the calls that ask about devices or set them up.
#include "memory.h"
#include "streams.h"

#include <cstdio>
#include <cstdlib>

namespace cucl {
namespace {

/// Null stands for the first.
thread_local Device* currentDevice = nullptr;

Device& chosenDevice() { return currentDevice ? *currentDevice : *devices()[0]; }

void openDevice(Device& d) {
  Lock hold = lock();
  if (d.context)
    return;
  cl_int status = CL_SUCCESS;
  d.context = clCreateContext(nullptr, 1, &d.id, nullptr, nullptr, &status);
  require(status, "clCreateContext");
  d.sideQueue = createQueue(d, 0);
  if (std::getenv("CUCL_VERBOSE"))
    std::fprintf(stderr, "cucl: running on %s\n", d.properties.name);
  if (!d.sharesHostMemory)
    d.landing = pinnedBytes(landingSize);
  // Building at once keeps it out of what the program times.
  buildPrograms();
  d.isOpen = true;
}

bool arePeers(const Device& a, const Device& b) {
  return &a != &b && a.reachesAllMemory && b.reachesAllMemory;
}

template <class T> cudaError_t setSetting(T& setting, T value) {
  Lock hold = lock();
  setting = value;
  return cudaSuccess;
}

template <class T> cudaError_t getSetting(T* value, const T& setting) {
  Lock hold = lock();
  return answer(value, setting);
}

bool isLimit(cudaLimit limit) { return size_t(limit) <= cudaLimitPersistingL2CacheSize; }

} // namespace

Device& device() {
  Device& d = chosenDevice();
  if (!d.isOpen)
    openDevice(d);
  return d;
}

cl_command_queue createQueue(const Device& device, cl_command_queue_properties properties) {
  const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, properties, 0};
  cl_int status = CL_SUCCESS;
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(device.context, device.id, list, &status);
  require(status, "clCreateCommandQueueWithProperties");
  return queue;
}

Device* deviceNumbered(int ordinal) {
  if (size_t(ordinal) < devices().size())
    return devices()[size_t(ordinal)];
  fail(cudaErrorInvalidDevice);
  return nullptr;
}

OnDevice::OnDevice(Device& device) : previous(std::exchange(currentDevice, &device)) {}
OnDevice::~OnDevice() { currentDevice = previous; }

} // namespace cucl

using cucl::answer;
using cucl::badValue;
using cucl::Device;
using cucl::deviceNumbered;
using cucl::fail;

cudaError_t cudaGetDeviceCount(int* count) {
  // Programs ask this to choose between their GPU and CPU code.
  if (cucl::hasOpenCL())
    return answer(count, cucl::devices().size());
  answer(count, 0);
  std::fputs("cucl: no OpenCL device found\n", stderr);
  return fail(cudaErrorNoDevice);
}

cudaError_t cudaGetDevice(int* device) {
  return answer(device, cucl::currentDevice ? cucl::currentDevice->ordinal : 0);
}

cudaError_t cudaSetDevice(int device) {
  Device* found = deviceNumbered(device);
  if (!found)
    return cudaErrorInvalidDevice;
  cucl::currentDevice = found;
  cucl::device();
  return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  Device* found = deviceNumbered(device);
  if (!found)
    return cudaErrorInvalidDevice;
  cucl::OnDevice scope(*found);
  cucl::device();
  return flags & cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(deviceFlags) : cudaSuccess;
}

cudaError_t cudaSetValidDevices(int* devices, int count) {
  if (count < 0 || (count && !devices))
    return badValue();
  for (int i = 0; i < count; ++i)
    if (!deviceNumbered(devices[i]))
      return cudaErrorInvalidDevice;
  if (count && !cucl::currentDevice)
    cucl::currentDevice = deviceNumbered(devices[0]);
  return cudaSuccess;
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  if (!wanted)
    return badValue();
  for (const Device* candidate : cucl::devices()) {
    const cudaDeviceProp& has = candidate->properties;
    if (std::pair(has.major, has.minor) >= std::pair(wanted->major, wanted->minor) &&
        has.totalGlobalMem >= wanted->totalGlobalMem)
      return answer(device, candidate->ordinal);
  }
  return answer(device, 0);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  Device* found = deviceNumbered(device);
  if (cucl::devices().size() == 1)
    cucl::device();
  return found ? answer(properties, found->properties) : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  if (cudaError_t error = cudaGetDeviceProperties(&properties, device))
    return error;
#define CUCL_ANSWER(name, number, member)                                                          \
  case name:                                                                                       \
    return answer(value, properties.member);
  switch (attribute) { CUCL_ATTRIBUTES(CUCL_ANSWER) }
  return badValue();
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int size, int device) {
  Device* found = deviceNumbered(device);
  if (!found || !text || size <= 0)
    return found ? badValue() : cudaErrorInvalidDevice;
  const cudaDeviceProp& p = found->properties;
  std::snprintf(text, size_t(size), "%04X:%02X:%02X.0", p.pciDomainID, p.pciBusID, p.pciDeviceID);
  return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  unsigned schedule = flags & cudaDeviceScheduleMask;
  if (flags & ~cudaDeviceMask || schedule & (schedule - 1))
    return badValue();
  return cucl::setSetting(cucl::chosenDevice().settings.flags, flags | cudaDeviceMapHost);
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return cucl::getSetting(flags, cucl::chosenDevice().settings.flags);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return cucl::isLimit(limit) ? cucl::setSetting(cucl::device().settings.limits[limit], value)
                              : badValue();
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return cucl::isLimit(limit) ? cucl::getSetting(value, cucl::device().settings.limits[limit])
                              : badValue();
}

// Tuning that OpenCL leaves to the driver.
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return cucl::setSetting(cucl::device().settings.cache, preference);
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return cucl::getSetting(preference, cucl::device().settings.cache);
}
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return answer(banks, cudaSharedMemBankSizeFourByte);
}
cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  Device *own = deviceNumbered(device), *other = deviceNumbered(peer);
  return own && other ? answer(can, cucl::arePeers(*own, *other)) : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to) {
  if (from == to)
    return fail(cudaErrorInvalidDevice);
  cudaError_t error = cudaDeviceCanAccessPeer(value, from, to);
  return error || attribute != cudaDevP2PAttrPerformanceRank ? error : answer(value, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  if (flags)
    return badValue();
  Device &own = cucl::device(), *other = deviceNumbered(peer);
  if (!other)
    return cudaErrorInvalidDevice;
  if (!cucl::arePeers(own, *other))
    return fail(cudaErrorPeerAccessUnsupported);
  cucl::Lock hold = cucl::lock();
  return fail(own.settings.peers.insert(peer).second ? cudaSuccess
                                                     : cudaErrorPeerAccessAlreadyEnabled);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  if (!deviceNumbered(peer))
    return cudaErrorInvalidDevice;
  cucl::Lock hold = cucl::lock();
  return fail(cucl::device().settings.peers.erase(peer) ? cudaSuccess
                                                        : cudaErrorPeerAccessNotEnabled);
}

cudaError_t cudaDeviceReset() {
  Device& own = cucl::chosenDevice();
  // Other devices may be using its memory.
  cucl::finishAll();
  cucl::Lock hold = cucl::lock();
  cucl::destroyStreams(own);
  cucl::destroyEvents(own);
  if (own.isOpen) {
    cucl::forgetVariableAddresses();
    cucl::freeAllocations(own);
  }
  own.settings = {};
  for (Device* other : cucl::devices())
    other->settings.peers.erase(own.ordinal);
  cucl::forgetFailedAssertion();
  return cucl::deviceFault();
}

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUCL_CUDA_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUCL_CUDA_VERSION); }
