#include "Search.h"
#include "cu-rewrite/Support/Cache.h"

using namespace clang;
namespace fs = std::filesystem;

namespace curewrite::rules {

llvm::Error RuleSet::add(const Path &FileOrFolder) {
  if (std::error_code Unreadable; fs::is_directory(FileOrFolder, Unreadable)) {
    std::set<Path> Files;
    for (const Path &Each : fs::directory_iterator(FileOrFolder))
      if (Each.extension() == ".yaml" || Each.extension() == ".yml")
        if (!Each.filename().string().starts_with('.') &&
            fs::is_regular_file(Each))
          Files.insert(Each);
    if (Files.empty())
      return failure("no rule file in " + displayPath(FileOrFolder));
    for (const Path &Each : Files)
      if (llvm::Error Error = add(Each))
        return Error;
    return llvm::Error::success();
  }

  auto Read = readRuleFile(FileOrFolder);
  if (!Read)
    return Read.takeError();
  for (std::shared_ptr<const Rule> &New : *Read) {
    for (const auto &Old : Rules)
      if (Old->Info.Name == New->Info.Name) {
        Diagnostic Twice = New->Info.Place;
        Twice.Message = "another rule is named '" + New->Info.Name + "'";
        Twice.Notes.push_back(noteAt(Old->Info.Place, "it is here"));
        return failure(Diagnostics{Twice});
      }
    Rules.push_back(std::move(New));
  }
  return llvm::Error::success();
}

llvm::Error RuleSet::addPattern(StringRef Text) {
  auto Parsed = parsePattern(Text);
  if (!Parsed)
    return failure("in the pattern, " + toString(Parsed.takeError()));
  auto New = std::make_shared<Rule>();
  New->Info.Name = "query";
  New->Patterns = {std::move(*Parsed)};
  New->Digest = digest(Text.str());
  Rules.push_back(std::move(New));
  return llvm::Error::success();
}

std::vector<const RuleInfo *> RuleSet::rules() const {
  std::vector<const RuleInfo *> All;
  All.reserve(Rules.size());
  for (const auto &R : Rules)
    All.push_back(&R->Info);
  return All;
}

RuleSet
RuleSet::only(llvm::function_ref<bool(const RuleInfo &)> IsWanted) const {
  RuleSet Some = *this;
  llvm::erase_if(Some.Rules, [&](const auto &R) { return !IsWanted(R->Info); });
  return Some;
}

std::string RuleSet::fingerprint() const {
  std::vector<std::string> Parts;
  Parts.reserve(Rules.size());
  for (const auto &R : Rules)
    Parts.push_back(R->Digest);
  return digest(Parts);
}

static std::vector<const Rule *>
mayMatch(ArrayRef<std::shared_ptr<const Rule>> Rules,
         const ASTContext &Context) {
  std::vector<const Rule *> Some;
  for (const auto &R : Rules)
    if (R->Matcher || llvm::any_of(R->Patterns, [&](const Pattern &P) {
          return mayOccur(P, Context);
        }))
      Some.push_back(R.get());
  return Some;
}

static MatchedCode describe(const Binding &Value, const Match &Found,
                            const Syntax &Code) {
  return {Value.Is == Role::Sequence ? "list"
          : Value.Is == Role::Name
              ? "name"
              : Value.AST.getNodeKind().asStringRef().str(),
          Value.Place.Range.getBegin(), textOf(Value, Found, Code)};
}

std::vector<Hit> RuleSet::search(ASTContext &Context,
                                 const SourceLog &Log) const {
  std::vector<const Rule *> Wanted = mayMatch(Rules, Context);
  if (Wanted.empty())
    return {};
  Syntax Code(Context, Log);
  std::vector<Hit> Hits;
  for (const Rule *R : Wanted)
    for (const Match &Found : findMatches(*R, Code).Accepted) {
      const SyntaxNode &Root = Code.Nodes[Found.Root];
      Hit &Each = Hits.emplace_back(
          &R->Info, messageFor(*R, Found, Code),
          describe({Root.Is, Found.Tokens, Found.Whole, Root.AST}, Found,
                   Code));
      Each.Whole.Loc = placeOf(Found, Code);
      for (const auto &[Name, Value] : Found.Bound)
        Each.Bound[Name] = describe(Value, Found, Code);
    }
  return Hits;
}

FindingList RuleSet::run(ASTContext &Context, const SourceLog &Log,
                         FindingList *Objections) const {
  std::vector<const Rule *> Wanted = mayMatch(Rules, Context);
  return Wanted.empty() ? FindingList()
                        : findingsOf(Wanted, Syntax(Context, Log), Objections);
}

} // namespace curewrite::rules
