#include "cu-rewrite/Toolchain/CudaCompiler.h"

#include "IR.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Gpu.h"

#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using llvm::append_range;
using llvm::append_values;
using llvm::StringRef;

namespace curewrite {
namespace {

/// GCC's flags that Clang lacks, or whose library only Clang's own link adds.
bool isOnlyForGcc(const std::string &Flag) {
  if (StringRef(Flag).starts_with("-fsanitize") || Flag.starts_with("-flto") ||
      Flag == "-fprofile-arcs")
    return true;
  unsigned Missing = 0, Count = 0;
  auto Parsed = clang::getDriverOptTable().ParseArgs(
      {Flag.c_str()}, Missing, Count,
      llvm::opt::Visibility(clang::options::ClangOption));
  return Parsed.hasArg(clang::options::OPT_UNKNOWN) ||
         llvm::any_of(Parsed, [](const llvm::opt::Arg *A) {
           return A->getOption().hasFlag(clang::options::Unsupported);
         });
}

/// Clang's flags for the host code of a CUDA source.
CommandLine hostCodeFlags(const CompileOptions &Options,
                          const BuildCommand &Build) {
  CommandLine Flags = {Options.Optimization.empty() ? "-O0"
                                                    : Options.Optimization};
  if (Build.HostDebug)
    Flags.emplace_back("-g");
  if (Options.OpenMP)
    Flags.emplace_back("-fopenmp");
  if (llvm::is_contained(Build.HostFlags, "-pg"))
    Flags.emplace_back("-pg");
  for (const std::string &Flag : Options.HostFlags)
    if (!isOnlyForGcc(Flag))
      Flags.push_back(Flag);
  return Flags;
}

/// nvcc optimises device code whatever the host's level. It keeps to no
/// aliasing rule, and lets a value be uninitialised or a `return` be missing.
CommandLine deviceCodeFlags(const CompileOptions &Options, bool LineInfo) {
  CommandLine Flags = {Options.DeviceDebug ? "-O0" : "-O3",
                       "-fno-strict-aliasing",
                       "-fno-strict-return",
                       "-fno-finite-loops",
                       "-Xclang",
                       "-no-enable-noundef-analysis"};
  for (auto [Applies, Flag] :
       {std::pair(Options.FlushSubnormals, "-fgpu-flush-denormals-to-zero"),
        {!Options.FuseMultiplyAdd, "-ffp-contract=off"},
        {Options.DeviceDebug, "-g"},
        {LineInfo && !Options.DeviceDebug, "-gline-directives-only"}})
    if (Applies)
      Flags.emplace_back(Flag);
  return Flags;
}

CommandLine ptxasCommand(const Path &Ptx, const std::string &Chip,
                         const Path &Cubin, const CompileOptions &Options,
                         const Workbench &Bench) {
  CommandLine Command = {Bench.Env.Cuda.program("ptxas"),
                         "-m64",
                         "-arch=" + Chip,
                         Ptx,
                         "-o",
                         Cubin};
  if (Options.RelocatableDeviceCode)
    Command.emplace_back("--compile-only");
  if (!Options.FuseMultiplyAdd)
    Command.emplace_back("--fmad=false");
  if (Options.DeviceDebug)
    append_values(Command, "-g", "--dont-merge-basicblocks", "--return-at-end");
  else if (Bench.Build.Device.LineInfo)
    Command.emplace_back("--generate-line-info");
  append_range(Command, Bench.Build.Device.PtxasFlags);
  return Command;
}

class Compilation {
public:
  Compilation(const CompileCommand &Source, const Path &Output,
              Workbench &Bench, FilesRead *Files)
      : Source(Source), Output(Output), Bench(Bench), Files(Files),
        Stem(Bench.fileFor(Source.File, "")) {}

  llvm::Error run(Product Makes) {
    auto Resolved = resolveTargets(Source.Options, Bench.Env.Cuda);
    if (!Resolved)
      return Resolved.takeError();
    Targets = std::move(*Resolved);
    if (Makes == Product::Ptx || Makes == Product::Cubin)
      return makeOneImage(Makes == Product::Cubin);

    // The host side needs the device code only at its end.
    size_t Count = Targets.size() + (Makes == Product::Object ? 1 : 0);
    if (llvm::Error Error = tryEachIndex(Count, Bench.Env.Jobs, [&](size_t I) {
          return I < Targets.size() ? compileDevice(Targets[I]) : readHost();
        }))
      return Error;
    if (Makes == Product::Fatbin)
      return makeFatbin(Output);
    if (llvm::Error Error = makeFatbin(Stem + ".fatbin"))
      return Error;
    return emitObject();
  }

private:
  Path stemOf(const DeviceTarget &Target) const {
    return Stem + (".compute_" + Target.Virtual);
  }
  Path cubinOf(const DeviceTarget &Target, const std::string &Real) const {
    return stemOf(Target) + (".sm_" + Real + ".cubin");
  }

