#include "cu-rewrite/Support/Ignore.h"

#include <fnmatch.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace curewrite {

/// `**` stands for any number of folders, and at the end for all in a folder.
static bool matches(ArrayRef<std::string> Pattern,
                    ArrayRef<std::string> Parts) {
  // Reached[N]: the pattern so far matches the first N parts.
  std::vector<bool> Reached(Parts.size() + 1);
  Reached[0] = true;
  for (const std::string &Glob : Pattern) {
    std::vector<bool> Next(Reached.size());
    bool IsLast = &Glob == &Pattern.back();
    for (size_t N = 0; N < Next.size(); ++N) {
      bool Follows = N > 0 && Reached[N - 1];
      if (Glob == "**")
        Next[N] = (IsLast ? Follows : Reached[N]) || (N > 0 && Next[N - 1]);
      else
        Next[N] = Follows && !fnmatch(Glob.c_str(), Parts[N - 1].c_str(), 0);
    }
    Reached = std::move(Next);
  }
  return Reached.back();
}

void IgnoreRules::add(const Path &Folder, StringRef Text) {
  Text.consume_front(ByteOrderMark);
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    Line = Line.rtrim('\r');
    while (Line.ends_with(" ") && !Line.ends_with("\\ "))
      Line = Line.drop_back();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    Rule R{Folder, {}, Line.consume_front("!"), Line.consume_back("/")};
    if (!Line.contains('/'))
      R.Parts.emplace_back("**");
    llvm::SmallVector<StringRef> Parts;
    Line.split(Parts, '/', -1, /*KeepEmpty=*/false);
    llvm::erase(Parts, ".");
    R.Parts.insert(R.Parts.end(), Parts.begin(), Parts.end());
    if (!Parts.empty())
      Rules.push_back(std::move(R));
  }
}

std::optional<bool> IgnoreRules::verdict(const Path &Entry,
                                         bool IsFolder) const {
  const Path *Base = nullptr;
  std::vector<std::string> Parts;
  for (const Rule &R : llvm::reverse(Rules)) {
    if (!Base || *Base != R.Folder) {
      Base = &R.Folder;
      auto [Left, Below] = std::ranges::mismatch(R.Folder, Entry);
      Parts.assign(Left == R.Folder.end() ? Below : Entry.end(), Entry.end());
    }
    if (!Parts.empty() && (IsFolder || !R.OnlyFolders) &&
        matches(R.Parts, Parts))
      return !R.Negated;
  }
  return std::nullopt;
}

bool IgnoreRules::ignores(const Path &File) const {
  for (Path Entry = File; !Rules.empty() && Entry.has_relative_path();
       Entry = Entry.parent_path())
    if (verdict(Entry, Entry != File).value_or(false))
      return true;
  return false;
}

GitIgnore::GitIgnore(Path Given) : Folder(std::move(Given)), Top(Folder) {
  std::error_code Unreadable;
  for (Path Above = Folder; Above.has_relative_path();
       Above = Above.parent_path())
    if (exists(Above / ".git", Unreadable)) {
      Top = Above;
      break;
    }
}

bool GitIgnore::isIgnored(const Path &Entry, bool IsFolder) {
  for (Path Holder = Entry.parent_path();; Holder = Holder.parent_path()) {
    auto [Rules, IsNew] = RulesIn.try_emplace(Holder);
    if (IsNew)
      for (const char *Name : {".git/info/exclude", ".gitignore"})
        if (auto Text = llvm::expectedToOptional(readFile(Holder / Name)))
          Rules->second.add(Holder, *Text);
    if (std::optional<bool> Said = Rules->second.verdict(Entry, IsFolder))
      return *Said;
    if (Holder == Top)
      return false;
  }
}

bool GitIgnore::ignores(const Path &File) {
  if (!isWithin(File, Folder))
    return false;
  for (Path Entry = File; Entry != Folder; Entry = Entry.parent_path())
    if (isIgnored(Entry, Entry != File))
      return true;
  return false;
}

} // namespace curewrite
