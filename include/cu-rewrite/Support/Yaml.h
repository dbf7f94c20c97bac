// Reads YAML files, with yaml-cpp's exceptions turned into errors at a line.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"
#include "cu-rewrite/Support/Files.h"

#include <yaml-cpp/yaml.h>

namespace curewrite {

/// Hands the document to \p Read, which may throw as yaml-cpp does.
llvm::Error readYaml(const Path &File,
                     llvm::function_ref<void(const YAML::Node &)> Read);

/// Throws unless \p Map is a map whose keys are all among \p Known.
void requireKeys(const YAML::Node &Map, llvm::ArrayRef<llvm::StringRef> Known);

/// An error with no message yet, at \p Mark in \p File.
Diagnostic placeOf(const Path &File, const YAML::Mark &Mark);

} // namespace curewrite
