#include "cu-rewrite/Toolchain/Build.h"

#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/CudaCompiler.h"
#include "cu-rewrite/Toolchain/Linker.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/Support/Process.h"

namespace curewrite {

std::string systemCompiler(Language Lang) {
  bool IsC = Lang == Language::C;
  return llvm::sys::Process::GetEnv(IsC ? "CC" : "CXX")
      .value_or(IsC ? "cc" : "c++");
}

namespace {

/// The link that takes the objects and libraries of all the sources.
BuildCommand linkOf(llvm::ArrayRef<CompileCommand> Sources,
                    const Path &Scratch) {
  BuildCommand Link{.HostCompiler = systemCompiler(Language::Cxx)};
  for (const CompileCommand &Source : Sources) {
    const CompileOptions &Options = Source.Options;
    Link.Inputs.push_back(
        {Scratch / (std::to_string(Link.Inputs.size()) + ".o")});
    llvm::append_range(Link.Options.Libraries, Options.Libraries);
    llvm::append_range(Link.Options.LibraryDirs, Options.LibraryDirs);
    if (Source.Lang == Language::Cuda)
      llvm::append_range(Link.Options.GeneratedCodes, Options.architectures());
    if (Options.OpenMP)
      Link.HostFlags = {"-fopenmp"};
  }
  for (const Path &Dir : Link.Options.LibraryDirs)
    Link.Inputs.push_back({"-rpath=" + Dir.string(), false});
  return Link;
}

} // namespace

llvm::Error buildOpenCLProgram(const Path &Root,
                               llvm::ArrayRef<CompileCommand> Sources,
                               const Path &Executable, const Environment &Env) {
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  BuildCommand Link = linkOf(Sources, Scratch->path());
  Workbench Bench(Link, Env, Scratch->path());
  Path Support;
  if (llvm::Error Error =
          tryEachIndex(Sources.size() + 1, Env.Jobs, [&](size_t I) {
            if (I == Sources.size())
              return compileSupportLibrary(Link.Options, Bench)
                  .moveInto(Support);
            return compileTranslated(Root, Sources[I],
                                     systemCompiler(Sources[I].Lang),
                                     Link.Inputs[I].Text, Bench);
          }))
    return Error;
  Link.Inputs.push_back({Support});
  return Bench.run(hostLinkCommand(Link.Inputs, Link.Options,
                                   supportLibraryDependencies(), Executable,
                                   Bench));
}

llvm::Error buildCudaProgram(llvm::ArrayRef<CompileCommand> Sources,
                             const std::optional<Path> &Executable,
                             const Environment &Env) {
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  BuildCommand Link = linkOf(Sources, Scratch->path());
  Link.Inputs.push_back({"-rpath=" + Env.Cuda.libraryDir().string(), false});
  Workbench Bench(Link, Env, Scratch->path());
  if (llvm::Error Error = tryEachIndex(Sources.size(), Env.Jobs, [&](size_t I) {
        CompileCommand Source = Sources[I];
        if (Source.Options.Optimization.empty())
          Source.Options.Optimization = "-O2";
        Path Object = Link.Inputs[I].Text;
        if (Source.Lang == Language::Cuda)
          return compileCuda(Source, Product::Object, Object, Bench);
        CommandLine Command = hostCompileCommand(Source, Bench);
        llvm::append_range(Command, Source.Options.HostFlags);
        llvm::append_values(Command, "-c", "-o", Object);
        return Bench.run(Command);
      }))
    return Error;
  return Executable ? linkCuda(Link.Inputs, Link.Options, *Executable, Bench)
                    : llvm::Error::success();
}

} // namespace curewrite
