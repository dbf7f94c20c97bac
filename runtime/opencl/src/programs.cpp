// From a kernel's host function to its OpenCL kernel.
#include "registry.h"
#include "streams.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace cucl {
namespace {

struct KernelEntry {
  RegisteredKernel registered;
  std::map<const Device*, BuiltKernel> built = {};
};

using Kernels = std::unordered_map<const void*, KernelEntry>;

std::string buildOptions(const RegisteredProgram& program) {
  std::string options = "-w -cl-std=" + device().language;
  if (device().isNvidia)
    options += " -DCU_ARCHITECTURE=" + std::to_string(device().properties.major * 10);
  if (!(program.flags & fastMath) && device().roundsDivision)
    options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (program.flags & flushSubnormals)
    options += " -cl-denorms-are-zero";
  return options;
}

void createKernel(BuiltKernel& kernel, cl_program program) {
  const RegisteredKernel& registered = *kernel.registered;
  cl_int status = CL_SUCCESS;
  kernel.handle = clCreateKernel(program, registered.name, &status);
  if (status != CL_SUCCESS)
    fatal(std::string(registered.program->file) + " has no kernel '" + registered.name + "'");
  kernel.epoch = 0;
}

BuiltKernel& prepare(KernelEntry& entry) {
  BuiltKernel& kernel = entry.built[&device()];
  if (kernel.handle)
    return kernel;
  RegisteredProgram& program = *entry.registered.program;
  if ((program.flags & genericPointers) && !device().hasGenericSpace)
    fatal(std::string(program.file) +
          " needs OpenCL C's generic address space, which the driver of " +
          device().properties.name +
          " lacks; use a newer driver, or choose another device with CUCL_DEVICE");
  cl_program& built = program.built[&device()];
  if (!built)
    built = build(program.file, program.source, buildOptions(program));
  kernel.registered = &entry.registered;
  createKernel(kernel, built);

  cl_ulong bytes = 0;
  clGetKernelWorkGroupInfo(kernel.handle, device().id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                           &bytes, nullptr);
  // NVIDIA's driver counts a few bytes of its own.
  kernel.staticShared = bytes / 32 * 32;
  constexpr size_t cudaLimit = 48 << 10;
  kernel.maxDynamicShared = cudaLimit - std::min(kernel.staticShared, cudaLimit);
  return kernel;
}

} // namespace

Program::Program(const char* file, const char* source, std::initializer_list<Kernel> kernels,
                 std::initializer_list<Variable> variables, unsigned flags) {
  waitAtExit();
  Lock hold = lock();
  RegisteredProgram* program = nullptr;
  if (kernels.size())
    program = new RegisteredProgram{file, source, flags, std::strstr(source, "printf") != nullptr};
  for (const Kernel& k : kernels) {
    auto [entry, isNew] = immortal<Kernels>().emplace(
        k.function, KernelEntry{{program,
                                 k.name,
                                 {k.parameters, k.parameters + k.parameterCount},
                                 {k.variables.begin(), k.variables.end()},
                                 k.flags,
                                 k.maxThreads}});
    // The linker has merged the host functions of one template's instances in several files.
    const std::vector<std::string>& known = entry->second.registered.variables;
    if (!isNew && !std::equal(known.begin(), known.end(), k.variables.begin(), k.variables.end()))
      entry->second.registered.isAmbiguous = true;
  }
  for (const Variable& variable : variables)
    registerVariable(variable);
}

void buildPrograms() {
  Lock hold = lock();
  for (auto& [function, entry] : immortal<Kernels>())
    prepare(entry);
}

BuiltKernel* findKernel(const void* function) {
  auto found = immortal<Kernels>().find(function);
  return found == immortal<Kernels>().end() ? nullptr : &prepare(found->second);
}

bool limitRegisters(BuiltKernel& kernel, size_t threads) {
  if (!device().isNvidia)
    return false;
  // Each of a processor's four quarters holds whole warps, with registers in steps of 8.
  size_t registers =
      size_t(device().properties.regsPerBlock) / ((threads + 127) / 128 * 128) / 8 * 8;
  const RegisteredProgram& program = *kernel.registered->program;
  clReleaseKernel(kernel.handle);
  createKernel(kernel, build(program.file, program.source,
                             buildOptions(program) + " -cl-nv-maxrregcount=" +
                                 std::to_string(std::min<size_t>(registers, 255))));
  return true;
}

} // namespace cucl

/// The objects of `cu-rewrite cc --on opencl` refer to it, so they link with no other runtime.
extern const char objectMark __asm__("__cucl_object") = 0;