  llvm::Expected<std::unique_ptr<ParsedFile>> read(Side Which,
                                                   Generation Generate) {
    // It keeps the static names of linked files apart.
    if (Source.Options.RelocatableDeviceCode) {
      std::vector<std::string> Identity = Source.Options.Macros;
      append_values(Identity, realPath(Source.File), Output.filename());
      Generate.Arguments.push_back("-cuid=" + digest(Identity));
    }
    auto Parsed = parseOrFail(Source, Which, Bench.Env, &Generate);
    std::scoped_lock Hold(Guard);
    if (Parsed && Files)
      addFilesRead(**Parsed, *Files);
    return Parsed;
  }

  llvm::Error compileDevice(const DeviceTarget &Target) {
    const CompileOptions &Options = Source.Options;
    llvm::LLVMContext Context;
    auto Parsed = read(Side::Device,
                       {Context, "sm_" + Target.Virtual,
                        deviceCodeFlags(Options, Bench.Build.Device.LineInfo)});
    if (!Parsed)
      return Parsed.takeError();
    llvm::Module &Device = *(*Parsed)->generator().GetModule();
    lowerIndexVariables(Device);
    restoreRegisterSigns(Device);
    addKernelAttributes(Device, **Parsed);
    markManaged(Device, managedSymbols(**Parsed));
    if (llvm::Error Error = linkLibdevice(Device, Options, Bench.Env.Cuda))
      return Error;
    if (!Options.RelocatableDeviceCode)
      internalizeFunctions(Device);
    if (&Target == &Targets.front())
      for (const llvm::Function &F : Device)
        DeviceFunctions.insert(F.getName().str());
    if (llvm::Error Error = emitPtx(Device, Options, "sm_" + Target.Virtual,
                                    stemOf(Target), Bench))
      return Error;
    for (const std::string &Real : Target.Real)
      if (llvm::Error Error =
              Bench.run(ptxasCommand(stemOf(Target) + ".ptx", "sm_" + Real,
                                     cubinOf(Target, Real), Options, Bench)))
        return explain(std::move(Error), (*Parsed)->hostCalls());
    return llvm::Error::success();
  }

  /// ptxas names a missing function, and not the line that calls it.
  static llvm::Error explain(llvm::Error Failure,
                             const Diagnostics &HostCalls) {
    Diagnostics Reasons = diagnosticsOf(std::move(Failure));
    if (StringRef(Reasons.front().Message)
            .contains("Unresolved extern function"))
      append_range(Reasons, HostCalls);
    return failure(std::move(Reasons));
  }

  llvm::Error makeOneImage(bool IsCubin) {
    // -arch=sm_90a also asks for portable PTX, which is no image of its own.
    if (Source.Options.architectures().size() == 1 && Targets.size() == 2 &&
        Targets[0].Real.empty())
      Targets.erase(Targets.begin());
    DeviceTarget &Target = Targets.front();
    if (Targets.size() > 1 || (IsCubin && Target.Real.size() != 1))
      return failure(IsCubin ? "--cubin needs one GPU, as in -arch=sm_90"
                             : "--ptx needs one architecture");
    if (!IsCubin)
      Target.Real.clear();
    if (llvm::Error Error = compileDevice(Target))
      return Error;
    auto Image = readFile(IsCubin ? cubinOf(Target, *Target.Real.begin())
                                  : stemOf(Target) + ".ptx");
    return Image ? writeFile(Output, *Image) : Image.takeError();
  }

  llvm::Error makeFatbin(const Path &Fatbin) const {
    CommandLine Command = {Bench.Env.Cuda.program("fatbinary"), "-64",
                           "--create=" + Fatbin.string()};
    if (Source.Options.RelocatableDeviceCode)
      append_values(Command, "--cmdline=--compile-only", "--device-c");
    if (Source.Options.DeviceDebug)
      Command.emplace_back("-g");
    append_range(Command, Bench.Build.Device.FatbinFlags);
    for (const DeviceTarget &Target : Targets) {
      for (const std::string &Real : Target.Real)
        Command.push_back("--image3=kind=elf,sm=" + Real +
                          ",file=" + cubinOf(Target, Real).string());
      if (Target.EmbedsPtx)
        Command.push_back("--image3=kind=ptx,sm=" + Target.Virtual +
                          ",file=" + stemOf(Target).string() + ".ptx");
    }
    return Bench.run(Command);
  }

