// Precompiles one link of a prefix, and writes down what went into it.
#include "Prefix.h"

#include "Dialect.h"
#include "cu-rewrite/Support/Installation.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace curewrite {
namespace {

class IncludeRecorder : public PPCallbacks {
public:
  IncludeRecorder(const SourceManager &SM, PrefixInputs &Inputs,
                  PrefixContents &Contents)
      : SM(SM), Inputs(Inputs), Contents(Contents) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef SearchPath,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    auto Includer = SM.getFileEntryRefForID(SM.getFileID(Hash));
    if (IsAngled || !Includer || SearchPath != Includer->getDir().getName())
      noteSearch(Name);
    if (!File)
      return;
    FileKey Key = keyOf(File->getUniqueID());
    Contents.Includes.try_emplace(Key);
    Contents.Paths.try_emplace(Key, File->getName());
    if (Includer)
      Contents.Includes[keyOf(Includer->getUniqueID())].push_back(Key);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    noteSearch(Name);
  }

private:
  void noteSearch(StringRef Name) {
    if (Name.starts_with("/"))
      return;
    auto &Names = Inputs.Searched[Name.split('/').first.str()];
    if (!llvm::is_contained(Names, Name))
      Names.push_back(Name.str());
  }

  const SourceManager &SM;
  PrefixInputs &Inputs;
  PrefixContents &Contents;
};

/// At its end, each parse would load all these declarations, for warnings, for
/// code generation, or for errors that a link which compiled does not have.
class BookkeepingDropper : public SemaConsumer {
  void InitializeSema(Sema &S) override { Parser = &S; }
  void HandleTranslationUnit(ASTContext &) override {
    Parser->DeclsToCheckForDeferredDiags.clear();
    Parser->UndefinedButUsed.clear();
    Parser->UnusedLocalTypedefNameCandidates.clear();
    Parser->VTableUses.clear();
    Parser->VTablesUsed.clear();
    auto Drop = [](auto &List) {
      List.erase(List.begin(nullptr, /*LocalOnly=*/true), List.end());
    };
    Drop(Parser->UnusedFileScopedDecls);
    Drop(Parser->DelegatingCtorDecls);
  }

  Sema *Parser = nullptr;
};

class LinkAction : public GeneratePCHAction {
public:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    auto Writer = GeneratePCHAction::CreateASTConsumer(Compiler, File);
    if (!Writer)
      return nullptr;
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<IncludeRecorder>(
        Compiler.getSourceManager(), Inputs, Contents));
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Compiler.getLangOpts().CUDA)
      Consumers.push_back(dialectConsumer(
          static_cast<ErrorCollector &>(Compiler.getDiagnosticClient())));
    if (Compiler.getLangOpts().PCHInstantiateTemplates)
      Consumers.push_back(std::make_unique<BookkeepingDropper>());
    Consumers.push_back(std::move(Writer));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    Contents.Names = "\n";
    for (const auto &Name : PP.getIdentifierTable())
      (Contents.Names += Name.getKey()) += '\n';
  }

  PrefixInputs Inputs;
  PrefixContents Contents;
};

} // namespace

std::pair<PrefixInputs, PrefixContents> buildLink(const LinkRecipe &Recipe,
                                                  const Path &Output) {
  auto Invocation = std::make_shared<CompilerInvocation>(Recipe.Invocation);
  FrontendOptions &Frontend = Invocation->getFrontendOpts();
  Frontend.OutputFile = Output;
  std::string Dialect = dataFolder() / "runtime/nvcc/nvcc_dialect.h";
  Frontend.Inputs = {
      Recipe.Text.empty()
          ? FrontendInputFile(Dialect, Frontend.DashX, /*IsSystem=*/true)
          : FrontendInputFile(llvm::MemoryBufferRef(Recipe.Text, "<prefix>"),
                              Frontend.DashX, /*IsSystem=*/true)};

  auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(
      TextByPath(), ClearedArrays(), Output.parent_path());
  Diagnostics Errors;
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem(Files);
  Compiler.createDiagnostics(new ErrorCollector(Errors));
  Compiler.setVerboseOutputStream(llvm::nulls());
  LinkAction Action;
  if (!Compiler.ExecuteAction(Action) || !Errors.empty())
    Action.Contents = {};
  // The dialect has the driver API's header skipped, so a later link may hold
  // it.
  if (Recipe.Text.empty())
    for (const auto &[Key, File] : Action.Contents.Paths)
      if (Path(File).filename() == "cuda.h")
        Action.Contents.Includes.erase(Key);
  Action.Inputs.Stamps = std::move(Files->Stamps);
  // An error with no place, such as a full disk, may be gone the next time.
  if (llvm::any_of(Errors, [](const auto &D) { return D.File.empty(); }))
    Action.Inputs.Stamps[Output] = "never matches";
  return {std::move(Action.Inputs), std::move(Action.Contents)};
}

} // namespace curewrite
