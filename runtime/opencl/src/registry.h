// The kernels and variables that the program's files have registered.
#pragma once

#include "../include/cucl/cucl.h"
#include "internal.h"

namespace cucl {

struct RegisteredProgram {
  const char* file;
  const char* source;
  unsigned flags;
  cl_program built = nullptr;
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
  cl_kernel built = nullptr;
  size_t staticShared = 0;
  size_t maxDynamicShared = 0;
  /// The allocation epoch that its variables and reachable memory were set for.
  unsigned long epoch = 0;
};

/// Built and ready, or null if the address is no kernel's. Needs the lock.
RegisteredKernel* findKernel(const void* function);

/// Rebuilds with few enough registers for blocks of this size. False if the driver cannot.
bool limitRegisters(RegisteredKernel& kernel, size_t threads);

void registerVariable(const Variable& variable);

} // namespace cucl
