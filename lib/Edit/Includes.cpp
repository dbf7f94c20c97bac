#include "cu-rewrite/Edit/Includes.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Support/Files.h"

using namespace clang;

namespace curewrite {
namespace {

struct Directive {
  StringRef Name, Operand;
  /// Where the next line starts.
  size_t End;
};

struct Preamble {
  /// Those outside any #if but the include guard, and outside all brackets.
  std::vector<Directive> Directives;
  /// The start of the first line that is no comment.
  size_t Start = 0;
};

size_t nextLine(StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

bool hasIncludeGuard(ArrayRef<RawToken> Code) {
  if (Code.size() < 8 || Code[1].Text != "ifndef" || Code[4].Text != "define" ||
      Code[2].Text != Code[5].Text)
    return false;
  int Depth = 0;
  for (const RawToken &Tok : Code.drop_back(2)) {
    if (Tok.Kind == tok::hash && Tok.StartsLine)
      Depth += Tok.Directive.starts_with("if") - (Tok.Directive == "endif");
    if (Depth == 0)
      return false;
  }
  return true;
}

Preamble preambleBefore(const Spelled &Place) {
  StringRef Text = Place.Buffer;
  std::vector<RawToken> Tokens = rawTokens(Text), Code;
  llvm::copy_if(Tokens, std::back_inserter(Code),
                [](const RawToken &Tok) { return Tok.Kind != tok::comment; });
  Preamble Result;
  if (!Code.empty()) {
    StringRef Before = Text.take_front(Code[0].Offset).rtrim(" \t");
    Result.Start = Before.ends_with("\n") ? Before.size() : 0;
  }
  if (Result.Start == 0 && Text.starts_with(ByteOrderMark))
    Result.Start = ByteOrderMark.size();

  bool IsGuarded = hasIncludeGuard(Code);
  int Conditions = -IsGuarded, Brackets = 0;
  for (size_t I = 0; I < Tokens.size() && Tokens[I].Offset < Place.Begin; ++I) {
    const RawToken &Tok = Tokens[I];
    if (Tok.Directive.empty()) {
      Brackets += (Tok.Kind == tok::l_brace) - (Tok.Kind == tok::r_brace);
      continue;
    }
    size_t First = I;
    while (I + 1 < Tokens.size() && !Tokens[I + 1].StartsLine)
      ++I;
    size_t End = nextLine(Text, Tokens[I].Offset + Tokens[I].Text.size());
    Conditions += Tok.Directive.starts_with("if") - (Tok.Directive == "endif");
    StringRef Operand =
        First + 2 <= I ? Text.slice(Tokens[First + 2].Offset, End) : "";
    if (Conditions != 0 || Brackets != 0 || End > Place.Begin)
      continue;
    if ((Tok.Directive == "pragma" && Operand.starts_with("once")) ||
        (Tok.Directive == "define" && std::exchange(IsGuarded, false)))
      Result.Start = End;
    Result.Directives.push_back({Tok.Directive, Operand, End});
  }
  return Result;
}

} // namespace

Spelled afterIncludes(const Spelled &Within) {
  Preamble Before = preambleBefore(Within);
  size_t Offset = Before.Start;
  for (const Directive &Line : Before.Directives)
    // An included source is no header, and may itself need what is added.
    if (Line.Name == "include" && !Line.Operand.contains(".cu\""))
      Offset = std::max(Offset, Line.End);
  return Within.slice(Offset, Offset);
}

std::optional<Edit> includeEdit(const Spelled &Within, StringRef Header) {
  StringRef Name = Header.drop_front().drop_back();
  for (const Directive &Line : preambleBefore(Within).Directives)
    if (Line.Name == "include" && Line.Operand.substr(1).take_until([](char C) {
          return C == '>' || C == '"';
        }) == Name)
      return std::nullopt;
  // One place for a file, however many of its lines ask for the header.
  std::vector<RawToken> Tokens = rawTokens(Within.before());
  auto FirstCode = llvm::find_if(Tokens, [](const RawToken &Tok) {
    return Tok.Directive.empty() && Tok.Kind != tok::comment;
  });
  unsigned Limit = FirstCode == Tokens.end() ? Within.Begin : FirstCode->Offset;
  return Edit{afterIncludes(Within.slice(Limit, Limit)),
              ("#include " + Header + "\n").str()};
}

} // namespace curewrite
