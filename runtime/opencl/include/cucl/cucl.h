// The first include of each file that was CUDA source: its table of kernels, and what nvcc
// supplied.
#pragma once

// The file keeps the branches that it was translated with.
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

#include "closure.h"
#include "implicit_declarations.h"
#include "launch.h"

#include <initializer_list>

#ifndef __NVCC__
#define __NVCC__ 1
#endif
#define __CUDACC_VER_MAJOR__ (CUCL_CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUCL_CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

/// What is put before the names of embedded files. Without it, the assembler looks in the working
/// folder, and then on its include path.
#ifndef CUCL_ROOT
#define CUCL_ROOT ""
#endif

/// Defines `name` as the text of `file`.
#define CUCL_EMBED(name, file)                                                                     \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" CUCL_ROOT file                             \
          "\"\n.byte 0\n.popsection");                                                             \
  extern "C" const char name[]

/// Constructs a variable before the program's own, which may already launch kernels.
#define CUCL_EARLY __attribute__((init_priority(101)))

namespace cucl {

enum KernelFlags : unsigned {
  /// Its last parameter takes the launch's dynamic shared memory.
  dynamicShared = 1,
  /// It may find pointers in memory or in a struct, to any allocation.
  followsPointers = 2,
};

struct Parameter {
  size_t size;
  bool isPointer;
};

/// Ties a kernel's host function to its name in the OpenCL program.
struct Kernel {
  template <class... Ts>
  static constexpr Parameter parametersOf[] = {
      {sizeof(Passed<Ts>), std::is_pointer<Passed<Ts>>::value}..., {}};

  /// `variables` are the device variables that it takes after its own parameters.
  template <class... Ts>
  Kernel(void (*function)(Ts...), const char* name, unsigned flags = 0,
         std::initializer_list<const char*> variables = {}, unsigned maxThreads = 0)
      : function((const void*)function), name(name), parameters(parametersOf<Ts...>),
        parameterCount(sizeof...(Ts)), flags(flags), variables(variables), maxThreads(maxThreads) {}

  const void* function;
  const char* name;
  const Parameter* parameters;
  size_t parameterCount;
  unsigned flags;
  std::initializer_list<const char*> variables;
  unsigned maxThreads;
};

enum VariableKind { plain, managed };

/// A __device__ or __constant__ variable. The host's copy names it and holds its first value.
/// That of a __managed__ one is the variable itself.
struct Variable {
  template <class T>
  Variable(T& variable, const char* name, VariableKind kind = plain)
      : host(symbol(variable)), size(sizeof(T)), name(name), readOnly(std::is_const<T>::value),
        kind(kind) {}

  const void* host;
  size_t size;
  const char* name;
  bool readOnly;
  VariableKind kind;
};

enum ProgramFlags : unsigned {
  fastMath = 1,
  flushSubnormals = 2,
  /// It is not OpenCL C 1.2, and needs the generic address space.
  genericPointers = 4
};

/// Registers one OpenCL file. It is built, or taken from the cache, at the first CUDA call.
struct Program {
  Program(const char* file, const char* source, std::initializer_list<Kernel> kernels,
          std::initializer_list<Variable> variables = {}, unsigned flags = 0);
};

} // namespace cucl
