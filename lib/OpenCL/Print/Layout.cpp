#include "Layout.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace curewrite::opencl {
namespace {

struct Word {
  std::string Text;
  const Piece *Owner;
  bool SpaceBefore, StartsPiece, EndsPiece = false;
  /// The original tokens that it stands for.
  Span Twin;
};

using Words = std::vector<Word>;

bool isDirective(const Piece &P) { return P.Text.starts_with('#'); }

/// Past this many steps, a changed statement keeps only its ends' layout.
constexpr size_t MaxAlignmentCost = size_t{1} << 22;

/// Pairs words with equal tokens, as many as can be in order.
void align(llvm::MutableArrayRef<Word> Printed, Span From) {
  std::vector<std::string> Written;
  for (unsigned I = From.Begin; I < From.End; ++I)
    Written.push_back(
        From.File->preprocessor().getSpelling(From.File->log().tokens()[I]));
  auto Pair = [&](size_t I, size_t J) {
    auto Index = static_cast<unsigned>(From.Begin + J);
    Printed[I].Twin = {From.File, Index, Index + 1};
  };

  size_t Start = 0, Rows = Printed.size(), Columns = Written.size();
  for (;
       Start < std::min(Rows, Columns) && Printed[Start].Text == Written[Start];
       ++Start)
    Pair(Start, Start);
  while (std::min(Rows, Columns) > Start &&
         Printed[Rows - 1].Text == Written[Columns - 1])
    Pair(--Rows, --Columns);
  if ((Rows - Start) * (Columns - Start) > MaxAlignmentCost)
    return;

  size_t Width = Columns - Start + 1;
  std::vector<unsigned> Table((Rows - Start + 1) * Width);
  auto Best = [&](size_t I, size_t J) -> unsigned & {
    return Table[((I - Start) * Width) + J - Start];
  };
  for (size_t I = Rows; I-- > Start;)
    for (size_t J = Columns; J-- > Start;)
      Best(I, J) = Printed[I].Text == Written[J]
                       ? Best(I + 1, J + 1) + 1
                       : std::max(Best(I + 1, J), Best(I, J + 1));
  for (size_t I = Start, J = Start; I < Rows && J < Columns;) {
    if (Printed[I].Text == Written[J])
      Pair(I++, J++);
    else
      ++(Best(I + 1, J) >= Best(I, J + 1) ? I : J);
  }
}

Words wordsOf(const Item &Pieces) {
  Words All;
  for (const Piece &P : Pieces) {
    size_t First = All.size();
    if (isDirective(P))
      All.push_back({P.Text, &P, false, true});
    else
      for (const RawToken &Tok : rawTokens(P.Text))
        All.push_back({Tok.Text.str(), &P,
                       Tok.Offset == 0 || P.Text[Tok.Offset - 1] == ' ',
                       Tok.Offset == 0});
    All.back().EndsPiece = true;
    if (P.From && !P.Generated)
      align(llvm::MutableArrayRef(All).drop_front(First), P.From);
  }
  return All;
}

class Macros {
public:
  Macros(const std::vector<Words> &Items, const OpenCLRules &Rules)
      : Rules(Rules) {
    for (const Words &Each : Items)
      for (const Word &W : Each)
        Identifiers.insert(W.Text);
  }

  Words restore(ArrayRef<Word> Expanded) {
    Words Result;
    while (!Expanded.empty()) {
      Word &W = Result.emplace_back(Expanded.front());
      auto Use =
          W.Twin ? invocationAt(*W.Twin.File, W.Twin.Begin) : std::nullopt;
      size_t Count = 1;
      if (Use && startsWith(Expanded, Use->Tokens) && define(*Use)) {
        Count = Use->Tokens.End - Use->Tokens.Begin;
        W.Text = Use->Text;
        W.Twin = Use->Tokens;
        W.EndsPiece = Expanded[Count - 1].EndsPiece;
      }
      Expanded = Expanded.drop_front(Count);
    }
    return Result;
  }

  std::string definitions() const {
    std::string Text;
    for (const auto &[Name, Definition] : Defined)
      Text += Definition + "\n";
    return Text;
  }

private:
  static bool startsWith(ArrayRef<Word> Printed, Span Tokens) {
    for (unsigned I = 0; I < Tokens.End - Tokens.Begin; ++I)
      if (I == Printed.size() || Printed[I].Twin.File != Tokens.File ||
          Printed[I].Twin.Begin != Tokens.Begin + I)
        return false;
    return true;
  }

