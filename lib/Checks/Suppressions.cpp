#include "Suppressions.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::checks {

bool matchesGlob(StringRef Glob, StringRef Name) {
  if (!Glob.contains('*'))
    return Glob == Name;
  auto [Start, Rest] = Glob.split('*');
  if (!Name.consume_front(Start))
    return false;
  while (Rest.contains('*')) {
    auto [Piece, Further] = Rest.split('*');
    size_t At = Name.find(Piece);
    if (At == StringRef::npos)
      return false;
    Name = Name.drop_front(At + Piece.size());
    Rest = Further;
  }
  return Name.ends_with(Rest);
}

std::vector<Suppressions::Span> Suppressions::read(FileID File) {
  StringRef Text = SM.getBufferData(File);
  auto EndOfLine = [&](size_t Offset) {
    return std::min(Text.find('\n', Offset), Text.size());
  };
  auto Complain = [&](size_t Offset, StringRef Has, StringRef Lacks) {
    Errors.push_back(errorAt(SM, SM.getComposedLoc(File, Offset),
                             "this " + Has + " has no " + Lacks +
                                 " with the same list of checks",
                             "nolint"));
  };

  std::vector<Span> Spans, Open;
  for (size_t At = Text.find("NOLINT"); At != StringRef::npos;
       At = Text.find("NOLINT", At + 1)) {
    StringRef Line = Text.slice(At, EndOfLine(At));
    StringRef Word = Line.take_while(llvm::isAlpha);
    std::optional<std::string> Globs;
    if (StringRef List = Line.drop_front(Word.size());
        List.consume_front("(") && List.contains(')')) {
      Globs = List.split(')').first;
      llvm::erase_if(*Globs, llvm::isSpace);
    }
    if (Word == "NOLINT") {
      Spans.push_back(
          {Text.take_front(At).rfind('\n') + 1, EndOfLine(At), Globs});
    } else if (Word == "NOLINTNEXTLINE") {
      Spans.push_back({EndOfLine(At) + 1, EndOfLine(EndOfLine(At) + 1), Globs});
    } else if (Word == "NOLINTBEGIN") {
      Open.push_back({At, At, Globs});
    } else if (Word == "NOLINTEND") {
      if (Open.empty() || Open.back().Globs != Globs) {
        Complain(At, Word, "NOLINTBEGIN");
        continue;
      }
      Spans.push_back({Open.back().Begin, At, Globs});
      Open.pop_back();
    }
  }
  for (const Span &Unclosed : Open)
    Complain(Unclosed.Begin, "NOLINTBEGIN", "NOLINTEND");
  return Spans;
}

bool Suppressions::cover(SourceLocation Loc, StringRef Check) {
  auto Names = [&](StringRef Glob) { // The second is its name in clang-tidy.
    return matchesGlob(Glob, Check) || matchesGlob(Glob, "cuda-" + Check.str());
  };
  for (; Loc.isValid(); Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    SourceLocation Written = SM.getSpellingLoc(Loc);
    auto [File, Offset] = SM.getDecomposedLoc(Written);
    auto [Entry, IsNew] = Known.try_emplace(File);
    if (IsNew && !SM.isInSystemHeader(Written))
      Entry->second = read(File);
    for (const Span &S : Entry->second)
      if (S.Begin <= Offset && Offset <= S.End &&
          (!S.Globs || llvm::any_of(llvm::split(*S.Globs, ','), Names)))
        return true;
    if (!Loc.isMacroID())
      break;
  }
  return false;
}

} // namespace curewrite::checks
