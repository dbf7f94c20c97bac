// From findings to the new text of files: which fixes can be made together.
#pragma once

#include "cu-rewrite/Edit/Finding.h"

#include <map>

namespace curewrite {

/// Which findings' fixes are made.
enum class Fixes { None, Safe, All };

struct FileChange {
  std::string Old, New;
  /// In order, with the file's own line ends.
  std::vector<Edit> Applied;
  /// There is no such file yet. An insertion at its start makes it.
  bool IsNew = false;
};

struct Changes {
  /// By real path; only those whose text changes.
  std::map<std::string, FileChange> Files;
  FindingList Fixed;
  /// Those with no fix, or whose fix is not wanted or not possible.
  FindingList Left;
};

/// Takes the fix away, and says why in a note.
void withdrawFix(Finding &F, const llvm::Twine &Reason);

/// Gives a file's text, nothing if it is missing, or why it cannot be changed.
using TextReader =
    llvm::function_ref<llvm::Expected<std::optional<std::string>>(
        llvm::StringRef)>;

/// A fix is made whole or not at all. Of two that conflict, neither is made.
Changes planChanges(FindingList Findings, Fixes Make, TextReader TextOf);

} // namespace curewrite
