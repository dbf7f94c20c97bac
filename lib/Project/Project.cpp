#include "cu-rewrite/Project/Project.h"

#include "Includes.h"
#include "cu-rewrite/Command/CompileDatabase.h"
#include "cu-rewrite/Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace fs = std::filesystem;

namespace curewrite {

bool Project::covers(const Path &File) const {
  return Focus.empty() ||
         llvm::any_of(Focus, [&](const Path &P) { return isWithin(File, P); });
}

namespace {

class Discovery {
public:
  explicit Discovery(const ProjectRequest &Request) : Request(Request) {}

  llvm::Expected<Project> run() {
    if (llvm::Error Error = discoverFiles(Request).moveInto(Result))
      return Error;
    for (const Path &Given : Result.Given)
      (fs::is_directory(Given) ? Folders : Named).push_back(Given);
    std::ranges::sort(Named);
    Graph.emplace(Result.Files);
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
      addFolderSources(Given);
    // A folder of headers is read through those who use them.
    if (Result.Sources.empty())
      for (const Path &File : Result.Files)
        if (isHeader(File) && !Result.IsExcluded(File))
          addInContext(realPath(File), Given);
    if (Result.Sources.empty())
      return failure("no C, C++ or CUDA source in " + displayPath(Result.Root) +
                     (llvm::any_of(Result.Files, Result.IsExcluded)
                          ? " that .gitignore and the excludes leave in"
                          : ""));

    for (CompileCommand &Source : Result.Sources) {
      if (llvm::Error Error = addGivenFlags(Source.Options))
        return Error;
      llvm::append_range(Source.Options.IncludeDirs,
                         InferredDirsOf[Source.File]);
      Source.Lang = Source.Options.ForcedLanguage.value_or(Source.Lang);
      for (const std::string &Flag : Source.Options.Unknown)
        warn("unknown compiler flag '" + Flag + "' is ignored");
    }
    warnOfUnreadFiles();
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

  /// A source through which other files may be read.
  struct Context {
    CompileCommand Command;
    IncludeClosure Includes;
  };

  void addContext(const CompileCommand &Command, const CompileOptions &Given) {
    CompileOptions Options = Command.Options;
    llvm::append_range(Options.IncludeDirs, Given.IncludeDirs);
    auto [Entry, IsNew] = Contexts.try_emplace(Command.File, Context{Command});
    if (!IsNew)
      return;
    Context &New = Entry->second;
    New.Includes = Graph->closureOf(Command.File, Options);
    for (const Path &File :
         llvm::concat<const Path>(New.Includes.Files, New.Includes.Missing))
      ContextsByName[File.filename()].push_back(&New);
  }

  /// Takes a source that includes \p File, or else a header as CUDA by itself.
  bool addInContext(const Path &File, const CompileOptions &Given) {
    if (!Request.InContext)
      return false;
    if (Contexts.empty())
      for (const auto &Command :
           llvm::concat<CompileCommand>(Result.Sources, Elsewhere))
        addContext(Command, Given);
    if (SearchedFolders.insert(File.parent_path()).second)
      for (const Path &Near : sourcesNear(File))
        addContext({Near, languageOf(Near).value_or(Language::Cuda)}, Given);

    // A CUDA source sees more of a header than a C++ one.
    for (bool WantsCuda : {true, false})
      for (const Context *Candidate : ContextsByName[File.filename()])
        if ((Candidate->Command.Lang == Language::Cuda) == WantsCuda &&
            (WantsCuda || !languageOf(File)) &&
            readThrough(*Candidate, File, Given))
          return true;
    return isHeader(File) &&
           addSource(File, Given.ForcedLanguage.value_or(Language::Cuda));
  }

  /// If it would include \p File with one more folder on its include path, that
  /// folder is added.
  bool readThrough(const Context &Includer, const Path &File,
                   const CompileOptions &Given) {
    const Path &Source = Includer.Command.File;
    std::vector<Path> Dirs = Includer.Includes.InferredDirs;
    if (!Includer.Includes.Files.contains(File)) {
      for (const Path &Name : Includer.Includes.Missing)
        if (auto Folder = folderFor(Name, File))
          Dirs.push_back(*Folder);
      if (Source == File ||
          Dirs.size() == Includer.Includes.InferredDirs.size())
        return false;
    }
    for (const Path &Dir : Dirs)
      if (!llvm::is_contained(InferredDirsOf[Source], Dir))
        InferredDirsOf[Source].push_back(Dir);
    if (SourceFiles.insert(Source).second)
      Result.Sources.push_back(Includer.Command);
    Result.Fallbacks.emplace(Source,
                             CompileCommand{File, Language::Cuda, Given});
    Result.Focus = Result.Given;
    return true;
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
      if (!std::ranges::binary_search(Named, Command.File) &&
          llvm::none_of(Folders, Holds)) {
        Elsewhere.push_back(std::move(Command));
        continue;
      }
      // A build needs all its sources, and a search only those that are wanted.
      if (Request.InContext && Result.IsExcluded(Command.File))
        continue;
      if (!fs::exists(Command.File) && !Request.InContext)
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

  void addFolderSources(const CompileOptions &Given) {
    std::set<Path> Included;
    for (const Path &File : llvm::concat<Path>(Result.Files, Named)) {
      if (!isCode(File))
        continue;
      IncludeClosure Closure = Graph->closureOf(realPath(File), Given);
      Included.merge(Closure.Files);
      InferredDirsOf.try_emplace(realPath(File),
                                 std::move(Closure.InferredDirs));
    }
    for (const Path &File : Result.Files)
      if (languageOf(File) && !Included.contains(realPath(File)) &&
          !Result.IsExcluded(File))
        addSource(realPath(File), languageOf(File));
  }

  /// Else a database that is out of date would make new code look clean.
  void warnOfUnreadFiles() {
    std::set<Path> Unread;
    for (const Path &File : Result.Files)
      if ((File.extension() == ".cu" ||
           (File.extension() == ".cuh" && Request.InContext)) &&
          !Result.IsExcluded(File))
        if (Path Real = realPath(File); !isSource(Real))
          Unread.insert(Real);
    for (const auto &[Includer, Alone] : Result.Fallbacks)
      Unread.erase(Alone.File);
    for (size_t I = 0; I < Result.Sources.size() && !Unread.empty(); ++I) {
      const CompileCommand &Source = Result.Sources[I];
      std::vector<Path> Starts = Source.Options.ForcedIncludes;
      Starts.push_back(Source.File);
      for (const Path &Start : Starts) {
        Unread.erase(realPath(Start));
        for (const Path &File : Graph->closureOf(Start, Source.Options).Files)
          Unread.erase(File);
      }
    }
    if (Unread.empty())
      return;
    constexpr size_t MaxNamed = 5;
    std::vector<std::string> Names;
    for (const Path &File : Unread)
      if (Names.size() < MaxNamed)
        Names.push_back(displayPath(File));
    warn(
        counted(Unread.size(), "CUDA file is", "CUDA files are") +
        (Result.HasDatabase ? " neither in the compile database nor" : " not") +
        " included by a source, and so not parsed: " + llvm::join(Names, ", ") +
        (Unread.size() > MaxNamed ? ", ..." : ""));
  }

  const ProjectRequest &Request;
  Project Result;
  std::vector<Path> Named, Folders;
  std::set<Path> SourceFiles, SearchedFolders;
  std::optional<IncludeGraph> Graph;
  std::map<Path, Context> Contexts;
  /// By the name of each file that they include.
  std::map<Path, std::vector<const Context *>> ContextsByName;
  std::map<Path, std::vector<Path>> InferredDirsOf;
  /// The database's commands for files outside the given paths.
  std::vector<CompileCommand> Elsewhere;
};

} // namespace

llvm::Expected<Project> discoverProject(const ProjectRequest &Request) {
  return Discovery(Request).run();
}

} // namespace curewrite
