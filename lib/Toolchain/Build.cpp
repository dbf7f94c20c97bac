#include "cu-rewrite/Toolchain/Build.h"

#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Process.h"

#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using llvm::append_range;
using llvm::append_values;
using llvm::StringRef;

namespace curewrite {
namespace {

using Job = std::function<llvm::Error()>;

llvm::Error runAll(llvm::ArrayRef<Job> Jobs, unsigned Threads) {
  std::vector<std::string> Problems(Jobs.size());
  forEachIndex(Jobs.size(), Threads,
               [&](size_t I) { Problems[I] = toString(Jobs[I]()); });
  llvm::erase(Problems, "");
  return Problems.empty() ? llvm::Error::success() : failure(Problems.front());
}

/// Adds the job that compiles a source, and its object and libraries to \p
/// Link.
void addCompilation(CommandLine Compile, const Path &Source,
                    const CompileOptions &Options, const Path &Executable,
                    std::vector<Job> &Jobs, CommandLine &Link) {
  std::string Object =
      Executable.string() + "." + std::to_string(Jobs.size()) + ".o";
  append_values(Compile, "-c", Source.string(), "-o", Object);
  Jobs.emplace_back([Compile] { return runTool(Compile); });
  Link.insert(Link.begin() + 1, Object);
  for (const Path &Dir : Options.LibraryDirs)
    append_values(Link, "-L" + Dir.string(), "-Wl,-rpath," + Dir.string());
  for (const std::string &Library : Options.Libraries)
    Link.push_back("-l" + Library);
  if (Options.OpenMP)
    Link.emplace_back("-fopenmp");
}

std::string systemCompiler(Language Lang) {
  bool IsC = Lang == Language::C;
  return llvm::sys::Process::GetEnv(IsC ? "CC" : "CXX")
      .value_or(IsC ? "cc" : "c++");
}

/// The support library as one object, which the cache keeps for later runs.
llvm::Error compileSupportLibrary(const Path &Root, Path &Object,
                                  const Cache &Store) {
  std::set<Path> Files;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(Root / "cucl"))
    if (Entry.is_regular_file())
      Files.insert(Entry.path());
  std::vector<std::string> Key = {systemCompiler(Language::Cxx)};
  std::string Whole;
  for (const Path &File : Files) {
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Key.push_back(*Text);
    if (File.extension() == ".cpp")
      Whole += "#include \"" + File.lexically_relative(Root).string() + "\"\n";
  }

  Path Source = Root / "cucl-all.cpp";
  if (llvm::Error Error = writeFile(Source, Whole))
    return Error;
  auto Compile = [&](const Path &Output) {
    return runTool({Key[0], "-std=c++17", "-O2", "-fPIC", "-Xassembler",
                    "-I" + Root.string(), "-c", Source, "-o", Output});
  };
  auto Cached = Store.get(
      Key, [&](const Path &Draft) { return !errorToBool(Compile(Draft)); });
  Object = Cached.value_or(Root / "cucl-all.o");
  return Cached ? llvm::Error::success() : Compile(Object);
}

} // namespace

llvm::Error compileOpenCLToPtx(const Path &Source, const Path &Ptx,
                               const Toolkit &Cuda) {
  CommandLine Command = {clangProgram(),
                         "--driver-mode=gcc",
                         "--target=nvptx64-nvidia-nvcl",
                         "-march=sm_75",
                         "-nocudalib",
                         "-cl-std=CL3.0",
                         "-Xclang",
                         "-cl-ext=+all",
                         "-w",
                         "-O1",
                         "-S",
                         "-xcl",
                         Source,
                         "-o",
                         Ptx};
  // libclc leaves these to intrinsics that LLVM cannot select for NVIDIA's
  // GPUs.
  for (const char *Name :
       {"cos", "exp", "exp10", "log", "log10", "log2", "powr", "sin", "tan"})
    Command.push_back(llvm::formatv("-Dnative_{0}={0}", Name));
  for (const Path &Library : {libclcLibrary(), Cuda.libdevice()})
    if (exists(Library))
      append_values(Command, "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
                    Library.string());
  return runTool(Command);
}

std::vector<std::string> translatedCompileFlags(const CompileOptions &Options,
                                                Language Lang) {
  std::vector<std::string> Flags = {
      Options.Optimization.empty() ? "-O2" : Options.Optimization};
  // nvcc only warns of these.
  if (Lang != Language::C)
    append_values(Flags, "-Wno-narrowing", "-Wno-register");
  for (StringRef Flag : Options.HostFlags)
    if (!Flag.starts_with("-fcuda") && !Flag.starts_with("-fgpu"))
      Flags.push_back(Flag.str());
  return Flags;
}

