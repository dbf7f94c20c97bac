#include "Match.h"

#include "MacroUses.h"
#include "Names.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace curewrite::rules {
namespace {

using Form = PatternItem::Form;

bool isQualifier(const CodeToken &Tok) {
  return Tok.Kind == tok::kw_const || Tok.Kind == tok::kw_volatile ||
         Tok.Kind == tok::kw_restrict;
}

/// A declaration's pattern need not start with these.
bool isSpecifier(const CodeToken &Tok) {
  return llvm::is_contained({tok::kw_static, tok::kw_extern, tok::kw_inline},
                            Tok.Kind);
}

/// Each of its steps matches all that is left of the items with all that is
/// left of the tokens, and leaves no trace if it fails.
class Matcher {
public:
  Matcher(const Pattern &Wanted, const Syntax &Code, size_t Root,
          size_t ScopeEnd, const std::map<std::string, Binding> &Known)
      : Wanted(Wanted), Items(Wanted.Items), Code(Code), ScopeEnd(ScopeEnd) {
    Result.Root = Root;
    Result.Bound = Known;
  }

  std::optional<Match> run(Span Tokens) {
    Result.Tokens = Tokens;
    if (!match({0, static_cast<unsigned>(Items.size())}, Tokens))
      return std::nullopt;
    const Stretch &First = Result.Pieces.front().Place,
                  &Last = Result.Pieces.back().Place;
    Result.Whole = {{First.Range.getBegin(), Last.Range.getEnd()},
                    First.SignsBefore,
                    Last.SignsAfter};
    return std::move(Result);
  }

private:
  bool attempt(llvm::function_ref<bool()> Step) {
    size_t Pieces = Result.Pieces.size(), Names = BoundHere.size();
    if (Step())
      return true;
    Result.Pieces.resize(Pieces);
    for (; BoundHere.size() > Names; BoundHere.pop_back())
      Result.Bound.erase(BoundHere.back());
    return false;
  }

  auto nodesAt(Span Tokens) const {
    return llvm::make_filter_range(
        Code.startingAt(Tokens.Begin), [this, Tokens](size_t I) {
          return I >= Result.Root && I < ScopeEnd &&
                 Code.Nodes[I].Tokens.End <= Tokens.End;
        });
  }

  Stretch placeOf(Span Tokens) const {
    if (Tokens.empty())
      return {};
    const SourceManager &SM = Code.Context.getSourceManager();
    const CodeToken &First = Code.Tokens[Tokens.Begin],
                    &Last = Code.Tokens[Tokens.End - 1];
    return {{beforeEntering(Macro, First.Loc, SM),
             beforeEntering(Macro, Last.Loc, SM)},
            First.SignsBefore,
            Last.SignsAfter};
  }

  bool take(StringRef Key, Span Tokens) {
    Result.Pieces.push_back({Key.str(), placeOf(Tokens)});
    return true;
  }

  bool match(Span Left, Span Tokens) {
    if (Left.empty())
      return Tokens.empty();
    const PatternItem &Item = Items[Left.Begin];
    if (Item.Is == Form::Many)
      return matchMany(Left, Tokens);
    // An empty list takes its comma with it.
    if (Item.Kind == tok::comma && Left.Begin + 1 < Left.End &&
        Items[Left.Begin + 1].Is == Form::Many && attempt([&] {
          return bind(Items[Left.Begin + 1], {}) &&
                 match({Left.Begin + 2, Left.End}, Tokens);
        }))
      return true;
    if (Tokens.empty())
      return false;
    return (Item.Is == Form::One ? matchOne(Left, Tokens)
            : Item.Is == Form::Name
                ? matchMacro(Left, Tokens) || matchName(Left, Tokens)
                : matchToken(Left, Tokens) || matchGroup(Left, Tokens)) ||
           matchInParentheses(Left, Tokens);
  }

