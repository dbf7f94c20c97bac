#include "cu-rewrite/Frontend/Parse.h"

#include "Dialect.h"
#include "Prelude.h"
#include "cu-rewrite/Command/ClangCommand.h"

#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace curewrite {

std::vector<std::string> sideArguments(const CompileCommand &Command,
                                       Side Which, const Toolkit &Cuda,
                                       const std::string &Architecture) {
  std::vector<std::string> Arguments = clangArguments(Command, Cuda);
  if (Command.Lang != Language::Cuda)
    return Arguments;
  // Clang knows no family, such as sm_100f, and the chip has all its features.
  std::string Chip = Architecture;
  if (Chip.ends_with('f'))
    Chip.back() = 'a';
  llvm::append_values(Arguments, "--cuda-gpu-arch=" + Chip, "-fuse-cuid=none");
  if (Which == Side::Host)
    Arguments.emplace_back("--cuda-host-only");
  else
    llvm::append_values(Arguments, "--cuda-device-only",
                        "--cuda-feature=+ptx" +
                            std::to_string(Cuda.ptxVersion()));
  return Arguments;
}

static llvm::Expected<std::shared_ptr<CompilerInvocation>>
invocationFor(const CompileCommand &Command, Side Which, const Toolkit &Cuda,
              const Generation *Generate) {
  std::vector<std::string> Arguments = sideArguments(
      Command, Which, Cuda,
      Generate ? Generate->Architecture : deviceArchitecture(Command.Options));
  if (Generate)
    llvm::append_range(Arguments, Generate->Arguments);
  // Directives stay unread: the host compiler will see them as written.
  if (Command.Options.OpenMP && (!Generate || Which == Side::Device))
    Arguments.emplace_back("-D_OPENMP=201511");
  llvm::append_values(Arguments, "-fsyntax-only", Command.File.string());

  Diagnostics Errors;
  ErrorCollector Collector(Errors);
  DiagnosticOptions Defaults;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Defaults, &Collector, false);
  auto Words = llvm::map_to_vector(
      Arguments, [](const std::string &Word) { return Word.c_str(); });
  std::shared_ptr Invocation = createInvocation(Words, Options);
  if (!Errors.empty() || !Invocation)
    return failure("cannot compile " + displayPath(Command.File) + ": " +
                   (Errors.empty() ? "bad flags" : Errors.front().Message));
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDiagnosticOpts().ErrorLimit = 0;
  // It decides what <<<...>>> calls, and the driver passes it on only with
  // libdevice.
  Invocation->getTargetOpts().SDKVersion =
      llvm::VersionTuple(Cuda.Version / 1000, Cuda.Version % 1000 / 10);
  return Invocation;
}

namespace {

/// Under -rdc, a static device variable gets another symbol once host code has
/// named it. No code is generated until all such uses are known.
class Postponed : public MultiplexConsumer {
public:
  using MultiplexConsumer::MultiplexConsumer;

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Groups.push_back(Group);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    for (DeclGroupRef Group : Groups)
      MultiplexConsumer::HandleTopLevelDecl(Group);
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  std::vector<DeclGroupRef> Groups;
};

} // namespace

class ParsedFile::Action : public ASTFrontendAction {
public:
  Action(ParsedFile &Owner, const Generation *Generate)
      : Owner(Owner), Generate(Generate) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Compiler.getLangOpts().CUDA)
      Consumers.push_back(dialectConsumer(
          static_cast<ErrorCollector &>(Compiler.getDiagnosticClient())));
    if (Generate) {
      // The module's name keeps the registrations of linked files apart.
      auto Generator =
          CreateLLVMCodeGen(Compiler, File.str() + Compiler.getLangOpts().CUID,
                            Generate->Context);
      Owner.Generator = Generator.get();
      Consumers.push_back(std::move(Generator));
      if (Compiler.getLangOpts().GPURelocatableDeviceCode)
        Consumers.back() =
            std::make_unique<Postponed>(std::move(Consumers.back()));
    }
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

private:
  ParsedFile &Owner;
  const Generation *Generate;
};

