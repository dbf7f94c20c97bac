// System headers, precompiled once for all files and runs.
//
// A prefix is a chain of precompiled headers. The first link is what nvcc
// includes before line 1. Further links hold headers that the source includes
// itself, later and in another order, and some that it does not; PrefixWatch
// tells whether that made a difference.
#pragma once

#include "SourceFiles.h"
#include "cu-rewrite/Support/Cache.h"

#include "clang/Frontend/CompilerInvocation.h"

namespace curewrite {

/// Tells files apart, by whichever path they are reached.
using FileKey = uint64_t;
FileKey keyOf(llvm::sys::fs::UniqueID File);

/// What the building of one link depended on.
struct PrefixInputs {
  TextByPath Stamps;
  /// By its first part, each name that was looked for on the include path.
  std::map<std::string, std::vector<std::string>> Searched;
};

/// What one link holds.
struct PrefixContents {
  /// Each name that its files spell, with a line break on either side. Empty if
  /// they do not compile.
  std::string Names;
  /// Each file that it read, with those that it includes.
  std::map<FileKey, std::vector<FileKey>> Includes;
  std::map<FileKey, std::string> Paths;
  uint64_t Checksum = 0;
};

struct Prefix {
  /// No two builds have the same.
  std::string Name;
  std::string File;
  std::shared_ptr<const Prefix> Base;
  /// Every CUDA source begins with it.
  bool IsImplicit = false;
  PrefixContents Contents;

  /// Whether this link's files spell \p Identifier.
  bool spells(llvm::StringRef Identifier) const;
  /// The first link of the chain that read the file, or null.
  const Prefix *holderOf(FileKey Key) const;
};

/// The folders that are searched before those of system headers.
std::vector<std::string> userDirs(const clang::CompilerInvocation &Invocation);

/// The longest chain that is worth having for a source, or null. With
/// \p Shared it may go beyond the first link, and serves no code generation.
std::shared_ptr<const Prefix>
prefixFor(const clang::CompilerInvocation &Invocation, bool Shared,
          const TextByPath &Unsaved, const Cache &Store);

/// How to build one link.
struct LinkRecipe {
  /// With the base as its precompiled header, and with no input.
  clang::CompilerInvocation Invocation;
  std::shared_ptr<const Prefix> Base;
  /// Its #include lines, or nothing for the first link.
  std::string Text;
  /// It may serve no other source.
  bool IsRare = false;
};

/// From the cache, or built now. Null if it cannot be had at once.
std::shared_ptr<const Prefix> obtainLink(const LinkRecipe &Recipe,
                                         llvm::ArrayRef<std::string> UserDirs,
                                         const Cache &Store);

std::pair<PrefixInputs, PrefixContents> buildLink(const LinkRecipe &Recipe,
                                                  const Path &Output);

/// Whether the link's headers are as they were, and none of the user's would be
/// found in place of one.
bool isPrefixCurrent(const std::string &Name,
                     llvm::ArrayRef<std::string> UserDirs, const Cache &Store);

} // namespace curewrite