  bool matchToken(Span Left, Span Tokens) {
    const PatternItem &Item = Items[Left.Begin];
    const CodeToken &Tok = Code.Tokens[Tokens.Begin];
    unsigned Next = Tokens.Begin + 1;
    if (Item.Kind == tok::greatergreater ||
        Item.Kind == tok::greatergreatergreater) {
      Next = Tokens.Begin + Item.Text.size();
      if (Next > Tokens.End ||
          !llvm::all_of(llvm::seq(Tokens.Begin, Next), [&](unsigned I) {
            return Code.Tokens[I].Kind == tok::greater;
          }))
        return false;
    } else if (Item.Kind == tok::numeric_constant
                   ? Tok.Kind != Item.Kind || !isSameNumber(Item.Text, Tok.Text)
                   : Item.Text != Tok.Text) {
      return false;
    }
    return attempt([&] {
      take(Item.Text, {Tokens.Begin, Next});
      if (!Tok.Closer)
        return match({Left.Begin + 1, Left.End}, {Next, Tokens.End});
      unsigned Closer = *Item.Partner;
      return Tok.Closer < Tokens.End && Closer < Left.End &&
             match({Left.Begin + 1, Closer}, {Next, Tok.Closer}) &&
             take(Items[Closer].Text, {Tok.Closer, Tok.Closer + 1}) &&
             match({Closer + 1, Left.End}, {Tok.Closer + 1, Tokens.End});
    });
  }

  /// Parentheses that only group, where the code has none.
  bool matchGroup(Span Left, Span Tokens) {
    if (Items[Left.Begin].Kind != tok::l_paren ||
        (Left.Begin > 0 && Wanted.endsOperand(Left.Begin - 1)))
      return false;
    unsigned Closer = *Items[Left.Begin].Partner;
    if (Closer >= Left.End || Closer - Left.Begin + 1 == Items.size())
      return false;
    return llvm::any_of(nodesAt(Tokens), [&](size_t I) {
      const SyntaxNode &Node = Code.Nodes[I];
      return Node.Is == Role::Expression && attempt([&] {
               return match({Left.Begin + 1, Closer}, Node.Tokens) &&
                      match({Closer + 1, Left.End},
                            {Node.Tokens.End, Tokens.End});
             });
    });
  }

  /// Parentheses that change nothing, where the pattern has none.
  bool matchInParentheses(Span Left, Span Tokens) {
    auto Nodes = nodesAt(Tokens);
    auto Found = llvm::find_if(Nodes, [&](size_t I) {
      return I != Result.Root && Code.hasRedundantParentheses(I);
    });
    if (Found == Nodes.end())
      return false;
    unsigned Closer = Code.Nodes[*Found].Tokens.End - 1;
    for (unsigned Split = Left.Begin; Split < Left.End;) {
      Split = Wanted.opens(Split) ? *Items[Split].Partner + 1 : Split + 1;
      if (Split <= Left.End && attempt([&] {
            return take("", {Tokens.Begin, Tokens.Begin + 1}) &&
                   match({Left.Begin, Split}, {Tokens.Begin + 1, Closer}) &&
                   take("", {Closer, Closer + 1}) &&
                   match({Split, Left.End}, {Closer + 1, Tokens.End});
          }))
        return true;
    }
    return false;
  }

  bool matchName(Span Left, Span Tokens) {
    StringRef Name = Items[Left.Begin].Text;
    auto IsScope = [&](unsigned I) {
      return I < Tokens.End && Code.Tokens[I].Kind == tok::coloncolon;
    };
    std::string Written;
    for (unsigned I = Tokens.Begin; I < Tokens.End; ++I) {
      Written += Code.Tokens[I].Text;
      if (IsScope(I))
        continue;
      if (Code.Tokens[I].Text == withoutQualifiers(Name) &&
          means(Name, Written, Tokens) && attempt([&] {
            return take(Name, {Tokens.Begin, I + 1}) &&
                   match({Left.Begin + 1, Left.End}, {I + 1, Tokens.End});
          }))
        return true;
      if (Code.Tokens[I].Kind != tok::identifier || !IsScope(I + 1))
        break;
    }
    return false;
  }

