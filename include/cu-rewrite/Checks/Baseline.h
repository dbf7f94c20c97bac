// The findings that a project has decided to live with for now. Each is known
// by its check, its file and the text of its line, so it may move.
#pragma once

#include "cu-rewrite/Command/Config.h"
#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Support/Files.h"

#include <map>

namespace curewrite::checks {

class Baseline {
public:
  /// An empty one, whose paths start at the folder of \p File.
  explicit Baseline(const Path &File) : File(realPath(File)) {}
  static constexpr const char *DefaultName = ".cu-rewrite-baseline.json";

  /// The file that \p Settings name, or else the nearest in or above \p Folder.
  static std::optional<Path> find(const Config &Settings, const Path &Folder);

  static llvm::Expected<Baseline> read(const Path &File);

  /// Takes out the findings that it lists, and tells how many.
  size_t dropKnown(FindingList &All) const;

  /// \p All takes the place of the entries for which \p WasLookedFor holds,
  /// given their file and their check.
  void
  update(const FindingList &All,
         llvm::function_ref<bool(const Path &, llvm::StringRef)> WasLookedFor);
  llvm::Error write() const;

private:
  struct Key {
    std::string File, Check, Code;
    auto operator<=>(const Key &) const = default;
  };
  Key keyOf(const Diagnostic &D) const;

  Path File;
  std::map<Key, int64_t> Counts;
};

} // namespace curewrite::checks
