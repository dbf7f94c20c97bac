// Patterns in the syntax of .gitignore.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <map>
#include <optional>
#include <vector>

namespace curewrite {

class IgnoreRules {
public:
  /// Each line of \p Text is a pattern that starts at \p Folder.
  void add(const Path &Folder, llvm::StringRef Text);

  /// What the last pattern that matches this very path says, if there is one.
  std::optional<bool> verdict(const Path &Entry, bool IsFolder) const;

  /// Whether \p File or a folder above it is ignored.
  bool ignores(const Path &File) const;

private:
  struct Rule {
    Path Folder;
    std::vector<std::string> Parts;
    bool Negated, OnlyFolders;
  };
  std::vector<Rule> Rules;
};

/// The .gitignore files that bear on a folder: those in it and below it, and
/// those above it in the same repository. They are read as they are needed.
class GitIgnore {
public:
  explicit GitIgnore(Path Folder);

  /// The folder itself counts as wanted, whatever is said of it above.
  bool ignores(const Path &File);

private:
  bool isIgnored(const Path &Entry, bool IsFolder);

  Path Folder, Top;
  std::map<Path, IgnoreRules> RulesIn;
};

} // namespace curewrite
