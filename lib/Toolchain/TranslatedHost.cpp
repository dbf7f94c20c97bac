// The host code of a translation, through the system's compiler.
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

using llvm::append_range;
using llvm::append_values;

namespace curewrite {

std::vector<std::string> translatedCompileFlags(const CompileOptions &Options,
                                                Language Lang) {
  std::vector<std::string> Flags = {
      Options.Optimization.empty() ? "-O2" : Options.Optimization};
  // nvcc only warns of these.
  if (Lang != Language::C)
    append_values(Flags, "-Wno-narrowing", "-Wno-register");
  for (llvm::StringRef Flag : Options.HostFlags)
    if (!Flag.starts_with("-fcuda") && !Flag.starts_with("-fgpu"))
      Flags.push_back(Flag.str());
  return Flags;
}

llvm::Error compileTranslated(const Path &Root, const CompileCommand &Relative,
                              const std::string &Compiler, const Path &Object,
                              const Workbench &Bench) {
  CompileCommand Source = rebased(Relative, Root);
  CommandLine Command = {Compiler,
                         "-w",
                         "-isystem",
                         Root / "cucl/include",
                         "-Xassembler",
                         "-I" + Root.string(),
                         "-fmacro-prefix-map=" + Root.string() + "/="};
  append_range(Command, preprocessorArguments(Source.Options, Source.Lang));
  append_range(Command, translatedCompileFlags(Source.Options, Source.Lang));
  if (Source.Options.OpenMP)
    Command.emplace_back("-fopenmp");
  if (Bench.Build.HostDebug)
    Command.emplace_back("-g");
  append_values(Command, Source.Lang == Language::C ? "-xc" : "-xc++", "-c",
                Source.File, "-o", Object);
  return Bench.run(Command);
}

llvm::Expected<Path> compileSupportLibrary(const CompileOptions &Link,
                                           const Workbench &Bench) {
  bool HasBlas = llvm::is_contained(Link.Libraries, "clblast");
  Path Folder = realPath(dataFolder() / "runtime/opencl");
  std::set<Path> Files;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(Folder))
    if (Entry.is_regular_file() && (HasBlas || Entry.path().stem() != "blas"))
      Files.insert(Entry.path().lexically_relative(Folder));
  std::string Version = std::to_string(Bench.Env.Cuda.Version);
  std::vector<std::string> Key = {Bench.Build.HostCompiler, Version};
  std::string Whole;
  for (const Path &File : Files) {
    auto Text = readFile(Folder / File);
    if (!Text)
      return Text.takeError();
    Key.push_back(*Text);
    if (File.extension() == ".cpp")
      Whole += "#include \"cucl/" + File.string() + "\"\n";
  }

  Path Root = Bench.scratch() / "support-library";
  if (llvm::Error Error = writeFile(Root / "all.cpp", Whole))
    return Error;
  create_directory_symlink(Folder, Root / "cucl");
  auto Compile = [&](const Path &Output) {
    return Bench.run({Key[0], "-std=c++17", "-O2", "-fPIC",
                      "-DCUCL_CUDA_VERSION=" + Version, "-Xassembler",
                      "-I" + Root.string(), "-c", Root / "all.cpp", "-o",
                      Output});
  };
  if (auto Cached = Bench.Env.Store.get(
          Key, [&](const Path &Draft) { return !errorToBool(Compile(Draft)); }))
    return *Cached;
  if (llvm::Error Error = Compile(Root / "all.o"))
    return Error;
  return Root / "all.o";
}

CommandLine supportLibraryDependencies() { return {"-lOpenCL"}; }

} // namespace curewrite
