#include "cu-rewrite/Inspect/Query.h"

#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/Model/MatcherParser.h"
#include "cu-rewrite/Support/Json.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using ast_matchers::MatchFinder;

namespace curewrite {
namespace {

constexpr StringRef RootName = "cu-rewrite root";

MatchedNode describe(const DynTypedNode &Node, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SourceRange Range = Node.getSourceRange();
  const auto *Named = Node.get<NamedDecl>();
  MatchedNode Result{
      errorAt(SM, Named ? Named->getLocation() : Range.getBegin(), "", ""),
      Node.getNodeKind().asStringRef().str()};
  Result.At.Level = Severity::Note;
  for (CharSourceRange Text :
       {CharSourceRange::getTokenRange(Range), SM.getExpansionRange(Range)})
    if (Result.Text.empty() && Range.isValid())
      Result.Text = Lexer::getSourceText(Text, SM, Context.getLangOpts());
  return Result;
}

struct Gatherer : MatchFinder::MatchCallback {
  void run(const MatchFinder::MatchResult &Result) override {
    const DynTypedNode &Root = Result.Nodes.getMap().find(RootName)->second;
    SourceLocation Start = Root.getSourceRange().getBegin();
    if (Start.isInvalid() || Result.SourceManager->isInSystemHeader(Start))
      return;
    QueryMatch &Match = Matches.emplace_back(describe(Root, *Result.Context));
    for (const auto &[Name, Node] : Result.Nodes.getMap())
      if (Name != RootName)
        Match.Bound[Name] = describe(Node, *Result.Context);
  }

  std::vector<QueryMatch> Matches;
};

std::vector<std::tuple<Place, Place, StringRef, StringRef>>
keyOf(const QueryMatch &Match) {
  std::vector<std::tuple<Place, Place, StringRef, StringRef>> Key;
  auto Add = [&](const MatchedNode &Node) {
    const Diagnostic &Use = Node.At.Notes.empty() ? Node.At : Node.At.Notes[0];
    Key.emplace_back(Place{Use.File, Use.Line, Use.Column},
                     Place{Node.At.File, Node.At.Line, Node.At.Column},
                     Node.Kind, Node.Text);
  };
  Add(Match.Root);
  llvm::for_each(llvm::make_second_range(Match.Bound), Add);
  return Key;
}

llvm::json::Object toJSON(const MatchedNode &Node) {
  return llvm::json::Object{{"file", jsonText(Node.At.File)},
                            {"line", Node.At.Line},
                            {"column", Node.At.Column},
                            {"kind", Node.Kind},
                            {"text", jsonText(Node.Text)}};
}

} // namespace

llvm::Expected<Query> Query::parse(StringRef Text) {
  auto Parsed = parseMatcher(Text);
  if (!Parsed)
    return Parsed.takeError();
  Parsed->setAllowBind(true);
  auto Bound = Parsed->tryBind(RootName);
  Gatherer Unused;
  if (!Bound || !MatchFinder().addDynamicMatcher(*Bound, &Unused))
    return failure("the matcher must start with a kind of declaration, "
                   "statement or type, such as callExpr(...)");
  return Query(*Bound);
}

std::vector<QueryMatch> Query::run(const ParsedFile &Parsed) const {
  limitToUserCode(Parsed.context());
  Gatherer Found;
  MatchFinder Finder;
  Finder.addDynamicMatcher(Matcher, &Found);
  Finder.matchAST(Parsed.context());
  return std::move(Found.Matches);
}

void sortAndMerge(std::vector<QueryMatch> &Matches) {
  llvm::sort(Matches, [](auto &A, auto &B) { return keyOf(A) < keyOf(B); });
  auto Repeated = std::ranges::unique(Matches, {}, keyOf);
  Matches.erase(Repeated.begin(), Repeated.end());
}

void print(const QueryMatch &Match, raw_ostream &OS) {
  Diagnostic Message = Match.Root.At;
  Message.Message = Match.Root.Kind + " matches";
  Message.Name = "query";
  for (const auto &[Name, Node] : Match.Bound) {
    Message.Notes.push_back(Node.At);
    Message.Notes.back().Message = "'" + Name + "' is this " + Node.Kind;
  }
  print(Message, OS);
}

llvm::json::Value toJSON(const QueryMatch &Match) {
  llvm::json::Object Fields = toJSON(Match.Root), Bound;
  for (const auto &[Name, Node] : Match.Bound)
    Bound[jsonText(Name).getAsString().value_or("").str()] = toJSON(Node);
  Fields["bindings"] = std::move(Bound);
  return Fields;
}

} // namespace curewrite
