#include "Render.h"

#include "Grouping.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Frontend/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::rules {
namespace {

/// Whether the two would be read as one token if they touched.
bool wouldFuse(StringRef Left, StringRef Right) {
  if (Left.empty() || Right.empty())
    return false;
  char A = Left.back(), B = Right.front();
  auto IsWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  return (IsWord(A) && IsWord(B)) ||
         (A == B && StringRef("+-&|").contains(A)) ||
         (A == '/' && (B == '*' || B == '/'));
}

/// A macro splits its arguments at each comma outside parentheses.
bool hasOpenComma(StringRef Text) {
  int Depth = 0;
  return llvm::any_of(rawTokens(Text), [&](const RawToken &Tok) {
    Depth += (Tok.Kind == tok::l_paren) - (Tok.Kind == tok::r_paren);
    return Depth == 0 && Tok.Kind == tok::comma;
  });
}

std::vector<RawToken> tokensOf(StringRef Text) {
  std::vector<RawToken> Tokens = rawTokens(Text);
  llvm::erase_if(Tokens, [](const RawToken &Tok) {
    return Tok.Text.trim("\\\r\n \t").empty();
  });
  return Tokens;
}

/// Whether there is a comment or a #pragma among the blanks.
bool hasText(StringRef Layout) { return !Layout.trim().empty(); }

/// New text, or some of the old that stays in its place.
struct Part {
  std::string Text;
  std::optional<FileRange> Stays;
};

class Renderer {
public:
  Renderer(const Plan &P, ArrayRef<const Rendering *> Inner)
      : P(P), Items(P.Replacement.Items), Inner(Inner), Done(P.Whole.Begin),
        Masked(P.Whole.text()) {
    NewLine = (P.IsInMacroBody ? " \\\n" : "\n") + indentationOf(P.Whole).str();
    Result.Whole = P.Whole;
  }

  Rendering run() {
    Result.Binds = precedenceOf(P.Replacement);
    claimMovedCode();
    size_t Next = 0;
    for (size_t I = 0; I < Items.size(); ++I) {
      if (!P.Kept[I])
        continue;
      const WrittenPiece &Stays = P.Pieces[*P.Kept[I]];
      fillGap(Stays.Text.Begin, Next, I);
      addCode(Stays, I, true);
      Done = Stays.Text.End;
      Next = I + 1;
    }
    fillGap(P.Whole.End, Next, Items.size());
    finish();
    return std::move(Result);
  }

private:
  void add(const Twine &Text, std::optional<FileRange> Stays = std::nullopt) {
    std::string New = Text.str();
    if (New.empty())
      return;
    if (std::exchange(IsInComment, false) &&
        !StringRef(New).ltrim(" \t\r").starts_with("\n"))
      Parts.push_back({NewLine});
    if (!Parts.empty() && !(Stays && Parts.back().Stays) &&
        wouldFuse(Parts.back().Text, New))
      Parts.push_back({" "});
    Parts.push_back({std::move(New), std::move(Stays)});
  }

  void keep(unsigned Begin, unsigned End) {
    add(P.Whole.slice(Begin, End).text(), P.Whole.slice(Begin, End));
  }

  /// The replacement's own blanks and comments, indented as the match is.
  void addLayout(StringRef Text) {
    std::string Laid;
    size_t Copied = 0;
    // In a macro, such a comment would run on over the lines after it.
    for (const RawToken &Tok :
         P.IsInMacroBody ? rawTokens(Text) : std::vector<RawToken>())
      if (Tok.Text.starts_with("//")) {
        Laid +=
            (Text.slice(Copied, Tok.Offset) + "/*" + Tok.Text.substr(2) + " */")
                .str();
        Copied = Tok.Offset + Tok.Text.size();
      }
    Laid += Text.substr(Copied);
    add(llvm::join(llvm::split(Laid, '\n'), NewLine));
  }