  /// A macro can come along if its name means nothing else in the whole
  /// program.
  bool define(const Invocation &Use) {
    const ParsedFile &File = *Use.Tokens.File;
    const clang::SourceManager &SM = File.sources();
    llvm::MapVector<StringRef, std::string> Needed;
    for (const MacroUse *Macro : Use.Macros) {
      if (Macro->Definition->isBuiltinMacro())
        return false;
      if (SM.isInSystemHeader(Macro->Definition->getDefinitionLoc())) {
        if (SM.isInSystemHeader(SM.getSpellingLoc(Macro->Range.getBegin())) ||
            Rules.SharedMacros.contains(Macro->Name))
          continue;
        return false;
      }
      std::string Text = definitionText(File, *Macro);
      if (Identifiers.contains(Macro->Name) ||
          Rules.Keywords.contains(Macro->Name) ||
          Rules.BuiltinFunctions.contains(Macro->Name) ||
          (Defined.contains(Macro->Name) && Defined[Macro->Name] != Text))
        return false;
      Needed[Macro->Name] = Text;
    }
    for (const auto &Entry : Needed)
      Defined.insert(Entry);
    return true;
  }

  const OpenCLRules &Rules;
  llvm::StringSet<> Identifiers;
  llvm::MapVector<StringRef, std::string> Defined;
};

/// One level of the user's indentation, if the item shows it.
std::optional<std::string> indentUnit(const Item &Pieces) {
  auto IndentOf = [](const Piece &P) -> std::optional<StringRef> {
    auto Before = P.From ? gapBefore(*P.From.File, P.From.Begin) : std::nullopt;
    return Before && (Before->BreaksLine || P.Depth == 0)
               ? std::optional(Before->Indent)
               : std::nullopt;
  };
  auto Outer = IndentOf(Pieces.front());
  for (const Piece &P : Pieces)
    if (auto Inner = P.Depth == 1 ? IndentOf(P) : std::nullopt;
        Outer && Inner && Inner->consume_front(*Outer) && !Inner->empty())
      return Inner->str();
  return std::nullopt;
}

class Writer {
public:
  Writer(PrintedProgram &Out, std::string Unit)
      : Out(Out), Unit(std::move(Unit)) {}

  void write(const Words &Item) {
    for (const Word &W : Item) {
      if (W.StartsPiece && W.Owner->Continues)
        startListItem(*W.Owner);
      else if (W.StartsPiece)
        startPiece(W, &W == &Item.front());
      else
        continuePiece(W);
      if (!Out.Text.empty() && isNameCharacter(Out.Text.back()) &&
          isNameCharacter(W.Text[0]))
        Out.Text += ' ';
      append(W.Text);

      if (W.Twin)
        Next = W.Twin.End;
      Joined = static_cast<bool>(W.Twin);
      if (W.Text == "(" && W.Twin)
        if (auto Here = gapBefore(*W.Twin.File, W.Twin.Begin))
          Parentheses[Here->Column + 1] = column();
      if (W.EndsPiece)
        endPiece(*W.Owner);
    }
    append("\n");
  }

private:
  static bool isNameCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

  void append(StringRef Text) {
    Out.Text += Text;
    Line += Text.count('\n');
  }
  size_t column() const { return Out.Text.size() - (Out.Text.rfind('\n') + 1); }
  std::string indent(unsigned Depth) const {
    return llvm::join(std::vector(Depth, Unit), "");
  }
  void newLine(StringRef Indent) {
    Out.Text.resize(StringRef(Out.Text).rtrim(" \t").size());
    if (column() != 0)
      append("\n");
    append(Indent);
    MustBreak = false;
  }
  void commentLines(ArrayRef<std::string> Lines, StringRef Indent) {
    for (const std::string &Comment : Lines) {
      newLine(Comment.empty() ? "" : Indent);
      append(Comment.empty() ? "\n" : Comment);
    }
  }

  void startPiece(const Word &W, bool StartsItem) {
    const Piece &P = *W.Owner;
    std::optional<Gap> Before;
    if (P.From) {
      Before = gapBefore(*P.From.File, P.From.Begin);
      Out.Origins.try_emplace(
          Line,
          Origin{P.From.File,
                 P.From.File->log().tokens()[P.From.Begin].getLocation()});
    }
    bool Follows = P.From && !P.Generated && PreviousEnd == P.From.Begin;
    if (Before && !Commented.insert(P.From.Begin).second) {
      Before->Lines.clear();
      Before->Inline = " ";
    }

    if (Before) {
      ArrayRef<std::string> Lines = Before->Lines;
      // Only the comment right above a declaration is about it.
      if (StartsItem)
        Lines = Lines.take_back(llvm::find(llvm::reverse(Lines), "") -
                                Lines.rbegin());
      commentLines(Lines, indent(P.Depth + (P.Text.starts_with('}') ? 1 : 0)));
      MustBreak |= !Lines.empty();
    }
    bool Breaks = Before && (Before->BreaksLine || Follows) ? Before->BreaksLine
                                                            : P.OwnLine;
    // A brace closes on the line that it opened on, or on one of its own.
    if (P.Text.starts_with('}') && !OpenedAt.empty())
      Breaks |= OpenedAt.pop_back_val() != Line;
    if (StartsItem || Breaks || P.Apart || MustBreak || isDirective(P) ||
        (P.OwnLine && !Follows)) {
      newLine(indent(P.Depth));
      if (Before)
        append(StringRef(Before->Inline).ltrim());
    } else {
      append(Before && Follows ? Before->Inline : " ");
    }

    SourceIndent = Before ? Before->Indent.size() : 0;
    Next = P.From.Begin;
    Parentheses.clear();
  }

