// A project's .cu-rewrite.yaml.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"
#include "cu-rewrite/Support/Files.h"

namespace curewrite {

/// A word of the file, with its place for a complaint about it.
struct Setting {
  std::string Text;
  Diagnostic Place;
};

struct Config {
  /// Empty if the project has none. Paths in it start at its folder.
  Path File;
  std::vector<std::string> Flags;
  /// Globs of check names; a leading `-` turns off, and the last match counts.
  std::vector<Setting> Checks;
  /// Names such as `unchecked-call.macro`, with their values.
  std::vector<std::pair<Setting, Setting>> Options;
  /// Patterns in the syntax of .gitignore.
  std::vector<std::string> Excludes;
  std::vector<Path> RuleFiles;
  Path Baseline;

  /// Whether \p Source, a real path, or a folder above it is excluded.
  bool excludes(const Path &Source) const;
};

/// In \p Folder or else the nearest folder above, under one of \p Names.
std::optional<Path> findUpwards(Path Folder,
                                llvm::ArrayRef<const char *> Names);

llvm::Expected<Config> readConfig(const Path &File);

/// The nearest in or above \p Folder; an empty one if there is none.
llvm::Expected<Config> findConfig(const Path &Folder);

} // namespace curewrite
