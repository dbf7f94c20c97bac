#include "cu-rewrite/Rules/OpenCLRules.h"

#include "cu-rewrite/Support/Yaml.h"

using llvm::StringRef;

namespace curewrite {

bool NameSet::add(StringRef NameOrPattern) {
  StringRef Stored = Texts.insert(NameOrPattern).first->getKey();
  if (!Stored.contains('*'))
    return true;
  auto Pattern = llvm::expectedToOptional(llvm::GlobPattern::create(Stored));
  if (Pattern)
    Patterns.push_back(std::move(*Pattern));
  return Pattern.has_value();
}

bool NameSet::contains(StringRef Name) const {
  return Texts.contains(Name) ||
         llvm::any_of(Patterns, [&](const llvm::GlobPattern &P) {
           return P.match(Name);
         });
}

const FunctionRule *OpenCLRules::findFunction(StringRef Name) const {
  auto Find = [&](StringRef Key) {
    auto Found = Functions.find(Key);
    return Found == Functions.end() ? nullptr : &Found->second;
  };
  Name.consume_front("__builtin_");
  if (const FunctionRule *Exact = Find(Name))
    return Exact;

  Name.consume_front("cuda::");
  Name.consume_front("std::");
  const FunctionRule *Family = Find(Name);
  if (!Family && Name.consume_back("f"))
    Family = Find(Name);
  return Family && Family->isMath() ? Family : nullptr;
}

const UnsupportedRule &OpenCLRules::whyUnsupported(StringRef Name) const {
  for (const UnsupportedRule &Rule : Unsupported)
    if (Rule.Names.contains(Name))
      return Rule;
  return Unsupported.back();
}

std::string OpenCLRules::refusal(StringRef Name) const {
  const UnsupportedRule &Rule = whyUnsupported(Name);
  return "cannot translate '" + Name.str() + "': " + Rule.Why + "; " +
         Rule.Advice;
}

static void addNames(NameSet &Names, const YAML::Node &List) {
  for (const YAML::Node &Name : List)
    if (!Names.add(Name.as<std::string>()))
      throw YAML::Exception(Name.Mark(), "not a valid pattern");
}

static void readFunctions(const YAML::Node &Root, OpenCLRules &Rules) {
  static constexpr std::pair<const char *, CallForm> Groups[] = {
      {"math", CallForm::Math},
      {"math-with-exponent", CallForm::MathWithExponent},
      {"pure", CallForm::Pure},
      {"stateful", CallForm::Stateful},
      {"barrier", CallForm::Barrier},
      {"warp-barrier", CallForm::WarpBarrier},
      {"warp", CallForm::Warp},
      {"counting", CallForm::Counting},
      {"block-query", CallForm::BlockQuery},
      {"index", CallForm::Index},
      {"load", CallForm::Load},
      {"fresh-load", CallForm::FreshLoad},
      {"store", CallForm::Store},
      {"identity", CallForm::Identity},
      {"hint", CallForm::Hint}};
  std::vector<StringRef> Keys = {"integer", "fast", "instructions"};
  llvm::append_range(Keys, llvm::make_first_range(Groups));
  requireKeys(Root, Keys);

  for (auto [Key, Form] : Groups) {
    YAML::Node Group = Root[Key];
    for (const auto &Entry : Group) {
      if (Group.IsMap())
        Rules.Functions[Entry.first.Scalar()] = {Form, Entry.second.Scalar()};
      else
        Rules.Functions[Entry.Scalar()] = {Form};
    }
  }
  for (const auto &Entry : Root["integer"])
    Rules.Functions[Entry.first.Scalar()].IntegerTarget = Entry.second.Scalar();
  for (const auto &Entry : Root["instructions"])
    Rules.Instructions[Entry.first.Scalar()] = Entry.second.Scalar();
  for (const auto &Entry : Root["fast"])
    Rules.Functions[Entry.first.Scalar()].FastTarget = Entry.second.Scalar();
}

static void readNames(const YAML::Node &Root, OpenCLRules &Rules) {
  requireKeys(Root, {"keywords", "keyword-patterns", "vector-elements",
                     "functions", "function-patterns", "shared-macros", "types",
                     "standard-equivalents"});
  addNames(Rules.Keywords, Root["keywords"]);
  addNames(Rules.Keywords, Root["keyword-patterns"]);
  for (const YAML::Node &Element : Root["vector-elements"])
    for (const char *Count : {"2", "3", "4", "8", "16"})
      Rules.Keywords.add(Element.Scalar() + Count);
  addNames(Rules.BuiltinFunctions, Root["functions"]);
  addNames(Rules.BuiltinFunctions, Root["function-patterns"]);
  addNames(Rules.StandardEquivalents, Root["standard-equivalents"]);
  addNames(Rules.SharedMacros, Root["shared-macros"]);
  for (const auto &Entry : Root["types"])
    Rules.Types[Entry.first.Scalar()] = Entry.second.Scalar();
}

static void readUnsupported(const YAML::Node &Root, OpenCLRules &Rules) {
  if (Root.size() == 0)
    throw YAML::Exception(Root.Mark(), "expected a list of reasons");
  for (const YAML::Node &Entry : Root) {
    requireKeys(Entry, {"names", "why", "advice", "refuse"});
    UnsupportedRule &Rule = Rules.Unsupported.emplace_back();
    addNames(Rule.Names, Entry["names"]);
    Rule.Why = Entry["why"].as<std::string>();
    Rule.Advice = Entry["advice"].as<std::string>();
    Rule.Refuse = Entry["refuse"].as<bool>(false);
  }
}

llvm::Expected<std::unique_ptr<OpenCLRules>>
loadOpenCLRules(const Path &Folder) {
  auto Rules = std::make_unique<OpenCLRules>();
  for (auto [Name, Read] : {std::pair("functions.yaml", &readFunctions),
                            std::pair("names.yaml", &readNames),
                            std::pair("unsupported.yaml", &readUnsupported)})
    if (llvm::Error Error = readYaml(
            Folder / Name, [&](const YAML::Node &Root) { Read(Root, *Rules); }))
      return Error;
  return Rules;
}

} // namespace curewrite
