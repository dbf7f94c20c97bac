#include "cu-rewrite/Project/MigrateProject.h"

#include "Includes.h"

using llvm::StringRef;

namespace curewrite {

Analyzer analyzerFor(const Migration &M) {
  return {
      .Identity = M.identity(),
      .Find = [&M](Side, const ParsedFile &Parsed) { return M.find(Parsed); },
      .FindInUnparsed =
          [&M](StringRef File, StringRef Text) {
            return M.findInUnparsed(File, Text);
          },
      .Prepare =
          [](CompileCommand &Source) {
            Source.Options.DeclaresRemoved = true;
          }};
}

/// Each folder that has such a source in or below it.
static std::set<Path> foldersUsingCccl(const Project &P) {
  std::set<Path> Folders;
  for (const Path &File : P.Files) {
    if (!languageOf(File) && !isHeader(File))
      continue;
    auto Text = llvm::expectedToOptional(readFile(File));
    if (!Text ||
        (!StringRef(*Text).contains("thrust/") &&
         !StringRef(*Text).contains("cub/") &&
         !StringRef(*Text).contains("<cuda/")) ||
        !includesCccl(*Text))
      continue;
    for (Path Folder = realPath(File).parent_path();
         Folders.insert(Folder).second;)
      Folder = Folder.parent_path();
  }
  return Folders;
}

llvm::Error completeMigration(const Migration &M, const Project &P,
                              Analysis &Found) {
  Migration::dropGuesses(Found.Findings);
  auto Headers = Migration::supportFiles(Found.allFindings());
  if (!Headers)
    return Headers.takeError();
  llvm::append_range(Found.Findings, *Headers);

  std::set<Path> UseCccl = foldersUsingCccl(P);
  for (const Path &Listed : llvm::make_filter_range(P.Files, isBuildFile)) {
    Path File = realPath(Listed);
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    // A file of settings is read by builds elsewhere in the project.
    bool IsIncluded = File.filename() != "CMakeLists.txt" &&
                      !StringRef(File.filename().c_str()).ends_with("akefile");
    Found.add(File, *Text,
              M.findInBuildFile(File.string(), *Text,
                                IsIncluded
                                    ? !UseCccl.empty()
                                    : UseCccl.contains(File.parent_path())));
  }
  Found.settle();
  return llvm::Error::success();
}

} // namespace curewrite
