// Messages about users' source, free of any AST so that they can be merged
// across passes and files.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace curewrite {

enum class Severity { Note, Warning, Error };

inline constexpr llvm::StringRef SeverityNames[] = {"note", "warning", "error"};

inline llvm::StringRef nameOf(Severity Level) {
  return SeverityNames[static_cast<size_t>(Level)];
}

struct Diagnostic {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  Severity Level = Severity::Error;
  std::string Message;
  /// The name in brackets, such as `opencl-recursion`.
  std::string Name;
  std::string SourceLine;
  std::vector<Diagnostic> Notes;
};

using Diagnostics = std::vector<Diagnostic>;

/// An error where the user wrote \p Loc. For code in a user's macro, a note
/// names the line that uses the macro.
Diagnostic errorAt(const clang::SourceManager &SM, clang::SourceLocation Loc,
                   const llvm::Twine &Message, llvm::StringRef Name);

/// An error at a byte offset into \p Text, the contents of \p File.
Diagnostic errorAt(llvm::StringRef File, llvm::StringRef Text, size_t Offset,
                   const llvm::Twine &Message, llvm::StringRef Name);

/// A note at the same place.
Diagnostic noteAt(const Diagnostic &Place, const llvm::Twine &Message);

/// For a message about code in a macro, its note at the use; else null.
const Diagnostic *macroUseOf(const Diagnostic &D);

/// The byte that \p D points at in \p Text, the contents of its file.
size_t offsetOf(const Diagnostic &D, llvm::StringRef Text);

bool hasErrors(const Diagnostics &All);

/// Orders by place and drops what several passes or files each reported.
void sortAndMerge(Diagnostics &All);

void print(const Diagnostic &D, llvm::raw_ostream &OS);

/// A failure that has no place in the source, such as a missing file.
llvm::Error failure(const llvm::Twine &Message);

/// A failure that is told by messages at their places.
llvm::Error failure(Diagnostics Reasons);

/// The messages of either kind of failure; none for success.
Diagnostics diagnosticsOf(llvm::Error Error);

} // namespace curewrite