  /// Code that moves takes along the block comments that stand next to it.
  void claimMovedCode() {
    std::vector<RawToken> Tokens = tokensOf(P.Whole.text());
    for (auto [Index, Item] : llvm::enumerate(Items)) {
      if (!Item.isPlaceholder())
        continue;
      const Spelled &Code = P.Bound.at(Item.Text).Text;
      bool Stays = llvm::any_of(P.Kept, [&](std::optional<size_t> Piece) {
        return Piece && P.Pieces[*Piece].Text == Code;
      });
      if (Stays || !P.Whole.contains(Code) ||
          Masked[Code.Begin - P.Whole.Begin] == Mask)
        continue;
      unsigned Begin = Code.Begin - P.Whole.Begin,
               End = Code.End - P.Whole.Begin;
      auto First = llvm::partition_point(
          Tokens, [&](const RawToken &Tok) { return Tok.Offset < Begin; });
      auto Last = llvm::partition_point(
          Tokens, [&](const RawToken &Tok) { return Tok.Offset < End; });
      auto IsFree = [&](const RawToken &Tok) {
        return Tok.Text.starts_with("/*") && Masked[Tok.Offset] != Mask;
      };
      while (First != Tokens.begin() && IsFree(First[-1]))
        Begin = (--First)->Offset;
      for (; Last != Tokens.end() && IsFree(*Last); ++Last)
        End = Last->Offset + Last->Text.size();
      Masked.replace(Begin, End - Begin, End - Begin, Mask);
      Carried.emplace(
          Index, P.Whole.slice(P.Whole.Begin + Begin, P.Whole.Begin + End));
    }
  }

  /// Writes the items from \p First to \p Last in place of the text up to
  /// \p End.
  void fillGap(unsigned End, size_t First, size_t Last) {
    StringRef Old =
        StringRef(Masked).slice(Done - P.Whole.Begin, End - P.Whole.Begin);
    std::vector<RawToken> Tokens = tokensOf(Old);
    auto IsCode = [](const RawToken &Tok) { return Tok.Kind != tok::comment; };
    auto FirstCode = llvm::find_if(Tokens, IsCode);
    auto AfterCode = llvm::find_if(llvm::reverse(Tokens), IsCode).base();
    bool HasCode = FirstCode != Tokens.end(),
         IsInner = First > 0 && Last < Items.size();
    if (!HasCode && First == Last && IsInner && !hasText(Items[Last].Lead))
      return keep(Done, End);

    size_t TailStart =
        HasCode ? AfterCode[-1].Offset + AfterCode[-1].Text.size() : 0;
    bool KeepsHead = HasCode && First > 0 && First < Items.size() &&
                     FirstCode != Tokens.begin();
    bool KeepsTail =
        Last < Items.size() && Last > 0 &&
        Old.substr(TailStart).find_first_of("/\n") != StringRef::npos;
    if (KeepsHead)
      keep(Done, Done + FirstCode->Offset);
    for (size_t I = First; I < Last; ++I) {
      if (I > First || !KeepsHead || hasText(Items[I].Lead))
        addLayout(Items[I].Lead);
      if (Items[I].isPlaceholder())
        addCode(P.Bound.at(Items[I].Text), I, false);
      else
        add(Items[I].Text);
    }
    for (const RawToken &Tok : llvm::make_range(
             KeepsHead ? FirstCode : Tokens.begin(),
             KeepsTail ? (HasCode ? AfterCode : Tokens.begin()) : Tokens.end()))
      if (Tok.Kind == tok::comment)
        addComment(Tok.Text,
                   Old.take_front(Tok.Offset).rtrim(" \t").ends_with("\n"),
                   Last == 0);
    StringRef Lead =
        Last < Items.size() ? Items[Last].Lead : P.Replacement.Tail;
    if (KeepsTail && Old[TailStart] == '/' && Lead == " ")
      add(Lead);
    if (KeepsTail)
      keep(Done + TailStart, End);
    if (hasText(Lead) || (!KeepsTail && !(KeepsHead && First == Last)))
      addLayout(Lead);
    IsInComment |=
        Last == Items.size() && Lead.contains("//") && !P.IsInMacroBody;
  }

  void addComment(StringRef Comment, bool StartsLine, bool LeadsCode) {
    bool EndsLine = Comment.starts_with("//");
    add((Parts.empty()               ? ""
         : StartsLine || IsInComment ? NewLine
         : LeadsCode                 ? ""
                                     : " ") +
        Comment.rtrim('\r').str() +
        (LeadsCode && !EndsLine && !Items.empty() ? " " : ""));
    IsInComment = EndsLine;
  }

