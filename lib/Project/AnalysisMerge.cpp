// Merges what several parses, sources or shards found.
#include "PackedAnalysis.h"

namespace curewrite {

static std::vector<LineRange> intersect(llvm::ArrayRef<LineRange> A,
                                        llvm::ArrayRef<LineRange> B) {
  std::vector<LineRange> Both;
  while (!A.empty() && !B.empty()) {
    LineRange Common(std::max(A[0].first, B[0].first),
                     std::min(A[0].second, B[0].second));
    if (Common.first <= Common.second)
      Both.push_back(Common);
    (A[0].second < B[0].second ? A : B).consume_front();
  }
  return Both;
}

bool ReadFile::isUnparsed(unsigned Line) const {
  auto Range = std::ranges::lower_bound(Unparsed, Line, {}, &LineRange::second);
  return Range != Unparsed.end() && Range->first <= Line;
}

void Analysis::add(const Path &File, llvm::StringRef Text, FindingList Found) {
  Files.try_emplace(File, ReadFile{digest(Text.str())});
  std::ranges::move(Found, std::back_inserter(Findings));
}

llvm::Error Analysis::merge(Analysis Other) {
  std::ranges::move(Other.Findings, std::back_inserter(Findings));
  std::ranges::move(Other.UnparsedFindings,
                    std::back_inserter(UnparsedFindings));
  llvm::append_range(Warnings, Other.Warnings);
  for (const auto &[Source, Reasons] : Other.Failures)
    llvm::append_range(Failures[Source], Reasons);

  Diagnostics Changed;
  for (const auto &[Name, Theirs] : Other.Files) {
    auto [Ours, IsNew] = Files.try_emplace(Name, Theirs);
    if (IsNew)
      continue;
    ReadFile &File = Ours->second;
    File.Unparsed = intersect(File.Unparsed, Theirs.Unparsed);
    File.How = std::max(File.How, Theirs.How);
    // No text has an empty digest, so the file will not be edited.
    if (File.Digest != Theirs.Digest && !std::exchange(File.Digest, "").empty())
      Changed.push_back(
          {.Message = displayPath(Name) + " was read with different contents"});
  }
  return Changed.empty() ? llvm::Error::success() : failure(Changed);
}

/// The order does not depend on which worker or shard was first.
static void sortAndMerge(FindingList &All) {
  std::vector<std::pair<Finding *, std::string>> Keyed;
  Keyed.reserve(All.size());
  for (Finding &F : All)
    Keyed.emplace_back(&F, pack(F));
  auto Key = [](const auto &Entry) {
    const Diagnostic &D = Entry.first->What;
    return std::tie(D.File, D.Line, D.Column, D.Message, Entry.second);
  };
  std::ranges::sort(Keyed, {}, Key);
  Keyed.erase(std::ranges::unique(Keyed, {}, Key).begin(), Keyed.end());
  FindingList Sorted;
  Sorted.reserve(Keyed.size());
  for (Finding *F : llvm::make_first_range(Keyed))
    Sorted.push_back(std::move(*F));
  All = std::move(Sorted);
}

void Analysis::settle() {
  llvm::erase_if(UnparsedFindings, [&](const Finding &F) {
    auto File = Files.find(F.What.File);
    return File != Files.end() && (File->second.How == Seen::InFailedSource ||
                                   !File->second.isUnparsed(F.What.Line));
  });
  sortAndMerge(Findings);
  sortAndMerge(UnparsedFindings);
  sortAndMerge(Warnings);
  for (Diagnostics &Reasons : llvm::make_second_range(Failures))
    sortAndMerge(Reasons);
}

FindingList Analysis::allFindings() const {
  FindingList All = Findings;
  llvm::append_range(All, UnparsedFindings);
  sortAndMerge(All);
  return All;
}

Diagnostics Analysis::errors() const {
  Diagnostics All;
  for (const Diagnostics &Reasons : llvm::make_second_range(Failures))
    llvm::append_range(All, Reasons);
  sortAndMerge(All);
  return All;
}

} // namespace curewrite
