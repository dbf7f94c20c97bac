#include "Workspace.h"

#include "cu-rewrite/Command/CompileDatabase.h"
#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Parallel.h"

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/thread.h"

namespace fs = std::filesystem;

namespace curewrite::lsp {

bool survive(llvm::function_ref<void()> Work) {
  return llvm::CrashRecoveryContext().RunSafely(Work);
}

Workspace::Workspace(const ServerOptions &Options, Environment Given)
    : Options(Options), Env(std::move(Given)) {
  Env.SharesPrefixes = Env.SkipsLibraryBodies = true;
  llvm::CrashRecoveryContext::Enable();
}

void Workspace::forget() {
  Setups.clear();
  Includers.clear();
  WorkspaceFolders.reset();
}

std::string Workspace::stampFor(const Path &File,
                                const Config &Settings) const {
  const Path &Given = Options.Request.Database;
  std::vector<Path> Inputs = {
      findUpwards(File.parent_path(), {".cu-rewrite.yaml"}).value_or(""),
      findCompileDatabase(File.parent_path()).value_or(""), Given,
      Given / "compile_commands.json",
      checks::Baseline::find(Settings, File.parent_path()).value_or("")};
  for (const Path &Rules : Settings.RuleFiles) {
    std::error_code NoFolder;
    Inputs.push_back(Rules);
    llvm::append_range(Inputs, fs::directory_iterator(Rules, NoFolder));
  }
  std::string Stamp;
  for (const Path &Each : Inputs)
    Stamp += Each.string() + stampOf(Each);
  return Stamp;
}

llvm::Error Workspace::findCommands(const Path &File, Setup &How) const {
  if (std::error_code Unreadable; !exists(File, Unreadable)) {
    CompileCommand &Command = How.Commands.emplace_back(
        File, languageOf(File).value_or(Language::Cuda));
    return joinErrors(
        addConfiguredFlags(File.parent_path(), Command.Options),
        parseFlags(Options.Request.Flags, fs::current_path(), Command.Options));
  }
  ProjectRequest Request = Options.Request;
  Request.Paths = {File};
  Request.InContext = true;
  auto Found = discoverProject(Request);
  if (!Found)
    return Found.takeError();
  How.Commands = Found->Sources;
  llvm::append_range(How.Commands, llvm::make_second_range(Found->Fallbacks));
  How.HasDatabase = Found->HasDatabase;
  return llvm::Error::success();
}

llvm::Expected<Workspace::Setup &> Workspace::setupFor(const Path &File) {
  if (auto Known = Setups.find(File);
      Known != Setups.end() &&
      Known->second.Stamp == stampFor(File, Known->second.Settings))
    return Known->second;
  Setup How;
  if (llvm::Error Error = findConfig(File.parent_path()).moveInto(How.Settings))
    return Error;
  How.Stamp = stampFor(File, How.Settings);
  if (llvm::Error Error = checks::CheckSet::load(How.Settings, Options.Checks)
                              .moveInto(How.Checks))
    return Error;
  auto Baseline = checks::Baseline::find(How.Settings, File.parent_path());
  if (std::error_code Unreadable; Baseline && exists(*Baseline, Unreadable))
    if (llvm::Error Error =
            checks::Baseline::read(*Baseline).moveInto(How.Known))
      return Error;
  if (llvm::Error Error = findCommands(File, How))
    return Error;
  for (CompileCommand &Command : How.Commands)
    How.Checks.prepare(Command);
  return Setups[File] = std::move(How);
}

/// As `check` finds them for the whole folder. That reads every file, so it
/// waits until a header is missed.
bool Workspace::addWorkspaceFolders(Setup &How) {
  if (!WorkspaceFolders) {
    ProjectRequest Request = Options.Request;
    Request.Paths = {Root};
    WorkspaceFolders.emplace();
    if (auto Whole = llvm::expectedToOptional(discoverProject(Request)))
      for (const CompileCommand &Source : Whole->Sources)
        (*WorkspaceFolders)[Source.File] = Source.Options.IncludeDirs;
  }
  bool IsNew = false;
  for (CompileCommand &Command : How.Commands)
    for (const Path &Folder : (*WorkspaceFolders)[Command.File])
      if (!llvm::is_contained(Command.Options.IncludeDirs, Folder)) {
        Command.Options.IncludeDirs.push_back(Folder);
        IsNew = true;
      }
  return IsNew;
}

Reading Workspace::readSide(const CompileCommand &Command, Side Which,
                            const Setup &How,
                            std::unique_ptr<ParsedFile> &Parsed) const {
  Reading Result;
  bool Survived = survive([&] {
    Result.SetupErrors =
        diagnosticsOf(parse(Command, Which, Env).moveInto(Parsed));
    if (!Parsed)
      return;
    for (clang::FileID Each : Parsed->log().files())
      Result.Files.insert(pathOf(Parsed->sources(), Each));
    Result.CompileErrors = Parsed->errors();
    if (Result.CompileErrors.empty())
      Result.Findings = How.Checks.run(Which, *Parsed);
  });
  if (!Survived)
    Result.SetupErrors = {
        {.Message = "cu-rewrite crashed on this text. Please report it."}};
  return Result;
}

Reading Workspace::readWith(const CompileCommand &Command, Setup &How,
                            const std::string &File) {
  Last.reset();
  Reading Result, OnHost;
  auto ReadHost = [&] {
    std::unique_ptr<ParsedFile> Parsed;
    OnHost = readSide(Command, Side::Host, How, Parsed);
  };
  // If the sides differed before this edit, they most likely still do.
  std::optional<llvm::thread> Beside;
  if (How.HasTwoSides)
    Beside.emplace(std::optional(ParserStackBytes), ReadHost);
  Result = readSide(Command,
                    Command.Lang == Language::Cuda ? Side::Device : Side::Host,
                    How, Last);
  if (Beside)
    Beside->join();
  if (!Last || !Result.CompileErrors.empty())
    return Result;
  How.HasTwoSides = Last->dependsOnSide();
  if (How.HasTwoSides && !Beside)
    ReadHost();

  Analysis Both{std::exchange(Result.Findings, {})};
  if (How.HasTwoSides) {
    llvm::append_range(Both.Findings, OnHost.Findings);
    llvm::append_range(Result.SetupErrors, OnHost.SetupErrors);
    Result.CompileErrors = OnHost.CompileErrors;
    Result.Files.merge(OnHost.Files);
  }
  Both.settle();
  if (How.Known)
    How.Known->dropKnown(Both.Findings);
  if (Result.CompileErrors.empty())
    llvm::copy_if(Both.Findings, std::back_inserter(Result.Findings),
                  [&](const Finding &F) {
                    const Diagnostic *Use = macroUseOf(F.What);
                    return F.What.File == File || (Use && Use->File == File);
                  });
  return Result;
}

/// If not, the fault lies with the source that it was read in.
static bool isSettled(const Reading &Result, const std::string &File) {
  return Result.CompileErrors.empty()
             ? Result.Files.contains(File)
             : llvm::any_of(Result.CompileErrors, [&](const Diagnostic &D) {
                 return D.File == File;
               });
}

Reading Workspace::read(const std::string &File, const OpenTexts &Texts) {
  Last.reset();
  Env.Unsaved = Texts;
  auto How = setupFor(File);
  if (!How)
    return {.SetupErrors = diagnosticsOf(How.takeError())};
  Reading Result;
  // A source that the user works on is the best context for its headers.
  if (auto Includer = Includers.find(File); Includer != Includers.end()) {
    Result = readWith(Includer->second, *How, File);
    if (isSettled(Result, File))
      return Result;
  }
  for (const CompileCommand &Command : How->Commands) {
    Result = readWith(Command, *How, File);
    bool MissesHeader =
        !Result.CompileErrors.empty() &&
        Result.CompileErrors[0].Message.ends_with("file not found");
    if (MissesHeader && !How->HasDatabase && !Root.empty() &&
        isWithin(File, Root) && addWorkspaceFolders(*How))
      Result = readWith(Command, *How, File);
    for (const std::string &Included : Result.Files)
      if (Included != Command.File && Command.Lang == Language::Cuda)
        Includers[Included] = Command;
    if (isSettled(Result, File))
      break;
  }
  return Result;
}

} // namespace curewrite::lsp
