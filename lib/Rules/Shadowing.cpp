#include "Shadowing.h"

using namespace clang;

namespace curewrite::rules {

using Form = PatternItem::Form;

/// Whether the name follows a type.
static bool isDeclared(const Pattern &Text, size_t Index) {
  if (Index == 0 || Text.Items[Index].Is != Form::Name)
    return false;
  const PatternItem &Before = Text.Items[Index - 1];
  if (Before.Kind == tok::star || Before.Kind == tok::amp ||
      Before.Kind == tok::ampamp)
    return Index > 1 && Index + 1 < Text.Items.size() &&
           Text.Items[Index + 1].Kind == tok::equal &&
           Text.Items[Index - 2].Kind != tok::semi;
  return (Before.Is != Form::Token || Before.Kind == tok::greater) &&
         Text.endsOperand(Index - 1);
}

/// Up to the end of the block, and not as a member.
static bool isUsedIn(Span Tokens, StringRef Name, const Syntax &Code) {
  int Depth = 0;
  for (unsigned I = Tokens.Begin; I < Tokens.End && Depth >= 0; ++I) {
    const CodeToken &Tok = Code.Tokens[I];
    Depth += (Tok.Kind == tok::l_brace) - (Tok.Kind == tok::r_brace);
    if (Tok.Kind == tok::identifier && Tok.Text == Name &&
        !llvm::is_contained({tok::period, tok::arrow, tok::coloncolon},
                            Code.Tokens[I - 1].Kind))
      return true;
  }
  return false;
}

std::optional<std::string> findShadowed(const Pattern &Replacement,
                                        const Match &Found,
                                        const Syntax &Code) {
  ArrayRef<PatternItem> Items = Replacement.Items;
  for (auto [Index, Item] : llvm::enumerate(Items)) {
    // What the match spells itself may have been declared there before.
    if (!isDeclared(Replacement, Index) ||
        llvm::is_contained(
            llvm::map_range(Found.Pieces, std::mem_fn(&Piece::Key)), Item.Text))
      continue;
    std::vector<Span> Scope;
    for (const PatternItem &Later : Items.drop_front(Index))
      if (Later.isPlaceholder())
        Scope.push_back(Found.Bound.at(Later.Text).Tokens);
    if (Code.Nodes[Found.Root].Function &&
        llvm::none_of(Items.take_front(Index), [&](const PatternItem &Earlier) {
          return Earlier.Partner > Index;
        }))
      Scope.push_back(
          {Found.Tokens.End, static_cast<unsigned>(Code.Tokens.size())});
    if (llvm::any_of(Scope, [&](Span Tokens) {
          return isUsedIn(Tokens, Item.Text, Code);
        }))
      return Item.Text;
  }
  return std::nullopt;
}

} // namespace curewrite::rules
