#include "Prelude.h"

#include "cu-rewrite/Support/Installation.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
namespace fs = std::filesystem;

namespace curewrite {

using SearchEntry = HeaderSearchOptions::Entry;

static bool isUserDir(const SearchEntry &Entry) {
  return Entry.Group == frontend::Angled || Entry.Group == frontend::Quoted;
}

static bool shareFileName(const Path &Dir, const Path &Other) {
  std::error_code Missing;
  for (const fs::directory_entry &Entry :
       fs::directory_iterator(Dir, Missing)) {
    Path Twin = Other / Entry.path().filename();
    if (fs::exists(Twin, Missing) &&
        (!Entry.is_directory() || shareFileName(Entry.path(), Twin)))
      return true;
  }
  return false;
}

/// Whether a header in \p Dir could be found in place of one in the prelude.
static bool shadowsSystemHeader(const SearchEntry &Dir,
                                ArrayRef<SearchEntry> All) {
  auto IsSystemDir = [&](const SearchEntry &Other) {
    return !isUserDir(Other) && realPath(Other.Path) == realPath(Dir.Path);
  };
  if (llvm::any_of(All, IsSystemDir))
    return false;
  return llvm::any_of(All, [&](const SearchEntry &Other) {
    return !isUserDir(Other) && shareFileName(Dir.Path, Other.Path);
  });
}

static bool build(const CompilerInvocation &Prelude, const Path &Output) {
  auto Invocation = std::make_shared<CompilerInvocation>(Prelude);
  Invocation->getFrontendOpts().OutputFile = Output;
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new DiagnosticConsumer);
  Compiler.setVerboseOutputStream(llvm::nulls());
  GeneratePCHAction Action;
  return Compiler.ExecuteAction(Action);
}

std::optional<Path> precompiledPrelude(const CompilerInvocation &Invocation,
                                       const Cache &Store) {
  // Leave out what differs between files and projects and cannot matter.
  CompilerInvocation Prelude(Invocation);
  auto &SearchPath = Prelude.getHeaderSearchOpts().UserEntries;
  for (const SearchEntry &Dir : SearchPath)
    if (isUserDir(Dir) && shadowsSystemHeader(Dir, SearchPath))
      return std::nullopt;
  llvm::erase_if(SearchPath, isUserDir);

  Path Dialect = dataFolder() / "runtime/nvcc/nvcc_dialect.h";
  auto &Includes = Prelude.getPreprocessorOpts().Includes;
  Includes.erase(llvm::find(Includes, Dialect.string()), Includes.end());

  FrontendOptions &Frontend = Prelude.getFrontendOpts();
  Frontend.ProgramAction = frontend::GeneratePCH;
  Frontend.Inputs = {{Dialect.string(), Frontend.Inputs[0].getKind()}};
  CodeGenOptions &CodeGen = Prelude.getCodeGenOpts();
  CodeGen.MainFileName = CodeGen.DebugCompilationDir =
      CodeGen.CoverageCompilationDir = "";

  std::vector<std::string> Key = Prelude.getCC1CommandLine();
  Key.push_back(getClangFullVersion());
  return Store.get(Key,
                   [&](const Path &Output) { return build(Prelude, Output); });
}

} // namespace curewrite
