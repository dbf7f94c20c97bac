#include "cu-rewrite/Checks/Checks.h"

#include "Check.h"
#include "cu-rewrite/Migrate/Migration.h"
#include "cu-rewrite/Rules/RuleSet.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::checks {

/// Its findings come from the migration to CUDA 13.
static constexpr StringRef RemovedApi = "api-removed";

static constexpr std::pair<StringRef, StringRef> OptionDefaults[] = {
    {"error-unchecked-call.ignore", ""},
    {"error-unchecked-call.macro", ""},
    {"pointer-leak.in-main", "true"}};

static std::vector<Check> codedChecks() {
  std::vector<Check> All;
  for (auto *Group :
       {apiChecks, buildChecks, copyChecks, errorChecks, indexChecks,
        kernelChecks, launchChecks, performanceChecks, pointerChecks,
        streamChecks, threadChecks})
    llvm::append_range(All, Group());
  return All;
}

static Path pageFile(StringRef Name) {
  return dataFolder() / "checks" / (Name + ".md").str();
}

static llvm::Expected<rules::RuleSet> builtInRules() {
  rules::RuleSet Rules;
  if (llvm::Error Error = Rules.add(dataFolder() / "rules/checks.yaml"))
    return Error;
  return Rules;
}

static std::vector<CheckInfo> describeBuiltIns(const rules::RuleSet &Rules) {
  std::vector<CheckInfo> All{{RemovedApi.str()}};
  for (const Check &C : codedChecks())
    All.push_back({C.Name.str()});
  for (const rules::RuleInfo *Rule : Rules.rules())
    All.push_back({Rule->Name});
  for (CheckInfo &Info : All) {
    // A page is a heading, and then the summary as a paragraph.
    Info.Page =
        llvm::expectedToOptional(readFile(pageFile(Info.Name))).value_or("");
    Info.Summary =
        StringRef(Info.Page).split("\n\n").second.split("\n\n").first;
    std::ranges::replace(Info.Summary, '\n', ' ');
    Info.IsDefault = !Info.Name.starts_with("perf-");
  }
  std::ranges::sort(All, {}, &CheckInfo::Name);
  return All;
}

std::vector<CheckInfo> builtInChecks() {
  return describeBuiltIns(
      llvm::expectedToOptional(builtInRules()).value_or(rules::RuleSet()));
}

static llvm::SmallVector<StringRef> namesOf(ArrayRef<CheckInfo> All) {
  return llvm::SmallVector<StringRef>(llvm::map_range(
      All, [](const CheckInfo &Info) { return StringRef(Info.Name); }));
}

static std::string noSuchCheck(StringRef Name, ArrayRef<CheckInfo> All) {
  std::string Hint = didYouMean(Name, namesOf(All));
  return ("no check " + Twine(Name.contains('*') ? "matches" : "is named") +
          " '" + Name + "'" +
          (Hint.empty() ? "; 'cu-rewrite check --list' names them all" : Hint))
      .str();
}

struct CheckSet::Contents {
  Config Settings;
  std::vector<CheckInfo> Enabled, Disabled;
  std::vector<Check> Coded;
  rules::RuleSet Rules;
  std::optional<Migration> ToCuda13;
  llvm::StringMap<std::string> Options;

  llvm::Error select(std::vector<CheckInfo> All, StringRef MoreGlobs);
  llvm::Error readOptions();
  bool isOn(StringRef Name) const {
    return llvm::is_contained(namesOf(Enabled), Name);
  }
  FindingList run(ASTContext &Context, Preprocessor &PP, const SourceLog &Log,
                  std::optional<Needs> Skipped, FindingList Others) const;
};

static llvm::Error complaint(const Setting &About, std::string Message) {
  Diagnostic Problem = About.Place;
  Problem.Message = std::move(Message);
  return failure(Diagnostics{Problem});
}

