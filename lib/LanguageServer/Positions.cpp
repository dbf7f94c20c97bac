#include "Positions.h"

#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Support/Files.h"

#include "llvm/Support/ConvertUTF.h"

using llvm::StringRef;

namespace curewrite::lsp {

/// The bytes and the UTF-16 units of the first character. A byte that is no
/// UTF-8 is a character by itself, as it is in Latin-1.
static std::pair<size_t, int> firstCharacter(StringRef Text) {
  if (!llvm::isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end()))
    return {1, 1};
  size_t Bytes = llvm::getNumBytesForUTF8(Text[0]);
  return {Bytes, Bytes == 4 ? 2 : 1};
}

Lines::Lines(StringRef Text)
    : Text(Text),
      Starts{Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0} {
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' ||
        (Text[I] == '\r' && !Text.substr(I).starts_with("\r\n")))
      Starts.push_back(I + 1);
}

llvm::lsp::Position Lines::positionOf(size_t Offset) const {
  Offset = std::clamp(Offset, Starts[0], Text.size());
  auto Start = llvm::upper_bound(Starts, Offset) - 1;
  llvm::lsp::Position Place(static_cast<int>(Start - Starts.begin()), 0);
  for (StringRef Rest = Text.slice(*Start, Offset); !Rest.empty();) {
    auto [Bytes, Units] = firstCharacter(Rest);
    Rest = Rest.drop_front(Bytes);
    Place.character += Units;
  }
  return Place;
}

size_t Lines::offsetOf(llvm::lsp::Position Place) const {
  if (static_cast<size_t>(Place.line) >= Starts.size())
    return Text.size();
  StringRef Rest = Text.substr(Starts[Place.line]).take_until([](char C) {
    return C == '\r' || C == '\n';
  });
  for (int Left = Place.character; Left > 0 && !Rest.empty();) {
    auto [Bytes, Units] = firstCharacter(Rest);
    Rest = Rest.drop_front(Bytes);
    Left -= Units;
  }
  return Rest.data() - Text.data();
}

llvm::lsp::Range Lines::rangeOf(const Diagnostic &D) const {
  size_t Begin = curewrite::offsetOf(D, Text);
  std::vector<RawToken> Tokens =
      rawTokens(Text.substr(Begin).split('\n').first.rtrim());
  return rangeOf(Begin, Tokens.empty()
                            ? Begin
                            : Begin + Tokens[0].Offset + Tokens[0].Text.size());
}

} // namespace curewrite::lsp
