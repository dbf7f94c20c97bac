#include "cu-rewrite/Edit/Diff.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace curewrite {
namespace {

constexpr size_t ContextLines = 3;

struct DiffLine {
  /// A blank, `-` or `+`.
  char Sign;
  StringRef Text;
};
using Script = std::vector<DiffLine>;

/// Each with its line break.
std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(Text.take_front(Text.split('\n').first.size() + 1));
  return Lines;
}

void add(Script &Into, char Sign, ArrayRef<StringRef> Lines) {
  for (StringRef Line : Lines)
    Into.push_back({Sign, Line});
}

/// Keeps a longest common subsequence, unless finding one costs too much.
void compareMiddle(ArrayRef<StringRef> Old, ArrayRef<StringRef> New,
                   Script &Into) {
  constexpr size_t MaxCells = size_t{1} << 22;
  size_t I = 0, J = 0, Width = New.size() + 1;
  if (size_t Cells = (Old.size() + 1) * Width; Cells <= MaxCells) {
    std::vector<unsigned> Table(Cells);
    auto Common = [&](size_t A, size_t B) -> auto & {
      return Table[A * Width + B];
    };
    for (size_t A = Old.size(); A-- > 0;)
      for (size_t B = New.size(); B-- > 0;)
        Common(A, B) = Old[A] == New[B]
                           ? Common(A + 1, B + 1) + 1
                           : std::max(Common(A + 1, B), Common(A, B + 1));
    while (I < Old.size() && J < New.size()) {
      if (Old[I] == New[J]) {
        Into.push_back({' ', Old[I++]});
        ++J;
      } else if (Common(I + 1, J) >= Common(I, J + 1)) {
        Into.push_back({'-', Old[I++]});
      } else {
        Into.push_back({'+', New[J++]});
      }
    }
  }
  add(Into, '-', Old.drop_front(I));
  add(Into, '+', New.drop_front(J));
}

void compare(ArrayRef<StringRef> Old, ArrayRef<StringRef> New, Script &Into) {
  size_t Head = std::ranges::mismatch(Old, New).in1 - Old.begin();
  add(Into, ' ', Old.take_front(Head));
  Old = Old.drop_front(Head);
  New = New.drop_front(Head);
  size_t Tail =
      std::mismatch(Old.rbegin(), Old.rend(), New.rbegin(), New.rend()).first -
      Old.rbegin();
  compareMiddle(Old.drop_back(Tail), New.drop_back(Tail), Into);
  add(Into, ' ', Old.take_back(Tail));
}

/// \p Storage holds the text of the new lines.
Script scriptOf(StringRef Original, ArrayRef<Edit> Applied,
                std::vector<std::string> &Storage) {
  auto LineEnd = [&](size_t At) {
    return Original.size() - Original.substr(At).split('\n').second.size();
  };
  Storage.reserve(Applied.size());
  Script Result;
  size_t Done = 0;
  while (!Applied.empty()) {
    size_t Begin = Original.take_front(Applied[0].Range.Begin).rfind('\n') + 1;
    size_t Copied = Begin, End = Begin;
    std::string &New = Storage.emplace_back();
    do {
      const Edit &E = Applied.consume_front();
      (New += Original.slice(Copied, E.Range.Begin)) += E.Text;
      Copied = E.Range.End;
      if (Copied >= End)
        End = LineEnd(Copied);
    } while (!Applied.empty() &&
             (Applied[0].Range.Begin < End || End == Original.size()));
    New += Original.slice(Copied, End);
    add(Result, ' ', linesOf(Original.slice(Done, Begin)));
    compare(linesOf(Original.slice(Begin, End)), linesOf(New), Result);
    Done = End;
  }
  add(Result, ' ', linesOf(Original.substr(Done)));
  return Result;
}

bool isChange(const DiffLine &Line) { return Line.Sign != ' '; }

void printHunk(ArrayRef<DiffLine> Lines, size_t OldBefore, size_t NewBefore,
               llvm::raw_ostream &OS) {
  auto Range = [&](size_t Before, char Absent) {
    size_t Count = llvm::count_if(
        Lines, [&](const DiffLine &Line) { return Line.Sign != Absent; });
    return llvm::formatv("{0},{1}", Before + (Count > 0), Count).str();
  };
  OS << "@@ -" << Range(OldBefore, '+') << " +" << Range(NewBefore, '-')
     << " @@\n";
  while (!Lines.empty()) {
    ArrayRef<DiffLine> Run = Lines.take_while(isChange);
    if (Run.empty())
      Run = Lines.take_front();
    for (char Sign : {' ', '-', '+'})
      for (const DiffLine &Line : Run)
        if (Line.Sign == Sign)
          OS << Sign << Line.Text
             << (Line.Text.ends_with("\n")
                     ? ""
                     : "\n\\ No newline at end of file\n");
    Lines = Lines.drop_front(Run.size());
  }
}

} // namespace

std::string diffHunks(StringRef Original, ArrayRef<Edit> Applied) {
  std::vector<std::string> Storage;
  const Script Lines = scriptOf(Original, Applied, Storage);
  std::string Result;
  llvm::raw_string_ostream OS(Result);
  size_t Counted = 0, OldBefore = 0, NewBefore = 0;
  for (size_t First = 0; First < Lines.size(); ++First) {
    if (!isChange(Lines[First]))
      continue;
    size_t Last = First;
    for (size_t I = First; I < Lines.size() && I <= Last + 2 * ContextLines + 1;
         ++I)
      if (isChange(Lines[I]))
        Last = I;
    size_t Begin = First - std::min(First, ContextLines);
    size_t End = std::min(Last + ContextLines + 1, Lines.size());
    for (; Counted < Begin; ++Counted) {
      OldBefore += Lines[Counted].Sign != '+';
      NewBefore += Lines[Counted].Sign != '-';
    }
    printHunk(ArrayRef(Lines).slice(Begin, End - Begin), OldBefore, NewBefore,
              OS);
    First = Last;
  }
  return Result;
}

static std::string spelledPath(const std::string &Name) {
  if (llvm::none_of(Name, [](unsigned char C) {
        return C < ' ' || C == '"' || C == '\\';
      }))
    return StringRef(Name).contains(' ') ? Name + '\t' : Name;
  std::string Escaped;
  llvm::raw_string_ostream(Escaped).write_escaped(Name);
  return '"' + Escaped + '"';
}

std::string diffHeader(StringRef RelativePath, bool IsNew) {
  return "--- " +
         (IsNew ? "/dev/null" : spelledPath("a/" + RelativePath.str())) +
         "\n+++ " + spelledPath("b/" + RelativePath.str()) + "\n";
}

} // namespace curewrite
