#include "Includes.h"

#include "cu-rewrite/Frontend/RawTokens.h"

#include "llvm/ADT/SetVector.h"

namespace fs = std::filesystem;
using llvm::StringRef;

namespace curewrite {
namespace {

struct IncludeLine {
  Path Name;
  bool IsQuoted;
};

std::vector<IncludeLine> includeLines(StringRef Text) {
  std::vector<IncludeLine> Lines;
  for (const RawToken &Tok : rawTokens(Text)) {
    if (Tok.Directive != "include" || Tok.Text != "include")
      continue;
    StringRef Rest = Text.substr(Tok.Offset + Tok.Text.size()).ltrim(" \t");
    bool IsQuoted = Rest.consume_front("\"");
    if (IsQuoted || Rest.consume_front("<"))
      Lines.push_back(
          {Rest.take_front(Rest.find_first_of("\">\n")).str(), IsQuoted});
  }
  return Lines;
}

std::optional<Path> resolve(const IncludeLine &Line, const Path &Includer,
                            llvm::ArrayRef<Path> GivenDirs) {
  std::vector<Path> Dirs(GivenDirs.begin(), GivenDirs.end());
  Dirs.insert(Line.IsQuoted ? Dirs.begin() : Dirs.end(),
              Line.IsQuoted ? Includer.parent_path() : "/usr/include");
  std::error_code Missing;
  for (const Path &Dir : Dirs)
    if (fs::is_regular_file(Dir / Line.Name, Missing))
      return realPath(Dir / Line.Name);
  return std::nullopt;
}

/// The folder in which the line would find \p File.
std::optional<Path> folderFor(const IncludeLine &Line, const Path &File) {
  StringRef Folder = File.c_str();
  if (!Line.Name.has_extension() ||
      !Folder.consume_back("/" + Line.Name.string()))
    return std::nullopt;
  return Folder.str();
}

} // namespace

bool isHeader(const Path &File) {
  return llvm::is_contained(
      {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc"},
      StringRef(File.extension().c_str()));
}

llvm::Expected<IncludeSurvey> surveyIncludes(llvm::ArrayRef<Path> Files,
                                             llvm::ArrayRef<Path> GivenDirs) {
  std::multimap<Path, Path> ByName;
  for (const Path &File : Files)
    ByName.emplace(File.filename(), File);

  IncludeSurvey Survey;
  for (const Path &File : Files) {
    if (!languageOf(File) && !isHeader(File))
      continue;
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    for (const IncludeLine &Line : includeLines(*Text)) {
      if (auto Found = resolve(Line, File, GivenDirs)) {
        Survey.Included.insert(*Found);
        continue;
      }
      std::vector<Path> Folders;
      for (auto [It, End] = ByName.equal_range(Line.Name.filename()); It != End;
           ++It)
        if (auto Folder = folderFor(Line, It->second))
          Folders.push_back(*Folder);
      if (Folders.size() != 1)
        continue;
      Survey.Included.insert(realPath(Folders[0] / Line.Name));
      Survey.Dirs.insert(Folders[0]);
    }
  }
  return Survey;
}

std::vector<Path> sourcesNear(const Path &File) {
  constexpr unsigned MaxLevels = 3;
  std::vector<Path> Sources;
  Path Folder = File.parent_path();
  for (unsigned Level = 0; Level < MaxLevels; ++Level) {
    std::error_code Unreadable;
    std::set<Path> Here;
    for (const Path &Dir : {Folder, Folder / "src"})
      for (const auto &Entry : fs::directory_iterator(Dir, Unreadable))
        if (languageOf(Entry) && Entry.is_regular_file(Unreadable))
          Here.insert(realPath(Entry));
    llvm::append_range(Sources, Here);
    bool IsTop = fs::exists(Folder / ".git", Unreadable);
    Folder = Folder.parent_path();
    // What lies in a folder that all may write to is nobody's project.
    if (IsTop || (fs::status(Folder, Unreadable).permissions() &
                  fs::perms::sticky_bit) != fs::perms::none)
      break;
  }
  return Sources;
}

bool includes(CompileCommand &Source, const Path &File) {
  std::vector<Path> Dirs = Source.Options.IncludeDirs;
  llvm::append_range(Dirs, Source.Options.SystemIncludeDirs);
  std::vector<Path> Pending = {Source.File};
  std::set<Path> Seen = {Source.File};
  while (!Pending.empty()) {
    Path Includer = std::move(Pending.back());
    Pending.pop_back();
    auto Text = llvm::expectedToOptional(readFile(Includer));
    for (const IncludeLine &Line : includeLines(Text.value_or(""))) {
      std::optional<Path> Found = resolve(Line, Includer, Dirs);
      if (Found == File)
        return true;
      if (auto Folder = folderFor(Line, File); Folder && !Found) {
        Source.Options.IncludeDirs.push_back(*Folder);
        return true;
      }
      if (Found && !isWithin(*Found, "/usr") && Seen.insert(*Found).second)
        Pending.push_back(*Found);
    }
  }
  return false;
}

} // namespace curewrite
