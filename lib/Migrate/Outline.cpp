#include "Outline.h"

#include "cu-rewrite/Support/Files.h"

using namespace clang;

namespace curewrite::migrate {

std::string includeDirective(StringRef Header) {
  StringRef Quote = Header.starts_with("<") ? "" : "\"";
  return ("#include " + Quote + Header + Quote + "\n").str();
}

/// Code under such a condition is also built without CUDA's headers.
static bool asksForCuda(ArrayRef<RawToken> Condition) {
  return llvm::any_of(Condition, [](const RawToken &Tok) {
    return Tok.Text.contains_insensitive("cuda") ||
           Tok.Text.contains_insensitive("nvcc") ||
           Tok.Text.contains_insensitive("gpu");
  });
}

/// The value of `#if`, `#ifdef` or their kin, from the word after the `#` on.
static std::optional<bool> valueOf(ArrayRef<RawToken> Line) {
  StringRef Directive = Line.front().Text;
  if (Directive == "else")
    return true;
  std::vector<RawToken> Condition = Line.drop_front();
  if (Directive.ends_with("def"))
    Condition.insert(Condition.begin(), {tok::raw_identifier, "defined"});
  auto Value = holdsInCuda13(Condition);
  return Value && Directive.ends_with("ndef") ? !*Value : Value;
}

Outline::Outline(StringRef File, StringRef Text)
    : Whole{{File.str(), 0, static_cast<unsigned>(Text.size())}, Text} {
  for (const RawToken &Tok : rawTokens(Text)) {
    if (Tok.Kind != tok::comment)
      Tokens.push_back(Tok);
    else if (!Tok.Directive.empty())
      CommentEnds[Tokens.size() - 1] = Tok.Offset + Tok.Text.size();
  }

  Branches.push_back({0, Tokens.size(), 0, false, true});
  // For each open conditional, whether CUDA 13 takes one of its branches so
  // far.
  std::vector<bool> Taken;
  unsigned Current = 0;
  int Braces = 0;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    StringRef Directive = Tokens[I].Directive;
    if (Directive.empty()) {
      Braces +=
          (Tokens[I].Kind == tok::l_brace) - (Tokens[I].Kind == tok::r_brace);
      continue;
    }
    size_t End = lineEnd(I);
    ArrayRef<RawToken> Line = ArrayRef(Tokens).slice(I, End - I);
    bool Opens = Directive.starts_with("if");
    bool Goes = Directive.starts_with("el") && Current;
    if (Goes || (Directive == "endif" && Current)) {
      Branches[Current].End = I;
      Current = Branches[Current].Parent;
      if (!Goes)
        Taken.pop_back();
    }
    if (Opens)
      Taken.push_back(false);
    if (Opens || Goes) {
      std::optional<bool> Value = valueOf(Line.drop_front());
      const Branch &Outer = Branches[Current];
      Branches.push_back(
          {End, Tokens.size(), Current,
           Outer.IsForOthers || Taken.back() || Value == false,
           Braces == 0 &&
               (isGuard(I) || (Directive != "ifndef" && asksForCuda(Line)))});
      Taken.back() = Taken.back() || Value == true;
      Current = Branches.size() - 1;
    }
    if (Directive == "include")
      readInclude(Line, End, Current);
    I = End - 1;
  }
}

size_t Outline::lineEnd(size_t Index) const {
  for (++Index; Index < Tokens.size() && !Tokens[Index].StartsLine &&
                !Tokens[Index].Directive.empty();)
    ++Index;
  return Index;
}

size_t Outline::nextLineOffset(size_t Index) const {
  size_t End = std::max(Tokens[Index].Offset, CommentEnds.lookup(Index));
  return std::min(Whole.Buffer.find('\n', End), Whole.Buffer.size() - 1) + 1;
}

