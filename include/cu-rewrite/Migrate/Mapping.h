// What becomes of each name, header and call in one migration. It is read from
// a folder in rules/, whose README describes the format.
#pragma once

#include "cu-rewrite/Rules/OpenCLRules.h"

namespace curewrite {

struct NameRule {
  /// Empty if the name stays.
  std::string To;
  /// What it becomes in `#ifdef` and `defined`, if that is another name.
  std::string Tested;
  /// `<system.h>`, or the name of a support header.
  std::string Needs;
  /// What to do, where no rewrite is known.
  std::string Advice;
  /// Told beside the rewrite, under the name `WarningKind`.
  std::string Warning, WarningKind;
  /// Users have such names too, so only a parse can tell.
  bool IsCommon = false;
  /// The old name still compiles.
  bool IsDeprecated = false;
};

/// One argument of a rewritten call: an old one with text around it, or text.
struct NewArgument {
  std::string Before;
  std::optional<unsigned> Old;
  std::string After;
};

struct CallRule {
  /// It is for the overload with so many parameters, when it is called with one
  /// of these numbers of arguments.
  unsigned Parameters = 0;
  std::vector<unsigned> Given;
  /// And only if this parameter is an integer.
  std::optional<unsigned> Integer;
  bool OnlyTemplate = false, OnlyC = false;

  std::vector<NewArgument> Arguments;
  std::string To, Needs;
  /// Told if an argument that is left out is not a null pointer.
  std::string Loses;
  bool RefusesLoss = false;
};

struct Mapping {
  /// By qualified name.
  llvm::StringMap<NameRule> Names;
  std::vector<std::pair<llvm::GlobPattern, NameRule>> NamePatterns, Headers;
  llvm::StringMap<std::vector<CallRule>> Calls;
  /// From a field of `cudaDeviceProp` to the attribute that has its value.
  llvm::StringMap<std::string> Properties;
  /// From a warp function without a mask to the one with.
  llvm::StringMap<std::string> WarpFunctions;
  /// Each word of the names above.
  llvm::StringSet<> Words;
  /// Changes whenever a file does.
  std::string Digest;

  const NameRule *find(llvm::StringRef Name) const;
  /// For a name that the toolkit declares.
  const NameRule *findByPattern(llvm::StringRef Name) const;
  const NameRule *findHeader(llvm::StringRef Name) const;

  /// The patterns point into it.
  llvm::StringSet<> PatternTexts;
};

llvm::Expected<Mapping> loadMapping(const Path &Folder,
                                    bool KeepCompatible = false);

} // namespace curewrite
