#include "Rule.h"
#include "cu-rewrite/Model/MatcherParser.h"
#include "cu-rewrite/Support/Cache.h"
#include "cu-rewrite/Support/Wording.h"
#include "cu-rewrite/Support/Yaml.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using llvm::Twine;

namespace curewrite::rules {
namespace {

constexpr int FormatVersion = 1;
/// An alias can make a condition hold itself.
constexpr unsigned MaxNegations = 8;

[[noreturn]] void refuse(const YAML::Node &At, const Twine &Cause) {
  throw YAML::Exception(At.Mark(), Cause.str());
}

std::string text(const YAML::Node &Value) {
  if (!Value.IsScalar())
    refuse(Value, "expected text here; put it in quotes if it has ': ' or "
                  "starts with a sign such as '{', '[', '*' or '&'");
  return Value.Scalar();
}

/// One item can stand for a list of it.
std::vector<YAML::Node> items(const YAML::Node &Value) {
  if (!Value)
    return {};
  return Value.IsSequence()
             ? std::vector<YAML::Node>(Value.begin(), Value.end())
             : std::vector{Value};
}

size_t choice(const YAML::Node &Value, llvm::ArrayRef<StringRef> Known) {
  std::string Word = text(Value);
  if (!llvm::is_contained(Known, Word))
    refuse(Value, "'" + Word + "' is none of: " + llvm::join(Known, ", ") +
                      didYouMean(Word, Known));
  return llvm::find(Known, Word) - Known.begin();
}

std::optional<bool> flag(const YAML::Node &Value) {
  return Value ? std::optional(choice(Value, {"false", "true"}) == 1)
               : std::nullopt;
}

std::optional<double> number(const YAML::Node &Value) {
  if (!Value)
    return std::nullopt;
  std::string Text = text(Value);
  int64_t Whole = 0;
  double Real = 0;
  if (!StringRef(Text).getAsInteger(0, Whole))
    return static_cast<double>(Whole);
  if (StringRef(Text).getAsDouble(Real))
    refuse(Value, "'" + Text + "' is no number");
  return Real;
}

template <class T>
T orRefuse(llvm::Expected<T> Read, const YAML::Node &At, StringRef What) {
  if (!Read)
    refuse(At, What + toString(Read.takeError()));
  return std::move(*Read);
}

std::vector<Pattern> patterns(const YAML::Node &Value) {
  std::vector<Pattern> All;
  for (const YAML::Node &Each : items(Value))
    All.push_back(orRefuse(parsePattern(text(Each)), Each, "in the pattern, "));
  return All;
}

std::vector<std::string> choices(const YAML::Node &Value,
                                 llvm::ArrayRef<StringRef> Known) {
  std::vector<std::string> All;
  for (const YAML::Node &Each : items(Value))
    All.push_back(Known[choice(Each, Known)].str());
  return All;
}

Condition condition(const YAML::Node &Map, unsigned Depth = 0) {
  requireKeys(Map, {"type", "kind", "space", "constant", "value", "min", "max",
                    "thread-dependent", "side-effects", "text", "pattern",
                    "contains", "matcher", "not"});
  Condition C;
  C.Types = patterns(Map["type"]);
  C.Patterns = patterns(Map["pattern"]);
  C.Contains = patterns(Map["contains"]);
  C.Kinds = choices(Map["kind"], TypeKinds);
  C.Spaces = choices(Map["space"], Spaces);
  C.IsConstant = flag(Map["constant"]);
  C.IsThreadDependent = flag(Map["thread-dependent"]);
  C.Value = number(Map["value"]);
  C.Least = number(Map["min"]);
  C.Most = number(Map["max"]);
  if (YAML::Node Effects = Map["side-effects"]) {
    C.IgnoresSideEffects = choice(Effects, {"false", "true", "ignore"}) == 2;
    if (!C.IgnoresSideEffects)
      C.HasSideEffects = flag(Effects);
  }
  if (YAML::Node Text = Map["text"])
    if (std::string Problem;
        !C.Text.emplace("^(" + text(Text) + ")$").isValid(Problem))
      refuse(Text, "in the regular expression, " + Problem);
  if (YAML::Node Matcher = Map["matcher"])
    C.Matcher = orRefuse(parseSearchMatcher(text(Matcher)), Matcher, "");
  if (YAML::Node Not = Map["not"]) {
    if (Depth == MaxNegations)
      refuse(Not,
             "'not' may be nested at most " + Twine(MaxNegations) + " deep");
    C.Not = std::make_unique<Condition>(condition(Not, Depth + 1));
  }
  return C;
}

class RuleReader {
public:
  RuleReader(const Path &File, const YAML::Node &Map) : File(File), Map(Map) {}

