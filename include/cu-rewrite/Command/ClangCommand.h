// The Clang arguments under which a file is read as nvcc would read it.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Command/Toolkit.h"
#include "cu-rewrite/Support/Diagnostic.h"

namespace curewrite {

/// The arguments that follow from the options alone, in a spelling that GCC
/// and Clang share: standard, macros and include paths.
std::vector<std::string> preprocessorArguments(const CompileOptions &Options,
                                               Language Lang);

/// The macros by which nvcc tells CUDA source of its flags, as `NAME=VALUE`.
std::vector<std::string> flagMacros(const CompileOptions &Options);

/// The architecture that device code is read for: the lowest one asked for,
/// since its code is the most portable.
std::string deviceArchitecture(const CompileOptions &Options);

/// The language, and no errors for what nvcc and GCC only warn of.
std::vector<std::string> lenientArguments(Language Lang);

/// The command to try again with, if one of \p Errors is a clash between the
/// user's own name and a declaration of what CUDA has removed.
std::optional<CompileCommand> withoutClashes(CompileCommand Command,
                                             const Diagnostics &Errors);

/// The program and its arguments, without the file, the architecture or what to
/// do with it.
std::vector<std::string> clangArguments(const CompileCommand &Command,
                                        const Toolkit &Cuda);

} // namespace curewrite
