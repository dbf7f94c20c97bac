#include "Rewriting.h"

#include "Progress.h"
#include "cu-rewrite/Edit/InPlace.h"
#include "cu-rewrite/Project/ExportedFixes.h"
#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cl = llvm::cl;
using llvm::StringRef;

namespace curewrite::tool {

struct RewriteOptions::Options {
  Subcommand &Owner;

  Option<std::string> Output{Owner, "o", "Write the rewritten tree to a folder",
                             cl::value_desc("DIR")};
  Option<bool> Write{Owner, "write", "Edit the files in place"};
  Option<bool> Diff{Owner, "diff", "Print a diff and change nothing"};
  Option<bool> Survey{Owner, "survey",
                      "Only tell what would change and what would be left"};
  cl::list<std::string> Reports{
      "report", cl::desc("Write a report: a page, or JSON if it ends in .json"),
      cl::value_desc("FILE"), cl::sub(Owner), cl::cat(category())};
  Option<std::string> Export{
      Owner, "export-fixes",
      "Write the fixes for 'merge' or clang-apply-replacements",
      cl::value_desc("FILE")};
  Option<std::string> Shard{Owner, "shard",
                            "Read only the Ith of each N sources",
                            cl::value_desc("I/N")};
  Option<unsigned> Seconds{
      Owner, "file-timeout", "The time that one source may take (default: 300)",
      cl::value_desc("SECONDS"), cl::init(Schedule().Seconds)};
  Option<unsigned> Memory{Owner, "file-memory",
                          "The memory that one source may take (default: 4096)",
                          cl::value_desc("MiB"),
                          cl::init(Schedule().MemoryMiB)};

  /// A digest of the analyzer's identity.
  std::string Identity;
  /// The exit status of the interrupted run that this one has finished.
  std::optional<int> Resumed;
  /// What a shard found, before its command went over it.
  Analysis Unweighed;