  std::shared_ptr<Rule> read() {
    requireKeys(Map, {"name", "message", "summary", "explanation", "severity",
                      "pattern", "matcher", "context", "inside", "not-inside",
                      "where", "replace", "includes", "safe", "examples"});
    readSearch();
    readDescription();
    readConditions();
    readFix();
    readExamples();
    return R;
  }

private:
  void readSearch() {
    R->Patterns = patterns(Map["pattern"]);
    if (R->Patterns.empty() == !Map["matcher"])
      refuse(Map, "a rule has either a 'pattern' or a 'matcher'");
    if (YAML::Node Matcher = Map["matcher"])
      R->Matcher =
          orRefuse(parseSearchMatcher(text(Matcher), &Names), Matcher, "");
    if (R->Patterns.empty())
      return;
    for (const PatternItem &Item : R->Patterns[0].Items)
      if (Item.isPlaceholder() && !Item.Text.empty() &&
          llvm::all_of(R->Patterns,
                       [&](const Pattern &P) { return P.binds(Item.Text); }))
        Names.insert(Item.Text);
  }

  void requireBound(StringRef Name, const YAML::Node &At) const {
    if (Names.contains(Name.str()))
      return;
    std::vector<StringRef> Known(Names.begin(), Names.end());
    refuse(At, "'$" + (Name.empty() ? "_" : Name) + "' is not bound by " +
                   (R->Matcher               ? "the matcher"
                    : R->Patterns.size() > 1 ? "every pattern"
                                             : "the pattern") +
                   didYouMean(Name, Known));
  }

  void readDescription() {
    RuleInfo &Info = R->Info;
    if (!Map["name"])
      refuse(Map, "the rule has no 'name'");
    Info.Name = text(Map["name"]);
    Info.Place = placeOf(File, Map["name"].Mark());
    if (Info.Name.empty() || !llvm::isAlpha(Info.Name[0]) ||
        !llvm::all_of(Info.Name, [](char C) {
          return llvm::isAlnum(C) || C == '-' || C == '_' || C == '.';
        }))
      refuse(Map["name"], "a name starts with a letter, and has only letters, "
                          "digits, '-', '_' and '.'");
    Info.Message = Map["message"] ? StringRef(text(Map["message"])).trim().str()
                                  : "this matches the rule";
    fillIn(Info.Message, [&](StringRef Name) {
      requireBound(Name, Map["message"]);
      return "";
    });
    Info.Summary = Map["summary"] ? text(Map["summary"]) : Info.Message;
    if (Map["explanation"])
      Info.Explanation = text(Map["explanation"]);
    if (Map["severity"])
      Info.Level =
          static_cast<Severity>(choice(Map["severity"], SeverityNames));
  }

  void readConditions() {
    if (Map["context"])
      R->Context = static_cast<Where>(
          choice(Map["context"], {"any", "host", "device", "kernel"}));
    R->Info.IsForDevice = R->Context >= Where::Device;
    R->Inside = patterns(Map["inside"]);
    R->NotInside = patterns(Map["not-inside"]);
    YAML::Node Conditions = Map["where"];
    if (!Conditions)
      return;
    if (!Conditions.IsMap())
      refuse(Conditions, "'where' has a key for each placeholder");
    for (const auto &Entry : Conditions) {
      std::string Name =
          StringRef(text(Entry.first)).ltrim('$').rtrim('.').str();
      requireBound(Name, Entry.first);
      if (!R->Conditions.emplace(Name, condition(Entry.second)).second)
        refuse(Entry.first, "'" + Name + "' is given twice");
    }
  }

