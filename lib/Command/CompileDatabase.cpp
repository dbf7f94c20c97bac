#include "cu-rewrite/Command/CompileDatabase.h"

#include "cu-rewrite/Support/Diagnostic.h"
#include "cu-rewrite/Support/Yaml.h"

#include "clang/Tooling/JSONCompilationDatabase.h"

namespace tooling = clang::tooling;

namespace curewrite {

static std::optional<Path> findUpwards(Path Folder,
                                       llvm::ArrayRef<const char *> Names) {
  for (;; Folder = Folder.parent_path()) {
    std::error_code Unreadable;
    for (const char *Name : Names)
      if (exists(Folder / Name, Unreadable))
        return Folder / Name;
    if (Folder == Folder.root_path())
      return std::nullopt;
  }
}

std::optional<Path> findCompileDatabase(const Path &Folder) {
  return findUpwards(Folder,
                     {"compile_commands.json", "build/compile_commands.json"});
}

llvm::Expected<std::vector<CompileCommand>>
readCompileDatabase(const Path &File) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  std::string Problem;
  auto Database = tooling::JSONCompilationDatabase::loadFromBuffer(
      *Text, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return failure(displayPath(File) + " is no compile database: " + Problem);

  std::vector<CompileCommand> Commands;
  for (const auto &Entry : Database->getAllCompileCommands()) {
    Path Folder = File.parent_path() / Entry.Directory;
    CompileCommand Command{realPath(Folder / Entry.Filename)};
    if (llvm::Error Error =
            parseFlags(Entry.CommandLine, Folder, Command.Options))
      return Error;
    auto Lang = Command.Options.ForcedLanguage ? Command.Options.ForcedLanguage
                                               : languageOf(Command.File);
    if (!Lang)
      continue;
    Command.Lang = *Lang;
    Commands.push_back(std::move(Command));
  }
  return Commands;
}

llvm::Error addConfiguredFlags(const Path &Folder, CompileOptions &Options) {
  std::optional<Path> File = findUpwards(Folder, {".cu-rewrite.yaml"});
  if (!File)
    return llvm::Error::success();
  std::vector<std::string> Flags;
  if (llvm::Error Error = readYaml(*File, [&](const YAML::Node &Config) {
        requireKeys(Config, {"flags"});
        YAML::Node List = Config["flags"];
        if (!List || List.IsNull())
          return;
        if (!List.IsSequence())
          throw YAML::Exception(
              List.Mark(), "'flags' is a list, such as [-Iinclude, -DN=4]");
        Flags = List.as<std::vector<std::string>>();
      }))
    return Error;
  for (llvm::StringRef Flag : Flags)
    if (Flag.starts_with("-") && Flag.contains(" -"))
      return failure(displayPath(*File) + ": '" + Flag +
                     "' holds several flags; make each an item of the list");
  return parseFlags(Flags, File->parent_path(), Options);
}

} // namespace curewrite
