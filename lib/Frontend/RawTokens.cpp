#include "cu-rewrite/Frontend/RawTokens.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite {

std::vector<RawToken> rawTokens(StringRef Text) {
  static const LangOptions Lang = [] {
    LangOptions Options;
    Options.LineComment = Options.CPlusPlus = Options.CPlusPlus11 = true;
    Options.CPlusPlus14 = Options.CPlusPlus17 = Options.RawStringLiterals =
        true;
    return Options;
  }();
  // The lexer needs a terminator after the text.
  std::string Copy = Text.str();
  Lexer Reader(SourceLocation(), Lang, Copy.c_str(), Copy.c_str(),
               Copy.c_str() + Copy.size());
  Reader.SetCommentRetentionState(true);

  std::vector<RawToken> Tokens;
  StringRef Directive;
  for (Token Tok; Reader.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
    size_t Offset = Reader.getCurrentBufferOffset() - Tok.getLength();
    StringRef Spelling = Text.substr(Offset, Tok.getLength());
    if (Tok.isAtStartOfLine())
      Directive = Tok.is(tok::hash) ? Spelling : "";
    else if (Directive == "#" && Tok.is(tok::raw_identifier))
      Tokens.back().Directive = Directive = Spelling;
    Tokens.push_back(
        {Tok.getKind(), Spelling, Offset, Directive, Tok.isAtStartOfLine()});
  }
  return Tokens;
}

} // namespace curewrite
