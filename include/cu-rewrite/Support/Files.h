// Paths and whole-file reads and writes. Contents are always bytes.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/Error.h"

#include <filesystem>
#include <string>

namespace curewrite {

using Path = std::filesystem::path;

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// The one name by which a file is known: absolute, with links resolved.
Path realPath(const Path &File);

/// The real path of a file in a parse, or nothing for a buffer of Clang's own.
std::string pathOf(const clang::SourceManager &SM, clang::FileID File);

/// Relative to the working folder if it lies below it.
std::string displayPath(const Path &File);

bool isWithin(const Path &File, const Path &Folder);

/// The deepest folder that holds both.
Path commonFolder(Path Folder, const Path &File);

llvm::Expected<std::string> readFile(const Path &File);

/// Replaces the file atomically, creating its folder if need be.
llvm::Error writeFile(const Path &File, llvm::StringRef Contents);

/// A private folder that is removed with this object.
class ScratchFolder {
public:
  static llvm::Expected<ScratchFolder> create();
  ScratchFolder(ScratchFolder &&Other) noexcept
      : Folder(std::exchange(Other.Folder, {})) {}
  ~ScratchFolder();

  const Path &path() const { return Folder; }

private:
  explicit ScratchFolder(Path Folder) : Folder(std::move(Folder)) {}
  Path Folder;
};

} // namespace curewrite
