#include "cu-rewrite/Inspect/Query.h"

#include "cu-rewrite/Model/MatcherParser.h"
#include "cu-rewrite/Support/Json.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace curewrite {
namespace {

MatchedNode describe(const rules::MatchedCode &Code, const SourceManager &SM) {
  MatchedNode Result{errorAt(SM, Code.Loc, "", ""), Code.Kind, Code.Text};
  Result.At.Level = Severity::Note;
  return Result;
}

MatchedNode describe(const DynTypedNode &Node, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SourceRange Range = Node.getSourceRange();
  const auto *Named = Node.get<NamedDecl>();
  rules::MatchedCode Code{Node.getNodeKind().asStringRef().str(),
                          Named ? Named->getLocation() : Range.getBegin()};
  for (CharSourceRange Text :
       {CharSourceRange::getTokenRange(Range), SM.getExpansionRange(Range)})
    if (Code.Text.empty() && Range.isValid())
      Code.Text = Lexer::getSourceText(Text, SM, Context.getLangOpts());
  return describe(Code, SM);
}

std::vector<std::tuple<Place, Place, StringRef, StringRef>>
keyOf(const QueryMatch &Match) {
  std::vector<std::tuple<Place, Place, StringRef, StringRef>> Key;
  auto Add = [&](const MatchedNode &Node, StringRef Label) {
    const Diagnostic &Use = Node.At.Notes.empty() ? Node.At : Node.At.Notes[0];
    Key.emplace_back(Place{Use.File, Use.Line, Use.Column},
                     Place{Node.At.File, Node.At.Line, Node.At.Column}, Label,
                     Node.Text);
  };
  Add(Match.Root, Match.Rule.empty() ? Match.Root.Kind : Match.Rule);
  for (const auto &[Name, Node] : Match.Bound)
    Add(Node, Match.Rule.empty() ? Node.Kind : Name);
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

llvm::Expected<Query> Query::parse(StringRef Text, QueryForm Form) {
  if (Form == QueryForm::Guess) {
    std::error_code Unreadable;
    bool IsFile =
        Text.ends_with(".yaml") || Text.ends_with(".yml") ||
        (Text.contains('/') && is_directory(Path(Text.str()), Unreadable));
    Form = IsFile                   ? QueryForm::Rules
           : looksLikeMatcher(Text) ? QueryForm::Matcher
                                    : QueryForm::Pattern;
  }
  Query Result;
  if (llvm::Error Error =
          Form == QueryForm::Rules ? Result.Rules.add(Text.str())
          : Form == QueryForm::Pattern
              ? Result.Rules.addPattern(Text)
              : parseSearchMatcher(Text).moveInto(Result.Matcher))
    return Error;
  return Result;
}

std::vector<QueryMatch> Query::run(const ParsedFile &Parsed) const {
  ASTContext &Context = Parsed.context();
  std::vector<QueryMatch> Matches;
  if (Matcher)
    for (const MatcherResult &Found : runMatcher(*Matcher, Context)) {
      QueryMatch &Match = Matches.emplace_back(describe(Found.Root, Context));
      for (const auto &[Name, Node] : Found.Bound)
        Match.Bound[Name] = describe(Node, Context);
    }
  for (const rules::Hit &Found : Rules.search(Context, Parsed.log())) {
    QueryMatch &Match =
        Matches.emplace_back(describe(Found.Whole, Parsed.sources()));
    Match.Rule = Found.Rule->Name;
    Match.Message = Found.Message;
    for (const auto &[Name, Code] : Found.Bound)
      Match.Bound[Name] = describe(Code, Parsed.sources());
  }
  return Matches;
}

void sortAndMerge(std::vector<QueryMatch> &Matches) {
  llvm::sort(Matches, [](auto &A, auto &B) { return keyOf(A) < keyOf(B); });
  auto Repeated = std::ranges::unique(Matches, {}, keyOf);
  Matches.erase(Repeated.begin(), Repeated.end());
}

void print(const QueryMatch &Match, raw_ostream &OS) {
  Diagnostic Message = Match.Root.At;
  Message.Message =
      Match.Message.empty() ? Match.Root.Kind + " matches" : Match.Message;
  Message.Name = Match.Rule.empty() ? "query" : Match.Rule;
  // What a placeholder stands for is plain from the line.
  if (Match.Rule.empty())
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
  if (!Match.Message.empty()) {
    Fields["rule"] = Match.Rule;
    Fields["message"] = jsonText(Match.Message);
  }
  return Fields;
}

} // namespace curewrite