llvm::Error CheckSet::Contents::select(std::vector<CheckInfo> All,
                                       StringRef MoreGlobs) {
  std::vector<Setting> Lines = Settings.Checks;
  Lines.push_back({MoreGlobs.str()});
  std::vector<bool> IsOn;
  IsOn.reserve(All.size());
  for (const CheckInfo &Info : All)
    IsOn.push_back(Info.IsDefault);
  for (const Setting &Line : Lines)
    for (StringRef Glob : llvm::split(Line.Text, ',')) {
      Glob = Glob.trim();
      bool TurnsOn = !Glob.consume_front("-"), Matches = false;
      for (auto [I, Info] : llvm::enumerate(All))
        if (matchesGlob(Glob, Info.Name)) {
          IsOn[I] = TurnsOn;
          Matches = true;
        }
      if (!Matches && !Glob.empty())
        return complaint(Line, noSuchCheck(Glob, All));
    }
  for (auto [I, Info] : llvm::enumerate(All))
    (IsOn[I] ? Enabled : Disabled).push_back(std::move(Info));
  return llvm::Error::success();
}

llvm::Error CheckSet::Contents::readOptions() {
  for (auto [Name, Default] : OptionDefaults)
    Options[Name] = Default;
  for (const auto &[Name, Given] : Settings.Options) {
    auto Known = Options.find(Name.Text);
    if (Known == Options.end()) {
      auto Names =
          llvm::to_vector_of<StringRef>(llvm::make_first_range(OptionDefaults));
      std::string Hint = didYouMean(Name.Text, Names);
      return complaint(Name, "unknown option '" + Name.Text + "'" +
                                 (Hint.empty() ? "; expected one of: " +
                                                     llvm::join(Names, ", ")
                                               : Hint));
    }
    auto IsBoolean = [](StringRef Text) {
      return Text == "true" || Text == "false";
    };
    if (IsBoolean(Known->second) && !IsBoolean(Given.Text))
      return complaint(Given, "'" + Name.Text + "' is true or false");
    Known->second = Given.Text;
  }
  return llvm::Error::success();
}

llvm::Expected<CheckSet> CheckSet::load(const Config &Settings,
                                        StringRef MoreGlobs) {
  auto Made = std::make_shared<Contents>(Contents{Settings});
  if (llvm::Error Error = builtInRules().moveInto(Made->Rules))
    return Error;
  std::vector<CheckInfo> All = describeBuiltIns(Made->Rules);
  size_t BuiltInRules = Made->Rules.rules().size();
  for (const Path &File : Settings.RuleFiles)
    if (llvm::Error Error = Made->Rules.add(File))
      return Error;
  for (std::vector Rules = Made->Rules.rules();
       const rules::RuleInfo *Rule : llvm::drop_begin(Rules, BuiltInRules)) {
    if (llvm::is_contained(namesOf(All), Rule->Name))
      return complaint({"", Rule->Place},
                       "there is already a check named '" + Rule->Name + "'");
    std::string Summary = Rule->Summary.empty() ? Rule->Message : Rule->Summary;
    All.push_back({Rule->Name, Summary, /*IsDefault=*/true, /*IsBuiltIn=*/false,
                   StringRef("# " + Rule->Name + "\n\n" + Summary + "\n\n" +
                             Rule->Explanation)
                           .rtrim()
                           .str() +
                       "\n"});
  }
  std::ranges::sort(All, {}, &CheckInfo::Name);
  if (llvm::Error Error = Made->select(std::move(All), MoreGlobs))
    return Error;
  if (llvm::Error Error = Made->readOptions())
    return Error;

  llvm::copy_if(codedChecks(), std::back_inserter(Made->Coded),
                [&](const Check &C) { return Made->isOn(C.Name); });
  Made->Rules = Made->Rules.only(
      [&](const rules::RuleInfo &Rule) { return Made->isOn(Rule.Name); });
  if (Made->isOn(RemovedApi))
    if (llvm::Error Error = Migration::load({}).moveInto(Made->ToCuda13))
      return Error;
  CheckSet Result;
  Result.Loaded = std::move(Made);
  return Result;
}

const std::vector<CheckInfo> &CheckSet::enabled() const {
  return Loaded->Enabled;
}

const std::vector<CheckInfo> &CheckSet::disabled() const {
  return Loaded->Disabled;
}

llvm::Expected<std::string> CheckSet::explain(StringRef Name) const {
  std::vector<CheckInfo> All = Loaded->Enabled;
  llvm::append_range(All, Loaded->Disabled);
  for (const CheckInfo &Info : All)
    if (Info.Name == Name)
      return Info.IsBuiltIn ? readFile(pageFile(Name)) : Info.Page;
  return failure(noSuchCheck(Name, All));
}

void CheckSet::prepare(CompileCommand &Command) const {
  Command.Options.DeclaresRemoved = Loaded->ToCuda13.has_value();
}

