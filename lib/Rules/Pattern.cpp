#include "cu-rewrite/Rules/Pattern.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace curewrite::rules {
namespace {

using Form = PatternItem::Form;

/// Matching and aligning take more than linear time in these.
constexpr size_t MaxItems = 500, MaxSequences = 8;

bool isOperatorWord(StringRef Word) {
  return llvm::is_contained({"new", "delete", "sizeof", "throw"}, Word);
}

bool isStatementWord(StringRef Word) {
  return llvm::is_contained({"if", "else", "for", "while", "do", "switch",
                             "case", "return", "break", "continue", "goto",
                             "try", "template"},
                            Word);
}

bool isTypeWord(StringRef Word) {
  return llvm::is_contained({"void", "bool", "char", "short", "int", "long",
                             "float", "double", "unsigned", "auto"},
                            Word);
}

bool isWord(const PatternItem &Item) { return Item.Is != Form::Token; }

tok::TokenKind closerOf(tok::TokenKind Kind) {
  switch (Kind) {
  case tok::l_paren:
    return tok::r_paren;
  case tok::l_square:
    return tok::r_square;
  case tok::l_brace:
    return tok::r_brace;
  case tok::lesslessless:
    return tok::greatergreatergreater;
  default:
    return tok::unknown;
  }
}

bool isCloser(tok::TokenKind Kind) {
  return llvm::is_contained(
      {tok::r_paren, tok::r_square, tok::r_brace, tok::greatergreatergreater},
      Kind);
}

class PatternReader {
public:
  PatternReader(StringRef Text, bool TakesPragmas)
      : Text(Text.trim()), TakesPragmas(TakesPragmas) {}

  llvm::Expected<Pattern> read() {
    if (llvm::Error Error = readItems())
      return Error;
    if (!Open.empty())
      return problem(Open.back(), "is not closed");
    pairTemplateBrackets();
    if (llvm::Error Error = checkOperands())
      return Error;
    return std::move(Result);
  }

private:
  llvm::Error problem(size_t Item, const Twine &Cause) const {
    Diagnostic At =
        errorAt("", Text, Written[Item].data() - Text.data(), "", "");
    return failure("at " + Twine(At.Line) + ":" + Twine(At.Column) + ", '" +
                   Written[Item].take_front(40) + "' " + Cause);
  }

  llvm::Error readItems() {
    size_t Last = 0, Sequences = 0;
    bool EndsInPragma = false;
    for (const RawToken &Tok : rawTokens(Text)) {
      EndsInPragma = TakesPragmas && Tok.Directive == "pragma";
      if (Tok.Kind == tok::comment || EndsInPragma)
        continue;
      StringRef Lead = Text.slice(Last, Tok.Offset);
      Last = Tok.Offset + Tok.Text.size();
      if (!extendLast(Tok, Lead.empty())) {
        Result.Items.push_back(
            {Form::Token, Tok.Kind, Tok.Text.str(), Lead.str()});
        Written.push_back(Tok.Text);
        if (llvm::Error Error = classifyLast())
          return Error;
      }
      if (llvm::Error Error = pairLast())
        return Error;
      Sequences += Tok.Kind == tok::ellipsis;
      if (Result.Items.size() > MaxItems || Sequences > MaxSequences)
        return failure("it may have at most " + Twine(MaxItems) +
                       " tokens, and '...' at most " + Twine(MaxSequences) +
                       " times");
    }
    if (EndsInPragma)
      return failure("a #pragma needs a line of its own, and code after it");
    Result.Tail = Text.substr(Last);
    return llvm::Error::success();
  }

