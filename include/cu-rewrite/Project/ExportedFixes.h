// One shard's result, as a file that clang-apply-replacements takes too.
#pragma once

#include "cu-rewrite/Project/Rewrite.h"

namespace curewrite {

/// What a run was asked, which all its shards share.
struct RunRequest {
  /// Such as `migrate --to hip`.
  std::string Title;
  /// A digest of its options.
  std::string Identity;
  Fixes Make = Fixes::All;
  Severity FailsAt = Severity::Warning;
  /// From the root.
  std::vector<std::string> Paths;
  unsigned Shards = 1;

  bool operator==(const RunRequest &) const = default;
};

struct ShardResult {
  RunRequest Request;
  unsigned Shard = 0;
  std::string Root;
  Analysis Found;
  /// The findings before the command weighed them against each other. One that
  /// it dropped may still overrule another shard's.
  FindingList Unweighed;
};

/// YAML with this shard's fixes, and a comment that holds all of \p Result.
std::string exportFixes(const ShardResult &Result);

/// What the command with this title does to the findings of all its sources.
using Weighing = llvm::function_ref<void(llvm::StringRef Title, FindingList &)>;

/// Fails unless \p Files are all the shards of one run. Each shard's paths move
/// to \p Root, or if that is empty to the first's.
llvm::Expected<ShardResult> mergeShards(llvm::ArrayRef<Path> Files,
                                        const Path &Root, Weighing Weigh);

} // namespace curewrite
