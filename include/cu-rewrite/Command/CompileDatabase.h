// Finds and reads compile_commands.json and .cu-rewrite.yaml.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"

namespace curewrite {

/// In \p Folder or its `build/`, or else the same for each folder above.
std::optional<Path> findCompileDatabase(const Path &Folder);

/// The commands that compile C, C++ or CUDA, in the database's order.
llvm::Expected<std::vector<CompileCommand>>
readCompileDatabase(const Path &File);

/// Adds the `flags` of the nearest `.cu-rewrite.yaml` in or above \p Folder.
llvm::Error addConfiguredFlags(const Path &Folder, CompileOptions &Options);

} // namespace curewrite