llvm::Error buildOpenCLProgram(const Path &Root,
                               llvm::ArrayRef<CompileCommand> Sources,
                               const Path &Executable, const Environment &Env) {
  Path Support;
  std::vector<Job> Jobs = {
      [&] { return compileSupportLibrary(Root, Support, Env.Store); }};
  CommandLine Link = {systemCompiler(Language::Cxx), "-o", Executable};
  for (const CompileCommand &Relative : Sources) {
    CompileCommand Source = rebased(Relative, Root);
    CommandLine Compile = {systemCompiler(Source.Lang),
                           "-w",
                           "-isystem",
                           Root / "cucl/include",
                           "-Xassembler",
                           "-I" + Root.string(),
                           "-fmacro-prefix-map=" + Root.string() + "/="};
    append_range(Compile, preprocessorArguments(Source.Options, Source.Lang));
    append_range(Compile, translatedCompileFlags(Source.Options, Source.Lang));
    if (Source.Options.OpenMP)
      Compile.emplace_back("-fopenmp");
    addCompilation(Compile, Source.File, Source.Options, Executable, Jobs,
                   Link);
  }
  if (llvm::Error Error = runAll(Jobs, Env.Jobs))
    return Error;
  append_values(Link, Support.string(), "-lOpenCL", "-pthread");
  return runTool(Link);
}

llvm::Error buildCudaProgram(llvm::ArrayRef<CompileCommand> Sources,
                             const Path &Executable, const Environment &Env) {
  std::vector<Job> Jobs;
  CommandLine Link = {clangProgram(), "-o", Executable};
  for (const CompileCommand &Source : Sources) {
    const CompileOptions &Options = Source.Options;
    CommandLine Compile = clangArguments(Source, Env.Cuda);
    Compile.push_back(Options.Optimization.empty() ? "-O2"
                                                   : Options.Optimization);
    if (Options.OpenMP)
      append_values(Compile, "-Xarch_host", "-fopenmp");
    if (Source.Lang == Language::Cuda) {
      for (auto [Applies, Flag] :
           {std::pair(Options.FastMath, "-fgpu-approx-transcendentals"),
            {Options.FlushSubnormals, "-fgpu-flush-denormals-to-zero"},
            {!Options.FuseMultiplyAdd, "-ffp-contract=off"},
            {Options.PerThreadDefaultStream, "-fgpu-default-stream=per-thread"},
            {!Options.RelocatableDeviceCode, "--no-offload-new-driver"},
            {!Options.RelocatableDeviceCode, "--cuda-include-ptx=all"}})
        if (Applies)
          Compile.emplace_back(Flag);
      // nvcc optimises device code whatever the host's level, and keeps to no
      // aliasing rule.
      append_values(Compile, "-Xarch_device", "-O3", "-Xarch_device",
                    "-fno-strict-aliasing");
      if (Options.RelocatableDeviceCode)
        append_values(Link, "--offload-link",
                      "--cuda-path=" + Env.Cuda.Root.string());
    }
    addCompilation(Compile, Source.File, Options, Executable, Jobs, Link);
  }
  if (llvm::Error Error = runAll(Jobs, Env.Jobs))
    return Error;
  std::string Libraries = Env.Cuda.libraryDir();
  append_values(Link, "-L" + Libraries, "-Wl,-rpath," + Libraries,
                "-lcudart_static", "-ldl", "-lrt", "-pthread");
  return runTool(Link);
}

std::optional<std::string> findCudaGpu() {
  auto Driver = llvm::sys::DynamicLibrary::getPermanentLibrary("libcuda.so.1");
  auto *Initialize =
      reinterpret_cast<int (*)(unsigned)>(Driver.getAddressOfSymbol("cuInit"));
  auto *GetAttribute = reinterpret_cast<int (*)(int *, int, int)>(
      Driver.getAddressOfSymbol("cuDeviceGetAttribute"));
  constexpr int MajorAttribute = 75, MinorAttribute = 76;
  int Major = 0, Minor = 0;
  if (!Initialize || !GetAttribute || Initialize(0) ||
      GetAttribute(&Major, MajorAttribute, 0) ||
      GetAttribute(&Minor, MinorAttribute, 0))
    return std::nullopt;
  return "sm_" + std::to_string(Major) + std::to_string(Minor);
}

} // namespace curewrite
