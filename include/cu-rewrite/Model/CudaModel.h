// The CUDA in one parsed file: kernels, launches, device code and variables.
#pragma once

#include "cu-rewrite/Frontend/UserCode.h"

#include "clang/AST/ExprCXX.h"

#include <vector>

namespace curewrite {

enum class MemorySpace { None, Device, Constant, Managed, Shared };

/// `global` for `__device__`, and otherwise as in the annotation.
llvm::StringRef nameOf(MemorySpace Space);

/// The attribute that gives the variable its space, or null.
const clang::Attr *memorySpaceAttribute(const clang::VarDecl &Variable);

/// The space that the variable's own annotation gives it.
MemorySpace memorySpace(const clang::VarDecl &Variable);

/// `extern __shared__ T name[]`. With a size, nvcc takes it for a definition.
bool isDynamicShared(const clang::VarDecl &Variable);

/// `threadIdx`, `blockIdx`, `blockDim` or `gridDim` if it is that variable.
llvm::StringRef indexVariable(const clang::ValueDecl &D);

bool isKernel(const clang::FunctionDecl &Function);

/// `__device__` without `__host__`, and not merely by Clang's inference.
bool isDeviceOnly(const clang::FunctionDecl &Function);

enum class LaunchPart { Grid, Block, SharedBytes, Stream };

/// As it is written between the launch's brackets; null if it is left out.
const clang::Expr *launchPart(const clang::CUDAKernelCallExpr &Launch,
                              LaunchPart Part);

/// The value of a grid or block, if the source fixes it.
std::optional<std::array<uint64_t, 3>>
constantShape(const clang::CUDAKernelCallExpr &Launch, LaunchPart Part,
              clang::ASTContext &Context);

/// The name that rules and messages use, such as `cooperative_groups::sync`: no
/// inline namespace, no template arguments.
std::string ruleName(const clang::NamedDecl &D);

/// Names a function or variable alike on both sides and in all files. Two of
/// internal linkage in different files can share a name.
std::string symbolName(const clang::NamedDecl &D);

/// What a file offers to other files, and wants from them.
struct Linkage {
  std::vector<std::string> Exports, Imports;
  bool HasMain = false;
  /// It needs nvcc's -rdc.
  bool ImportsDeviceCode = false;
};

struct CudaModel {
  /// Every declaration of a function as the user wrote it, templates too.
  std::vector<const clang::FunctionDecl *> WrittenFunctions;
  /// Definitions that have code: no templates, but their instantiations.
  std::vector<const clang::FunctionDecl *> Definitions;
  /// Those definitions that are kernels, and the instances of the support
  /// library's kernel template.
  std::vector<const clang::FunctionDecl *> Kernels;
  /// As written, and once more for each instantiation around them.
  std::vector<const clang::CUDAKernelCallExpr *> Launches;
  /// Declarations outside functions that have a memory space.
  std::vector<const clang::VarDecl *> Variables;
  Linkage Links;
};

CudaModel buildModel(clang::ASTContext &Context);

} // namespace curewrite
