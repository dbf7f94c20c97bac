#include "cu-rewrite/Frontend/Parse.h"

#include "Dialect.h"
#include "LibraryBodies.h"
#include "ParseDetails.h"
#include "PrefixWatch.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Frontend/Inputs.h"
#include "cu-rewrite/Frontend/UserCode.h"
#include "cu-rewrite/Support/Crashes.h"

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

/// Of brackets of any kind.
static constexpr unsigned MaxNesting = 256;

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
  Invocation->getLangOpts().BracketDepth = MaxNesting;
  // It decides what <<<...>>> calls, and the driver passes it on only with
  // libdevice.
  Invocation->getTargetOpts().SDKVersion = Cuda.release();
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
    if (Owner.Made->SkipsLibraryBodies && !Generate)
      Consumers.push_back(libraryBodySkipper());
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
                       const Generation *Generate, const Details &How)
    : Made(std::make_unique<Details>(How)) {
  // Only a parse can tell which arrays have a variable length.
  for (ClearedArrays Arrays;;) {
    Parsing = std::make_unique<Action>(*this, Generate);
    Compiler = std::make_unique<CompilerInstance>(
        std::make_shared<CompilerInvocation>(Invocation));
    if (!Arrays.empty() && !Compiler->getLangOpts().CUDAIsDevice)
      Compiler->getLangOpts().setTrivialAutoVarInit(
          LangOptions::TrivialAutoVarInitKind::Zero);
    if (How.Headers)
      Compiler->getPreprocessorOpts().ImplicitPCHInclude = How.Headers->File;
    // To look for a similar name loads them all, and errors are told by a parse
    // without such headers.
    if (How.Headers && !How.Headers->IsImplicit)
      Compiler->getLangOpts().SpellChecking = false;
    Made->Files = llvm::makeIntrusiveRefCnt<SourceFiles>(How.Unsaved, Arrays,
                                                         How.CacheFolder);
    Compiler->createVirtualFileSystem(Made->Files);
    auto *Collector = new ErrorCollector(Errors);
    Compiler->createDiagnostics(Collector);
    Started = Compiler->createTarget() &&
              Parsing->BeginSourceFile(*Compiler,
                                       Compiler->getFrontendOpts().Inputs[0]);
    if (!Started)
      return;
    Log.attachTo(Compiler->getPreprocessor());
    PrefixWatch *Watch = nullptr;
    if (How.Headers && !How.Headers->IsImplicit) {
      Watch = new PrefixWatch(*How.Headers, *Compiler);
      preprocessor().addPPCallbacks(std::unique_ptr<PPCallbacks>(Watch));
    }
    if (llvm::Error Error = Parsing->Execute())
      Errors.push_back({.Message = toString(std::move(Error))});
    HostCalls = std::move(Collector->HostCalls);
    Made->ForgaveErrors = Collector->ForgaveOtherSide;
    Made->NoticedPrefix =
        Watch && Watch->wasNoticed(userDeclarations(context()));

    size_t Known = Arrays.size();
    Arrays.merge(Collector->Arrays);
    if (Arrays.size() == Known)
      return;
    Parsing->EndSourceFile();
    Errors.clear();
    Log = SourceLog();
  }
}

ParsedFile::~ParsedFile() {
  if (Started)
    Parsing->EndSourceFile();
}

ASTContext &ParsedFile::context() const { return Compiler->getASTContext(); }

bool ParsedFile::dependsOnSide() const {
  return Compiler->getLangOpts().CUDA &&
         (Log.testsSide() || Made->ForgaveErrors || Made->HasHostOnlyFlags);
}

const SourceManager &ParsedFile::sources() const {
  return Compiler->getSourceManager();
}

Preprocessor &ParsedFile::preprocessor() const {
  return Compiler->getPreprocessor();
}

/// Whether the errors could come from headers that were read ahead. Text that
/// is being typed mostly has some, so there only those count that name one.
static bool mayBlamePrefix(const ParsedFile &Parsed) {
  if (Parsed.details().Unsaved.empty())
    return !Parsed.errors().empty();
  std::set<std::string> Own = {""};
  for (FileID File : Parsed.log().files())
    Own.insert(pathOf(Parsed.sources(), File));
  auto IsForeign = [&](const Diagnostic &D) { return !Own.contains(D.File); };
  return llvm::any_of(Parsed.errors(), [&](const Diagnostic &D) {
    return IsForeign(D) || llvm::any_of(D.Notes, IsForeign);
  });
}

llvm::Expected<std::unique_ptr<ParsedFile>> parse(const CompileCommand &Command,
                                                  Side Which,
                                                  const Environment &Env,
                                                  const Generation *Generate) {
  blameCrashesOn(Command.File);
  if (llvm::Error Error = requireReadableSize(Command.File))
    return Error;
  auto Made = invocationFor(Command, Which, Env.Cuda, Generate);
  if (!Made)
    return Made.takeError();
  const CompilerInvocation &Invocation = **Made;
  ParsedFile::Details How{Env.Unsaved,
                          prefixFor(Invocation, Env.SharesPrefixes && !Generate,
                                    Env.Unsaved, Env.Store),
                          userDirs(Invocation),
                          Env.Store.folder(),
                          llvm::any_of(Command.Options.HostFlags,
                                       [](StringRef Flag) {
                                         return Flag.starts_with("-m") &&
                                                Flag != "-m64";
                                       }),
                          Env.SkipsLibraryBodies};

  // Each link that may have changed the result is taken away in turn.
  for (;;) {
    auto Parsed = std::make_unique<ParsedFile>(Invocation, Generate, How);
    if (!How.Headers && !Parsed->started())
      return failure("cannot compile " + displayPath(Command.File) + ": " +
                     Parsed->errors().front().Message);
    bool IsExact = !How.Headers || How.Headers->IsImplicit;
    if (Parsed->started() && (IsExact || (!Parsed->details().NoticedPrefix &&
                                          !mayBlamePrefix(*Parsed)))) {
      if (auto Retry = withoutClashes(Command, Parsed->errors()))
        return parse(*Retry, Which, Env, Generate);
      return Parsed;
    }
    do
      How.Headers = std::shared_ptr(How.Headers->Base);
    while (How.Headers && !How.Headers->IsImplicit &&
           !Parsed->errors().empty());
  }
}

llvm::Expected<std::vector<std::string>>
parseIdentity(const CompileCommand &Command, const Environment &Env) {
  auto Invocation = invocationFor(Command, Side::Host, Env.Cuda, nullptr);
  if (!Invocation)
    return Invocation.takeError();
  return (*Invocation)->getCC1CommandLine();
}

Diagnostics errorsOf(const ParsedFile &Parsed, const Toolkit &Cuda) {
  Diagnostics Errors = Parsed.errors();
  if (!Errors.empty() && !Cuda.isInstalled())
    Errors.back().Notes.push_back(
        {.Level = Severity::Note,
         .Message = "with no CUDA toolkit in use, only the common part of the "
                    "runtime API is declared"});
  return Errors;
}

std::unique_ptr<ParsedFile> parseOrReport(const CompileCommand &Command,
                                          Side Which, const Environment &Env,
                                          Diagnostics &Errors,
                                          const Generation *Generate) {
  auto Parsed = parse(Command, Which, Env, Generate);
  if (!Parsed) {
    llvm::append_range(Errors, diagnosticsOf(Parsed.takeError()));
    return nullptr;
  }
  if ((*Parsed)->errors().empty())
    return std::move(*Parsed);
  llvm::append_range(Errors, errorsOf(**Parsed, Env.Cuda));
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
