#include "Grouping.h"

using namespace clang;

namespace curewrite::rules {

using Form = PatternItem::Form;

/// `Unknown` unless the item is a binary operator.
static Precedence binaryPrecedence(const Pattern &Text, size_t Index) {
  const PatternItem &Item = Text.Items[Index];
  if (Item.Partner || Index == 0 || !Text.endsOperand(Index - 1))
    return prec::Unknown;
  return getBinOpPrecedence(Item.Kind, true, true);
}

/// Whether the item closes parentheses that could be those of a cast.
static bool mayEndCast(const Pattern &Text, size_t Index) {
  const PatternItem &Item = Text.Items[Index];
  if (Item.Kind != tok::r_paren || !Text.endsOperand(Index))
    return false;
  size_t Opener = *Item.Partner;
  const PatternItem &Last = Text.Items[Index - 1];
  bool IsCall =
      Opener > 0 &&
      (Text.Items[Opener - 1].Text == "sizeof" ||
       (Text.endsOperand(Opener - 1) && !mayEndCast(Text, Opener - 1)));
  bool IsAllWords = llvm::all_of(llvm::seq(Opener + 1, Index), [&](size_t I) {
    return Text.Items[I].Is != Form::Token;
  });
  return !IsCall && (IsAllWords || Last.Kind == tok::star ||
                     Last.Kind == tok::amp || Last.Kind == tok::greater);
}

static bool isPrefix(const PatternItem &Item) {
  return llvm::is_contained({tok::plus, tok::minus, tok::star, tok::amp,
                             tok::exclaim, tok::tilde, tok::plusplus,
                             tok::minusminus},
                            Item.Kind) ||
         (Item.Is == Form::Name &&
          llvm::is_contained({"sizeof", "new", "delete"}, Item.Text));
}

static Precedence neededAfter(const Pattern &Text, size_t Index) {
  const PatternItem &Item = Text.Items[Index];
  Precedence Binary = binaryPrecedence(Text, Index);
  if (mayEndCast(Text, Index) ||
      (isPrefix(Item) && (!Binary || mayEndCast(Text, Index - 1))))
    return UnaryPrecedence;
  // A template's argument ends at a `>`.
  if (Item.Kind == tok::less && Item.Partner)
    return prec::Additive;
  return Binary ? neededBeside(Binary, false) : prec::Assignment;
}

static Precedence neededBefore(const Pattern &Text, size_t Index) {
  tok::TokenKind Kind = Text.Items[Index].Kind;
  if ((Text.opens(Index) && Kind != tok::l_brace) ||
      llvm::is_contained(
          {tok::period, tok::arrow, tok::plusplus, tok::minusminus}, Kind))
    return PostfixPrecedence;
  Precedence Binary = binaryPrecedence(Text, Index);
  return Binary ? neededBeside(Binary, true) : prec::Comma;
}

Precedence neededAt(const Pattern &Text, size_t Hole) {
  return std::max(Hole > 0 ? neededAfter(Text, Hole - 1) : prec::Comma,
                  Hole + 1 < Text.Items.size() ? neededBefore(Text, Hole + 1)
                                               : prec::Comma);
}

Precedence precedenceOf(const Pattern &Text) {
  Precedence Lowest = PostfixPrecedence;
  for (size_t I = 0; I < Text.Items.size(); ++I) {
    const PatternItem &Item = Text.Items[I];
    if (Precedence Binary = binaryPrecedence(Text, I))
      Lowest = std::min(Lowest, Binary);
    else if (Item.Is == Form::Name && Item.Text == "throw")
      Lowest = std::min<Precedence>(Lowest, prec::Assignment);
    else if (isPrefix(Item) && !Text.endsOperand(I))
      Lowest = std::min(Lowest, UnaryPrecedence);
    if (Text.opens(I))
      I = *Item.Partner;
    if (I + 1 < Text.Items.size() && mayEndCast(Text, I))
      Lowest = std::min(Lowest, UnaryPrecedence);
  }
  return Lowest;
}

} // namespace curewrite::rules
