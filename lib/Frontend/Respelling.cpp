#include "Respelling.h"

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Frontend/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {
namespace {

bool isMadeOf(const RawToken &Tok, char Sign) {
  return Tok.Text.find_first_not_of(Sign) == StringRef::npos;
}

/// Several times as fast as `StringRef::contains`, for a search of each header.
bool holds(StringRef Text, std::string_view Part) {
  return std::string_view(Text).find(Part) != std::string_view::npos;
}

void joinChevrons(StringRef Text, std::string &Joined) {
  if (!holds(Text, "<< <") && !holds(Text, "< <<") && !holds(Text, "< < <"))
    if (!holds(Text, "<<<") || (!holds(Text, ">> >") &&
                                !holds(Text, "> > >(") && !holds(Text, "> >>")))
      return;

  std::vector<RawToken> Tokens = rawTokens(Text);
  bool InLaunch = false;
  for (size_t First = 1, Last = 0; First < Tokens.size(); First = Last) {
    char Sign = InLaunch ? '>' : '<';
    InLaunch &= Tokens[First].Kind != clang::tok::semi;
    for (Last = First; Last < Tokens.size() && isMadeOf(Tokens[Last], Sign);)
      ++Last;
    if (Last == First) {
      ++Last;
      continue;
    }
    size_t Begin = Tokens[First].Offset;
    StringRef Signs = Text.slice(Begin, Tokens[Last - 1].Offset +
                                            Tokens[Last - 1].Text.size());
    if (Signs.count(Sign) != 3 || Signs.contains('\n') ||
        Tokens[First - 1].Text == "operator")
      continue;
    std::string Blanks(Signs.size() - 3, ' ');
    Joined.replace(Begin, Signs.size(),
                   InLaunch ? Blanks + ">>>" : "<<<" + Blanks);
    InLaunch = !InLaunch;
  }
}

/// To Clang, the sign in `%laneid` starts an operand; nvcc leaves it to PTX.
void markRegisters(StringRef Text, std::string &Marked) {
  auto StartsName = [&](size_t Sign) {
    return Text.substr(Sign + 1, 2).take_while(llvm::isAlpha).size() == 2;
  };
  size_t Sign = Text.find('%');
  while (Sign != StringRef::npos && !StartsName(Sign))
    Sign = Text.find('%', Sign + (Text.substr(Sign).starts_with("%%") ? 2 : 1));
  if (Sign == StringRef::npos || !holds(Text, "asm"))
    return;
  bool InAssembly = false;
  for (const RawToken &Tok : rawTokens(Text)) {
    InAssembly =
        llvm::is_contained({"asm", "__asm", "__asm__"}, Tok.Text) ||
        (InAssembly && Tok.Kind != clang::tok::colon &&
         Tok.Kind != clang::tok::coloncolon && Tok.Kind != clang::tok::r_paren);
    if (!InAssembly || Tok.Kind != clang::tok::string_literal)
      continue;
    for (size_t I = 0; I + 2 < Tok.Text.size(); ++I) {
      if (Tok.Text.substr(I).starts_with("%%"))
        ++I;
      else if (Tok.Text[I] == '%' && StartsName(Tok.Offset + I))
        Marked[Tok.Offset + I] = LoneRegisterSign;
    }
  }
}

} // namespace

std::string respell(const std::string &File, StringRef Text,
                    const ClearedArrays &Arrays) {
  std::string Changed = Text.str();
  joinChevrons(Text, Changed);
  markRegisters(Text, Changed);
  for (const auto &[Holder, Offset] : Arrays)
    if (Holder == realPath(File) && Offset < Changed.size())
      Changed[Offset] = ' ';
  return Changed;
}

} // namespace curewrite