void Outline::readInclude(ArrayRef<RawToken> Line, size_t End, unsigned In) {
  if (Line.size() < 3 ||
      (Line[2].Kind != tok::less && Line[2].Kind != tok::string_literal))
    return;
  size_t Begin = Line[2].Offset + 1;
  size_t Close = Whole.Buffer.find_first_of("\">\n", Begin);
  if (Close != StringRef::npos)
    Includes.push_back({Whole.slice(Begin, Close),
                        Whole.slice(Line[0].Offset, nextLineOffset(End - 1)),
                        Line[2].Kind == tok::less, In});
}

/// `#ifndef X`, and then `#define X`, before all else.
bool Outline::isGuard(size_t Index) const {
  size_t Next = lineEnd(Index);
  return (Index == 0 || (Index == 3 && Tokens[2].Text == "once")) &&
         Next + 2 < Tokens.size() && Tokens[Next].Directive == "define" &&
         Tokens[Next + 2].Text == Tokens[Next - 1].Text;
}

Spelled Outline::at(const RawToken &Tok) const {
  size_t End = Tok.Offset + Tok.Text.size();
  return Whole.slice(End - Tok.word().size(), End);
}

unsigned Outline::branchAt(size_t Offset) const {
  size_t Index =
      llvm::partition_point(
          Tokens, [&](const RawToken &Tok) { return Tok.Offset <= Offset; }) -
      Tokens.begin() - 1;
  unsigned Found =
      llvm::partition_point(Branches,
                            [&](const Branch &B) { return B.Begin <= Index; }) -
      Branches.begin() - 1;
  while (Found && Index >= Branches[Found].End)
    Found = Branches[Found].Parent;
  return Found;
}

bool Outline::isForOthers(size_t Offset) const {
  return Branches[branchAt(Offset)].IsForOthers;
}

Edit Outline::includeBefore(size_t Index, StringRef Header) const {
  Spelled First = Index < Tokens.size() ? at(Tokens[Index]) : Whole.end();
  StringRef Before = First.before().rtrim(" \t");
  bool StartsLine =
      Before.empty() || Before.ends_with("\n") || Before == ByteOrderMark;
  return {Whole.slice(Before.size(), Before.size()),
          (StartsLine ? "" : "\n") + includeDirective(Header)};
}

Edit Outline::includeFirst(StringRef Header) const {
  return includeBefore(0, Header);
}

std::optional<Edit> Outline::include(StringRef Header, size_t Use) const {
  unsigned In = branchAt(Use);
  std::set<unsigned> Around = {0};
  for (unsigned Outer = In; Outer; Outer = Branches[Outer].Parent)
    Around.insert(Outer);
  for (const WrittenInclude &Line : Includes)
    if (Line.Name.text() == Header.trim("<>") && Around.contains(Line.Branch))
      return std::nullopt;
  while (!Branches[In].HoldsIncludes)
    In = Branches[In].Parent;

  size_t First = Branches[In].Begin, Code = First;
  while (Code < Branches[In].End && !Tokens[Code].Directive.empty())
    ++Code;
  // It follows the system's headers and precedes the user's, whose macros could
  // break it. The first may be a precompiled one, though.
  const WrittenInclude *Last = nullptr;
  for (const WrittenInclude &Line : Includes)
    if (Line.Branch == In && (Line.IsAngled || !Last) &&
        (Code == Tokens.size() || Line.Line.Begin < Tokens[Code].Offset))
      Last = &Line;
  if (Last)
    return Edit{Last->Line.end(), includeDirective(Header)};
  bool FollowsGuard =
      First + 2 < Tokens.size() &&
      (Tokens[First + 2].Text == "once" ||
       (First && Tokens[First + 2].Text == Tokens[First - 1].Text));
  if (!FollowsGuard)
    return includeBefore(First, Header);
  size_t Offset = nextLineOffset(lineEnd(First) - 1);
  return Edit{Whole.slice(Offset, Offset), includeDirective(Header)};
}

} // namespace curewrite::migrate
