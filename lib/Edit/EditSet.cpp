#include "cu-rewrite/Edit/EditSet.h"

using llvm::StringRef;

namespace curewrite {

void EditSet::replace(const FileRange &Range, StringRef Text) {
  Edits.insert({Range, Text.str(), false});
}

void EditSet::supersede(const FileRange &Range, StringRef Text) {
  Edits.insert({Range, Text.str(), true});
}

void EditSet::keep(const FileRange &Range) { Kept.insert(Range); }

void EditSet::merge(EditSet Other) {
  Edits.merge(Other.Edits);
  Kept.merge(Other.Kept);
}

bool EditSet::isCancelled(const Edit &E) const {
  auto First = Kept.lower_bound({E.Range.File, E.Range.Begin, 0});
  return E.Supersedes && First != Kept.end() && E.Range.contains(*First);
}

static bool isInsertion(const Edit &E) { return E.Range.Begin == E.Range.End; }

/// An insertion at either end stands beside the construct, not inside it.
static bool swallows(const Edit &Outer, const Edit &Inner) {
  if (!Outer.Supersedes || !Outer.Range.contains(Inner.Range))
    return false;
  if (isInsertion(Inner))
    return Inner.Range.Begin != Outer.Range.Begin &&
           Inner.Range.Begin != Outer.Range.End;
  return Outer.Range != Inner.Range || !Inner.Supersedes;
}

static bool overlap(const Edit &Earlier, const Edit &Later) {
  return Later.Range.Begin < Earlier.Range.End || Later.Range == Earlier.Range;
}

static std::string withLineEnding(StringRef Text, StringRef Ending) {
  std::string Result;
  for (char C : Text) {
    if (C == '\n' && !Result.ends_with('\r'))
      Result += Ending;
    else
      Result += C;
  }
  return Result;
}

EditedFile EditSet::apply(StringRef File, StringRef Original) const {
  std::vector<Edit> Ordered;
  for (auto It = Edits.lower_bound({{File.str()}});
       It != Edits.end() && It->Range.File == File; ++It)
    if (!isCancelled(*It))
      Ordered.push_back(*It);
  // An edit comes before those that it may swallow.
  std::ranges::sort(Ordered, {}, [](const Edit &E) {
    return std::tuple(E.Range.Begin, !isInsertion(E), ~E.Range.End,
                      !E.Supersedes);
  });

  EditedFile Result;
  std::optional<Edit> Last;
  bool LastConflicts = false;
  auto Settle = [&] {
    if (Last && !std::exchange(LastConflicts, false))
      Result.Applied.push_back(*Last);
  };
  for (Edit &E : Ordered) {
    E.Text = withLineEnding(E.Text, lineEnding(Original));
    if (Last && swallows(*Last, E))
      continue;
    if (!Last || !overlap(*Last, E)) {
      Settle();
      Last = E;
      continue;
    }
    Last->Range.End = std::max(Last->Range.End, E.Range.End);
    // Deletions that overlap agree on what is left.
    if (Last->Text.empty() && E.Text.empty())
      continue;
    Last->Supersedes = false;
    if (!std::exchange(LastConflicts, true))
      Result.Conflicts.push_back(errorAt(
          File, Original, E.Range.Begin,
          "this text has several uses that need different rewrites; write it "
          "out separately for each",
          "edit-conflict"));
  }
  Settle();

  size_t Copied = 0;
  for (const Edit &E : Result.Applied) {
    Result.Text += Original.slice(Copied, E.Range.Begin);
    Result.Text += E.Text;
    Copied = E.Range.End;
  }
  Result.Text += Original.substr(Copied);
  return Result;
}

size_t EditedFile::originalOffset(size_t Offset) const {
  for (const Edit &E : Applied) {
    if (Offset < E.Range.Begin)
      break;
    if (Offset < E.Range.Begin + E.Text.size())
      return E.Range.Begin;
    Offset = Offset - E.Text.size() + (E.Range.End - E.Range.Begin);
  }
  return Offset;
}

} // namespace curewrite
