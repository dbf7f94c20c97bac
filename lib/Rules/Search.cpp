#include "Search.h"

#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/Model/MatcherParser.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::rules {
namespace {

Stretch stretchOf(Span Tokens, const Syntax &Code) {
  const CodeToken &First = Code.Tokens[Tokens.Begin],
                  &Last = Code.Tokens[Tokens.End - 1];
  return {{First.Loc, Last.Loc}, First.SignsBefore, Last.SignsAfter};
}

std::optional<Match>
fromBoundNodes(const std::map<std::string, DynTypedNode> &Nodes,
               const DynTypedNode &RootNode, const Syntax &Code) {
  auto Root = Code.find(RootNode);
  if (!Root)
    return std::nullopt;
  Match Found{*Root, Code.Nodes[*Root].Tokens,
              stretchOf(Code.Nodes[*Root].Tokens, Code)};
  std::vector<std::pair<Span, std::string>> Within;
  for (const auto &[Name, AST] : Nodes) {
    auto Index = Code.find(AST);
    if (!Index)
      continue;
    const SyntaxNode &Node = Code.Nodes[*Index];
    Found.Bound[Name] = {Node.Is, Node.Tokens, stretchOf(Node.Tokens, Code),
                         Node.AST, Index};
    if (*Index >= *Root && *Index < Code.Nodes[*Root].SubtreeEnd)
      Within.emplace_back(Node.Tokens, Name);
  }
  std::ranges::sort(Within, {}, [](const auto &Each) {
    return std::tuple(Each.first.Begin, ~Each.first.End, Each.second);
  });
  unsigned Taken = 0;
  for (const auto &[Tokens, Name] : Within)
    if (Tokens.Begin >= Taken) {
      Found.Pieces.push_back({"$" + Name, Found.Bound[Name].Place, true});
      Taken = Tokens.End;
    }
  return Found;
}

std::vector<Match> matchSyntax(const Rule &R, const Syntax &Code) {
  std::vector<Match> All;
  if (R.Matcher)
    for (const MatcherResult &Each : runMatcher(*R.Matcher, Code.Context))
      if (auto Found = fromBoundNodes(Each.Bound, Each.Root, Code))
        All.push_back(std::move(*Found));
  for (size_t Root = 0; Root < Code.Nodes.size(); ++Root) {
    // A local variable is matched as its statement.
    auto Parent = Code.Nodes[Root].Parent;
    if (Code.Nodes[Root].Is == Role::Declaration && Parent &&
        Code.Nodes[*Parent].AST.get<DeclStmt>())
      continue;
    for (const Pattern &Wanted : R.Patterns)
      if (auto Found = matchAt(Wanted, Code, Root)) {
        All.push_back(std::move(*Found));
        break;
      }
  }
  return All;
}

bool isInSystemMacro(const Match &Found, const Syntax &Code) {
  const SourceManager &SM = Code.Context.getSourceManager();
  auto IsSystem = [&](SourceLocation Loc) {
    return SM.isInSystemHeader(SM.getSpellingLoc(Loc));
  };
  if (!IsSystem(Found.Whole.Range.getBegin()) &&
      !IsSystem(Found.Whole.Range.getEnd()) &&
      llvm::none_of(Found.Pieces, [&](const Piece &P) {
        return !P.IsPlaceholder && IsSystem(P.Place.Range.getBegin());
      }))
    return false;
  auto Written = spellAll(Found, Code.Context);
  return !Written || llvm::none_of(Code.Log.files(), [&](FileID File) {
    return pathOf(SM, File) == Written->front().File;
  });
}

bool isInstantiated(const SyntaxNode &Node, const Syntax &Code) {
  return llvm::any_of(Code.startingAt(Node.Tokens.Begin), [&](size_t I) {
    return Code.Nodes[I].From == Origin::Instance &&
           Code.Nodes[I].Tokens == Node.Tokens;
  });
}

} // namespace

Matches findMatches(const Rule &R, const Syntax &Code) {
  Matches Result;
  for (Match &Found : matchSyntax(R, Code)) {
    const SyntaxNode &Root = Code.Nodes[Found.Root];
    bool IsPattern = Root.From == Origin::Template;
    if (isInSystemMacro(Found, Code) ||
        (IsPattern && !R.Matcher && isInstantiated(Root, Code)))
      continue;
    if (meetsConditions(R, Found, Code))
      Result.Accepted.push_back(std::move(Found));
    else if (!IsPattern)
      Result.Rejected.push_back(std::move(Found));
  }
  return Result;
}

SourceLocation placeOf(const Match &Found, const Syntax &Code) {
  const auto *Named = Code.Nodes[Found.Root].AST.get<NamedDecl>();
  return Named ? Named->getLocation() : Found.Whole.Range.getBegin();
}

std::string messageFor(const Rule &R, const Match &Found, const Syntax &Code) {
  constexpr size_t MaxLength = 80;
  return fillIn(R.Info.Message, [&](StringRef Name) {
    auto Value = Found.Bound.find(Name.str());
    std::string Text =
        Value == Found.Bound.end() ? "" : textOf(Value->second, Found, Code);
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Text, Words);
    std::string Line = llvm::join(Words, " ");
    return Line.size() > MaxLength
               ? Line.substr(0, Line.rfind(' ', MaxLength)) + "..."
               : Line;
  });
}

} // namespace curewrite::rules
