#include "cu-rewrite/Edit/Changes.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Refactor/Refactoring.h"

using llvm::StringRef;

namespace curewrite::refactor {
namespace {

bool isRefusal(const Finding &F) { return F.What.Level == Severity::Error; }

class Proposer {
public:
  Proposer(Refactoring &Change, const Project &P, const Environment &Env)
      : Change(Change), P(P), Env(Env), FilesOf(P.Sources.size()) {
    this->Env.SharesPrefixes = true;
  }

  llvm::Expected<Proposal> run(StringRef Name) {
    if (llvm::Error Error = readAll())
      return Error;
    if (!Result.Errors.empty())
      return std::move(Result);
    FindingList Found;
    if (llvm::Error Error = Change.finish(Result.Texts).moveInto(Found))
      return Error;
    llvm::append_range(Result.Findings, Found);
    for (auto Step : {&Proposer::checkPaths, &Proposer::checkResult})
      if (llvm::none_of(Result.Findings, isRefusal))
        (this->*Step)();
    for (Finding &F : Result.Findings) {
      if (!F.What.File.empty())
        F.What.Name = Name;
      if (isRefusal(F))
        Result.Refusals.push_back(F.What);
    }
    if (!Result.Refusals.empty())
      Result.Findings.clear();
    return std::move(Result);
  }

private:
  llvm::Error readAll() {
    std::mutex Guard;
    // One side of these was read, and the other is due.
    std::set<size_t> HalfRead;
    Diagnostics Errors = forEachParse(
        P, Env, [&](size_t I, Side Which, const ParsedFile &Parsed) {
          std::scoped_lock Hold(Guard);
          if (!HalfRead.erase(I) && P.Sources[I].Lang == Language::Cuda &&
              (Which == Side::Host || Parsed.dependsOnSide()))
            HalfRead.insert(I);
          Change.read(P.Sources[I], Parsed);
          for (clang::FileID File : Parsed.log().files())
            FilesOf[I].insert(pathOf(Parsed.sources(), File));
        });

    std::set<std::string> Files;
    for (auto [Source, Read] : llvm::zip(P.Sources, FilesOf)) {
      Files.insert(Source.File);
      Files.insert(Read.begin(), Read.end());
    }
    for (const Path &File : llvm::make_filter_range(P.Files, isCode))
      Files.insert(realPath(File));
    Files.erase("");
    for (const std::string &File : Files)
      if (llvm::Error Error = readFile(File).moveInto(Result.Texts[File]))
        return Error;

    for (auto [Source, Read] : llvm::zip(P.Sources, FilesOf))
      if (Read.empty() && !Change.concerns(Result.Texts[Source.File])) {

        Result.Findings.push_back(
            {{.Level = Severity::Warning,
              .Message = displayPath(Source.File) +
                         " does not compile, and is left as it is"}});
      } else if (Read.empty()) {
        Result.Errors = Errors;
      }
    if (!HalfRead.empty() && hasErrors(Errors))
      Result.Errors = Errors;
    return llvm::Error::success();
  }

  void withdraw(Finding &F, const std::string &Reason) const {
    if (Change.isAllOrNothing())
      F = {errorFor(F.What, Reason)};
    else
      withdrawFix(F, Reason);
  }

  static Diagnostic errorFor(Diagnostic Place, const std::string &Reason) {
    Place.Level = Severity::Error;
    Place.Message = Reason;
    return Place;
  }

  void checkPaths() {
    auto IsGiven = [&](const Path &File) {
      return !P.IsExcluded(File) &&
             llvm::any_of(P.Given, [&](const Path &Given) {
               return isWithin(File, Given);
             });
    };
    if (!Change.isAllOrNothing())
      llvm::erase_if(Result.Findings, [&](const Finding &F) {
        return !F.What.File.empty() && !IsGiven(F.What.File);
      });
    std::set<std::string> Told;
    for (Finding &F : Result.Findings)
      for (const Edit &E : F.Repair ? F.Repair->Edits : std::vector<Edit>())
        if (!IsGiven(E.Range.File) &&
            (!Change.isAllOrNothing() || Told.insert(E.Range.File).second)) {
          withdraw(F, displayPath(E.Range.File) +
                          " would have to change too, and "
                          "is not among the given paths");
          break;
        }
  }

  /// Reads the new text of each source that it bears on.
  void checkResult() {
    FindingList WithFixes;
    llvm::copy_if(Result.Findings, std::back_inserter(WithFixes),
                  [](const Finding &F) { return F.Repair.has_value(); });
    Changes Made =
        planChanges(std::move(WithFixes), Fixes::All, [&](StringRef File) {
          return std::optional(Result.Texts.at(File.str()));
        });
    if (Change.isAllOrNothing())
      for (const Finding &Left : Made.Left)
        Result.Findings.push_back(
            {errorFor(Left.What, "cannot " + Left.What.Message)});
    if (llvm::any_of(Result.Findings, isRefusal))
      return;

    Environment After = Env;
    for (const auto &[File, Text] : Made.Files)
      After.Unsaved[File] = Text.New;
    Project Affected = P;
    Affected.Sources.clear();
    for (auto [Source, Read] : llvm::zip(P.Sources, FilesOf))
      if (llvm::any_of(Read, [&](const std::string &File) {
            return After.Unsaved.contains(File);
          }))
        Affected.Sources.push_back(Source);
    for (Diagnostic &Error :
         forEachParse(Affected, After, [](size_t, Side, const ParsedFile &) {}))
      if (Error.Level == Severity::Error) {
        Error.Message = "the result would not compile: " + Error.Message;
        Result.Findings.push_back({std::move(Error)});
      }
  }

  Refactoring &Change;
  const Project &P;
  Environment Env;
  /// The user's files that each source reads; none if it does not compile.
  std::vector<std::set<std::string>> FilesOf;
  Proposal Result;
};

} // namespace

llvm::Expected<Proposal> propose(Refactoring &Change, StringRef Name,
                                 const Project &P, const Environment &Env) {
  return Proposer(Change, P, Env).run(Name);
}

} // namespace curewrite::refactor
