// The changes to Clang's LLVM IR that make it mean what nvcc's code means.
#pragma once

#include "cu-rewrite/Toolchain/Workbench.h"

#include "llvm/IR/Module.h"

namespace curewrite {

/// The symbols of the `__managed__` variables that the file declares.
std::vector<std::string> managedSymbols(const ParsedFile &Parsed);

/// Reads `threadIdx` and its kin from the special registers.
void lowerIndexVariables(llvm::Module &Device);

/// Adds what `__cluster_dims__` and `__maxnreg__` ask, which Clang drops.
void addKernelAttributes(llvm::Module &Device, const ParsedFile &Parsed);

/// Takes `LoneRegisterSign` out of inline PTX again.
void restoreRegisterSigns(llvm::Module &Device);

/// Fails if the host launches a kernel for a lambda under a name that is not in
/// \p DeviceKernels.
llvm::Error checkLambdaKernels(const llvm::Module &Host,
                               const std::set<std::string> &DeviceKernels);

void markManaged(llvm::Module &Device, llvm::ArrayRef<std::string> Symbols);

/// Has host code reach each such variable through the address that the CUDA
/// runtime gives it.
llvm::Error redirectManaged(llvm::Module &Host,
                            llvm::ArrayRef<std::string> Symbols);

/// Puts \p Fatbin in place of the stand-in that Clang embedded, and registers
/// it before the file's own constructors run.
void embedFatbin(llvm::Module &Host, llvm::StringRef Fatbin);

/// Brings in the math functions that \p Device calls.
llvm::Error linkLibdevice(llvm::Module &Device, const CompileOptions &Options,
                          const Toolkit &Cuda);

/// Unless other files can call them, functions that no kernel reaches go.
void internalizeFunctions(llvm::Module &Device);

/// As text, if \p File ends in `.ll`.
llvm::Error writeModule(const llvm::Module &M, const Path &File);

/// Optimises, runs the user's passes and filters, and writes `Stem.ptx`.
llvm::Error emitPtx(const llvm::Module &Device, const CompileOptions &Options,
                    const std::string &Architecture, const Path &Stem,
                    const Workbench &Bench);

} // namespace curewrite