  void startListItem(const Piece &P) {
    auto Before = P.From ? gapBefore(*P.From.File, P.From.Begin) : std::nullopt;
    if (Before && Before->BreaksLine && Commented.insert(P.From.Begin).second) {
      if (Trailed.contains(P.From.Begin))
        Before->Trailing.clear();
      breakWithin(*Before, P);
    } else if (MustBreak) {
      newLine(indent(P.Depth + 1));
    } else if (!Out.Text.ends_with('(')) {
      append(" ");
    }
    Next = P.From.Begin;
  }

  /// Takes the gaps of the tokens up to the word's twin that nothing matched.
  void continuePiece(const Word &W) {
    const Piece &P = *W.Owner;
    bool IsAdjacent = Joined && W.Twin && W.Twin.Begin == Next;
    bool IsFirstUnmatched =
        Joined && !W.Twin &&
        !llvm::is_contained({",", ")", "]", ";"}, StringRef(W.Text));
    unsigned Stop =
        W.Twin ? W.Twin.Begin + 1 : Next + (IsFirstUnmatched ? 1 : 0);
    bool Spaced = false;
    for (unsigned I = Next; I < std::min(Stop, P.From.End) && !P.Generated;
         ++I) {
      auto Before = gapBefore(*P.From.File, I);
      bool IsLeading = Next == P.From.Begin;
      if (!Before || (IsLeading && Before->Lines.empty()) ||
          !Commented.insert(I).second)
        continue;
      if (Before->BreaksLine) {
        breakWithin(*Before, P);
        Spaced = true;
      } else if (IsAdjacent || StringRef(Before->Inline).contains('/')) {
        append(Before->Inline);
        Spaced = true;
      }
    }
    if (MustBreak)
      newLine(indent(P.Depth + 1));
    else if (!Spaced && W.SpaceBefore)
      append(" ");
  }

  void breakWithin(const Gap &Before, const Piece &P) {
    append(Before.Trailing);
    std::string Indent = indent(P.Depth);
    if (auto Aligned = Parentheses.find(Before.Column);
        Aligned != Parentheses.end())
      Indent.append(Aligned->second - std::min(Aligned->second, Indent.size()),
                    ' ');
    else
      Indent += Before.Indent.substr(SourceIndent);
    commentLines(Before.Lines, Indent);
    newLine(Indent);
    append(Before.Inline);
  }

  void endPiece(const Piece &P) {
    MustBreak |= isDirective(P);
    if (P.Text.ends_with('{'))
      OpenedAt.push_back(Line);
    PreviousEnd.reset();
    if (!P.From)
      return;
    unsigned End = std::max(P.From.End, Joined ? Next : 0);
    if (!P.Generated)
      PreviousEnd = End;
    if (auto After = gapBefore(*P.From.File, End);
        After && !After->Trailing.empty() && !isDirective(P) &&
        Trailed.insert(End).second) {
      append(After->Trailing);
      MustBreak = true;
    }
  }

  PrintedProgram &Out;
  std::string Unit;
  unsigned Line = StringRef(Out.Text).count('\n') + 1;
  /// The gaps whose comments are written.
  llvm::DenseSet<unsigned> Commented, Trailed;
  /// The token after the last one matched, and whether the last word was that.
  unsigned Next = 0;
  bool Joined = false, MustBreak = false;
  std::optional<unsigned> PreviousEnd;
  size_t SourceIndent = 0;
  llvm::SmallVector<unsigned> OpenedAt;
  /// From the column after a parenthesis in the original to the same here.
  llvm::DenseMap<size_t, size_t> Parentheses;
};

} // namespace

PrintedProgram layOut(const std::vector<Item> &Items,
                      const OpenCLRules &Rules) {
  std::vector<Words> All;
  std::string Unit = "    ";
  for (const Item &Pieces : Items) {
    All.push_back(wordsOf(Pieces));
    Unit = indentUnit(Pieces).value_or(Unit);
  }
  Macros Kept(All, Rules);
  for (Words &Each : All)
    Each = Kept.restore(Each);

  PrintedProgram Out{Kept.definitions()};
  bool WasShort = false;
  for (auto [Pieces, Each] : llvm::zip(Items, All)) {
    bool IsShort = Pieces.size() == 1;
    if (!Out.Text.empty() && !(std::exchange(WasShort, IsShort) && IsShort))
      Out.Text += '\n';
    WasShort = IsShort;
    Writer(Out, indentUnit(Pieces).value_or(Unit)).write(Each);
  }
  return Out;
}

} // namespace curewrite::opencl