  bool means(StringRef Name, StringRef Written, Span Tokens) const {
    for (size_t I : nodesAt(Tokens))
      if (const NamedDecl *D = namedBy(Code.Nodes[I].AST);
          D && D->getIdentifier() && D->getName() == withoutQualifiers(Name) &&
          (!Code.Nodes[I].AST.get<MemberExpr>() ||
           Code.Nodes[I].AST.get<MemberExpr>()->isImplicitAccess()))
        return names(Name, *D);
    return Name == Written;
  }

  bool matchMacro(Span Left, Span Tokens) {
    if (Code.Tokens[Tokens.Begin].Loc.isFileID())
      return false;
    const PatternItem &Name = Items[Left.Begin];
    auto Found = expansionAt(Code, Tokens.Begin, Name.Text);
    if (!Found || Found->Tokens.End > Tokens.End)
      return false;
    return attempt([&] {
      Result.Pieces.push_back({Name.Text, {Found->Use->Range.getBegin()}});
      unsigned Next = Left.Begin + 1;
      if (Found->Use->Definition->isFunctionLike()) {
        if (Next == Left.End || Items[Next].Kind != tok::l_paren)
          return false;
        Span Inner{Next + 1, static_cast<unsigned>(*Items[Next].Partner)};
        if (!matchArguments(Inner, *Found))
          return false;
        Result.Pieces.push_back({")", {Found->Use->Range.getEnd()}});
        Next = Inner.End + 1;
      }
      return Next <= Left.End &&
             match({Next, Left.End}, {Found->Tokens.End, Tokens.End});
    });
  }

  bool matchArguments(Span Left, const Expansion &Use) {
    if (!Use.Arguments)
      return Left.End == Left.Begin + 1 && Items[Left.Begin].Is == Form::Many &&
             Items[Left.Begin].Text.empty();
    llvm::SaveAndRestore InMacro(Macro, Use.Body);
    ArrayRef<Span> Arguments = *Use.Arguments;
    for (; Arguments.size() > 1; Arguments.consume_front()) {
      if (Left.End == Left.Begin + 1 && Items[Left.Begin].Is == Form::Many) {
        Stretch First = placeOf(Arguments.front()),
                Last = placeOf(Arguments.back());
        return bind(Items[Left.Begin],
                    {Role::Sequence,
                     Use.Tokens,
                     {{First.Range.getBegin(), Last.Range.getEnd()},
                      0,
                      Last.SignsAfter}});
      }
      unsigned Comma = Left.Begin;
      while (Comma < Left.End && Items[Comma].Kind != tok::comma)
        Comma = Wanted.opens(Comma) ? *Items[Comma].Partner + 1 : Comma + 1;
      if (Comma >= Left.End || !match({Left.Begin, Comma}, Arguments.front()))
        return false;
      Left.Begin = Comma + 1;
    }
    return match(Left, Arguments.empty() ? Span() : Arguments.front());
  }

  bool bind(const PatternItem &Item, const Binding &Value) {
    if (Value.Place.Range.isValid())
      Result.Pieces.push_back({"$" + Item.Text, Value.Place, true});
    if (Item.Text.empty())
      return true;
    auto [Known, IsNew] = Result.Bound.try_emplace(Item.Text, Value);
    if (IsNew)
      BoundHere.push_back(Item.Text);
    return IsNew || std::ranges::equal(tokensOf(Known->second), tokensOf(Value),
                                       {}, &CodeToken::Text, &CodeToken::Text);
  }

