// __device__ and __constant__ variables. Each is an allocation that kernels get as an argument.
#include "registry.h"

#include <map>

namespace cucl {
namespace {

/// Where a kernel leaves word of a failed assertion; `cu_assertion` in device.h.
struct Assertion {
  unsigned failed, block[3], thread[3];
  char message[996];
};
constexpr const char* assertionName = "cucl::assertion";

struct Instance {
  Variable variable;
  void* onDevice = nullptr;
};

struct Variables {
  std::map<const void*, Instance> byHostAddress;
  std::map<std::string, Instance*> byName;
};

Variables& variables() { return immortal<Variables>(); }

void* addressOf(Instance& instance) {
  const Variable& variable = instance.variable;
  if (instance.onDevice)
    return instance.onDevice;
  if (variable.kind == managed) {
    instance.onDevice = const_cast<void*>(variable.host);
    remember({Allocation::managedVariable, static_cast<char*>(instance.onDevice), variable.size});
    return instance.onDevice;
  }
  instance.onDevice = allocate(variable.size, Allocation::variable);
  if (!instance.onDevice)
    fatal(std::string("no device memory is left for the variable ") + variable.name);
  check(clEnqueueSVMMemcpy(sideQueue(), CL_TRUE, instance.onDevice, variable.host, variable.size, 0,
                           nullptr, nullptr));
  return instance.onDevice;
}

/// Finds `size` bytes at `offset` in the device's copy.
cudaError_t locate(char*& address, const void* symbol, size_t offset, size_t size, bool writes) {
  device();
  Lock hold = lock();
  auto found = variables().byHostAddress.find(symbol);
  if (found == variables().byHostAddress.end())
    return fail(cudaErrorInvalidSymbol);
  const Variable& variable = found->second.variable;
  if (offset > variable.size || size > variable.size - offset)
    return fail(cudaErrorInvalidValue);
  if (writes && variable.readOnly)
    fatal(std::string("the program writes to ") + variable.name +
          ", but kernels have its value built in because it is const");
  address = static_cast<char*>(addressOf(found->second)) + offset;
  return cudaSuccess;
}

} // namespace

void registerVariable(const Variable& variable) {
  auto entry = variables().byHostAddress.emplace(variable.host, Instance{variable}).first;
  variables().byName.emplace(variable.name, &entry->second);
  // The program may pass its address to any call.
  if (variable.kind == managed)
    addressOf(entry->second);
}

void* variableAddress(const std::string& name) {
  static const Assertion none{};
  if (name == assertionName)
    registerVariable({none, assertionName});
  auto found = variables().byName.find(name);
  if (found == variables().byName.end())
    fatal("no file of the program defines the device variable " + name);
  return addressOf(*found->second);
}

void forgetVariableAddresses() {
  Lock hold = lock();
  for (auto& [host, instance] : variables().byHostAddress) {
    instance.onDevice = nullptr;
    if (instance.variable.kind == managed)
      addressOf(instance);
  }
}

cudaError_t checkAssertion() {
  Lock hold = lock();
  auto found = variables().byName.find(assertionName);
  if (found == variables().byName.end() || !found->second->onDevice)
    return cudaSuccess;
  const void* onDevice = found->second->onDevice;
  hold.unlock();

  Assertion report{};
  check(clEnqueueSVMMemcpy(sideQueue(), CL_TRUE, &report, onDevice, sizeof report, 0, nullptr,
                           nullptr));
  if (!report.failed)
    return deviceFault();
  auto triple = [](const unsigned* v) {
    return '[' + std::to_string(v[0]) + ',' + std::to_string(v[1]) + ',' + std::to_string(v[2]) +
           ']';
  };
  return failForGood(cudaErrorAssert, report.message + (" in block " + triple(report.block)) +
                                          ", thread " + triple(report.thread));
}

} // namespace cucl

using cucl::locate;

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  char* address = nullptr;
  cudaError_t error = locate(address, symbol, 0, 0, false);
  *pointer = address;
  return error;
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  char* address = nullptr;
  if (cudaError_t error = locate(address, symbol, 0, 0, false))
    return error;
  *size = cucl::allocationAt(address)->size;
  return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  char* to = nullptr;
  cudaError_t error = locate(to, symbol, offset, size, true);
  return error ? error : cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  char* from = nullptr;
  cudaError_t error = locate(from, symbol, offset, size, false);
  return error ? error : cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  cudaError_t error = cudaMemcpyToSymbolAsync(symbol, from, size, offset, kind, nullptr);
  return error ? error : cudaStreamSynchronize(nullptr);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  cudaError_t error = cudaMemcpyFromSymbolAsync(to, symbol, size, offset, kind, nullptr);
  return error ? error : cudaStreamSynchronize(nullptr);
}
