// cu-rewrite apply RULES.yaml|REFACTORING PATH...
#include "Rewriting.h"
#include "cu-rewrite/Command/CompileDatabase.h"
#include "cu-rewrite/Refactor/Refactoring.h"
#include "cu-rewrite/Rules/Examples.h"
#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace cl = llvm::cl;
using llvm::StringRef;

namespace curewrite::tool {
namespace {

llvm::Expected<int> apply(const Invocation &S);

Subcommand
    Command("apply",
            "Apply a YAML rule file, or one of the refactorings rename, "
            "add-parameter, use-stream, grid-stride and add-error-checks",
            apply, Reading::Optionally, "RULES|REFACTORING");
RewriteOptions Output(Command);

using Word = Option<std::string>;

Option<bool> Test(Command, "test", "Run the rules' own examples");
cl::list<std::string> Only("rule",
                           cl::desc("Take only these rules of the file"),
                           cl::value_desc("NAME"), cl::CommaSeparated,
                           cl::sub(Command), cl::cat(category()));
Word Function(Command, "function", "The function or kernel to refactor",
              cl::value_desc("NAME"));
Word To(Command, "to", "rename: the new name", cl::value_desc("NAME"));
Word Parameter(Command, "parameter", "add-parameter: such as 'float scale'",
               cl::value_desc("DECLARATION"));
Word Value(Command, "value",
           "add-parameter, use-stream: what callers pass for the new parameter",
           cl::value_desc("EXPRESSION"));
Word Stream(Command, "stream",
            "use-stream: a variable, or the new parameter (default: stream)",
            cl::value_desc("NAME"));
Word Macro(Command, "macro", "add-error-checks: the macro to check with",
           cl::value_desc("NAME"));
const std::array Words = {&Function, &To, &Parameter, &Value, &Stream, &Macro};

std::string givenOr(const Word &Given, StringRef Default) {
  return Given.getNumOccurrences() ? Given.getValue() : Default.str();
}

struct BuiltIn {
  StringRef Name;
  std::vector<const Word *> Needs, Takes;
  refactor::Made (*Make)(const Project &);
};

const BuiltIn Refactorings[] = {
    {"rename",
     {&Function, &To},
     {},
     [](const Project &) { return refactor::renameFunction(Function, To); }},
    {"add-parameter",
     {&Function, &Parameter, &Value},
     {},
     [](const Project &) {
       return refactor::addParameter(Function, Parameter, Value);
     }},
    {"use-stream",
     {&Function},
     {&Stream, &Value},
     [](const Project &) {
       return refactor::useStream(Function, givenOr(Stream, "stream"),
                                  givenOr(Value, "0"));
     }},
    {"grid-stride",
     {},
     {&Function},
     [](const Project &) { return refactor::gridStride(Function); }},
    {"add-error-checks",
     {},
     {&Macro},
     [](const Project &P) { return refactor::addErrorChecks(P.Root, Macro); }},
};

llvm::Error checkOptions(const BuiltIn &Chosen) {
  for (const Word *Each : Words) {
    bool IsNeeded = llvm::is_contained(Chosen.Needs, Each);
    if (IsNeeded && Each->empty())
      return failure("'" + Chosen.Name + "' needs --" + Each->ArgStr + " " +
                     Each->ValueStr);
    if (Each->getNumOccurrences() && !IsNeeded &&
        !llvm::is_contained(Chosen.Takes, Each))
      return failure("'" + Chosen.Name + "' takes no --" + Each->ArgStr);
  }
  return llvm::Error::success();
}

llvm::Error requirePaths(const Invocation &S) {
  return S.Request.Paths.empty()
             ? failure("name a file or a folder; see 'cu-rewrite apply --help'")
             : llvm::Error::success();
}

llvm::Expected<int> deliver(const Invocation &S, Analysis Found) {
  auto Result =
      Output.deliver(S, std::move(Found), {.Title = "apply " + S.Operand});
  if (!Result)
    return Result.takeError();
  return Output.conclude(*Result);
}

llvm::Expected<int> refactorWith(const BuiltIn &Chosen, const Invocation &S) {
  if (Test || !Only.empty())
    return failure("--test and --rule are for rule files");
  if (Output.isSharded())
    return failure(
        "a refactoring needs all files at once, and so takes no --shard");
  if (llvm::Error Error = joinErrors(checkOptions(Chosen), requirePaths(S)))
    return Error;
  auto Change = Chosen.Make(S.Input);
  if (!Change)
    return Change.takeError();
  Project Input = S.Input;
  llvm::for_each(Input.Sources, rules::readOldCodeToo);
  auto Proposed = refactor::propose(**Change, Chosen.Name, Input, S.Env);
  if (!Proposed)
    return Proposed.takeError();
  if (report(Proposed->Errors))
    return BadInput;
  if (report(Proposed->Refusals)) {
    llvm::errs() << "Nothing was changed.\n";
    return Findings;
  }
  Analysis Found;
  for (const auto &[File, Text] : Proposed->Texts)
    Found.add(File, Text, {});
  Found.Findings = std::move(Proposed->Findings);
  Found.settle();
  return deliver(S, std::move(Found));
}

llvm::Expected<rules::RuleSet> loadRules(const std::string &Given) {
  if (std::error_code Unreadable; !exists(Path(Given), Unreadable)) {
    auto Names = llvm::to_vector(
        llvm::map_range(Refactorings, std::mem_fn(&BuiltIn::Name)));
    return failure("'" + Given + "' is no rule file, and none of: " +
                   llvm::join(Names, ", ") + didYouMean(Given, Names));
  }
  if (languageOf(Given))
    return failure(
        "name the rule file or the refactoring first, and then the sources");
  rules::RuleSet All;
  if (llvm::Error Error = All.add(Given))
    return Error;
  std::vector<StringRef> Names;
  for (const rules::RuleInfo *Info : All.rules())
    Names.emplace_back(Info->Name);
  for (const std::string &Name : Only)
    if (!llvm::is_contained(Names, Name))
      return failure(Given + " has no rule '" + Name + "'" +
                     didYouMean(Name, Names));
  return All.only([](const rules::RuleInfo &Info) {
    return Only.empty() || llvm::is_contained(Only, Info.Name);
  });
}

llvm::Expected<int> testRules(const rules::RuleSet &Rules,
                              const Invocation &S) {
  if (!S.Request.Paths.empty())
    return failure("--test takes one rule file or folder, and no sources");
  CompileOptions Options;
  if (llvm::Error Error =
          joinErrors(addConfiguredFlags(realPath(S.Operand), Options),
                     parseFlags(S.Request.Flags,
                                std::filesystem::current_path(), Options)))
    return Error;
  Diagnostics Failures = rules::testExamples(Rules, Options, S.Env);
  size_t Examples = 0, Failed = Failures.size();
  for (const rules::RuleInfo *Info : Rules.rules()) {
    Examples += Info->Examples.size();
    if (!Info->Examples.empty())
      continue;
    Failures.push_back(Info->Place);
    Failures.back().Level = Severity::Warning;
    Failures.back().Message = "the rule '" + Info->Name + "' has no examples";
  }
  report(Failures);
  llvm::errs() << Examples - Failed << " of " << Examples
               << " examples pass.\n";
  return Failed ? Findings : Done;
}

llvm::Expected<int> apply(const Invocation &S) {
  for (const BuiltIn &Each : Refactorings)
    if (Each.Name == S.Operand)
      return refactorWith(Each, S);
  auto Rules = loadRules(S.Operand);
  if (!Rules)
    return Rules.takeError();
  if (llvm::Error Error = checkOptions({S.Operand}))
    return Error;
  if (Test)
    return testRules(*Rules, S);
  if (llvm::Error Error = requirePaths(S))
    return Error;

  auto Found =
      Output.analyze(S, {.Identity = {"apply", Rules->fingerprint()},
                         .Find =
                             [&](Side, const ParsedFile &Parsed) {
                               FindingList Objections,
                                   All = Rules->run(Parsed.context(),
                                                    Parsed.log(), &Objections);
                               llvm::append_range(All, Objections);
                               return All;
                             },
                         .Prepare = rules::readOldCodeToo});
  if (!Found)
    return Found.takeError();
  rules::heedObjections(Found->Findings);
  return deliver(S, std::move(*Found));
}

} // namespace
} // namespace curewrite::tool
