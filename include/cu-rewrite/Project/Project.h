// Finds a project's sources and their flags.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Support/Diagnostic.h"

namespace curewrite {

struct ProjectRequest {
  /// Files and folders.
  std::vector<Path> Paths;
  /// A compile database or its folder. If empty, one is looked for.
  Path Database;
  /// What followed `--`.
  std::vector<std::string> Flags;
};

struct Project {
  /// The deepest folder that holds all the given paths.
  Path Root;
  std::string Name;
  /// What is compiled, without the sources that are only #included.
  std::vector<CompileCommand> Sources;
  /// All files in the given folders, apart from hidden ones and build folders.
  std::vector<Path> Files;
  Diagnostics Warnings;
};

llvm::Expected<Project> discoverProject(const ProjectRequest &Request);

/// Whether `migrate --to opencl` wrote this folder.
bool isWrittenProject(const Path &Folder);

} // namespace curewrite
