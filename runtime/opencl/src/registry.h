// The kernels and variables that the program's files have registered.
#pragma once

#include "../include/cucl/cucl.h"
#include "internal.h"

#include <map>

namespace cucl {

struct RegisteredProgram {
  const char* file;
  const char* source;
  unsigned flags;
  bool prints;
  std::map<const Device*, cl_program> built = {};
};

struct RegisteredKernel {
  RegisteredProgram* program;
  const char* name;
  std::vector<Parameter> parameters;
  std::vector<std::string> variables;
  unsigned flags;
  unsigned maxThreads;
  /// Several files have it, each with device variables of its own.
  bool isAmbiguous = false;
};

/// A kernel on one device.
struct BuiltKernel {
  const RegisteredKernel* registered = nullptr;
  cl_kernel handle = nullptr;
  size_t staticShared = 0;
  size_t maxDynamicShared = 0;
  int carveout = cudaSharedmemCarveoutDefault;
  /// The allocation epoch that its arguments and reachable memory were set for.
  unsigned long epoch = 0;
  /// What the driver has as its parameters and as the size of shared memory.
  std::vector<char> arguments;
  size_t sharedBytes = 0;
};

/// Ready for the current device, or null if the address is no kernel's. Needs the lock.
BuiltKernel* findKernel(const void* function);

/// Rebuilds with few enough registers for blocks of this size. False if the driver cannot.
bool limitRegisters(BuiltKernel& kernel, size_t threads);

void registerVariable(const Variable& variable);

} // namespace cucl
