// From a kernel's host function to its OpenCL kernel.
#include "registry.h"

#include <algorithm>
#include <unordered_map>

namespace cucl {
namespace {

using Kernels = std::unordered_map<const void*, RegisteredKernel>;

std::string buildOptions(const RegisteredProgram& program) {
  std::string options = "-w -cl-std=" + device().language;
  if (!(program.flags & fastMath) && device().roundsDivision)
    options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (program.flags & flushSubnormals)
    options += " -cl-denorms-are-zero";
  return options;
}

void createKernel(RegisteredKernel& kernel, cl_program program) {
  cl_int status = CL_SUCCESS;
  kernel.built = clCreateKernel(program, kernel.name, &status);
  if (status != CL_SUCCESS)
    fatal(std::string(kernel.program->file) + " has no kernel '" + kernel.name + "'");
  kernel.epoch = 0;
}

void prepare(RegisteredKernel& kernel) {
  if (kernel.built)
    return;
  RegisteredProgram& program = *kernel.program;
  if ((program.flags & genericPointers) && !device().hasGenericSpace)
    fatal(std::string(program.file) +
          " needs OpenCL C's generic address space, which the driver of " +
          device().properties.name +
          " lacks; use a newer driver, or choose another device with CUCL_DEVICE");
  if (!program.built)
    program.built = build(program.file, program.source, buildOptions(program));
  createKernel(kernel, program.built);

  cl_ulong bytes = 0;
  clGetKernelWorkGroupInfo(kernel.built, device().id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                           &bytes, nullptr);
  // NVIDIA's driver counts a few bytes of its own.
  kernel.staticShared = bytes / 32 * 32;
  constexpr size_t cudaLimit = 48 << 10;
  kernel.maxDynamicShared = cudaLimit - std::min(kernel.staticShared, cudaLimit);
}

} // namespace

Program::Program(const char* file, const char* source, std::initializer_list<Kernel> kernels,
                 std::initializer_list<Variable> variables, unsigned flags) {
  Lock hold = lock();
  auto* program = kernels.size() ? new RegisteredProgram{file, source, flags} : nullptr;
  for (const Kernel& k : kernels) {
    auto [entry, isNew] = immortal<Kernels>().emplace(
        k.function, RegisteredKernel{program,
                                     k.name,
                                     {k.parameters, k.parameters + k.parameterCount},
                                     {k.variables.begin(), k.variables.end()},
                                     k.flags,
                                     k.maxThreads});
    // The linker has merged the host functions of one template's instances in several files.
    const std::vector<std::string>& known = entry->second.variables;
    if (!isNew && !std::equal(known.begin(), known.end(), k.variables.begin(), k.variables.end()))
      entry->second.isAmbiguous = true;
  }
  for (const Variable& variable : variables)
    registerVariable(variable);
}

void buildPrograms() {
  Lock hold = lock();
  for (auto& [function, kernel] : immortal<Kernels>())
    prepare(kernel);
}

RegisteredKernel* findKernel(const void* function) {
  device();
  auto found = immortal<Kernels>().find(function);
  if (found == immortal<Kernels>().end())
    return nullptr;
  prepare(found->second);
  return &found->second;
}

bool limitRegisters(RegisteredKernel& kernel, size_t threads) {
  if (!device().isNvidia)
    return false;
  // Each of a processor's four quarters holds whole warps, with registers in steps of 8.
  size_t registers =
      size_t(device().properties.regsPerBlock) / ((threads + 127) / 128 * 128) / 8 * 8;
  const RegisteredProgram& program = *kernel.program;
  clReleaseKernel(kernel.built);
  createKernel(kernel, build(program.file, program.source,
                             buildOptions(program) + " -cl-nv-maxrregcount=" +
                                 std::to_string(std::min<size_t>(registers, 255))));
  return true;
}

} // namespace cucl

/// The objects of `cu-rewrite cc --on opencl` refer to it, so they link with no other runtime.
extern const char objectMark __asm__("__cucl_object") = 0;