  llvm::Error checkFileNames() const;
  llvm::Expected<Schedule> schedule() const;
  bool editsInPlace(const Delivery &How) const {
    return Write || (How.WritesByDefault && Output.empty() && !Diff &&
                     !Survey && Export.empty());
  }
  /// The same for the same command.
  std::string label(const Project &P) const {
    std::vector<std::string> Parts = {Owner.getName().str(), Identity};
    llvm::append_range(Parts, P.Given);
    return digest(Parts);
  }
  llvm::Expected<bool> resume(const Project &P);
  llvm::Error exportShard(const Project &P, const Analysis &Found,
                          const Delivery &How) const;
};

/// Who takes `--report` for a switch gives it the first source.
llvm::Error RewriteOptions::Options::checkFileNames() const {
  std::vector<std::string> Files(Reports.begin(), Reports.end());
  Files.push_back(Export);
  for (const std::string &File : Files)
    if (isCode(File))
      return failure(
          "--report and --export-fixes take the file to write, and '" + File +
          "' is the name of a source");
  return llvm::Error::success();
}

llvm::Expected<Schedule> RewriteOptions::Options::schedule() const {
  if (llvm::Error Error = checkFileNames())
    return Error;
  if (!Output.empty() + Write + Diff + Survey > 1)
    return failure("give only one of -o, --write, --diff and --survey");
  Schedule How{.Seconds = Seconds, .MemoryMiB = Memory};
  if (Shard.empty())
    return How;
  auto [Index, Count] = StringRef(Shard).split('/');
  if (Index.getAsInteger(10, How.Shard) || Count.getAsInteger(10, How.Shards) ||
      How.Shard < 1 || How.Shard > How.Shards)
    return failure("--shard takes I/N with I from 1 to N, such as 1/4");
  if (Write || !Output.empty() || Diff)
    return failure("shards share headers, so one alone changes no file; use "
                   "--export-fixes, and then 'cu-rewrite merge'");
  --How.Shard;
  return How;
}

/// Tells whether the interrupted write was this very command's.
llvm::Expected<bool> RewriteOptions::Options::resume(const Project &P) {
  auto Label = finishInterruptedWrite(P.Root);
  if (!Label)
    return Label.takeError();
  if (!*Label)
    return false;
  report({{.Level = Severity::Note,
           .Message = "finished a write that had been interrupted"}});
  StringRef Status = **Label;
  if (int Number = 0;
      Status.consume_front(label(P)) && !Status.getAsInteger(10, Number))
    Resumed = Number;
  return Resumed.has_value();
}

llvm::Error RewriteOptions::Options::exportShard(const Project &P,
                                                 const Analysis &Found,
                                                 const Delivery &How) const {
  Schedule Part = llvm::cantFail(schedule());
  ShardResult Result{{How.Title, "", How.Make, How.FailsAt, {}, Part.Shards},
                     Part.Shard,
                     P.Root,
                     Found,
                     Unweighed.Findings};
  for (const Path &Given : P.Given)
    Result.Request.Paths.push_back(Given.lexically_relative(P.Root));
  Result.Request.Identity = Identity;
  return writeFile(Export.getValue(), exportFixes(Result));
}

llvm::Error RewriteOptions::writeReports(const TreeReport &Report) const {
  if (llvm::Error Error = Given->checkFileNames())
    return Error;
  if (Given->Survey)
    llvm::outs() << reportAsText(Report);
  for (const std::string &File : Given->Reports)
    if (llvm::Error Error =
            writeFile(File, File.ends_with(".json") ? reportAsJson(Report)
                                                    : reportAsHtml(Report)))
      return Error;
  return llvm::Error::success();
}

RewriteOptions::RewriteOptions(Subcommand &Owner) : Given(new Options{Owner}) {}

RewriteOptions::~RewriteOptions() = default;

Path RewriteOptions::outputFolder() const { return Given->Output.getValue(); }

bool RewriteOptions::writesReports() const {
  return Given->Survey || !Given->Reports.empty();
}
bool RewriteOptions::writesInPlace() const { return Given->Write; }

bool RewriteOptions::isSharded() const { return !Given->Shard.empty(); }

bool RewriteOptions::printsDiff() const { return Given->Diff; }

bool RewriteOptions::exportsFixes() const { return !Given->Export.empty(); }

bool RewriteOptions::isSurvey() const { return Given->Survey; }

/// An earlier run's output is no input.
static Project withoutOutput(Project P, const Path &Output) {
  if (Output.empty() || !isWithin(realPath(Output), P.Root))
    return P;
  P.IsExcluded = [Before = P.IsExcluded,
                  Folder = realPath(Output)](const Path &File) {
    return isWithin(File, Folder) || Before(File);
  };
  return P;
}

llvm::Expected<Analysis> RewriteOptions::analyze(const Invocation &S,
                                                 const Analyzer &What) const {
  auto How = Given->schedule();
  if (!How)
    return How.takeError();
  // Shards may run in checkouts at different places.
  std::vector<std::string> Identity = What.Identity;
  for (std::string &Part : Identity)
    Part = llvm::join(llvm::split(Part, S.Input.Root.native()), "/");
  Given->Identity = digest(Identity);
  if (Given->Write) {
    auto IsDone = Given->resume(S.Input);
    if (!IsDone)
      return IsDone.takeError();
    if (*IsDone)
      return Analysis();
  }
  ProgressBar Bar;
  How->Progress = std::bind_front(&ProgressBar::show, &Bar);
  Analysis Found = curewrite::analyze(withoutOutput(S.Input, outputFolder()),
                                      S.Env, What, *How);
  if (isSharded()) {
    Given->Unweighed.Findings = Found.Findings;
    confineFixes(S.Input, Given->Unweighed);
  }
  return Found;
}

static int statusOf(const Outcome &Result, Severity FailsAt) {
  if (hasErrors(Result.Errors))
    return BadInput;
  return llvm::any_of(Result.Left,
                      [&](const Finding &F) { return F.What.Level >= FailsAt; })
             ? Findings
             : Done;
}

llvm::Expected<Outcome> RewriteOptions::deliver(const Invocation &S,
                                                Analysis Found,
                                                const Delivery &How) const {
  Options &O = *Given;
  const Project &P = S.Input;
  if (llvm::Error Error = O.schedule().takeError())
    return Error;
  bool Rewrites = How.Make != Fixes::None;
  if (Rewrites && !O.Shard.empty() && O.Export.empty() && !O.Survey)
    return failure("--shard needs --export-fixes FILE");
  if (!O.Output.empty() && realPath(outputFolder()) == P.Root)
    return failure("-o names the input's own folder; use --write to edit in "
                   "place");
  bool InPlace = Rewrites && O.editsInPlace(How);
  if (InPlace && !O.Resumed)
    if (llvm::Error Error = O.resume(P).takeError())
      return Error;
  if (O.Resumed)
    return Outcome{.Status = *O.Resumed};
  if (hasInterruptedWrite(P.Root))
    Found.Warnings.push_back(
        {.Level = Severity::Warning,
         .Message =
             "a write in " + displayPath(P.Root) +
             " was interrupted; run it again with --write to finish it"});

  confineFixes(P, Found);
  Found.settle();
  Changes Planned = planChanges(Found, How.Make);
  Outcome Result{Planned.Fixed, Planned.Left, Found.errors()};
  llvm::append_range(Result.Errors, Found.Warnings);
  Result.Status = statusOf(Result, How.FailsAt);

  if (!O.Export.empty())
    if (llvm::Error Error = O.exportShard(P, Found, How))
      return Error;
  std::string Files = counted(Planned.Files.size(), "file");
  if (InPlace) {
    if (llvm::Error Error = writeInPlace(
            P.Root, Planned.Files, O.label(P) + std::to_string(Result.Status)))
      return Error;
    Result.Summary = "changed " + Files;
  } else if (!O.Output.empty()) {
    if (llvm::Error Error =
            writeMirror(P, Found, Planned, realPath(outputFolder())))
      return Error;
    Result.Summary = "changed " + Files + " in " + O.Output;
  } else if (Rewrites) {
    if (O.Diff || (!O.Survey && O.Export.empty()))
      llvm::outs() << unifiedDiff(Planned, P.Root);
    Result.Summary = "would change " + Files;
  }
  if (size_t Failed = Found.Failures.size())
    Result.Summary += "; " + counted(Failed, "source") + " failed";

  if (writesReports()) {
    TreeReport Report =
        reportOn(withoutOutput(P, outputFolder()), Found, Planned, How.Title);
    Report.IsApplied = InPlace || !O.Output.empty();
    if (llvm::Error Error = writeReports(Report))
      return Error;
  }
  return Result;
}

int RewriteOptions::conclude(const Outcome &Result) const {
  Diagnostics All = Result.Errors;
  size_t Left = 0;
  for (const Finding &F : Result.Left) {
    All.push_back(F.What);
    Left += F.What.Level != Severity::Note;
  }
  report(std::move(All));
  StringRef Summary = StringRef(Result.Summary).ltrim("; ");
  if (Summary.empty())
    return Result.Status;
  llvm::errs() << "cu-rewrite: " << Summary;
  if (Left)
    llvm::errs() << "; " << counted(Left, "place is", "places are") << " left";
  llvm::errs() << '\n';
  return Result.Status;
}

} // namespace curewrite::tool
