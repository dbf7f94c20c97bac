// cu-rewrite check PATH...
#include "Rewriting.h"
#include "cu-rewrite/Checks/Baseline.h"
#include "cu-rewrite/Checks/Report.h"
#include "cu-rewrite/Support/Json.h"
#include "cu-rewrite/Support/Wording.h"

namespace cl = llvm::cl;
using llvm::StringRef;

namespace curewrite::tool {
namespace {

using checks::Baseline;
using checks::CheckInfo;
using checks::CheckSet;

llvm::Expected<int> check(const Invocation &S);

Subcommand Command("check", "Look for mistakes in CUDA code, and fix them",
                   check, Reading::Optionally);
RewriteOptions Output(Command);

enum class Form { Text, Json, Sarif };

cl::list<std::string>
    Globs("checks",
          cl::desc("Turn checks on or off, as in 'perf-*,-pointer-leak'"),
          cl::value_desc("GLOBS"), cl::sub(Command), cl::cat(category()));
Option<bool> MakesSafeFixes(Command, "fix", "Make the safe fixes in place");
Option<bool>
    MakesAllFixes(Command, "unsafe-fixes",
                  "Make all fixes, also those that can change results");
Option<bool> Lists(Command, "list",
                   "List the checks, and which of them are on");
Option<std::string> Explained(Command, "explain", "Print a check's page",
                              cl::value_desc("NAME"));
Option<std::string>
    BaselineFile(Command, "baseline",
                 "Keep quiet about the findings that this file lists",
                 cl::value_desc("FILE"));
Option<bool> UpdatesBaseline(Command, "update-baseline",
                             "Write the present findings to the baseline");
Option<bool> IgnoresBaseline(Command, "no-baseline",
                             "Also report what the baseline lists");
Option<Form> Format(Command, "format", "How to print the findings",
                    cl::values(clEnumValN(Form::Text, "text", "For people"),
                               clEnumValN(Form::Json, "json", "For programs"),
                               clEnumValN(Form::Sarif, "sarif",
                                          "For code scanning services")));

void list(const CheckSet &Checks) {
  std::map<StringRef, std::pair<StringRef, StringRef>> All;
  for (const CheckInfo &Info : Checks.enabled())
    All[Info.Name] = {"on", Info.Summary};
  for (const CheckInfo &Info : Checks.disabled())
    All[Info.Name] = {"off", Info.Summary};
  for (const auto &[Name, Row] : All)
    llvm::outs() << llvm::formatv("{0,-29} {1,-3} {2}\n", Name, Row.first,
                                  Row.second);
}

/// The one that was named, or the nearest, or else where to make one.
std::pair<Path, bool> findBaseline(const Config &Settings, const Project &P) {
  if (!BaselineFile.empty())
    return {BaselineFile.getValue(), true};
  if (auto Nearest = Baseline::find(Settings, P.Root))
    return {*Nearest, true};
  Path Here = realPath(".");
  Path Folder = !Settings.File.empty()   ? Settings.File.parent_path()
                : isWithin(P.Root, Here) ? Here
                                         : P.Root;
  return {Folder / Baseline::DefaultName, false};
}

llvm::Expected<int> updateBaseline(const Path &File, const Project &P,
                                   const CheckSet &Checks,
                                   const Analysis &Found) {
  if (report(Found.errors()))
    return failure(
        "the baseline is left as it is, since not all sources could be read");
  auto Known = exists(File) ? Baseline::read(File) : Baseline(File);
  if (!Known)
    return Known.takeError();
  Known->update(Found.Findings, [&](const Path &Source, StringRef Name) {
    return Found.Files.contains(Source) && P.covers(Source) &&
           llvm::none_of(Checks.disabled(), [&](const CheckInfo &Info) {
             return Info.Name == Name;
           });
  });
  if (llvm::Error Error = Known->write())
    return Error;
  llvm::errs() << "cu-rewrite: wrote "
               << counted(Found.Findings.size(), "finding") << " to "
               << displayPath(realPath(File)) << '\n';
  return Done;
}

std::string summary(const Outcome &Result, size_t InBaseline) {
  size_t Safe = 0, Unsafe = 0;
  for (const Finding &F : Result.Left)
    if (F.Repair)
      ++(F.Repair->IsSafe ? Safe : Unsafe);
  std::vector<std::string> Parts;
  if (!Result.Fixed.empty())
    Parts.push_back(counted(Result.Fixed.size(), "finding") + " with a fix");
  if (StringRef Files = StringRef(Result.Summary).ltrim("; "); !Files.empty())
    Parts.push_back(Files.str());
  if (!Result.Left.empty())
    Parts.push_back(counted(Result.Left.size(), "finding") +
                    (Result.Fixed.empty() ? "" : " left"));
  if (Safe)
    Parts.push_back("--fix mends " + std::to_string(Safe));
  if (Unsafe)
    Parts.push_back("--unsafe-fixes mends " + std::to_string(Unsafe) +
                    (Safe ? " more" : ""));
  if (InBaseline)
    Parts.push_back(std::to_string(InBaseline) + " in the baseline");
  return llvm::join(Parts, "; ");
}

/// A diff has standard output to itself.
void print(const Outcome &Result, const CheckSet &Checks, bool PrintedDiff) {
  llvm::raw_ostream &OS = PrintedDiff ? llvm::errs() : llvm::outs();
  if (Format == Form::Json)
    OS << pretty(checks::toJson(Result.Left, Result.Errors));
  else if (Format == Form::Sarif)
    OS << pretty(checks::toSarif(Result.Left, Result.Errors, Checks.enabled(),
                                 CU_REWRITE_VERSION));
  else
    for (const Finding &F : Result.Left)
      print(F.What, OS);
}

llvm::Expected<int> check(const Invocation &S) {
  bool HasPaths = !S.Request.Paths.empty();
  auto Settings = findConfig(HasPaths ? S.Input.Root : realPath("."));
  if (!Settings)
    return Settings.takeError();
  auto Checks = CheckSet::load(*Settings, llvm::join(Globs, ","));
  if (!Checks)
    return Checks.takeError();
  if (Lists) {
    list(*Checks);
    return Done;
  }
  if (!Explained.empty()) {
    auto Page = Checks->explain(Explained);
    if (!Page)
      return Page.takeError();
    llvm::outs() << *Page;
    return Done;
  }
  if (!HasPaths)
    return failure("name a file or a folder; see 'cu-rewrite check --help'");
  if (Checks->enabled().empty())
    return failure("no check is turned on");

  bool Rewrites = MakesSafeFixes || MakesAllFixes || Output.writesInPlace() ||
                  Output.printsDiff() || Output.exportsFixes() ||
                  !Output.outputFolder().empty();
  if (Rewrites && UpdatesBaseline)
    return failure(
        "--update-baseline makes no fixes; make them in a run before it");
  auto Found = Output.analyze(
      S, {.Identity = {"check", Checks->fingerprint()},
          .Find =
              [&](Side Which, const ParsedFile &Parsed) {
                return Checks->gather(Which, Parsed);
              },
          .Prepare = [&](CompileCommand &Source) { Checks->prepare(Source); }});
  if (!Found)
    return Found.takeError();
  checks::settle(Found->Findings);

  auto [File, Exists] = findBaseline(*Settings, S.Input);
  if (UpdatesBaseline)
    return updateBaseline(File, S.Input, *Checks, *Found);
  size_t InBaseline = 0;
  if (Exists && !IgnoresBaseline) {
    auto Known = Baseline::read(File);
    if (!Known)
      return Known.takeError();
    InBaseline = Known->dropKnown(Found->Findings);
  }

  auto Result = Output.deliver(S, std::move(*Found),
                               {.Title = "check",
                                .Make = MakesAllFixes ? Fixes::All
                                        : Rewrites    ? Fixes::Safe
                                                      : Fixes::None,
                                .WritesByDefault = true});
  if (!Result)
    return Result.takeError();
  print(*Result, *Checks, Output.printsDiff());
  report(Result->Errors);
  if (std::string Line = summary(*Result, InBaseline); !Line.empty())
    llvm::errs() << "cu-rewrite: " << Line << '\n';
  return Result->Status;
}

} // namespace
} // namespace curewrite::tool
