#include "Prelude.h"

#include "cu-rewrite/Support/Installation.h"

#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"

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

namespace {

/// Also writes down each name that the prelude's active code spells.
class PreludeAction : public GeneratePCHAction {
public:
  void EndSourceFileAction() override {
    for (const auto &Name :
         getCompilerInstance().getPreprocessor().getIdentifierTable())
      (Names += Name.getKey()) += '\n';
  }

  std::string Names = "\n";
};

} // namespace

/// The names, if it could be built.
static std::optional<std::string> build(const CompilerInvocation &Prelude,
                                        const Path &Output) {
  auto Invocation = std::make_shared<CompilerInvocation>(Prelude);
  Invocation->getFrontendOpts().OutputFile = Output;
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new DiagnosticConsumer);
  Compiler.setVerboseOutputStream(llvm::nulls());
  PreludeAction Action;
  if (!Compiler.ExecuteAction(Action))
    return std::nullopt;
  return std::move(Action.Names);
}

/// The precompiled header, and its names with a line break around each.
static std::optional<std::pair<Path, std::string>>
lookUp(const CompilerInvocation &Prelude, const Cache &Store) {
  std::vector<std::string> Key = Prelude.getCC1CommandLine();
  Key.push_back(getClangFullVersion());
  std::vector<std::string> NamesKey = Key;
  NamesKey.emplace_back("names");

  auto Header = Store.get(Key, [&](const Path &Output) {
    auto Names = build(Prelude, Output);
    return Names && Store.put(NamesKey, *Names);
  });
  if (!Header)
    return std::nullopt;
  if (auto Names = Store.read(NamesKey))
    return {{*Header, std::move(*Names)}};
  std::ignore = llvm::sys::fs::remove(Header->string());
  return std::nullopt;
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
  Frontend.Inputs = {
      {Dialect.string(), Frontend.Inputs[0].getKind(), /*IsSystem=*/true}};
  CodeGenOptions &CodeGen = Prelude.getCodeGenOpts();
  CodeGen.MainFileName = CodeGen.DebugCompilationDir =
      CodeGen.CoverageCompilationDir = CodeGen.CudaGpuBinaryFileName =
          Prelude.getLangOpts().CUID = "";

  // A macro goes in only if the prelude spells its name. One that does can
  // lead the prelude to further names.
  auto &Macros = Prelude.getPreprocessorOpts().Macros;
  const auto Given = Macros;
  llvm::StringSet<> Spelled;
  auto NameOf = [](const auto &Macro) {
    return StringRef(Macro.first).take_front(Macro.first.find_first_of("=("));
  };
  for (const auto &Macro : Given)
    if (NameOf(Macro).starts_with("__CU") ||
        NameOf(Macro) == "CUCL_CUDA_VERSION")
      Spelled.insert(NameOf(Macro));
  for (;;) {
    Macros = Given;
    llvm::erase_if(Macros, [&](const auto &Macro) {
      return !Spelled.contains(NameOf(Macro));
    });
    auto Found = lookUp(Prelude, Store);
    if (!Found)
      return std::nullopt;
    size_t Before = Spelled.size();
    for (const auto &Macro : Given)
      if (StringRef(Found->second)
              .contains(("\n" + NameOf(Macro) + "\n").str()))
        Spelled.insert(NameOf(Macro));
    if (Spelled.size() == Before)
      return Found->first;
  }
}

} // namespace curewrite
