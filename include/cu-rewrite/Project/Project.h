// Finds a project's sources and their flags.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include <functional>
#include <map>

namespace curewrite {

struct ProjectRequest {
  /// Files and folders.
  std::vector<Path> Paths;
  /// A compile database or its folder. If empty, one is looked for.
  Path Database;
  /// What followed `--`.
  std::vector<std::string> Flags;
  /// Whether a named file that another includes is read as part of that one.
  bool InContext = false;
  /// Patterns in the syntax of .gitignore, each with the folder it starts at.
  std::vector<std::pair<Path, std::string>> Excludes;
  bool HonoursGitignore = true;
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
  bool HasDatabase = false;
  /// False if it is linked with sources that are not known.
  bool IsWhole = true;
  /// The given paths, if a source was taken only because it includes one.
  std::vector<Path> Focus;

  /// By such a source, the files to read alone if it does not compile.
  std::multimap<Path, CompileCommand> Fallbacks;

  /// The files and folders that were named.
  std::vector<Path> Given;
  /// Whether .gitignore or an exclude leaves a file out. A named one never is.
  std::function<bool(const Path &)> IsExcluded = [](const Path &) {
    return false;
  };

  /// Whether what is found in \p File is to be told.
  bool covers(const Path &File) const;
};

llvm::Expected<Project> discoverProject(const ProjectRequest &Request);

/// The same without sources and flags.
llvm::Expected<Project> discoverFiles(const ProjectRequest &Request);

/// By the file's extension.
bool isHeader(const Path &File);
inline bool isCode(const Path &File) {
  return languageOf(File) || isHeader(File);
}

/// Whether `migrate --to opencl` wrote this folder.
bool isWrittenProject(const Path &Folder);

} // namespace curewrite
