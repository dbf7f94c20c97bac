// Lists the files below a project's paths, and tells which are left out.
#include "cu-rewrite/Project/Project.h"

#include "cu-rewrite/Command/Config.h"
#include "cu-rewrite/Support/Ignore.h"

#include <mutex>

namespace fs = std::filesystem;

namespace curewrite {

bool isWrittenProject(const Path &Folder) {
  std::error_code Unreadable;
  return fs::exists(Folder / "cucl/include/cucl/cucl.h", Unreadable);
}

static void listFiles(const Path &Folder, Project &Into) {
  std::error_code Error, Ignored;
  for (const fs::directory_entry &Entry :
       fs::directory_iterator(Folder, Error)) {
    const Path &Name = Entry.path();
    if (Name.filename().string().starts_with('.'))
      continue;
    if (Entry.is_regular_file(Ignored))
      Into.Files.push_back(Name);
    else if (Entry.is_directory(Ignored) && !Entry.is_symlink() &&
             !isWrittenProject(Name) && Name.filename() != "CMakeFiles" &&
             !fs::exists(Name / "CMakeCache.txt", Ignored))
      listFiles(Name, Into);
  }
  if (Error)
    Into.Warnings.push_back(
        {.Level = Severity::Warning,
         .Message = displayPath(Folder) + " is left out: " + Error.message()});
}

namespace {

struct Exclusions {
  bool operator()(const Path &File) {
    if (Named.contains(File))
      return false;
    if (Patterns.ignores(File))
      return true;
    std::scoped_lock Hold(Guard);
    for (Path Folder = File.parent_path(); Folder.has_relative_path();
         Folder = Folder.parent_path())
      if (auto Found = Ignored.find(Folder); Found != Ignored.end())
        return Found->second.ignores(File);
    return false;
  }

  std::set<Path> Named;
  IgnoreRules Patterns;
  /// For each given folder.
  std::map<Path, GitIgnore> Ignored;
  std::mutex Guard;
};

} // namespace

llvm::Expected<Project> discoverFiles(const ProjectRequest &Request) {
  Project Result;
  auto Excluded = std::make_shared<Exclusions>();
  for (const Path &Given : Request.Paths) {
    std::error_code Error;
    bool IsFolder = fs::is_directory(fs::status(Given, Error));
    if (Error)
      return llvm::createFileError(Given.string(), Error);
    const Path &Real = Result.Given.emplace_back(realPath(Given));
    Path Folder = IsFolder ? Real : Real.parent_path();
    Result.Root =
        Result.Root.empty() ? Folder : commonFolder(Result.Root, Folder);
    if (IsFolder)
      listFiles(Real, Result);
    else
      Excluded->Named.insert(Real);
    if (Request.HonoursGitignore)
      Excluded->Ignored.try_emplace(Folder, Folder);
  }
  std::ranges::sort(Result.Files);
  Result.Files.erase(llvm::unique(Result.Files), Result.Files.end());
  Result.Name = Result.Given.size() == 1 && !Excluded->Named.empty()
                    ? Result.Given[0].stem()
                    : Result.Root.filename();

  auto Settings = findConfig(Result.Root);
  if (!Settings)
    return Settings.takeError();
  for (const std::string &Pattern : Settings->Excludes)
    Excluded->Patterns.add(Settings->File.parent_path(), Pattern);
  for (const auto &[Folder, Pattern] : Request.Excludes) {
    // A bare name counts in the tree too if that lies elsewhere.
    Excluded->Patterns.add(Folder, Pattern);
    if (!isWithin(Result.Root, Folder))
      Excluded->Patterns.add(Result.Root, Pattern);
  }
  Result.IsExcluded = [Excluded](const Path &File) {
    return (*Excluded)(File);
  };
  return Result;
}

} // namespace curewrite
