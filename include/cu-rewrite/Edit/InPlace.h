// Replaces many files so that a kill or a full disk loses nothing.
//
// A journal in the tree's top folder names the files. Each new text is written
// beside its file; then the journal is marked as committed, and each is renamed
// over its file. The next writer undoes an uncommitted journal and finishes a
// committed one.
#pragma once

#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Support/Files.h"

namespace curewrite {

/// Changes nothing unless all new texts could be written and no file differs
/// from its old text. \p Label is handed to whoever has to finish the job.
llvm::Error writeInPlace(const Path &Root,
                         const std::map<std::string, FileChange> &Files,
                         llvm::StringRef Label);

/// Whether some files in \p Root may be new and others old.
bool hasInterruptedWrite(const Path &Root);

/// Gives the label of the write that it finished, if there was one.
llvm::Expected<std::optional<std::string>>
finishInterruptedWrite(const Path &Root);

} // namespace curewrite