std::string CheckSet::fingerprint() const {
  std::vector<std::string> Parts = Loaded->Settings.Excludes;
  Parts.push_back(Loaded->Rules.fingerprint());
  for (const CheckInfo &Info : Loaded->Enabled)
    Parts.push_back(Info.Name);
  for (StringRef Name : llvm::make_first_range(OptionDefaults))
    Parts.push_back(Loaded->Options.lookup(Name));
  if (Loaded->ToCuda13)
    llvm::append_range(Parts, Loaded->ToCuda13->identity());
  return digest(Parts);
}

/// Whether a comment covers the place of \p D, or the use of its macro.
static bool isSuppressed(const Diagnostic &D, StringRef Name,
                         const SourceManager &SM, Suppressions &Comments) {
  auto File = SM.getFileManager().getOptionalFileRef(D.File);
  if (File &&
      Comments.cover(
          SM.translateLineCol(SM.translateFile(*File), D.Line, D.Column), Name))
    return true;
  return macroUseOf(D) && isSuppressed(*macroUseOf(D), Name, SM, Comments);
}

FindingList CheckSet::Contents::run(ASTContext &Context, Preprocessor &PP,
                                    const SourceLog &Log,
                                    std::optional<Needs> Skipped,
                                    FindingList Found) const {
  const SourceManager &SM = Context.getSourceManager();
  Suppressions Comments(SM);
  FindingList Objections;
  if (!Rules.empty())
    llvm::append_range(Found, Rules.run(Context, Log, &Objections));
  llvm::erase_if(Found, [&](const Finding &F) {
    return isSuppressed(F.What, F.What.Name, SM, Comments);
  });
  if (!Coded.empty()) {
    Subject File(Context, PP, Log, Options);
    for (const Check &C : Coded)
      if (Reporter Report(File, Comments, C.Name, Found); C.Reads != Skipped)
        C.Run(File, Report);
  }
  for (const Diagnostic &Unmatched : Comments.errors())
    Found.push_back({Unmatched});
  llvm::erase_if(
      Found, [&](const Finding &F) { return Settings.excludes(F.What.File); });
  llvm::append_range(Found, Objections);
  return Found;
}

/// The text of a macro or a header is seen many times. Its fix stays only if
/// all agree on it.
static void dropRepeats(FindingList &All) {
  std::map<std::tuple<std::string, unsigned, unsigned, std::string>, Finding>
      Firsts;
  for (const Finding &F : All) {
    auto [First, IsNew] = Firsts.try_emplace(
        {F.What.File, F.What.Line, F.What.Column, F.What.Name}, F);
    std::optional<Fix> &Kept = First->second.Repair;
    if (Kept && (!F.Repair || F.Repair->Edits != Kept->Edits))
      Kept.reset();
    else if (Kept)
      Kept->IsSafe &= F.Repair->IsSafe;
  }
  All.clear();
  for (Finding &F : llvm::make_second_range(Firsts))
    All.push_back(std::move(F));
}

void settle(FindingList &All) {
  rules::heedObjections(All);
  heedExcuses(All);
  dropRepeats(All);
}

FindingList CheckSet::run(Side Which, const ParsedFile &Parsed) const {
  FindingList Found = gather(Which, Parsed);
  settle(Found);
  return Found;
}

FindingList CheckSet::gather(Side Which, const ParsedFile &Parsed) const {
  FindingList Removed;
  if (Loaded->ToCuda13)
    Removed = Loaded->ToCuda13->findRemoved(Parsed);
  for (Finding &F : Removed) {
    F.What.Name = RemovedApi;
    F.What.Level = Severity::Warning;
  }
  std::optional<Needs> Skipped;
  if (Parsed.context().getLangOpts().CUDA &&
      (Parsed.dependsOnSide() ||
       (Which == Side::Host &&
        mentionsArchitecture(Parsed.log(), Parsed.sources()))))
    Skipped = Which == Side::Host ? Needs::Device : Needs::Host;
  return Loaded->run(Parsed.context(), Parsed.preprocessor(), Parsed.log(),
                     Skipped, std::move(Removed));
}

FindingList CheckSet::run(ASTContext &Context, Preprocessor &PP,
                          const SourceLog &Log) const {
  FindingList Found = Loaded->run(Context, PP, Log, std::nullopt, {});
  settle(Found);
  return Found;
}

} // namespace curewrite::checks
