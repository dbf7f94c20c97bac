// The steps of rewriteHost.
#pragma once

#include "cu-rewrite/OpenCL/Host.h"

namespace curewrite::opencl {

inline constexpr llvm::StringLiteral CannotEdit = "opencl-macro";

inline std::optional<Spelled> spell(const HostInput &In,
                                    clang::SourceRange Range) {
  return curewrite::spell(Range, In.Parsed.sources(),
                          In.Parsed.context().getLangOpts());
}

inline constexpr llvm::StringLiteral DeviceOnlyBody =
    "__builtin_trap(); /* Runs only on the device. */";

/// Whether the body uses what only a device has, which a __host__ __device__
/// function may do as long as the host never calls it.
bool needsDevice(const clang::FunctionDecl &Function);

/// These spell types as C++ at the end of the host's file can name them.
clang::PrintingPolicy compilablePolicy(const clang::ASTContext &Context);
std::string hostTypeName(clang::QualType T, const clang::ASTContext &Context);
std::string hostArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments,
                          const clang::ASTContext &Context);

/// The functions whose bodies the host loses.
using DroppedBodies = llvm::DenseSet<const clang::FunctionDecl *>;

DroppedBodies dropDeviceCode(const HostInput &In, HostSide &Out);
void dropAnnotations(const HostInput &In, HostSide &Out);
void rewriteLaunches(const HostInput &In, HostSide &Out);
void wrapClosures(const HostInput &In, HostSide &Out);
void replaceToolkitIncludes(const HostInput &In, HostSide &Out);
void reportUnsupportedNames(const HostInput &In, const DroppedBodies &Dropped,
                            HostSide &Out);
void bindKernelsAndVariables(const HostInput &In, HostSide &Out);

/// The statement that a kernel's host function consists of.
std::optional<std::string> launchStatement(const HostInput &In,
                                           const clang::FunctionDecl &Kernel,
                                           HostSide &Out);

} // namespace curewrite::opencl
