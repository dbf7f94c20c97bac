#include "Original.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite::opencl {

tok::TokenKind Span::kind(unsigned Index) const {
  ArrayRef<Token> Tokens = File->log().tokens();
  return Index < Tokens.size() ? Tokens[Index].getKind() : tok::eof;
}

Span spanOf(const Origin &Where) {
  if (!Where.File)
    return {};
  auto First = Where.File->log().indexOf(Where.Range.getBegin());
  auto Last = Where.File->log().indexOf(Where.Range.getEnd());
  return First && Last && *First <= *Last ? Span{Where.File, *First, *Last + 1}
                                          : Span();
}

static std::string withUnixLines(StringRef Text) {
  std::string Result = Text.str();
  llvm::erase_if(Result, [](char C) { return C == '\r' || C == '\0'; });
  return Result;
}

static unsigned endOffset(const ParsedFile &File, SourceLocation Loc) {
  const SourceManager &SM = File.sources();
  SourceLocation Last = SM.getExpansionRange(Loc).getEnd();
  return SM.getFileOffset(Last) +
         Lexer::MeasureTokenLength(Last, SM, File.preprocessor().getLangOpts());
}

/// A comment that is cut off from the token by a directive belongs to that, or
/// to code that was skipped.
static void readGap(StringRef Text, bool AtFileStart, Gap &Result) {
  size_t Done = 0;
  bool OnFirstLine = !AtFileStart;
  auto Advance = [&](size_t To) {
    StringRef Blanks = Text.slice(Done, To);
    size_t Breaks = Blanks.count('\n');
    if (Breaks == 0) {
      Result.Inline += Blanks;
      return;
    }
    std::string Line =
        StringRef(std::exchange(Result.Inline, "")).rtrim().str();
    if (std::exchange(OnFirstLine, false))
      Result.Trailing = Line;
    else if (!Line.empty())
      Result.Lines.push_back(Line);
    if (Breaks > 1 && (Result.Lines.empty() || !Result.Lines.back().empty()))
      Result.Lines.emplace_back();
    Result.BreaksLine = true;
  };

  size_t Kept = std::string::npos;
  for (const RawToken &Tok : rawTokens(Text)) {
    Advance(Tok.Offset);
    Done = Tok.Offset + Tok.Text.size();
    if (Tok.Kind == tok::comment && Tok.Directive.empty())
      Result.Inline += withUnixLines(Tok.Text);
    else if (Tok.Directive.starts_with("if") ||
             Tok.Directive.starts_with("el") || Tok.Directive == "endif")
      Result.Lines.resize(Kept = std::min(Kept, Result.Lines.size()));
    else if (!Tok.Directive.empty() && Tok.Directive != "pragma")
      Result.Lines.assign(1, "");
    if (Tok.Kind != tok::comment || !Tok.Directive.empty())
      Result.Inline.clear();
  }
  Advance(Text.size());
}

std::optional<Gap> gapBefore(const ParsedFile &File, unsigned Index) {
  const SourceManager &SM = File.sources();
  ArrayRef<Token> Tokens = File.log().tokens();
  if (Index >= Tokens.size())
    return std::nullopt;
  auto [Buffer, End] =
      SM.getDecomposedExpansionLoc(Tokens[Index].getLocation());
  unsigned Begin = 0;
  for (const Token &Earlier : llvm::reverse(Tokens.take_front(Index)))
    if (SM.getDecomposedExpansionLoc(Earlier.getLocation()).first == Buffer) {
      Begin = endOffset(File, Earlier.getLocation());
      break;
    }
  if (Begin > End)
    return std::nullopt;

  StringRef Text = SM.getBufferData(Buffer);
  StringRef Between = Text.slice(Begin, End);
  Between.consume_front(ByteOrderMark);
  Gap Result;
  readGap(Between, Begin == 0, Result);
  StringRef Line = Text.slice(Text.take_front(End).rfind('\n') + 1, End);
  Result.Indent = Line.take_while([](char C) { return C == ' ' || C == '\t'; });
  Result.Column = Line.size();
  // A macro that expands to nothing leaves its neighbours apart.
  if (!Result.BreaksLine && Result.Inline.empty() && Begin != End)
    Result.Inline = " ";
  return Result;
}

std::optional<Invocation> invocationAt(const ParsedFile &File, unsigned Index) {
  const SourceManager &SM = File.sources();
  ArrayRef<Token> Tokens = File.log().tokens();
  auto UseOf = [&](unsigned I) {
    return SM.getExpansionLoc(Tokens[I].getLocation());
  };
  SourceLocation Name = UseOf(Index);
  if (Tokens[Index].getLocation().isFileID() ||
      (Index > 0 && UseOf(Index - 1) == Name))
    return std::nullopt;

  Invocation Result{{&File, Index, Index}};
  auto [Buffer, Begin] = SM.getDecomposedLoc(Name);
  unsigned End = Begin;
  for (unsigned &I = Result.Tokens.End; I < Tokens.size() && UseOf(I) == Name;
       ++I)
    End = std::max(End, endOffset(File, Tokens[I].getLocation()));
  StringRef Text = SM.getBufferData(Buffer).slice(Begin, End);
  if (llvm::any_of(rawTokens(Text),
                   [](const RawToken &T) { return !T.Directive.empty(); }))
    return std::nullopt;

  Result.Text = withUnixLines(Text);
  const auto &Uses = File.log().macroUses();
  for (auto It = Uses.lower_bound(Name),
            Stop = Uses.lower_bound(
                Name.getLocWithOffset(static_cast<int>(Text.size())));
       It != Stop; ++It)
    Result.Macros.push_back(&It->second);
  return Result;
}

std::string definitionText(const ParsedFile &File, const MacroUse &Macro) {
  const SourceManager &SM = File.sources();
  auto [Buffer, Begin] =
      SM.getDecomposedLoc(Macro.Definition->getDefinitionLoc());
  StringRef Text = SM.getBufferData(Buffer);
  size_t End = endOffset(File, Macro.Definition->getDefinitionEndLoc());
  StringRef Rest = Text.substr(End).split('\n').first.rtrim();
  StringRef Comment = Rest.ltrim();
  if ((Comment.starts_with("//") && !Comment.ends_with("\\")) ||
      (Comment.starts_with("/*") && Comment.find("*/") + 2 == Comment.size()))
    End += Rest.size();
  return "#define " + withUnixLines(Text.slice(Begin, End));
}

} // namespace curewrite::opencl
