#include "cu-rewrite/Frontend/Parse.h"

#include "Chevrons.h"
#include "Prelude.h"
#include "cu-rewrite/Command/ClangCommand.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace curewrite {
namespace {

constexpr size_t MaxErrors = 20;

/// nvcc only warns of an unroll hint that it cannot use, and Clang drops it.
bool isTolerated(unsigned ID) {
  return ID == diag::err_pragma_loop_precedes_nonloop ||
         ID == diag::err_pragma_loop_compatibility ||
         ID == diag::err_requires_positive_value;
}

class ErrorCollector : public DiagnosticConsumer {
public:
  explicit ErrorCollector(Diagnostics &Errors) : Errors(Errors) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    bool IsNote = Level == DiagnosticsEngine::Note;
    if (!IsNote)
      InError = Level >= DiagnosticsEngine::Error &&
                !isTolerated(Info.getID()) && Errors.size() < MaxErrors;
    if (!InError)
      return;
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    Diagnostic D = Info.hasSourceManager()
                       ? errorAt(Info.getSourceManager(), Info.getLocation(),
                                 Text, IsNote ? "" : "compile-error")
                       : Diagnostic{.Message = Text.c_str()};
    if (IsNote)
      D.Level = Severity::Note;
    (IsNote ? Errors.back().Notes : Errors).push_back(std::move(D));
  }

private:
  Diagnostics &Errors;
  bool InError = false;
};

llvm::Expected<std::shared_ptr<CompilerInvocation>>
invocationFor(const CompileCommand &Command, Side Which, const Toolkit &Cuda) {
  std::vector<std::string> Arguments = clangArguments(Command, Cuda);
  if (Command.Lang == Language::Cuda)
    llvm::append_values(Arguments, "-nocudalib", "-fuse-cuid=none",
                        Which == Side::Host ? "--cuda-host-only"
                                            : "--cuda-device-only");
  // Directives stay unread: the host compiler will see them as written.
  if (Command.Options.OpenMP)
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

} // namespace

ParsedFile::ParsedFile(std::shared_ptr<CompilerInvocation> Invocation)
    : Compiler(std::make_unique<CompilerInstance>(std::move(Invocation))),
      Action(std::make_unique<SyntaxOnlyAction>()) {
  Compiler->createVirtualFileSystem(Compiler->getLangOpts().CUDA
                                        ? filesWithJoinedChevrons()
                                        : llvm::vfs::getRealFileSystem());
  Compiler->createDiagnostics(new ErrorCollector(Errors));
  Started =
      Compiler->createTarget() &&
      Action->BeginSourceFile(*Compiler, Compiler->getFrontendOpts().Inputs[0]);
  if (!Started)
    return;
  Log.attachTo(Compiler->getPreprocessor());
  if (llvm::Error Error = Action->Execute())
    Errors.push_back({.Message = toString(std::move(Error))});
}

ParsedFile::~ParsedFile() {
  if (Started)
    Action->EndSourceFile();
}

ASTContext &ParsedFile::context() const { return Compiler->getASTContext(); }

const SourceManager &ParsedFile::sources() const {
  return Compiler->getSourceManager();
}

Preprocessor &ParsedFile::preprocessor() const {
  return Compiler->getPreprocessor();
}

llvm::Expected<std::unique_ptr<ParsedFile>>
parse(const CompileCommand &Command, Side Which, const Environment &Env) {
  auto Invocation = invocationFor(Command, Which, Env.Cuda);
  if (!Invocation)
    return Invocation.takeError();

  if (Command.Lang == Language::Cuda)
    if (auto Prelude = precompiledPrelude(**Invocation, Env.Store)) {
      auto Fast = std::make_shared<CompilerInvocation>(**Invocation);
      Fast->getPreprocessorOpts().ImplicitPCHInclude = *Prelude;
      Fast->getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
      auto Parsed = std::make_unique<ParsedFile>(std::move(Fast));
      if (Parsed->started())
        return Parsed;
      // It is damaged, or a header in it has changed.
      std::ignore = llvm::sys::fs::remove(Prelude->string());
    }

  auto Parsed = std::make_unique<ParsedFile>(std::move(*Invocation));
  if (!Parsed->started())
    return failure("cannot compile " + displayPath(Command.File) + ": " +
                   Parsed->errors().front().Message);
  return Parsed;
}

std::unique_ptr<ParsedFile> parseOrReport(const CompileCommand &Command,
                                          Side Which, const Environment &Env,
                                          Diagnostics &Errors) {
  auto Parsed = parse(Command, Which, Env);
  if (!Parsed) {
    Errors.push_back({.Message = toString(Parsed.takeError())});
    return nullptr;
  }
  llvm::append_range(Errors, (*Parsed)->errors());
  return (*Parsed)->errors().empty() ? std::move(*Parsed) : nullptr;
}

} // namespace curewrite