  void readFix() {
    YAML::Node Replace = Map["replace"];
    if (!Replace) {
      for (const char *Key : {"includes", "safe"})
        if (Map[Key])
          refuse(Map[Key], Twine("'") + Key + "' needs a 'replace'");
      return;
    }
    if (Replace.IsNull())
      refuse(Map, "'replace' has no text; write \"\" to delete the match");
    R->Replacement = orRefuse(parseReplacement(text(Replace)), Replace,
                              "in the replacement, ");
    for (const PatternItem &Item : R->Replacement->Items)
      if (Item.isPlaceholder())
        requireBound(Item.Text, Replace);
    for (const YAML::Node &Each : items(Map["includes"])) {
      std::string Header = text(Each);
      if (!Header.starts_with('<') && !Header.starts_with('"'))
        Header = '"' + Header + '"';
      if (Header.size() < 3 ||
          Header.back() != (Header[0] == '<' ? '>' : '"') ||
          Header.find_first_of("<>\"\r\n", 1) != Header.size() - 1)
        refuse(Each, "write a header as <name> or as name");
      R->Includes.push_back(Header);
    }
    R->Info.HasFix = true;
    R->Info.IsSafe = flag(Map["safe"]).value_or(false);
  }

  void readExamples() {
    const YAML::Node All = Map["examples"];
    if (!All)
      return;
    requireKeys(All, {"prelude", "valid", "invalid"});
    if (All["prelude"])
      R->Info.Prelude = text(All["prelude"]);
    for (const YAML::Node &Each : items(All["valid"]))
      R->Info.Examples.push_back(
          {text(Each), false, {}, placeOf(File, Each.Mark())});
    for (const YAML::Node &Each : items(All["invalid"])) {
      Example Invalid{"", true, {}, placeOf(File, Each.Mark())};
      if (Each.IsMap()) {
        requireKeys(Each, {"code", "fixed"});
        if (!Each["code"])
          refuse(Each, "the example has no 'code'");
        if (Each["fixed"])
          Invalid.Fixed = text(Each["fixed"]);
      }
      Invalid.Code = text(Each.IsMap() ? Each["code"] : Each);
      R->Info.Examples.push_back(std::move(Invalid));
    }
  }

  const Path &File;
  const YAML::Node &Map;
  std::shared_ptr<Rule> R = std::make_shared<Rule>();
  std::set<std::string> Names;
};

} // namespace

std::string fillIn(StringRef Text,
                   llvm::function_ref<std::string(StringRef)> ValueOf) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Name = Text.substr(1).take_while(
        [](char C) { return llvm::isAlnum(C) || C == '_'; });
    if (Text[0] != '$' || Name.empty() || llvm::isDigit(Name[0])) {
      Result += Text[0];
      Text = Text.drop_front(Text.starts_with("$$") ? 2 : 1);
      continue;
    }
    Result += ValueOf(Name);
    Text = Text.drop_front(Name.size() + 1);
    Text.consume_front("...");
  }
  return Result;
}

llvm::Expected<std::vector<std::shared_ptr<const Rule>>>
readRuleFile(const Path &File) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  std::vector<std::shared_ptr<const Rule>> Rules;
  if (llvm::Error Error = readYaml(File, [&](const YAML::Node &Top) {
        // A later version may have keys that this one lacks.
        if (Top.IsMap() && Top["version"] &&
            text(Top["version"]) != std::to_string(FormatVersion))
          refuse(Top["version"], "this release reads version " +
                                     Twine(FormatVersion) +
                                     " of the rule format");
        requireKeys(Top, {"version", "rules"});
        if (!Top.IsMap() || !Top["rules"] || !Top["rules"].IsSequence())
          refuse(Top, "a rule file has 'rules', which is a list");
        for (const YAML::Node &Each : Top["rules"]) {
          std::shared_ptr<Rule> Read = RuleReader(File, Each).read();
          Read->Digest = digest({*Text, Read->Info.Name});
          Rules.push_back(std::move(Read));
        }
      }))
    return Error;
  return Rules;
}

} // namespace curewrite::rules
