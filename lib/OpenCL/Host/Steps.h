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

/// The functions whose bodies the host loses.
using DroppedBodies = llvm::DenseSet<const clang::FunctionDecl *>;

DroppedBodies dropDeviceCode(const HostInput &In, HostSide &Out);
void dropAnnotations(const HostInput &In, HostSide &Out);
void rewriteLaunches(const HostInput &In, HostSide &Out);
void replaceToolkitIncludes(const HostInput &In, HostSide &Out);
void reportUnsupportedNames(const HostInput &In, const DroppedBodies &Dropped,
                            HostSide &Out);
void bindKernelsAndVariables(const HostInput &In, HostSide &Out);

/// The statement that a kernel's host function consists of.
std::optional<std::string> launchStatement(const HostInput &In,
                                           const clang::FunctionDecl &Kernel,
                                           HostSide &Out);

} // namespace curewrite::opencl