ParsedFile::ParsedFile(const CompilerInvocation &Invocation,
                       const Generation *Generate) {
  // Only a parse can tell which arrays have a variable length.
  for (ClearedArrays Arrays;;) {
    Parsing = std::make_unique<Action>(*this, Generate);
    Compiler = std::make_unique<CompilerInstance>(
        std::make_shared<CompilerInvocation>(Invocation));
    if (!Arrays.empty() && !Compiler->getLangOpts().CUDAIsDevice)
      Compiler->getLangOpts().setTrivialAutoVarInit(
          LangOptions::TrivialAutoVarInitKind::Zero);
    Compiler->createVirtualFileSystem(respelledFiles(Arrays));
    auto *Collector = new ErrorCollector(Errors);
    Compiler->createDiagnostics(Collector);
    Started = Compiler->createTarget() &&
              Parsing->BeginSourceFile(*Compiler,
                                       Compiler->getFrontendOpts().Inputs[0]);
    if (!Started)
      return;
    Log.attachTo(Compiler->getPreprocessor());
    if (llvm::Error Error = Parsing->Execute())
      Errors.push_back({.Message = toString(std::move(Error))});
    HostCalls = std::move(Collector->HostCalls);

    size_t Known = Arrays.size();
    Arrays.merge(Collector->Arrays);
    if (Arrays.size() == Known)
      return;
    Parsing->EndSourceFile();
    Errors.clear();
    Log = {};
  }
}

ParsedFile::~ParsedFile() {
  if (Started)
    Parsing->EndSourceFile();
}

ASTContext &ParsedFile::context() const { return Compiler->getASTContext(); }

const SourceManager &ParsedFile::sources() const {
  return Compiler->getSourceManager();
}

Preprocessor &ParsedFile::preprocessor() const {
  return Compiler->getPreprocessor();
}

llvm::Expected<std::unique_ptr<ParsedFile>> parse(const CompileCommand &Command,
                                                  Side Which,
                                                  const Environment &Env,
                                                  const Generation *Generate) {
  auto Invocation = invocationFor(Command, Which, Env.Cuda, Generate);
  if (!Invocation)
    return Invocation.takeError();

  if (Command.Lang == Language::Cuda)
    if (auto Prelude = precompiledPrelude(**Invocation, Env.Store)) {
      CompilerInvocation Fast(**Invocation);
      Fast.getPreprocessorOpts().ImplicitPCHInclude = *Prelude;
      Fast.getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
      auto Parsed = std::make_unique<ParsedFile>(Fast, Generate);
      if (Parsed->started())
        return Parsed;
      // It is damaged, or a header in it has changed.
      std::ignore = llvm::sys::fs::remove(Prelude->string());
    }

  auto Parsed = std::make_unique<ParsedFile>(**Invocation, Generate);
  if (!Parsed->started())
    return failure("cannot compile " + displayPath(Command.File) + ": " +
                   Parsed->errors().front().Message);
  return Parsed;
}

std::unique_ptr<ParsedFile> parseOrReport(const CompileCommand &Command,
                                          Side Which, const Environment &Env,
                                          Diagnostics &Errors,
                                          const Generation *Generate) {
  auto Parsed = parse(Command, Which, Env, Generate);
  if (!Parsed) {
    Errors.push_back({.Message = toString(Parsed.takeError())});
    return nullptr;
  }
  if ((*Parsed)->errors().empty())
    return std::move(*Parsed);
  llvm::append_range(Errors, (*Parsed)->errors());
  if (!Env.Cuda.isInstalled())
    Errors.back().Notes.push_back(
        {.Level = Severity::Note,
         .Message = "with no CUDA toolkit in use, only the common part of the "
                    "runtime API is declared"});
  return nullptr;
}

llvm::Expected<std::unique_ptr<ParsedFile>>
parseOrFail(const CompileCommand &Command, Side Which, const Environment &Env,
            const Generation *Generate) {
  Diagnostics Errors;
  if (auto Parsed = parseOrReport(Command, Which, Env, Errors, Generate))
    return Parsed;
  return failure(std::move(Errors));
}

} // namespace curewrite
