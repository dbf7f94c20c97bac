#include "cu-rewrite/Project/Project.h"

#include "Includes.h"
#include "cu-rewrite/Command/CompileDatabase.h"

#include "llvm/ADT/StringExtras.h"

namespace fs = std::filesystem;

namespace curewrite {

bool isWrittenProject(const Path &Folder) {
  std::error_code Unreadable;
  return fs::exists(Folder / "cucl/include/cucl/cucl.h", Unreadable);
}

bool Project::covers(const Path &File) const {
  return Focus.empty() ||
         llvm::any_of(Focus, [&](const Path &P) { return isWithin(File, P); });
}

namespace {

llvm::Error listFiles(const Path &Folder, std::vector<Path> &Files) {
  std::error_code Error;
  for (const fs::directory_entry &Entry :
       fs::directory_iterator(Folder, Error)) {
    const Path &Name = Entry.path();
    if (Name.filename().string().starts_with('.'))
      continue;
    if (Entry.is_regular_file())
      Files.push_back(Name);
    else if (Entry.is_directory() && !Entry.is_symlink() &&
             !isWrittenProject(Name) && Name.filename() != "CMakeFiles" &&
             !fs::exists(Name / "CMakeCache.txt", Error))
      if (llvm::Error Inner = listFiles(Name, Files))
        return Inner;
  }
  return Error ? llvm::createFileError(displayPath(Folder), Error)
               : llvm::Error::success();
}

class Discovery {
public:
  explicit Discovery(const ProjectRequest &Request) : Request(Request) {}

  llvm::Expected<Project> run() {
    if (llvm::Error Error = readPaths())
      return Error;
    if (llvm::Error Error = readDatabase())
      return Error;
    Result.HasDatabase = !Result.Sources.empty();
    CompileOptions Given;
    if (llvm::Error Error = addGivenFlags(Given))
      return Error;

    for (const Path &File : Named)
      if (!isSource(File) && !addInContext(File, Given) &&
          !addSource(File, Given.ForcedLanguage))
        return failure(displayPath(File) + " is no C, C++ or CUDA source; name "
                                           "the file that includes it, or add "
                                           "'-- -x cu'");
    if (!Result.HasDatabase)
      if (llvm::Error Error = addFolderSources(Given))
        return Error;
    // A folder of headers is read through those who use them.
    if (Result.Sources.empty())
      for (const Path &File : Result.Files)
        if (isHeader(File))
          addInContext(realPath(File), Given);
    if (Result.Sources.empty())
      return failure("no C, C++ or CUDA source in " + displayPath(Result.Root));

    for (CompileCommand &Source : Result.Sources) {
      if (llvm::Error Error = addGivenFlags(Source.Options))
        return Error;
      llvm::append_range(Source.Options.IncludeDirs, InferredDirs);
      llvm::append_range(Source.Options.IncludeDirs,
                         InferredDirsOf[Source.File]);
      Source.Lang = Source.Options.ForcedLanguage.value_or(Source.Lang);
      for (const std::string &Flag : Source.Options.Unknown)
        warn("unknown compiler flag '" + Flag + "' is ignored");
    }
    std::ranges::sort(Result.Sources, {}, &CompileCommand::File);
    return std::move(Result);
  }

private:
  void warn(const std::string &Message) {
    Result.Warnings.push_back({.Level = Severity::Warning, .Message = Message});
  }

  bool isSource(const Path &File) const { return SourceFiles.contains(File); }

  bool addSource(const Path &File, std::optional<Language> Forced) {
    auto Lang = Forced ? Forced : languageOf(File);
    if (Lang && SourceFiles.insert(File).second)
      Result.Sources.push_back({File, *Lang});
    return Lang.has_value();
  }

