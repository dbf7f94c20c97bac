// How a ParsedFile was made, for the rest of the front end.
#pragma once

#include "Prefix.h"
#include "SourceFiles.h"
#include "cu-rewrite/Frontend/Parse.h"

namespace curewrite {

struct ParsedFile::Details {
  TextByPath Unsaved;
  /// Null if nothing is precompiled.
  std::shared_ptr<const Prefix> Headers;
  std::vector<std::string> UserDirs;
  std::string CacheFolder;
  /// The flags give the host side macros that the device side lacks.
  bool HasHostOnlyFlags = false;
  bool SkipsLibraryBodies = false;

  llvm::IntrusiveRefCntPtr<SourceFiles> Files = nullptr;
  bool ForgaveErrors = false;
  /// The source could tell that headers were read ahead of it.
  bool NoticedPrefix = false;
};

} // namespace curewrite
