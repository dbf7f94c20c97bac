// The CUDA in one parsed file: kernels, launches, device code and variables.
#pragma once

#include "clang/AST/ExprCXX.h"

#include <vector>

namespace curewrite {

enum class MemorySpace { None, Device, Constant, Managed, Shared };

/// The space that the variable's own annotation gives it.
MemorySpace memorySpace(const clang::VarDecl &Variable);

bool isKernel(const clang::FunctionDecl &Function);

/// `__device__` without `__host__`, and not merely by Clang's inference.
bool isDeviceOnly(const clang::FunctionDecl &Function);

/// Written by the user, not in a system header or by the compiler.
bool isUserCode(const clang::Decl &D);

/// The name that rules and messages use, such as `cooperative_groups::sync`: no
/// inline namespace, no template arguments.
std::string ruleName(const clang::NamedDecl &D);

/// Names a function or variable alike on both sides and in all files. Two of
/// internal linkage in different files can share a name.
std::string symbolName(const clang::NamedDecl &D);

/// The user's declarations at file scope, without loading the rest from a
/// precompiled header.
std::vector<clang::Decl *> userDeclarations(clang::ASTContext &Context);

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
  /// Those definitions that are kernels.
  std::vector<const clang::FunctionDecl *> Kernels;
  /// As written, and once more for each instantiation around them.
  std::vector<const clang::CUDAKernelCallExpr *> Launches;
  /// Declarations outside functions that have a memory space.
  std::vector<const clang::VarDecl *> Variables;
  Linkage Links;
};

CudaModel buildModel(clang::ASTContext &Context);

} // namespace curewrite
