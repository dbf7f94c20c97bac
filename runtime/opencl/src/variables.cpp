// __device__ and __constant__ variables. On each device, each is an allocation that kernels get as
// an argument.
#include "memory.h"
#include "registry.h"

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
  std::map<const Device*, void*> copies = {};
};

struct Variables {
  std::map<const void*, Instance> byHostAddress;
  std::map<std::string, Instance*> byName;
};

Variables& variables() { return immortal<Variables>(); }

void* addressOf(Instance& instance) {
  const Variable& variable = instance.variable;
  if (variable.kind == managed)
    return const_cast<void*>(variable.host);
  void*& copy = instance.copies[&device()];
  if (copy)
    return copy;
  const Allocation* memory = allocate(variable.size, Allocation::variable);
  if (!memory)
    fatal(std::string("no device memory is left for the variable ") + variable.name);
  check(clEnqueueSVMMemcpy(device().sideQueue, CL_TRUE, memory->start, variable.host, variable.size,
                           0, nullptr, nullptr));
  return copy = memory->start;
}

void* assertionAddress() {
  if (!device().assertion) {
    // Each wait looks at it, which costs nothing where the host can read it.
    const Allocation* memory =
        allocate(sizeof(Assertion),
                 device().reachesPinnedMemory() ? Allocation::pinned : Allocation::variable);
    if (!memory)
      fatal("no device memory is left for the report of a failed assertion");
    if (memory->kind == Allocation::pinned)
      new (memory->start) Assertion{};
    device().assertion = memory->start;
  }
  return device().assertion;
}

cudaError_t copySymbol(const void* symbol, size_t offset, void* other, size_t size,
                       cudaMemcpyKind kind, bool writes, cudaStream_t stream, Timing timing) {
  if (!size)
    return deviceFault();
  char* own = nullptr;
  if (cudaError_t error = locate(own, symbol, offset, size, writes))
    return error;
  if (kind == cudaMemcpyHostToHost ||
      kind == (writes ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice))
    return fail(cudaErrorInvalidMemcpyDirection);
  return copy(writes ? line(own, other, size, kind) : line(other, own, size, kind), stream, timing);
}

} // namespace

void registerVariable(const Variable& variable) {
  auto [entry, isNew] = variables().byHostAddress.emplace(variable.host, Instance{variable});
  variables().byName.emplace(variable.name, &entry->second);
  // The program may pass its address to any call.
  if (isNew && variable.kind == managed)
    remember(
        {Allocation::managedVariable, static_cast<char*>(addressOf(entry->second)), variable.size})
        .capacity = variable.size;
}

void* variableAddress(const std::string& name) {
  if (name == assertionName)
    return assertionAddress();
  auto found = variables().byName.find(name);
  if (found == variables().byName.end())
    fatal("no file of the program defines the device variable " + name);
  return addressOf(*found->second);
}

cudaError_t locate(char*& address, const void* symbol, size_t offset, size_t size, bool writes) {
  Lock hold = lock();
  auto found = variables().byHostAddress.find(symbol);
  if (found == variables().byHostAddress.end())
    return fail(cudaErrorInvalidSymbol);
  const Variable& variable = found->second.variable;
  if (offset > variable.size || size > variable.size - offset)
    return badValue();
  if (writes && variable.readOnly)
    fatal(std::string("the program writes to ") + variable.name +
          ", but kernels have its value built in because it is const");
  address = static_cast<char*>(addressOf(found->second)) + offset;
  return cudaSuccess;
}

void forgetVariableAddresses() {
  for (auto& [host, instance] : variables().byHostAddress)
    instance.copies.erase(&device());
  device().assertion = nullptr;
}

cudaError_t checkAssertion(Device& device) {
  const auto* report = static_cast<const Assertion*>(device.assertion.load());
  Assertion copy;
  if (report && !device.reachesPinnedMemory()) {
    if (cudaError_t error = check(clEnqueueSVMMemcpy(device.sideQueue, CL_TRUE, &copy, report,
                                                     sizeof copy, 0, nullptr, nullptr)))
      return error;
    report = &copy;
  }
  if (!report || !report->failed)
    return deviceFault();
  auto triple = [](const unsigned* v) {
    return '[' + std::to_string(v[0]) + ',' + std::to_string(v[1]) + ',' + std::to_string(v[2]) +
           ']';
  };
  return failForGood(cudaErrorAssert, report->message + (" in block " + triple(report->block)) +
                                          ", thread " + triple(report->thread));
}

} // namespace cucl

using cucl::copySymbol;
using cucl::locate;
using cucl::Timing;

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  char* address = nullptr;
  cudaError_t error = locate(address, symbol, 0, 0, false);
  return error ? error : cucl::answer(pointer, address);
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  char* address = nullptr;
  cucl::Lock hold = cucl::lock();
  cudaError_t error = locate(address, symbol, 0, 0, false);
  return error ? error : cucl::answer(size, cucl::allocationAt(address)->size);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copySymbol(symbol, offset, const_cast<void*>(from), size, kind, true, stream,
                    Timing::asynchronous);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return copySymbol(symbol, offset, to, size, kind, false, stream, Timing::asynchronous);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return copySymbol(symbol, offset, const_cast<void*>(from), size, kind, true, nullptr,
                    Timing::synchronous);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return copySymbol(symbol, offset, to, size, kind, false, nullptr, Timing::synchronous);
}