  void addCode(const WrittenPiece &Code, size_t Item, bool Stays) {
    std::string Text;
    std::optional<Precedence> Binds = Code.Binds;
    unsigned Copied = Code.Text.Begin;
    for (const Rendering *Each : Inner) {
      if (!Code.Text.contains(Each->Whole))
        continue;
      bool IsAll = Binds && Each->Whole == Code.Text;
      Text += Code.Text.slice(Copied, Each->Whole.Begin).text();
      Text += IsAll ? Each->Bare : Each->Text;
      Copied = Each->Whole.End;
      if (IsAll)
        Binds = Each->Binds;
      // Edits of two matches at one offset would have no order.
      Stays &= Each->Whole.Begin != Code.Text.Begin &&
               Each->Whole.End != Code.Text.End;
    }
    Text += Code.Text.slice(Copied, Code.Text.End).text();

    // A match inside may have changed what the parentheses hold.
    if (Code.BindsWithin && Items.size() > 1 &&
        neededAt(P.Replacement, Item) == prec::Assignment &&
        *Code.BindsWithin > prec::Comma && Text == Code.Text.text()) {
      Text = Text.substr(1, Text.size() - 2);
      Stays = false;
    }
    if (!Stays && Text.find("asm") != std::string::npos)
      std::ranges::replace(Text, LoneRegisterSign, '%');
    auto Moved = Carried.find(Item);
    Spelled Around = Moved == Carried.end() ? Code.Text : Moved->second;
    bool Wraps = Binds && *Binds < neededAt(P.Replacement, Item);
    if (Binds && Items.size() == 1)
      Result.Binds = *Binds;
    add(Around.slice(Around.Begin, Code.Text.Begin).text() +
        (Wraps ? "(" : ""));
    add(Text, Stays ? std::optional<FileRange>(Code.Text) : std::nullopt);
    add((Wraps ? ")" : "") + Around.slice(Code.Text.End, Around.End).text());
  }

  void finish() {
    if (IsInComment && (P.Needed > prec::Comma ||
                        !P.Whole.after().split('\n').first.trim().empty()))
      add(NewLine);
    for (const Part &Each : Parts)
      Result.Bare += Each.Text;
    if (Result.Binds < P.Needed ||
        (P.Needed && P.IsInMacroArgument && hasOpenComma(Result.Bare) &&
         !hasOpenComma(P.Whole.text()))) {
      Parts.insert(Parts.begin(), {"("});
      Parts.push_back({")"});
    }
    if (!Parts.empty() && wouldFuse(P.Whole.before(), Parts.front().Text))
      Parts.insert(Parts.begin(), {" "});
    if (!Parts.empty() && wouldFuse(Parts.back().Text, P.Whole.after()))
      Parts.push_back({" "});

    Edit Open{P.Whole.start()};
    auto Close = [&](unsigned End) {
      Open.Range.End = End;
      if (Open.Text != P.Whole.slice(Open.Range.Begin, End).text())
        Result.Edits.push_back(Open);
      Result.Absorbs.push_back(Open.Range);
    };
    for (const Part &Each : Parts) {
      Result.Text += Each.Text;
      if (!Each.Stays) {
        Open.Text += Each.Text;
        continue;
      }
      Close(Each.Stays->Begin);
      Open = {P.Whole.slice(Each.Stays->End, Each.Stays->End)};
    }
    Close(P.Whole.End);
    if (Parts.empty())
      Result.Edits = {{withTrailingSpace(P.Whole)}};
  }

  static constexpr char Mask = '@';

  const Plan &P;
  const std::vector<PatternItem> &Items;
  ArrayRef<const Rendering *> Inner;
  /// The old text is dealt with up to here.
  unsigned Done;
  /// The old text, with what moves elsewhere blotted out.
  std::string Masked;
  /// By item: the code that moves there, with its comments.
  std::map<size_t, Spelled> Carried;
  std::string NewLine;
  /// The text so far ends in a `//` comment.
  bool IsInComment = false;
  std::vector<Part> Parts;
  Rendering Result;
};

} // namespace

llvm::Expected<Rendering> render(const Plan &P,
                                 ArrayRef<const Rendering *> Inner) {
  for (const Rendering *Each : Inner)
    if (llvm::none_of(P.Pieces, [&](const WrittenPiece &Piece) {
          return Piece.Key.starts_with('$') && Piece.Text.contains(Each->Whole);
        }))
      return failure("another match overlaps it; run the command again once "
                     "that is replaced");
  return Renderer(P, Inner).run();
}

} // namespace curewrite::rules
