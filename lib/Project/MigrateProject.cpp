#include "cu-rewrite/Project/MigrateProject.h"

#include "cu-rewrite/Support/Installation.h"

using llvm::StringRef;

namespace curewrite {

static constexpr StringRef CompileError = "compile-error";

static Path hipStopFolder() {
  return realPath(dataFolder() / "runtime/nvcc/already_hip");
}

Analyzer analyzerFor(const Migration &M) {
  return {
      .Identity = M.identity(),
      .Find = [&M](Side, const ParsedFile &Parsed) { return M.find(Parsed); },
      .FindInUnparsed =
          [&M](StringRef File, StringRef Text) {
            return M.findInUnparsed(File, Text);
          },
      .Prepare =
          [&M](CompileCommand &Source) {
            Source.Options.DeclaresRemoved = true;
            // The toolkit's libraries do not parse as less.
            if (isBeforeCxx17(
                    StringRef(Source.Options.Standard).split("++").second))
              Source.Options.Standard.clear();
            if (M.Options.To == Destination::Hip)
              Source.Options.SystemIncludeDirs.push_back(hipStopFolder());
          }};
}

/// Each folder that has such a source in or below it.
static std::set<Path> foldersUsingCccl(const Project &P) {
  std::set<Path> Folders;
  for (const Path &File : P.Files) {
    if (!isCode(File))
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

static bool stopsAtHip(const Diagnostic &Error) {
  return isWithin(Error.File, hipStopFolder()) ||
         (Error.Message.starts_with("'hip") &&
          Error.Message.ends_with("' file not found"));
}

/// An earlier run migrated these sources, or a header of theirs.
static llvm::Error readHipSourcesAsText(const Migration &M, Analysis &Found) {
  for (const auto &[Source, Errors] : std::exchange(Found.Failures, {})) {
    if (llvm::none_of(Errors, stopsAtHip)) {
      Found.Failures[Source] = Errors;
      continue;
    }
    auto Text = readFile(Source);
    if (!Text)
      return Text.takeError();
    FindingList Left = M.findInUnparsed(Source, *Text);
    if (llvm::any_of(Left,
                     [](const Finding &F) { return F.Repair.has_value(); }))
      Found.Warnings.push_back(
          {.Level = Severity::Warning,
           .Message =
               displayPath(Source) +
               " already includes HIP, so only names are changed in it"});
    Found.Files.erase(Source);
    Found.add(Source, *Text, std::move(Left));
  }
  return llvm::Error::success();
}

/// Calls \p Visit with each error and each finding in the text of its line.
static void
forEachOnLineOf(Diagnostics &Errors, const Migration &M,
                llvm::function_ref<void(Diagnostic &, const Finding &)> Visit) {
  std::map<std::string, FindingList> InFile;
  for (Diagnostic &Error : Errors) {
    if (Error.Name != CompileError)
      continue;
    auto [Known, IsNew] = InFile.try_emplace(Error.File);
    if (IsNew)
      if (auto Text = llvm::expectedToOptional(readFile(Error.File)))
        Known->second = M.findInUnparsed(Error.File, *Text);
    for (const Finding &F : Known->second)
      if (F.What.Line == Error.Line)
        Visit(Error, F);
  }
}

static bool isAdvice(const Finding &F) {
  return !F.Repair && !F.What.Name.ends_with("-unparsed");
}

/// Not all that is gone is declared, so some of it ends a parse.
static void addAdvice(const Migration &M, Diagnostics &Errors) {
  forEachOnLineOf(Errors, M, [](Diagnostic &Error, const Finding &F) {
    if (isAdvice(F))
      Error.Notes.push_back(noteAt({}, F.What.Message));
  });
}

void pointToMigration(Diagnostics &Errors) {
  if (!llvm::is_contained(
          llvm::map_range(Errors, std::mem_fn(&Diagnostic::Name)),
          CompileError))
    return;
  Diagnostic *Last = nullptr;
  if (auto M = llvm::expectedToOptional(Migration::load({})))
    forEachOnLineOf(Errors, *M, [&](Diagnostic &Error, const Finding &F) {
      if (!isAdvice(F) && F.What.Column == Error.Column)
        Last = &Error;
    });
  if (Last)
    Last->Notes.push_back(
        noteAt({}, "this is code for an older CUDA; 'cu-rewrite migrate --to "
                   "cuda13' brings it up to date"));
}

llvm::Error completeMigration(const Migration &M, const Project &P,
                              Analysis &Found) {
  if (M.Options.To == Destination::Hip)
    if (llvm::Error Error = readHipSourcesAsText(M, Found))
      return Error;
  for (Diagnostics &Errors : llvm::make_second_range(Found.Failures))
    addAdvice(M, Errors);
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
