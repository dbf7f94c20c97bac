// The host side of a file becomes plain C++ on the support library: kernels
// turn into functions that launch, and device code goes.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/OpenCL/DeviceProgram.h"

namespace curewrite::opencl {

/// How C++ at the end of the file can name a kernel or a device variable.
struct HostKernel {
  std::string Symbol, Expression;
  /// For the case that the device side has no such kernel.
  Diagnostic Missing;
};

struct HostVariable {
  std::string Symbol, Expression;
  /// Empty unless other files can refer to it.
  std::string ExternalSymbol;
  /// Where `static` would go.
  std::optional<FileRange> Start;
  bool IsManaged = false;
};

struct HostSide {
  EditSet Edits;
  Diagnostics Errors;
  std::vector<HostKernel> Kernels;
  std::vector<HostVariable> Variables;
};

struct HostInput {
  const ParsedFile &Parsed;
  const CudaModel &Model;
  /// The file's name in the written project.
  llvm::StringRef Name;
  const Toolkit &Cuda;
  const OpenCLRules &Rules;
  /// The support library's headers, by the name that an #include gives.
  const llvm::StringSet<> &SupportHeaders;
};

HostSide rewriteHost(const HostInput &In);

/// What a former CUDA file starts with, and where that goes.
Edit prologue(llvm::StringRef File, llvm::StringRef Text);

/// What it ends with: the table that ties it to its OpenCL file.
std::string registration(const HostSide &Host, const DeviceProgram &Device,
                         llvm::StringRef DeviceFile,
                         const CompileOptions &Options);

} // namespace curewrite::opencl
