#include "cu-rewrite/Driver/Driver.h"

#include "Steps.h"
#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Linker.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

using llvm::append_values;
using llvm::StringRef;

namespace curewrite {
namespace {

bool isOpenCLSource(const Path &File) { return File.extension() == ".cl"; }

bool isLinkerInput(const Path &File) {
  StringRef Name = File.c_str();
  return Name.ends_with(".o") || Name.ends_with(".obj") ||
         Name.ends_with(".a") || Name.ends_with(".so") || Name.contains(".so.");
}

class Driver {
public:
  Driver(const BuildCommand &Build, const Environment &Env, const Path &Scratch)
      : Build(Build), Bench(Build, Env, Scratch, true), Items(Build.Inputs) {}

  llvm::Expected<int> run() {
    if (llvm::Error Error = findSources())
      return Error;
    if (llvm::Error Error = checkUsage())
      return Error;
    // Text for the standard output stays in the sources' order.
    if (llvm::Error Error = tryEachIndex(
            Sources.size(), isTextOnly() ? 1 : Bench.Env.Jobs, [&](size_t I) {
              return process(Sources[I].second, Sources[I].first);
            }))
      return Error;
    if (!links())
      return 0;
    if (llvm::Error Error = link())
      return Error;
    if (!Build.Runs)
      return 0;
    CommandLine Words = Build.RunArguments;
    Words.insert(Words.begin(), realPath(linkOutput()));
    return runProgram(Words);
  }

private:
  bool links() const { return Build.Makes < Product::Object; }
  bool isTextOnly() const { return Build.Makes >= Product::Preprocessed; }

  llvm::Error findSources() {
    for (auto [I, Item] : llvm::enumerate(Items)) {
      if (!Item.IsFile)
        continue;
      Path File = Item.Text;
      std::error_code Unreadable;
      if (std::ignore = status(File, Unreadable); Unreadable)
        return llvm::createFileError(Item.Text, Unreadable);
      if (!Build.Output.empty() && realPath(File) == realPath(named("")))
        return failure("the output would replace the input " + Item.Text);
      if (isLinkerInput(File))
        continue;
      auto Lang = Build.Options.ForcedLanguage ? Build.Options.ForcedLanguage
                                               : languageOf(File);
      if (isOpenCLSource(File) && Build.Makes != Product::Ptx)
        return failure(Item.Text + " is OpenCL C, which only --ptx takes");
      if (!Lang && !isOpenCLSource(File))
        return failure("cannot tell what " + Item.Text +
                       " is; for CUDA source add '-x cu'");
      Sources.emplace_back(
          I, CompileCommand{File, Lang.value_or(Language::C), Build.Options});
    }
    return llvm::Error::success();
  }

  llvm::Error checkUsage() const {
    if (links()
            ? llvm::none_of(Items, [](auto &Item) { return Item.IsFile; }) &&
                  Build.Options.Libraries.empty()
            : Sources.empty())
      return failure("no input files; see 'cu-rewrite cc --help'");
    if (!links() && Sources.size() > 1 && !Build.Output.empty())
      return failure("-o takes one source, unless the command links");
    bool IsImage = Build.Makes > Product::Object && !isTextOnly();
    for (const CompileCommand &Source : llvm::make_second_range(Sources))
      if (IsImage && Source.Lang != Language::Cuda &&
          !isOpenCLSource(Source.File))
        return failure(Source.File.string() + " has no device code; for CUDA "
                                              "source add '-x cu'");
    if (Build.OnOpenCL && (IsImage || !Build.Device.Passes.empty() ||
                           !Build.Device.Filters.empty()))
      return failure("'--on opencl' makes no device IR, PTX or cubin: the "
                     "device's driver compiles the kernels");
    return llvm::Error::success();
  }

  /// `-o` if it was given, and otherwise \p Default, in the output folder.
  Path named(const Path &Default) const {
    return Build.OutputFolder / (Build.Output.empty() ? Default : Build.Output);
  }

  Path linkOutput() const {
    switch (Build.Makes) {
    case Product::DeviceLinkedObject:
      return named("a_dlink.o");
    case Product::Archive:
      return named("a.a");
    default:
      return named("a.out");
    }
  }

  Path outputOf(const Path &Source) {
    static const std::map<Product, const char *> Extensions = {
        {Product::Fatbin, ".fatbin"},
        {Product::Cubin, ".cubin"},
        {Product::Ptx, ".ptx"}};
    if (links())
      return Bench.fileFor(Source, ".o");
    auto Found = Extensions.find(Build.Makes);
    return named(Source.stem() +
                 (Found == Extensions.end() ? ".o" : Found->second));
  }

