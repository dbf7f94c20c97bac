// The state of each file after a rewrite, for people and for programs.
#pragma once

#include "cu-rewrite/Project/Rewrite.h"

namespace curewrite {

/// Those that need the most attention come first.
enum class FileState {
  Failed,
  NeedsWork,
  PartlyChanged,
  Changed,
  NotRead,
  Excluded,
  Unchanged
};

/// Such as `partly-changed`.
llvm::StringRef nameOf(FileState State);

struct FileReport {
  FileState State = FileState::Unchanged;
  size_t Fixes = 0;
  std::string Hunks;
  bool IsNew = false;
  /// With the errors of a source that failed.
  Diagnostics Left;
};

struct TreeReport {
  std::string Title;
  Path Root;
  /// Whether the changes were made, and not only planned.
  bool IsApplied = false;
  /// By path from the root.
  std::map<std::string, FileReport> Files;

  /// From the root, if it lies below it.
  std::string nameOf(const Path &File) const;
  size_t count(FileState State) const;
  /// What is left under each name, the most frequent first.
  std::vector<std::pair<std::string, Diagnostics>> causes() const;
};

TreeReport reportOn(const Project &P, const Analysis &Found,
                    const Changes &Planned, llvm::StringRef Title);

std::string reportAsText(const TreeReport &Report);
std::string reportAsJson(const TreeReport &Report);
std::string reportAsHtml(const TreeReport &Report);

} // namespace curewrite