  llvm::Error readHost() {
    CommandLine Flags = {"-fno-strict-return", "-Xclang",
                         "-fcuda-include-gpubinary", "-Xclang", "/dev/null"};
    append_range(Flags, hostCodeFlags(Source.Options, Bench.Build));
    auto Parsed =
        read(Side::Host, {HostContext, "sm_" + Targets.front().Virtual, Flags});
    if (!Parsed)
      return Parsed.takeError();
    std::vector<std::string> Managed = managedSymbols(**Parsed);
    Host = (*Parsed)->generator().ReleaseModule();
    return redirectManaged(*Host, Managed);
  }

  llvm::Error emitObject() {
    if (llvm::Error Error = checkLambdaKernels(*Host, DeviceFunctions))
      return Error;
    auto Fatbin = readFile(Stem + ".fatbin");
    if (!Fatbin)
      return Fatbin.takeError();
    embedFatbin(*Host, *Fatbin);
    Path IR = Stem + (Bench.Build.KeepFolder ? ".host.ll" : ".host.bc");
    if (llvm::Error Error = writeModule(*Host, IR))
      return Error;
    CommandLine Command = {clangProgram(), "-w", "-c", IR, "-o", Output};
    append_range(Command, hostCodeFlags(Source.Options, Bench.Build));
    return Bench.run(Command);
  }

  const CompileCommand &Source;
  const Path &Output;
  Workbench &Bench;
  FilesRead *Files;
  Path Stem;
  std::vector<DeviceTarget> Targets;
  std::set<std::string> DeviceFunctions;
  std::mutex Guard;
  llvm::LLVMContext HostContext;
  std::unique_ptr<llvm::Module> Host;
};

} // namespace

void addFilesRead(const ParsedFile &Parsed, FilesRead &Files) {
  const clang::SourceManager &SM = Parsed.sources();
  for (unsigned I = 0; I < SM.local_sloc_entry_size(); ++I)
    if (const clang::SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
        Entry.isFile() && Entry.getFile().getContentCache().OrigEntry)
      Files[Entry.getFile().getName().str()] =
          isSystem(Entry.getFile().getFileCharacteristic());
}

llvm::Error compileCuda(const CompileCommand &Source, Product Makes,
                        const Path &Output, Workbench &Bench,
                        FilesRead *Files) {
  return Compilation(Source, Output, Bench, Files).run(Makes);
}

CommandLine hostCompileCommand(const CompileCommand &Source,
                               const Workbench &Bench) {
  const Toolkit &Cuda = Bench.Env.Cuda;
  const CompileOptions &Options = Source.Options;
  CommandLine Command = {Bench.Build.HostCompiler, "-D__NVCC__"};
  append_range(Command, preprocessorArguments(Options, Source.Lang));
  if (!Options.Optimization.empty())
    Command.push_back(Options.Optimization);
  append_range(Command, Bench.Build.HostFlags);
  append_values(Command, "-isystem", Cuda.IncludeDir, "-isystem",
                Cuda.IncludeDir / "cccl",
                Source.Lang == Language::C ? "-xc" : "-xc++", Source.File);
  return Command;
}

llvm::Expected<std::string> deviceIR(const CompileCommand &Source,
                                     const Environment &Env) {
  llvm::LLVMContext Context;
  Generation Generate{Context,
                      deviceArchitecture(Source.Options),
                      {"-fno-discard-value-names"}};
  auto Parsed = parseOrFail(Source, Side::Device, Env, &Generate);
  if (!Parsed)
    return Parsed.takeError();
  llvm::Module &Device = *(*Parsed)->generator().GetModule();
  lowerIndexVariables(Device);
  restoreRegisterSigns(Device);
  std::string Text;
  llvm::raw_string_ostream(Text) << Device;
  return Text;
}

llvm::Expected<std::string> resourceReport(CompileCommand Source,
                                           const Environment &Env) {
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  BuildCommand Defaults;
  Workbench Bench(Defaults, Env, Scratch->path());
  std::string Chip = deviceArchitecture(Source.Options);
  Source.Options.Architecture = {Chip};
  Source.Options.GeneratedCodes.clear();
  Path Ptx = Scratch->path() / "kernels";
  if (llvm::Error Error = compileCuda(Source, Product::Ptx, Ptx, Bench))
    return Error;
  CommandLine Command =
      ptxasCommand(Ptx, Chip, Ptx + ".cubin", Source.Options, Bench);
  Command.emplace_back("-v");
  return captureTool(Command);
}

} // namespace curewrite