  ArrayRef<CodeToken> tokensOf(const Binding &Value) const {
    Span Tokens = Value.Tokens;
    if (const auto *E = Value.AST.get<ParenExpr>();
        E && Value.Is == Role::Expression)
      Tokens =
          Code.spanOf(E->IgnoreParens()->getSourceRange()).value_or(Tokens);
    return ArrayRef(Code.Tokens).slice(Tokens.Begin, Tokens.End - Tokens.Begin);
  }

  bool matchOne(Span Left, Span Tokens) {
    auto Try = [&](Role Is, unsigned End, const DynTypedNode &AST,
                   std::optional<size_t> Node) {
      Span Taken{Tokens.Begin, End};
      return attempt([&] {
        return bind(Items[Left.Begin],
                    {Is, Taken, placeOf(Taken), AST, Node}) &&
               match({Left.Begin + 1, Left.End}, {End, Tokens.End});
      });
    };
    // A type's node leaves its qualifiers out.
    unsigned Start = Tokens.Begin;
    while (Start < Tokens.End && isQualifier(Code.Tokens[Start]))
      ++Start;
    bool IsNode = false;
    for (size_t I : nodesAt({Start, Tokens.End})) {
      const SyntaxNode &Node = Code.Nodes[I];
      if (Start != Tokens.Begin && Node.Is != Role::Type)
        continue;
      unsigned End = Node.Tokens.End;
      IsNode |= End == Start + 1;
      for (;; ++End) {
        if (Try(Node.Is, End, Node.AST, I))
          return true;
        if (Node.Is != Role::Type || End == Tokens.End ||
            !isQualifier(Code.Tokens[End]))
          break;
      }
    }
    if (Start != Tokens.Begin)
      return llvm::any_of(nodesAt(Tokens), [&](size_t I) {
        const SyntaxNode &Node = Code.Nodes[I];
        return Try(Node.Is, Node.Tokens.End, Node.AST, I);
      });
    return !IsNode && Code.Tokens[Start].Kind == tok::identifier &&
           Try(Role::Name, Start + 1, declarationAt(Code.Tokens[Start].Loc),
               std::nullopt);
  }

  /// What is declared there, or the member that is named there.
  DynTypedNode declarationAt(SourceLocation Loc) const {
    for (size_t I = Result.Root; I < ScopeEnd; ++I) {
      const DynTypedNode &AST = Code.Nodes[I].AST;
      if (const auto *D = AST.get<ValueDecl>(); D && D->getLocation() == Loc)
        return AST;
      if (const auto *Member = AST.get<MemberExpr>();
          Member && Member->getMemberLoc() == Loc)
        return DynTypedNode::create(*Member->getMemberDecl());
    }
    return {};
  }

  /// As few whole nodes as will do.
  bool matchMany(Span Left, Span Tokens) {
    const PatternItem &Item = Items[Left.Begin];
    Span Rest{Left.Begin + 1, Left.End};
    if (!Rest.empty() && Items[Rest.Begin].Kind == tok::comma && attempt([&] {
          return bind(Item, {}) && match({Rest.Begin + 1, Rest.End}, Tokens);
        }))
      return true;
    for (unsigned End = Rest.empty() ? Tokens.End : Tokens.Begin;
         End <= Tokens.End;) {
      Span Taken{Tokens.Begin, End};
      if (attempt([&] {
            return bind(Item, {Role::Sequence, Taken, placeOf(Taken)}) &&
                   match(Rest, {End, Tokens.End});
          }))
        return true;
      if (End == Tokens.End)
        break;
      unsigned Next = std::max(End, Code.Tokens[End].Closer) + 1;
      for (size_t I : nodesAt({End, Tokens.End}))
        Next = std::max(Next, Code.Nodes[I].Tokens.End);
      End = Next;
    }
    return false;
  }

