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
    if (!isCancelled(*It) && !(isInsertion(*It) && It->Text.empty()))
      Ordered.push_back(*It);
  auto Stacks = [&](const Edit &E) {
    return StacksLines && isInsertion(E) && E.Text.ends_with('\n');
  };
  // An edit comes before those that it may swallow.
  std::ranges::sort(Ordered, {}, [&](const Edit &E) {
    return std::tuple(E.Range.Begin, !isInsertion(E), !Stacks(E), ~E.Range.End,
                      !E.Supersedes, StringRef(E.Text));
  });

  EditedFile Result;
  StringRef Ending = lineEnding(Original);
  for (llvm::ArrayRef<Edit> Rest = Ordered; !Rest.empty();) {
    std::vector<Edit> Group = {Rest.consume_front()};
    Edit Whole = Group[0];
    std::optional<unsigned> Clash;
    for (; !Rest.empty() && !Stacks(Whole) && overlap(Whole, Rest[0]);
         Rest.consume_front()) {
      const Edit &E = Rest[0];
      if (!Clash && swallows(Group[0], E))
        continue;
      Group.push_back(E);
      Whole.Range.End = std::max(Whole.Range.End, E.Range.End);
      // Deletions that overlap agree on what is left.
      bool Agrees = Whole.Text.empty() && E.Text.empty();
      if (!Agrees && !Clash)
        Clash = E.Range.Begin;
    }
    if (Clash) {
      Result.Conflicts.push_back(errorAt(
          File, Original, *Clash,
          "this text has several uses that need different rewrites; write it "
          "out separately for each",
          "edit-conflict"));
      Result.Refused.push_back(std::move(Group));
    } else {
      Whole.Text = withLineEnding(Whole.Text, Ending);
      Result.Applied.push_back(std::move(Whole));
    }
  }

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
