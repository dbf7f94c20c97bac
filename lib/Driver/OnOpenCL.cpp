// `cc --on opencl`: each object is a translated source with its kernels in it.
#include "Steps.h"

#include "cu-rewrite/Project/OpenCLProject.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Linker.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::StringRef;

namespace curewrite {

/// An object that is put off wants this symbol, with a hash after it. The
/// object of its translation defines it.
static constexpr StringRef DeferredSymbol = "__cucl_deferred_";

/// Gives an object for each source.
static llvm::Expected<std::vector<Path>>
translateAndCompile(std::vector<CompileCommand> Sources, Workbench &Bench) {
  Project Part{.Root = realPath(Sources.front().File).parent_path(),
               .Name = "part",
               .IsWhole = false};
  for (CompileCommand &Source : Sources) {
    Source.File = realPath(Source.File);
    Part.Root = commonFolder(Part.Root, Source.File);
  }
  Part.Sources = std::move(Sources);
  Path Folder = Bench.fileFor(Part.Sources.front().File, ".opencl");
  auto Out = translateToOpenCL(Part, Bench.Env);
  if (!Out)
    return Out.takeError();
  for (Diagnostics *Errors : {&Out->CompileErrors, &Out->TranslationErrors})
    if (!Errors->empty())
      return failure(std::move(*Errors));
  if (llvm::Error Error = writeSources(*Out, Folder))
    return Error;
  if (Diagnostics Errors = validateKernels(*Out, Folder, Bench.Env);
      !Errors.empty())
    return failure(std::move(Errors));

  std::vector<Path> Objects(Out->Sources.size());
  llvm::Error Error =
      tryEachIndex(Objects.size(), Bench.Env.Jobs, [&](size_t I) {
        Objects[I] = Folder / Out->Sources[I].File + ".o";
        return compileTranslated(Folder, Out->Sources[I],
                                 Bench.Build.HostCompiler, Objects[I], Bench);
      });
  if (Error)
    return explainHostFailure(std::move(Error), *Out, Folder, Bench.Env);
  return Objects;
}

/// Assembles \p Text and joins it with \p Objects.
static llvm::Error combine(const std::string &Text, std::vector<Path> Objects,
                           const Path &Output, Workbench &Bench) {
  Path Assembly = Bench.fileFor(Output, ".s");
  if (llvm::Error Error = writeFile(
          Assembly, Text + ".section .note.GNU-stack,\"\",@progbits\n"))
    return Error;
  CommandLine Command = {
      Bench.Build.HostCompiler, "-r", "-nostdlib", "-o", Output, Assembly};
  llvm::append_range(Command, Objects);
  return Bench.run(Command);
}

llvm::Error compileForOpenCL(const CompileCommand &Source, const Path &Object,
                             Workbench &Bench) {
  if (Source.Lang != Language::Cuda || !Source.Options.RelocatableDeviceCode) {
    auto Objects = translateAndCompile({Source}, Bench);
    if (!Objects)
      return Objects.takeError();
    // Only the support library defines this, so no other runtime is linked by
    // mistake.
    return combine(".data\n.quad __cucl_object\n", *Objects, Object, Bench);
  }

  for (Side Which : {Side::Host, Side::Device})
    if (auto Parsed = parseOrFail(Source, Which, Bench.Env); !Parsed)
      return Parsed.takeError();
  std::vector<std::string> Words = {std::filesystem::current_path(),
                                    realPath(Source.File)};
  llvm::append_range(Words, Bench.Build.NvccFlags);
  std::string Note = llvm::toHex(llvm::join(Words, StringRef("\0", 1)));
  return combine(llvm::formatv(".section {0}\n.ascii \"{1}\\n\"\n"
                               ".data\n.quad {2}{3}\n",
                               DeferredSection, Note, DeferredSymbol,
                               digest(Note)),
                 {}, Object, Bench);
}

llvm::Error translateDeferred(llvm::ArrayRef<LinkItem> Items,
                              const Path &Output, Workbench &Bench) {
  auto Survey = surveyLink(Items, Bench.Build.Options);
  if (!Survey)
    return Survey.takeError();
  std::vector<CompileCommand> Sources;
  std::string Definitions = ".data\n";
  std::string Notes = llvm::join(Survey->Deferred, "");
  for (StringRef Note : llvm::split(Notes, '\n')) {
    std::string Symbol = DeferredSymbol.str() + digest(Note.str()), Text;
    if (Note.empty() || !llvm::tryGetFromHex(Note, Text) ||
        !StringRef(Text).contains('\0') ||
        !Survey->Defined.insert(Symbol).second)
      continue;
    auto Parts = llvm::split(Text, '\0');
    std::vector<std::string> Words(Parts.begin(), Parts.end());
    CompileCommand &Source = Sources.emplace_back(Words[1]);
    if (llvm::Error Error = parseFlags(llvm::ArrayRef(Words).drop_front(2),
                                       Words[0], Source.Options))
      return Error;
    Definitions +=
        llvm::formatv(".globl {0}\n{0}: .quad __cucl_object\n", Symbol);
  }
  std::vector<Path> Objects;
  if (!Sources.empty())
    if (llvm::Error Error =
            translateAndCompile(Sources, Bench).moveInto(Objects))
      return Error;
  return combine(Definitions, Objects, Output, Bench);
}

llvm::Error linkForOpenCL(std::vector<LinkItem> Items, const Path &Output,
                          Workbench &Bench) {
  CompileOptions Options = Bench.Build.Options;
  auto Survey = surveyLink(Items, Options);
  if (!Survey)
    return Survey.takeError();
  if (Survey->lacks("__cudaRegister"))
    return failure("some objects were compiled for CUDA; compile them again "
                   "with '--on opencl'");
  if (Survey->lacks(DeferredSymbol)) {
    Path Translated = Bench.fileFor(Output, "_dlink.o");
    if (llvm::Error Error = translateDeferred(Items, Translated, Bench))
      return Error;
    Items.insert(Items.begin(), {Translated});
  }
  if (Survey->lacks("cublasCreate"))
    Options.Libraries.emplace_back("clblast");
  auto Support = compileSupportLibrary(Options, Bench);
  if (!Support)
    return Support.takeError();
  CommandLine Runtime = supportLibraryDependencies();
  Runtime.insert(Runtime.begin(), *Support);
  llvm::erase_if(Options.Libraries, isCudaLibrary);

  return Bench.run(hostLinkCommand(Items, Options, Runtime, Output, Bench));
}

} // namespace curewrite