  llvm::Error process(const CompileCommand &Source, size_t Position) {
    if (Build.Makes == Product::Preprocessed)
      return preprocess(Source);
    Path Output = outputOf(Source.File);
    Items[Position].Text = Output;
    if (!Build.Record.empty() && !isTextOnly() && !isOpenCLSource(Source.File))
      if (llvm::Error Error = recordCommand(Build, Source.File,
                                            links() ? linkOutput() : Output))
        return Error;
    FilesRead Files;
    if (!isTextOnly())
      if (llvm::Error Error =
              Build.Probes.empty() || isOpenCLSource(Source.File)
                  ? compile(Source, Output, Files)
                  : compileWithProbes(Source, Output))
        return Error;
    return Build.Dependencies.Wanted ? writeDependencies(Source, Output, Files)
                                     : llvm::Error::success();
  }

  llvm::Error compile(const CompileCommand &Source, const Path &Output,
                      FilesRead &Files) {
    if (isOpenCLSource(Source.File))
      return compileOpenCLToPtx(Source, Output, Bench);
    if (Build.OnOpenCL)
      return compileForOpenCL(Source, Output, Bench);
    if (Source.Lang == Language::Cuda)
      return compileCuda(Source, links() ? Product::Object : Build.Makes,
                         Output, Bench, &Files);
    CommandLine Command = hostCompileCommand(Source, Bench);
    append_values(Command, "-c", "-o", Output);
    return Bench.run(Command);
  }

  /// The files that are read are copies, and no dependencies of the output.
  llvm::Error compileWithProbes(const CompileCommand &Source,
                                const Path &Output) {
    FilesRead Copies;
    auto Probed = withProbes(Source, Bench);
    return Probed ? compile(*Probed, Output, Copies) : Probed.takeError();
  }

  /// As with nvcc, a CUDA source gives the device side's text.
  llvm::Error preprocess(const CompileCommand &Source) const {
    CommandLine Command =
        Source.Lang == Language::Cuda
            ? sideArguments(Source, Side::Device, Bench.Env.Cuda,
                            deviceArchitecture(Source.Options))
            : hostCompileCommand(Source, Bench);
    if (Source.Lang == Language::Cuda)
      Command.push_back(Source.File);
    Path Text = Bench.scratch() / "preprocessed";
    append_values(Command, "-E", "-o", Text);
    if (llvm::Error Error = Bench.run(Command))
      return Error;
    auto Result = readFile(Text);
    return Result ? writeText(Build.Output.empty() ? "" : named(""), *Result)
                  : Result.takeError();
  }

  static llvm::Error writeText(const Path &File, StringRef Text) {
    if (!File.empty() && File != "-")
      return writeFile(File, Text);
    llvm::outs() << Text;
    return llvm::Error::success();
  }

  llvm::Error writeDependencies(const CompileCommand &Source,
                                const Path &Output, FilesRead &Files) const {
    // Only compiling CUDA reads the source in this process.
    if (Files.empty() && !isOpenCLSource(Source.File))
      for (Side Which : {Side::Host, Side::Device}) {
        if (Which == Side::Device && Source.Lang != Language::Cuda)
          continue;
        auto Parsed = parse(Source, Which, Bench.Env);
        if (!Parsed)
          return Parsed.takeError();
        for (const Diagnostic &Error : (*Parsed)->errors())
          if (Error.Message.ends_with("file not found"))
            return failure(Diagnostics{Error});
        addFilesRead(**Parsed, Files);
      }
    Path Target = isTextOnly()
                      ? Build.OutputFolder / (Source.File.stem() + ".o")
                  : links() ? linkOutput()
                            : Output;
    Path File = Build.Dependencies.File;
    if (File.empty() && isTextOnly())
      File = Build.Output;
    else if (File.empty())
      File = (links() && Sources.size() > 1 ? Source.File.filename() : Target)
                 .replace_extension(".d");
    return writeText(
        File, dependencyRule(Target, Source.File, Files, Build.Dependencies));
  }

  llvm::Error link() {
    Path Output = linkOutput();
    if (Build.Makes == Product::Archive) {
      CommandLine Command = {Build.Archiver, "crs"};
      llvm::append_range(Command, Build.ArchiverFlags);
      Command.push_back(Output);
      for (const LinkItem &Item : Items)
        if (Item.IsFile)
          Command.push_back(Item.Text);
      // ar would keep the members of an earlier build.
      remove(Output);
      return Bench.run(Command);
    }
    if (Build.Makes == Product::DeviceLinkedObject)
      return Build.OnOpenCL
                 ? translateDeferred(Items, Output, Bench)
                 : linkDeviceCode(Items, Build.Options, Output, Bench);
    return Build.OnOpenCL ? linkForOpenCL(Items, Output, Bench)
                          : linkCuda(Items, Build.Options, Output, Bench);
  }

  const BuildCommand &Build;
  Workbench Bench;
  /// Each source's place is taken by its object.
  std::vector<LinkItem> Items;
  /// With their places among the items.
  std::vector<std::pair<size_t, CompileCommand>> Sources;
};

} // namespace

llvm::Expected<int> runBuildCommand(const BuildCommand &Build,
                                    const Environment &Env) {
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  if (Build.KeepFolder)
    create_directories(*Build.KeepFolder);
  return Driver(Build, Env, Scratch->path()).run();
}

} // namespace curewrite
