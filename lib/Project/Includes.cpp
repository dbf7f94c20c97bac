#include "Includes.h"

#include "cu-rewrite/Command/Toolkit.h"
#include "cu-rewrite/Frontend/Inputs.h"

namespace fs = std::filesystem;
using llvm::StringRef;

namespace curewrite {

bool isHeader(const Path &File) {
  return llvm::is_contained(
      {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc"},
      StringRef(File.extension().c_str()));
}

std::optional<Path> folderFor(const Path &Name, const Path &File) {
  StringRef Folder = File.c_str();
  if (!Name.has_extension() || !Folder.consume_back("/" + Name.string()))
    return std::nullopt;
  return Folder.str();
}

IncludeGraph::IncludeGraph(llvm::ArrayRef<Path> Files)
    : ToolkitHeaders(llvm::expectedToOptional(findToolkit())
                         .value_or(ownDeclarations())
                         .IncludeDir) {
  for (const Path &File : Files)
    Known[File.filename()].push_back(File);
}

/// A file that cannot be read has none. Its parse will say why.
const std::vector<IncludeLine> &IncludeGraph::linesOf(const Path &File) {
  auto [Found, IsNew] = Lines.try_emplace(File);
  if (IsNew && find(File) && !errorToBool(requireReadableSize(File)))
    Found->second =
        includeLines(llvm::expectedToOptional(readFile(File)).value_or(""));
  return Found->second;
}

std::optional<Path> IncludeGraph::find(const Path &File) {
  auto [Found, IsNew] = RealPaths.try_emplace(File);
  if (std::error_code Missing; IsNew && fs::is_regular_file(File, Missing))
    Found->second = realPath(File);
  return Found->second;
}

bool IncludeGraph::isSystemHeader(const IncludeLine &Line) {
  // In quotes, a name such as "library_types.h" may well be the user's.
  if (Line.IsQuoted)
    return Line.Name.native().starts_with("cu") &&
           find(ToolkitHeaders / Line.Name);
  return llvm::any_of(
      std::array{ToolkitHeaders, ToolkitHeaders / "cccl", Path("/usr/include")},
      [&](const Path &Dir) { return find(Dir / Line.Name).has_value(); });
}

std::optional<Path> IncludeGraph::nearestFolderFor(const Path &Name,
                                                   const Path &Includer,
                                                   const Path &Source) const {
  auto Named = Known.find(Name.filename());
  if (Named == Known.end())
    return std::nullopt;
  for (const Path &Start : {Source, Includer})
    for (Path Near = Start.parent_path();; Near = Near.parent_path()) {
      std::vector<Path> Folders;
      for (auto File = std::ranges::lower_bound(Named->second, Near);
           File != Named->second.end() && isWithin(*File, Near) &&
           Folders.size() < 2;
           ++File)
        if (auto Folder = folderFor(Name, *File))
          Folders.push_back(*Folder);
      if (Folders.size() == 1)
        return Folders[0];
      if (!Folders.empty() || !Near.has_relative_path())
        break;
    }
  return std::nullopt;
}

IncludeClosure IncludeGraph::closureOf(const Path &Source,
                                       const CompileOptions &Options) {
  IncludeClosure Result;
  auto Resolve = [&](const IncludeLine &Line,
                     const Path &Includer) -> std::optional<Path> {
    if (Line.IsQuoted)
      if (auto Beside = find(Includer.parent_path() / Line.Name))
        return Beside;
    for (const Path &Dir : llvm::concat<const Path>(
             Options.IncludeDirs, Options.SystemIncludeDirs,
             std::as_const(Result.InferredDirs)))
      if (auto Found = find(Dir / Line.Name))
        return Found;
    if (isSystemHeader(Line))
      return std::nullopt;
    if (auto Folder = nearestFolderFor(Line.Name, Includer, Source))
      return find(Result.InferredDirs.emplace_back(*Folder) / Line.Name);
    Result.Missing.insert(Line.Name);
    return std::nullopt;
  };
  for (std::vector<Path> Pending = {Source}; !Pending.empty();) {
    Path Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const IncludeLine &Line : linesOf(Includer))
      if (std::optional<Path> Found = Resolve(Line, Includer);
          Found && *Found != Source && Result.Files.insert(*Found).second &&
          (isWithin(Source, "/usr") || !isWithin(*Found, "/usr")) &&
          !isWithin(*Found, ToolkitHeaders))
        Pending.push_back(*Found);
  }
  return Result;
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

} // namespace curewrite
