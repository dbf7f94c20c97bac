// Migration of CUDA source to CUDA 13 or to HIP. It touches no file:
//
//   parse with `DeclaresRemoved` -> find      \
//   text that no parse saw -> findInUnparsed   -> complete -> edits
//   Makefiles and CMake files -> findInBuildFile
#pragma once

#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Migrate/Mapping.h"

namespace curewrite {

enum class Destination { Cuda13, Hip };

struct MigrationOptions {
  Destination To = Destination::Cuda13;
  /// The result also builds with CUDA 12.
  bool KeepCompatible = false;
  /// Only a migration to HIP needs it.
  Toolkit Cuda;
};

class Migration {
public:
  static llvm::Expected<Migration> load(MigrationOptions Options);

  FindingList find(const ParsedFile &Parsed) const;
  /// Each use of what CUDA 13 lacks, with no fixes.
  FindingList findRemoved(const ParsedFile &Parsed) const;
  /// Changes one name for another, and reports all else.
  FindingList findInUnparsed(llvm::StringRef File, llvm::StringRef Text) const;
  /// \p UsesCccl says whether what it builds includes Thrust, CUB or libcu++.
  FindingList findInBuildFile(llvm::StringRef File, llvm::StringRef Text,
                              bool UsesCccl) const;

  /// Drops what one source guessed of a header where another knew.
  static void dropGuesses(FindingList &All);
  /// The fixes that write the support headers which \p All includes.
  static llvm::Expected<FindingList> supportFiles(const FindingList &All);

  /// All that the findings depend on beside the source.
  std::vector<std::string> identity() const;

  MigrationOptions Options;
  Mapping Map;
};

/// A Makefile or a CMake file, by its name.
bool isBuildFile(const Path &File);

/// For the `11` of `c++11` and its kin.
bool isBeforeCxx17(llvm::StringRef Year);

/// Whether a source includes Thrust, CUB or libcu++, which need C++17.
bool includesCccl(llvm::StringRef Text);

} // namespace curewrite
