#include "cu-rewrite/Rules/Examples.h"

#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Frontend/RawTokens.h"
#include "cu-rewrite/Support/Parallel.h"

using llvm::StringRef;

namespace curewrite::rules {
namespace {

/// What stands before and after an example's code.
using Frame = std::pair<StringRef, StringRef>;
constexpr Frame AtFileScope = {"", ""};
constexpr Frame OnHost = {"void hostExample() {\n", "\n;}"};
constexpr Frame OnDevice = {"__global__ void deviceExample() {\n", "\n;}"};

/// Layout does not count, and neither do the lines that a rule adds above.
std::vector<StringRef> wordsOf(StringRef Text) {
  std::vector<StringRef> Words;
  for (const RawToken &Tok : rawTokens(Text))
    if (Tok.Directive != "include")
      Words.push_back(Tok.Text.rtrim());
  return Words;
}

class ExampleTest {
public:
  ExampleTest(RuleSet One, const Example &Case, CompileOptions Options,
              const Environment &Env)
      : One(std::move(One)), Info(*this->One.rules()[0]), Case(Case), Env(Env) {
    Options.IncludeDirs.push_back(Path(Info.Place.File).parent_path());
    Command.Options = std::move(Options);
    readOldCodeToo(Command);
  }

  llvm::Error run() {
    auto Scratch = ScratchFolder::create();
    if (!Scratch)
      return Scratch.takeError();
    Command.File = realPath(Scratch->path()) / "example.cu";
    auto Found = findInBestFrame();
    if (!Found)
      return problem("the example does not compile", Found.takeError());
    if (Found->empty() == Case.ShouldMatch)
      return problem(Case.ShouldMatch
                         ? "the rule does not match this invalid example"
                         : "the rule matches this valid example");
    if (!Case.ShouldMatch)
      return llvm::Error::success();
    return checkFix(std::move(*Found));
  }

private:
  llvm::Error problem(const llvm::Twine &Message,
                      llvm::Error Cause = llvm::Error::success()) const {
    Diagnostic Result = Case.Place;
    Result.Message = Message.str();
    Result.Name = Info.Name;
    // Their places are in a file that is gone.
    for (const Diagnostic &Reason : diagnosticsOf(std::move(Cause)))
      Result.Notes.push_back(
          {.Level = Severity::Note,
           .Message = Reason.Message + (Reason.SourceLine.empty()
                                            ? ""
                                            : ", in: " + Reason.SourceLine)});
    return failure(Diagnostics{Result});
  }

  std::string framed(StringRef Code) const {
    return (Info.Prelude + "\n" + Around.first + Code + Around.second + "\n")
        .str();
  }

  llvm::Expected<FindingList> findIn(StringRef Text) const {
    if (llvm::Error Error = writeFile(Command.File, Text))
      return Error;
    FindingList All;
    for (Side Which : {Side::Device, Side::Host}) {
      auto Parsed = parseOrFail(Command, Which, Env);
      if (!Parsed)
        return Parsed.takeError();
      if (!(*Parsed)->hostCalls().empty() && Around == OnDevice)
        return failure((*Parsed)->hostCalls());
      llvm::append_range(All, One.run((*Parsed)->context(), (*Parsed)->log()));
      if (!(*Parsed)->dependsOnSide())
        break;
    }
    return All;
  }

  /// Statements are put in a function of the kind that the rule is for.
  llvm::Expected<FindingList> findInBestFrame() {
    Diagnostics Fewest;
    for (Frame Each : {Info.IsForDevice ? OnDevice : OnHost,
                       Info.IsForDevice ? OnHost : OnDevice, AtFileScope}) {
      Around = Each;
      auto Found = findIn(framed(Case.Code));
      if (Found)
        return Found;
      Diagnostics Errors = diagnosticsOf(Found.takeError());
      if (Fewest.empty() || Errors.size() < Fewest.size())
        Fewest = std::move(Errors);
    }
    return failure(std::move(Fewest));
  }

  llvm::Error checkFix(FindingList Found) const {
    std::string Old = framed(Case.Code);
    Changes Made = planChanges(
        std::move(Found), Fixes::All,
        [](StringRef File) -> llvm::Expected<std::optional<std::string>> {
          return readFile(File.str());
        });
    auto Changed = Made.Files.find(Command.File.string());
    const std::string &New =
        Changed == Made.Files.end() ? Old : Changed->second.New;
    if (Case.Fixed && wordsOf(New) != wordsOf(framed(*Case.Fixed))) {
      StringRef Shown = StringRef(New).drop_back(Around.second.size() + 1);
      if (!Around.first.empty())
        Shown = Shown.split(Around.first).second;
      Diagnostics Notes = {{.Message = "it becomes: " + Shown.trim().str()}};
      for (const Finding &Left : Made.Left)
        for (const Diagnostic &Note : Left.What.Notes)
          Notes.push_back({.Message = Note.Message});
      return problem("the example does not become what 'fixed' says",
                     failure(std::move(Notes)));
    }
    if (New == Old)
      return llvm::Error::success();
    auto Again = findIn(New);
    if (!Again)
      return problem("the example no longer compiles after the replacement",
                     Again.takeError());
    if (llvm::any_of(*Again,
                     [](const Finding &F) { return F.Repair.has_value(); }))
      return problem("a second run would change the example again; rule its "
                     "own result out with 'not-inside' or 'where'");
    return llvm::Error::success();
  }

  RuleSet One;
  const RuleInfo &Info;
  const Example &Case;
  const Environment &Env;
  CompileCommand Command;
  Frame Around;
};

} // namespace

Diagnostics testExamples(const RuleSet &Rules, const CompileOptions &Options,
                         const Environment &Env) {
  std::vector<std::pair<const RuleInfo *, const Example *>> Cases;
  for (const RuleInfo *Info : Rules.rules())
    for (const Example &Case : Info->Examples)
      Cases.emplace_back(Info, &Case);
  return gather(Cases.size(), Env.Jobs, [&](size_t I) {
    auto [Info, Case] = Cases[I];
    RuleSet One =
        Rules.only([&](const RuleInfo &Each) { return &Each == Info; });
    return diagnosticsOf(
        ExampleTest(std::move(One), *Case, Options, Env).run());
  });
}

} // namespace curewrite::rules