  /// Joins what the lexer gives in parts: `<<<`, `>>>`, `$xs...` and `a::b`.
  bool extendLast(const RawToken &Tok, bool Touches) {
    if (Result.Items.empty())
      return false;
    PatternItem &Last = Result.Items.back();
    bool InLaunch =
        !Open.empty() && Result.Items[Open.back()].Kind == tok::lesslessless;
    if (Touches && Last.Is == Form::One && Tok.Kind == tok::ellipsis) {
      Last.Is = Form::Many;
      return true;
    }
    if (Touches && Last.Kind == tok::lessless && Tok.Kind == tok::less)
      Last.Kind = tok::lesslessless;
    else if (Touches && InLaunch && Last.Kind == tok::greatergreater &&
             Tok.Kind == tok::greater)
      Last.Kind = tok::greatergreatergreater;
    else if (Tok.Kind == tok::raw_identifier && !Tok.Text.contains('$') &&
             Last.Kind == tok::coloncolon)
      return qualify(Tok.Text);
    else
      return false;
    Last.Text += Tok.Text;
    return true;
  }

  bool qualify(StringRef Name) {
    size_t Count = Result.Items.size();
    if (Count > 1 && (Result.Items[Count - 2].isPlaceholder() ||
                      Result.Items[Count - 2].Text.ends_with('>')))
      return false;
    if (Count > 1 && Result.Items[Count - 2].Is == Form::Name &&
        Result.Items.back().Lead.empty()) {
      Result.Items.pop_back();
      Written.pop_back();
      Result.Items.back().Text += "::";
    }
    PatternItem &Last = Result.Items.back();
    Last.Is = Form::Name;
    Last.Kind = tok::raw_identifier;
    Last.Text += Name;
    return true;
  }

  llvm::Error classifyLast() {
    PatternItem &Item = Result.Items.back();
    size_t Index = Result.Items.size() - 1;
    StringRef Word = Written.back();
    if (Item.Kind == tok::hash || Item.Kind == tok::hashhash)
      return problem(Index, "is for the preprocessor, which rules do not see");
    if (Item.Kind == tok::unknown)
      return problem(Index, "is no C++ token");
    if (Item.Kind == tok::ellipsis)
      Item = {Form::Many, tok::raw_identifier, "", Item.Lead};
    if (Item.Kind != tok::raw_identifier || Item.Is == Form::Many)
      return llvm::Error::success();
    Item.Is = Word.consume_front("$") ? Form::One : Form::Name;
    if (Word.empty() || Word.contains('$'))
      return problem(Index, "is no placeholder; write $name for one thing, or "
                            "$name... for any number");
    Item.Text = Item.Is == Form::One && Word == "_" ? "" : Word;
    return llvm::Error::success();
  }

  llvm::Error pairLast() {
    size_t Index = Result.Items.size() - 1;
    tok::TokenKind Kind = Result.Items[Index].Kind;
    if (closerOf(Kind) != tok::unknown)
      Open.push_back(Index);
    if (!isCloser(Kind))
      return llvm::Error::success();
    if (Open.empty() || closerOf(Result.Items[Open.back()].Kind) != Kind)
      return problem(Index, "closes nothing");
    Result.Items[Index].Partner = Open.back();
    Result.Items[Open.back()].Partner = Index;
    Open.pop_back();
    return llvm::Error::success();
  }

  /// With no declarations to ask, `<` opens a template's arguments if it
  /// touches a name and a `>` closes it.
  void pairTemplateBrackets() {
    std::vector<PatternItem> &Items = Result.Items;
    for (size_t First = 1; First < Items.size(); ++First) {
      if (Items[First].Kind != tok::less || !isWord(Items[First - 1]) ||
          (!Items[First].Lead.empty() && Items[First - 1].Text != "template"))
        continue;
      int Depth = 1;
      for (size_t I = First + 1; I < Items.size(); ++I) {
        tok::TokenKind Kind = Items[I].Kind;
        if (closerOf(Kind) != tok::unknown)
          I = *Items[I].Partner;
        else if (isCloser(Kind) ||
                 llvm::is_contained(
                     {tok::semi, tok::ampamp, tok::pipepipe, tok::question},
                     Kind))
          break;
        Depth += (Kind == tok::less) - (Kind == tok::greater) -
                 2 * (Kind == tok::greatergreater);
        if (Depth > 0)
          continue;
        Items[First].Partner = I;
        Items[I].Partner = Items[I].Partner.value_or(First);
        break;
      }
    }
  }

