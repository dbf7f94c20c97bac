#include "cu-rewrite/Command/CompileDatabase.h"

#include "cu-rewrite/Command/Config.h"

#include "clang/Tooling/JSONCompilationDatabase.h"

namespace tooling = clang::tooling;

namespace curewrite {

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
  auto Settings = findConfig(Folder);
  if (!Settings)
    return Settings.takeError();
  return parseFlags(Settings->Flags, Settings->File.parent_path(), Options);
}

} // namespace curewrite
