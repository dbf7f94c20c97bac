// The file system as a parse sees it. It notes what was looked at.
#pragma once

#include "Respelling.h"

#include "llvm/Support/VirtualFileSystem.h"

#include <map>

namespace curewrite {

inline constexpr uint64_t MaxSourceBytes = uint64_t{16} << 20;

using TextByPath = std::map<std::string, std::string>;

std::string stampOf(const llvm::ErrorOr<llvm::vfs::Status> &Status);

bool haveStamps(const TextByPath &Stamps);

class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  /// What is read from \p CacheFolder is no source.
  SourceFiles(TextByPath Unsaved, ClearedArrays Arrays,
              std::string CacheFolder);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Name) override;
  bool exists(const llvm::Twine &Name) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Name) override;

  /// Of each path that was asked for.
  TextByPath Stamps;
  /// By real path, the written text of the files that the parser gets in
  /// another spelling.
  TextByPath Respelled;

private:
  class File;

  bool isInCache(const std::string &Name) const;
  const std::string *unsavedText(const std::string &Name) const;
  llvm::ErrorOr<llvm::vfs::Status>
  noted(const std::string &Name, llvm::ErrorOr<llvm::vfs::Status> Status);

  TextByPath Unsaved;
  ClearedArrays Arrays;
  std::string CacheFolder;
};

} // namespace curewrite
