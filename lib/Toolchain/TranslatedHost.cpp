// The host code of a translation, through the system's compiler.
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/Support/Format.h"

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

/// The working folder may have a .cl file of its own by the same name.
static std::string embedFrom(const Path &Root) {
  std::string Flag = "-DCUCL_ROOT=\"";
  llvm::raw_string_ostream Out(Flag);
  // Escaped for C++, and then for the assembler.
  for (unsigned char Byte : Root.string() + '/')
    Out << llvm::format("\\\\%03o", Byte);
  return Flag + '"';
}

llvm::Error compileTranslated(const Path &Root, const CompileCommand &Relative,
                              const std::string &Compiler, const Path &Object,
                              const Workbench &Bench) {
  CompileCommand Source = rebased(Relative, Root);
  CommandLine Command = {
      Compiler,        "-w",
      "-isystem",      Root / "cucl/include",
      embedFrom(Root), "-fmacro-prefix-map=" + Root.string() + "/="};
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

llvm::Expected<std::map<Path, std::string>>
supportLibraryFiles(const Toolkit &Cuda) {
  Path Folder = dataFolder() / "runtime/opencl";
  std::map<Path, std::string> Files;
  for (const auto &Entry :
       std::filesystem::recursive_directory_iterator(Folder)) {
    if (!Entry.is_regular_file())
      continue;
    std::string &Text = Files[Entry.path().lexically_relative(Folder)];
    if (llvm::Error Error = readFile(Entry).moveInto(Text))
      return Error;
    if (Entry.path().filename() == "version.h")
      Text.replace(Text.find("13000"), strlen("13000"),
                   std::to_string(Cuda.Version));
  }
  return Files;
}

llvm::Expected<Path> compileSupportLibrary(const CompileOptions &Link,
                                           const Workbench &Bench) {
  auto Files = supportLibraryFiles(Bench.Env.Cuda);
  if (!Files)
    return Files.takeError();
  if (!llvm::is_contained(Link.Libraries, "clblast"))
    std::erase_if(*Files,
                  [](const auto &File) { return File.first.stem() == "blas"; });
  std::vector<std::string> Key = {"support library", Bench.Build.HostCompiler};
  append_range(Key, llvm::make_second_range(*Files));

  Path Root = Bench.scratch() / "support-library", Object = Root / "all.o";
  if (auto Cached = Bench.Env.Store.read(Key)) {
    if (llvm::Error Error = writeFile(Object, *Cached))
      return Error;
    return Object;
  }

  std::string Whole;
  for (const auto &[Name, Text] : *Files) {
    if (llvm::Error Error = writeFile(Root / "cucl" / Name, Text))
      return Error;
    if (Name.extension() == ".cpp")
      Whole += "#include \"cucl/" + Name.string() + "\"\n";
  }
  if (llvm::Error Error = writeFile(Root / "all.cpp", Whole))
    return Error;
  if (llvm::Error Error =
          Bench.run({Bench.Build.HostCompiler, "-std=c++17", "-O1", "-fPIC",
                     embedFrom(Root), "-c", Root / "all.cpp", "-o", Object}))
    return Error;
  if (auto Bytes = llvm::expectedToOptional(readFile(Object)))
    Bench.Env.Store.put(Key, *Bytes);
  return Object;
}

CommandLine supportLibraryDependencies() { return {"-lOpenCL"}; }

} // namespace curewrite
