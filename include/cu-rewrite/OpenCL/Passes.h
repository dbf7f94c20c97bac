// Device code goes from CUDA to OpenCL C through these, in this order:
//
//   lower                 C++ and CUDA's built-ins to the C tree
//   orderFunctions        callees first; recursion is an error
//   sequenceTemporaries   temporaries out of expressions, for the reader
//   addLockstep           barriers where code counts on a warp moving as one
//   converge              every thread at every barrier
//   placeVariables        shared and device variables to the kernels
//   shapeKernels          kernel parameters that OpenCL takes
//   inferSpaces           a named space for every pointer; failing that,
//   reconcileSpaces       casts where pointers of two spaces meet
//   assignNames           names that are unique and not OpenCL's
//   print                 text, laid out like the original
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"
#include "cu-rewrite/Rules/OpenCLRules.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace curewrite::opencl {

/// A file's device side, and its name in the written project.
struct DeviceSource {
  const ParsedFile *Parsed = nullptr;
  std::string Name;
};

struct ForeignFunction {
  DeviceSource Source;
  const clang::FunctionDecl *Definition;
};

/// Finds a device function that another file defines, by its symbol.
using Linker =
    std::function<std::optional<ForeignFunction>(const std::string &Symbol)>;

/// The name by which device code finds a variable: with the name of the file
/// that defines it, or with none from another file.
std::string variableSymbol(const clang::VarDecl &Variable,
                           llvm::StringRef FileName);

/// Lowers the file's kernels and all that they reach.
void lower(const DeviceSource &Source, const CompileOptions &Options,
           const OpenCLRules &Rules, const Linker &Link, Module &Out);

void orderFunctions(Module &M);
void sequenceTemporaries(Module &M);
void addLockstep(Module &M);
void converge(Module &M);
void placeVariables(Module &M);
void shapeKernels(Module &M);
void inferSpaces(Module &M);
void reconcileSpaces(Module &M);
void assignNames(Module &M, const OpenCLRules &Rules);

struct PrintedProgram {
  std::string Text;
  /// For each line from which a statement or declaration starts, its origin.
  std::map<unsigned, Origin> Origins;
};

/// The declarations and functions, with the macros that they still use.
PrintedProgram print(const Module &M, const OpenCLRules &Rules);

} // namespace curewrite::opencl