  const Pattern &Wanted;
  const std::vector<PatternItem> &Items;
  const Syntax &Code;
  size_t ScopeEnd;
  /// The macro whose arguments are being matched.
  FileID Macro;
  Match Result;
  std::vector<std::string> BoundHere;
};

/// Where a match that starts with a statement or a declaration can end, each
/// with the end of the nodes that it then covers.
std::vector<std::pair<unsigned, size_t>>
statementEnds(const Pattern &Wanted, const Syntax &Code, size_t Root) {
  const SyntaxNode &Node = Code.Nodes[Root];
  const PatternItem &First = Wanted.Items[0];
  bool IsMacro = First.Is == Form::Name &&
                 Code.Tokens[Node.Tokens.Begin].Loc.isMacroID() &&
                 expansionAt(Code, Node.Tokens.Begin, First.Text);
  bool IsWhole = Wanted.hasStatements();
  if (!IsWhole && (!(Wanted.startsStatement() || IsMacro) ||
                   (Node.AST.get<Expr>() && !IsMacro)))
    return {};
  auto Ends = [&](const SyntaxNode &Last, tok::TokenKind Kind) {
    return Code.Tokens[Last.Tokens.End - 1].Kind == Kind;
  };
  // One of several that share their type cannot be told from the rest.
  if (Node.Is == Role::Declaration && !Node.AST.get<ParmVarDecl>() &&
      !Ends(Node, tok::semi) && !Ends(Node, tok::r_brace))
    return {};

  std::vector<std::pair<unsigned, size_t>> Result;
  for (std::optional<size_t> I = Root; I;
       I = IsWhole || IsMacro ? Code.nextStatement(*I) : std::nullopt) {
    const SyntaxNode &Last = Code.Nodes[*I];
    Result.emplace_back(Last.Tokens.End, Last.SubtreeEnd);
    if (!IsWhole && Ends(Last, tok::semi) &&
        !(*I == Root && Last.AST.get<Expr>()))
      Result.emplace_back(Last.Tokens.End - 1, Last.SubtreeEnd);
  }
  if (const auto *Function = Node.AST.get<FunctionDecl>();
      Function && Function->doesThisDeclarationHaveABody() &&
      Function->getBody())
    if (auto Body = Code.spanOf(Function->getBody()->getSourceRange()))
      Result.emplace_back(Body->Begin, Node.SubtreeEnd);
  return Result;
}

} // namespace

std::optional<Match> matchAt(const Pattern &Wanted, const Syntax &Code,
                             size_t Root,
                             const std::map<std::string, Binding> &Known) {
  const SyntaxNode &Node = Code.Nodes[Root];
  const PatternItem &First = Wanted.Items[0];
  // Most nodes fail at their first token.
  const CodeToken &Start = Code.Tokens[Node.Tokens.Begin];
  if (First.Is == Form::Name && Start.Loc.isFileID() && !isSpecifier(Start) &&
      Start.Kind != tok::l_paren && Start.Kind != tok::coloncolon &&
      Start.Text != withoutQualifiers(First.Text) &&
      (Node.Tokens.End == Node.Tokens.Begin + 1 ||
       Code.Tokens[Node.Tokens.Begin + 1].Kind != tok::coloncolon))
    return std::nullopt;

  if (Node.Is == Role::Expression || Node.Is == Role::Type)
    return Matcher(Wanted, Code, Root, Node.SubtreeEnd, Known).run(Node.Tokens);
  for (auto [End, ScopeEnd] : statementEnds(Wanted, Code, Root))
    for (unsigned Begin = Node.Tokens.Begin; Begin < End; ++Begin) {
      if (auto Found =
              Matcher(Wanted, Code, Root, ScopeEnd, Known).run({Begin, End}))
        return Found;
      if (!isSpecifier(Code.Tokens[Begin]))
        break;
    }
  return std::nullopt;
}

bool mayOccur(const Pattern &Wanted, const ASTContext &Context) {
  return llvm::all_of(Wanted.Items, [&](const PatternItem &Item) {
    return Item.Is != Form::Name ||
           Context.Idents.find(withoutQualifiers(Item.Text)) !=
               Context.Idents.end();
  });
}

} // namespace curewrite::rules