  llvm::Error checkOperands() const {
    const std::vector<PatternItem> &Items = Result.Items;
    for (size_t I = 0; I < Items.size(); ++I) {
      tok::TokenKind Kind = Items[I].Kind;
      bool Joins = getBinOpPrecedence(Kind, true, true) != prec::Unknown ||
                   Kind == tok::period || Kind == tok::arrow;
      // These also end a type or capture everything.
      bool Declares =
          llvm::is_contained({tok::star, tok::amp, tok::ampamp}, Kind) ||
          (I > 0 &&
           (Items[I - 1].Text == "operator" ||
            (Kind == tok::equal && Items[I - 1].Kind == tok::l_square)));
      if (!Joins || Declares || Items[I].Partner)
        continue;
      tok::TokenKind Next =
          I + 1 < Items.size() ? Items[I + 1].Kind : tok::semi;
      if (Next == tok::semi || Next == tok::comma ||
          (isCloser(Next) && !(Kind == tok::comma && Next == tok::r_brace)))
        return problem(I, "has nothing after it");
      bool MayLead =
          Kind == tok::plus || Kind == tok::minus || Kind == tok::period;
      if (!MayLead && (I == 0 || Result.opens(I - 1)))
        return problem(I, "has nothing before it");
    }
    return llvm::Error::success();
  }

  StringRef Text;
  bool TakesPragmas;
  Pattern Result;
  /// Where each item starts in the text.
  std::vector<StringRef> Written;
  std::vector<size_t> Open;
};

} // namespace

bool Pattern::binds(StringRef Placeholder) const {
  return llvm::any_of(Items, [&](const PatternItem &Item) {
    return Item.isPlaceholder() && Item.Text == Placeholder;
  });
}

bool Pattern::opens(size_t Index) const { return Items[Index].Partner > Index; }

bool Pattern::endsOperand(size_t Index) const {
  const PatternItem &Item = Items[Index];
  if (Item.Is == Form::Name)
    return !isOperatorWord(Item.Text) && !isStatementWord(Item.Text);
  if (Item.Kind == tok::plusplus || Item.Kind == tok::minusminus)
    return Index > 0 && endsOperand(Index - 1);
  if (Item.Kind == tok::r_paren && *Item.Partner > 0) {
    const PatternItem &Before = Items[*Item.Partner - 1];
    return Before.Is != Form::Name || Before.Text == "return" ||
           !isStatementWord(Before.Text);
  }
  return Item.isPlaceholder() || tok::isLiteral(Item.Kind) ||
         (Item.Partner && !opens(Index));
}

bool Pattern::hasStatements() const {
  for (size_t I = 0; I < Items.size();
       I = opens(I) ? *Items[I].Partner + 1 : I + 1)
    if (Items[I].Kind == tok::semi)
      return true;
  return startsStatement() && Items.back().Kind == tok::r_brace;
}

bool Pattern::startsStatement() const {
  if (Items.empty())
    return false;
  const PatternItem &First = Items[0];
  if (First.Kind == tok::l_brace ||
      (First.Is == Form::Name && isStatementWord(First.Text)))
    return true;
  if (!isWord(First) || !endsOperand(0))
    return false;
  size_t Next = 1;
  if (Next < Items.size() && Items[Next].Kind == tok::less && opens(Next))
    Next = *Items[Next].Partner + 1;
  if (Next > 1 || (First.Is == Form::Name && isTypeWord(First.Text)))
    while (Next < Items.size() &&
           (Items[Next].Kind == tok::star || Items[Next].Kind == tok::amp))
      ++Next;
  return Next < Items.size() && isWord(Items[Next]);
}

llvm::Expected<Pattern> parseReplacement(StringRef Text) {
  return PatternReader(Text, true).read();
}

llvm::Expected<Pattern> parsePattern(StringRef Text) {
  auto Parsed = PatternReader(Text, false).read();
  if (!Parsed)
    return Parsed;
  const std::vector<PatternItem> &Items = Parsed->Items;
  if (Items.empty())
    return failure("it is empty");
  if (Items.front().Is == Form::Many || Items.back().Is == Form::Many)
    return failure("it starts or ends with '...', so it has no fixed extent");
  return Parsed;
}

} // namespace curewrite::rules