  /// Takes a source that includes \p File, or else a header as CUDA by itself.
  bool addInContext(const Path &File, const CompileOptions &Given) {
    if (!Request.InContext)
      return false;
    std::vector<CompileCommand> Candidates = Result.Sources;
    llvm::append_range(Candidates, Elsewhere);
    for (const Path &Near : sourcesNear(File))
      Candidates.push_back({Near, languageOf(Near).value_or(Language::Cuda)});
    // A CUDA source sees more of a header than a C++ one.
    for (bool WantsCuda : {true, false})
      for (CompileCommand &Candidate : Candidates) {
        if (Candidate.File == File ||
            (Candidate.Lang == Language::Cuda) != WantsCuda ||
            (!WantsCuda && languageOf(File)))
          continue;
        CompileCommand Trial = Candidate;
        llvm::append_range(Trial.Options.IncludeDirs, Given.IncludeDirs);
        size_t Known = Trial.Options.IncludeDirs.size();
        if (!includes(Trial, File))
          continue;
        llvm::append_range(InferredDirsOf[Candidate.File],
                           llvm::drop_begin(Trial.Options.IncludeDirs, Known));
        if (SourceFiles.insert(Candidate.File).second)
          Result.Sources.push_back(Candidate);
        Result.Fallbacks.emplace(Candidate.File,
                                 CompileCommand{File, Language::Cuda, Given});
        Result.Focus = Named;
        llvm::append_range(Result.Focus, Folders);
        return true;
      }
    return isHeader(File) &&
           addSource(File, Given.ForcedLanguage.value_or(Language::Cuda));
  }

  llvm::Error readPaths() {
    for (const Path &Given : Request.Paths) {
      std::error_code Error;
      fs::file_status Status = fs::status(Given, Error);
      if (Error)
        return llvm::createFileError(Given.string(), Error);
      Path Real = realPath(Given);
      Path Folder = fs::is_directory(Status) ? Real : Real.parent_path();
      Result.Root =
          Result.Root.empty() ? Folder : commonFolder(Result.Root, Folder);
      (fs::is_directory(Status) ? Folders : Named).push_back(Real);
    }
    for (const Path &Folder : Folders)
      if (llvm::Error Error = listFiles(Folder, Result.Files))
        return Error;
    std::ranges::sort(Result.Files);
    Result.Name = Folders.empty() && Named.size() == 1 ? Named[0].stem()
                                                       : Result.Root.filename();
    return llvm::Error::success();
  }

  llvm::Error readDatabase() {
    std::optional<Path> File = findCompileDatabase(Result.Root);
    if (!Request.Database.empty())
      File = realPath(fs::is_directory(Request.Database)
                          ? Request.Database / "compile_commands.json"
                          : Request.Database);
    if (!File)
      return llvm::Error::success();
    auto Commands = readCompileDatabase(*File);
    if (!Commands)
      return Commands.takeError();

    for (CompileCommand &Command : *Commands) {
      auto Holds = [&](const Path &Folder) {
        return isWithin(Command.File, Folder);
      };
      if (!llvm::is_contained(Named, Command.File) &&
          llvm::none_of(Folders, Holds)) {
        Elsewhere.push_back(std::move(Command));
        continue;
      }
      if (!fs::exists(Command.File))
        return failure(displayPath(*File) + " lists " +
                       displayPath(Command.File) + ", which does not exist");
      if (SourceFiles.insert(Command.File).second)
        Result.Sources.push_back(std::move(Command));
      else if (llvm::find_if(Result.Sources, [&](auto &S) {
                 return S.File == Command.File;
               })->Options != Command.Options)
        warn(displayPath(Command.File) +
             " is compiled in several ways; the first is used");
    }
    if (Result.Sources.empty() && !Request.Database.empty() &&
        !Request.InContext)
      return failure(displayPath(*File) +
                     " has no command for the given paths");
    return llvm::Error::success();
  }

  llvm::Error addGivenFlags(CompileOptions &Options) const {
    if (llvm::Error Error = addConfiguredFlags(Result.Root, Options))
      return Error;
    return parseFlags(Request.Flags, fs::current_path(), Options);
  }

  llvm::Error addFolderSources(const CompileOptions &Given) {
    std::vector<Path> Dirs = Given.IncludeDirs;
    llvm::append_range(Dirs, Given.SystemIncludeDirs);
    auto Survey = surveyIncludes(Result.Files, Dirs);
    if (!Survey)
      return Survey.takeError();
    InferredDirs = std::move(Survey->Dirs);
    for (const Path &File : Result.Files)
      if (!Survey->Included.contains(realPath(File)) && languageOf(File))
        addSource(realPath(File), languageOf(File));
    return llvm::Error::success();
  }

  const ProjectRequest &Request;
  Project Result;
  std::vector<Path> Named, Folders;
  std::set<Path> SourceFiles, InferredDirs;
  std::map<Path, std::vector<Path>> InferredDirsOf;
  /// The database's commands for files outside the given paths.
  std::vector<CompileCommand> Elsewhere;
};

} // namespace

llvm::Expected<Project> discoverProject(const ProjectRequest &Request) {
  return Discovery(Request).run();
}

} // namespace curewrite
