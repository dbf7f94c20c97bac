// Byte-exact edits, gathered from any number of passes, instantiations and
// files, and applied once to each file.
#pragma once

#include "cu-rewrite/Edit/Spelling.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include <set>

namespace curewrite {

struct Edit {
  FileRange Range;
  std::string Text;
  /// The old text goes away as a whole, and so do the edits inside it.
  bool Supersedes = false;

  auto operator<=>(const Edit &) const = default;
};

struct EditedFile {
  std::string Text;
  std::vector<Edit> Applied;
  Diagnostics Conflicts;
  /// The edits of each conflict.
  std::vector<std::vector<Edit>> Refused;

  /// Where an offset into the new text was in the old.
  size_t originalOffset(size_t Offset) const;
};

class EditSet {
public:
  /// With \p StacksLines, whole lines that are inserted at one place do not
  /// conflict: they come in the order of their text, before other edits there.
  explicit EditSet(bool StacksLines) : StacksLines(StacksLines) {}
  EditSet() = default;

  void add(const Edit &E) { Edits.insert(E); }
  void replace(const FileRange &Range, llvm::StringRef Text);
  /// Replaces a construct, whatever else wanted to change inside it.
  void supersede(const FileRange &Range, llvm::StringRef Text);
  /// Cancels each superseding edit that covers \p Range: one file's parse thus
  /// saves a header's code that another's would drop.
  void keep(const FileRange &Range);
  void merge(EditSet Other);

  /// Equal edits count once. Edits that overlap are reported, and none of them
  /// is applied. Line ends in new text follow the file's.
  EditedFile apply(llvm::StringRef File, llvm::StringRef Original) const;

private:
  bool isCancelled(const Edit &E) const;

  std::set<Edit> Edits;
  std::set<FileRange> Kept;
  bool StacksLines = false;
};

} // namespace curewrite
