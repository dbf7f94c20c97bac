// From places in the AST to the bytes that the user typed, through macros.
#pragma once

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"

namespace curewrite {

/// Bytes of one file.
struct FileRange {
  std::string File;
  unsigned Begin = 0, End = 0;

  bool contains(const FileRange &Other) const {
    return File == Other.File && Begin <= Other.Begin && Other.End <= End;
  }
  auto operator<=>(const FileRange &) const = default;
};

/// A stretch of written text, with its file's contents for a look around it.
struct Spelled : FileRange {
  llvm::StringRef Buffer;

  llvm::StringRef text() const { return Buffer.slice(Begin, End); }
  llvm::StringRef before() const { return Buffer.take_front(Begin); }
  llvm::StringRef after() const { return Buffer.drop_front(End); }
  Spelled slice(unsigned From, unsigned To) const {
    return {{File, From, To}, Buffer};
  }
  Spelled start() const { return slice(Begin, Begin); }
  Spelled end() const { return slice(End, End); }
};

/// Where each of several token ranges is written, all in the innermost text
/// that holds them all: a file, a macro's body or one macro argument. Nothing
/// if one of them is only part of what a macro there expands to.
std::optional<std::vector<Spelled>>
spellTogether(llvm::ArrayRef<clang::SourceRange> Ranges,
              const clang::SourceManager &SM, const clang::LangOptions &Lang);

std::optional<Spelled> spell(clang::SourceRange Range,
                             const clang::SourceManager &SM,
                             const clang::LangOptions &Lang);

/// Takes in the blanks after the text, or its whole lines if it is alone there.
Spelled withTrailingSpace(const Spelled &Text);

/// The blanks that start the line on which the text starts.
llvm::StringRef indentationOf(const Spelled &Text);

/// What follows the text on its last line, without the line end.
llvm::StringRef restOfLine(const Spelled &Text);

/// The line ending that the file uses.
llvm::StringRef lineEnding(llvm::StringRef Buffer);

} // namespace curewrite
