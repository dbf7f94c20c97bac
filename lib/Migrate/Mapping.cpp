#include "cu-rewrite/Migrate/Mapping.h"

#include "cu-rewrite/Support/Cache.h"
#include "cu-rewrite/Support/Yaml.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {
namespace {

constexpr int FormatVersion = 1;

std::string text(const YAML::Node &Map, const char *Key) {
  return Map[Key].as<std::string>("");
}

std::vector<std::string> words(const YAML::Node &Map, const char *Key) {
  std::string All = text(Map, Key);
  llvm::SmallVector<StringRef> Parts;
  llvm::SplitString(All, Parts);
  return {Parts.begin(), Parts.end()};
}

NewArgument readArgument(StringRef Text) {
  auto [Before, After] = Text.split('$');
  unsigned Old = 0;
  if (After.consumeInteger(10, Old))
    return {Text.str()};
  return {Before.str(), Old, After.str()};
}

class Reader {
public:
  Reader(Mapping &Map, bool KeepCompatible)
      : Map(Map), Mode(KeepCompatible ? "compatible" : "native") {}

  void read(const YAML::Node &Root) {
    requireKeys(Root,
                {"version", "names", "headers", "calls", "properties", "warp"});
    if (Root["version"].as<int>(0) != FormatVersion)
      throw YAML::Exception(Root.Mark(), "expected 'version: 1'");
    for (const YAML::Node &Group : Root["names"])
      for (auto &[Name, Rule] : rulesOf(Group)) {
        if (Name.find_first_of("*[") != std::string::npos)
          Map.NamePatterns.emplace_back(pattern(Group, Name), std::move(Rule));
        else if (!Map.Names.try_emplace(known(Name), std::move(Rule)).second)
          throw YAML::Exception(Group.Mark(), "'" + Name + "' is given twice");
      }
    for (const YAML::Node &Group : Root["headers"])
      for (auto &[Name, Rule] : rulesOf(Group))
        Map.Headers.emplace_back(pattern(Group, Name), std::move(Rule));
    for (const YAML::Node &Call : Root["calls"])
      readCall(Call);
    for (const auto &Pair : Root["properties"])
      Map.Properties[known(Pair.first.Scalar())] = Pair.second.Scalar();
    for (const auto &Pair : Root["warp"])
      Map.WarpFunctions[known(Pair.first.Scalar())] = Pair.second.Scalar();
  }

private:
  StringRef known(StringRef Name) {
    Map.Words.insert_range(llvm::split(Name, "::"));
    return Name;
  }

  llvm::GlobPattern pattern(const YAML::Node &At, StringRef Text) {
    auto Pattern = llvm::GlobPattern::create(
        Map.PatternTexts.insert(Text).first->getKey());
    if (!Pattern)
      throw YAML::Exception(At.Mark(), toString(Pattern.takeError()));
    return *Pattern;
  }

  std::vector<std::pair<std::string, NameRule>>
  rulesOf(const YAML::Node &Group) const {
    requireKeys(Group,
                {"list", "from", "to", "all", "pairs", "tested", "needs",
                 "advice", "warning", "kind", "common", "deprecated", "mode"});
    std::vector<std::pair<std::string, NameRule>> Rules;
    if (Group["mode"].as<std::string>(Mode) != Mode)
      return Rules;
    auto Add = [&](const std::string &Name, const std::string &To) {
      Rules.emplace_back(
          Name, NameRule{To, text(Group, "tested"), text(Group, "needs"),
                         text(Group, "advice"), text(Group, "warning"),
                         text(Group, "kind"), Group["common"].as<bool>(false),
                         Group["deprecated"].as<bool>(false)});
    };
    for (const std::string &Rest : words(Group, "list"))
      Add(text(Group, "from") + Rest,
          Group["to"] ? text(Group, "to") + Rest : text(Group, "all"));
    for (const auto &Pair : Group["pairs"])
      Add(Pair.first.Scalar(), Pair.second.Scalar());
    return Rules;
  }

  void readCall(const YAML::Node &Call) {
    requireKeys(Call, {"list", "parameters", "given", "integer", "template",
                       "c", "arguments", "to", "needs", "loses", "refuse"});
    CallRule Rule{.Parameters = Call["parameters"].as<unsigned>(),
                  .OnlyTemplate = Call["template"].as<bool>(false),
                  .OnlyC = Call["c"].as<bool>(false),
                  .To = text(Call, "to"),
                  .Needs = text(Call, "needs"),
                  .Loses = text(Call, "loses"),
                  .RefusesLoss = Call["refuse"].as<bool>(false)};
    Rule.Given =
        Call["given"].as<std::vector<unsigned>>(std::vector{Rule.Parameters});
    if (Call["integer"])
      Rule.Integer = Call["integer"].as<unsigned>();
    std::string Arguments = text(Call, "arguments");
    for (StringRef Argument : llvm::split(Arguments, ','))
      Rule.Arguments.push_back(readArgument(Argument.trim()));
    if (Rule.Arguments.front().Old != 0U)
      throw YAML::Exception(Call.Mark(), "the arguments must begin with $0");
    for (const std::string &Name : words(Call, "list"))
      Map.Calls[known(Name)].push_back(Rule);
  }

  Mapping &Map;
  std::string Mode;
};

const NameRule *
firstMatch(llvm::ArrayRef<std::pair<llvm::GlobPattern, NameRule>> Rules,
           StringRef Name) {
  for (const auto &[Pattern, Rule] : Rules)
    if (Pattern.match(Name))
      return &Rule;
  return nullptr;
}

} // namespace

const NameRule *Mapping::find(StringRef Name) const {
  auto Found = Names.find(Name);
  return Found == Names.end() ? nullptr : &Found->second;
}

const NameRule *Mapping::findByPattern(StringRef Name) const {
  return firstMatch(NamePatterns, Name);
}

const NameRule *Mapping::findHeader(StringRef Name) const {
  return firstMatch(Headers, Name);
}

llvm::Expected<Mapping> loadMapping(const Path &Folder, bool KeepCompatible) {
  std::error_code Unreadable;
  std::set<Path> Files;
  for (const auto &Entry :
       std::filesystem::directory_iterator(Folder, Unreadable))
    if (Entry.path().extension() == ".yaml")
      Files.insert(Entry);
  if (Unreadable)
    return llvm::createFileError(Folder.string(), Unreadable);

  Mapping Map;
  for (const Path &File : Files) {
    if (llvm::Error Error = readYaml(File, [&](const YAML::Node &Root) {
          Reader(Map, KeepCompatible).read(Root);
        }))
      return Error;
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Map.Digest = digest({Map.Digest, *Text});
  }
  return Map;
}

} // namespace curewrite
