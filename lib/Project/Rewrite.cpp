#include "cu-rewrite/Project/Rewrite.h"

#include "cu-rewrite/Edit/Diff.h"

namespace fs = std::filesystem;

namespace curewrite {

/// A named file brings the headers in and below its folder with it.
static std::set<Path> writableFolders(const Project &P) {
  std::set<Path> Folders;
  for (const Path &Given : P.Given)
    Folders.insert(fs::is_directory(Given) ? Given : Given.parent_path());
  return Folders;
}

static bool isInAny(Path File, const std::set<Path> &Folders) {
  while (File.has_relative_path() && !Folders.contains(File))
    File = File.parent_path();
  return Folders.contains(File);
}

void confineFixes(const Project &P, Analysis &Found) {
  std::set<Path> Folders = writableFolders(P);
  std::map<std::string, std::string> Obstacles;
  auto ObstacleTo = [&](const std::string &File) -> const std::string & {
    auto [Known, IsNew] = Obstacles.try_emplace(File);
    if (IsNew && (!isInAny(File, Folders) || realPath(File) != File ||
                  (!P.covers(File) && fs::exists(File))))
      Known->second = displayPath(File) + " is outside the given paths";
    else if (IsNew && P.IsExcluded(File))
      Known->second = displayPath(File) + " is excluded";
    return Known->second;
  };
  for (Finding &F :
       llvm::concat<Finding>(Found.Findings, Found.UnparsedFindings))
    for (size_t I = 0; F.Repair && I < F.Repair->Edits.size(); ++I)
      if (const std::string &Why = ObstacleTo(F.Repair->Edits[I].Range.File);
          !Why.empty())
        withdrawFix(F, Why);
}

/// An earlier run may have made the file that an edit is to make.
static void dropRepeatedCreations(FindingList &Findings) {
  std::map<std::string, std::optional<std::string>> Texts;
  for (Finding &F : Findings)
    if (F.Repair)
      llvm::erase_if(F.Repair->Edits, [&](const Edit &E) {
        if (E.Range.End > 0)
          return false;
        auto [Text, IsNew] = Texts.try_emplace(E.Range.File);
        if (IsNew)
          Text->second = llvm::expectedToOptional(readFile(E.Range.File));
        return Text->second == E.Text;
      });
}

Changes planChanges(const Analysis &Found, Fixes Make) {
  FindingList All = Found.allFindings();
  dropRepeatedCreations(All);
  return planChanges(
      std::move(All), Make,
      [&](llvm::StringRef Name) -> llvm::Expected<std::optional<std::string>> {
        Path File = Name.str();
        auto Read = Found.Files.find(File);
        if (Read == Found.Files.end()) {
          if (fs::exists(fs::symlink_status(File)))
            return failure(displayPath(File) +
                           " was not read as one of the project's files");
          return std::nullopt;
        }
        auto Text = readFile(File);
        if (Text && digest(*Text) != Read->second.Digest)
          return failure(displayPath(File) + " changed after it was read");
        return Text;
      });
}

std::string unifiedDiff(const Changes &Planned, const Path &Root) {
  Path Here = fs::current_path();
  bool AreBelow = llvm::all_of(Planned.Files, [&](const auto &File) {
    return isWithin(File.first, Here);
  });
  std::string Diff;
  for (const auto &[File, Change] : Planned.Files) {
    Diff += diffHeader(
        Path(File).lexically_relative(AreBelow ? Here : Root).native(),
        Change.IsNew);
    Diff += diffHunks(Change.Old, Change.Applied);
  }
  return Diff;
}

/// Whether \p File is a link that will lead to its target's copy.
static bool isInnerLink(const Path &File, const std::set<Path> &Copied) {
  return fs::is_symlink(File) && fs::read_symlink(File).is_relative() &&
         Copied.contains(
             (File.parent_path() / fs::read_symlink(File)).lexically_normal());
}

static llvm::Error copyChanged(const Path &From, const Path &To,
                               const Changes &Planned) {
  auto Change = Planned.Files.find(realPath(From));
  auto Text =
      Change == Planned.Files.end() ? readFile(From) : Change->second.New;
  if (!Text)
    return Text.takeError();
  if (llvm::Error Error = writeFile(To, *Text))
    return Error;
  fs::permissions(To, fs::status(From).permissions());
  return llvm::Error::success();
}

llvm::Error writeMirror(const Project &P, const Analysis &Found,
                        const Changes &Planned, const Path &Output) {
  std::set<Path> Files(P.Files.begin(), P.Files.end());
  std::set<Path> Folders = writableFolders(P);
  for (const Path &Given : P.Given)
    for (const Path &File : {Given, Given / ".cu-rewrite.yaml",
                             Given / ".clang-format", Given / ".gitignore"})
      if (std::error_code Missing; fs::is_regular_file(File, Missing))
        Files.insert(File);
  for (const std::string &File : llvm::make_first_range(Found.Files))
    if (isInAny(File, Folders) && P.covers(File))
      Files.insert(File);
  // An earlier run's output is no input.
  if (isWithin(Output, P.Root))
    std::erase_if(Files, [&](const Path &F) { return isWithin(F, Output); });

  auto CopyOf = [&](const Path &File) {
    return Output / File.lexically_relative(P.Root);
  };
  for (const Path &File : Files)
    if (Path To = realPath(CopyOf(File).parent_path()) / File.filename();
        Files.contains(To))
      return failure("-o would overwrite " + displayPath(To) +
                     ", which is part of the input");
  for (const Path &File : Files) {
    Path To = CopyOf(File);
    if (isInnerLink(File, Files)) {
      fs::create_directories(To.parent_path());
      fs::remove(To);
      fs::copy_symlink(File, To);
    } else if (llvm::Error Error = copyChanged(File, To, Planned)) {
      return Error;
    }
  }
  for (const auto &[File, Change] : Planned.Files)
    if (Change.IsNew)
      if (llvm::Error Error = writeFile(CopyOf(File), Change.New))
        return Error;
  return llvm::Error::success();
}

} // namespace curewrite
