#include "cu-rewrite/Project/Validation.h"

#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Build.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

#include "llvm/ADT/StringExtras.h"

namespace fs = std::filesystem;

namespace curewrite {

void inheritFlags(const Project &Original, Project &Rewritten) {
  if (Rewritten.HasDatabase)
    return;
  for (CompileCommand &Source : Rewritten.Sources) {
    auto Twin = llvm::find_if(Original.Sources, [&](const CompileCommand &Old) {
      return Old.File.lexically_relative(Original.Root) ==
                 Source.File.lexically_relative(Rewritten.Root) ||
             Original.Sources.size() + Rewritten.Sources.size() == 2;
    });
    if (Twin == Original.Sources.end())
      continue;
    // A header that was not rewritten is found where it was.
    std::vector<Path> Dirs = Source.Options.IncludeDirs;
    llvm::erase_if(Dirs, [&](const Path &Dir) {
      return llvm::is_contained(Twin->Options.IncludeDirs, Dir);
    });
    for (const Path &Dir : Twin->Options.IncludeDirs) {
      if (isWithin(Dir, Original.Root))
        Dirs.push_back(Rewritten.Root / Dir.lexically_relative(Original.Root));
      Dirs.push_back(Dir);
    }
    Dirs.push_back(Twin->File.parent_path());
    Source.Lang = Twin->Lang;
    Source.Options = Twin->Options;
    Source.Options.IncludeDirs = std::move(Dirs);
  }
}

llvm::Error assembleWrittenProject(const Path &Folder, const Environment &Env) {
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  std::vector<Path> Files;
  for (const fs::directory_entry &Entry :
       fs::recursive_directory_iterator(Folder))
    // The input may have had OpenCL files of its own, which were only copied.
    if (Entry.path().extension() == ".cl" &&
        llvm::StringRef(llvm::expectedToOptional(readFile(Entry)).value_or(""))
            .contains("CUCL_DEVICE_H"))
      Files.push_back(Entry);
  BuildCommand Defaults;
  Workbench Bench(Defaults, Env, Scratch->path());
  return tryEachIndex(Files.size(), Env.Jobs, [&](size_t I) {
    Path Ptx = Bench.fileFor(Files[I], ".ptx");
    CompileCommand Source{Files[I], Language::C};
    Source.Options.Architecture = {"sm_75"};
    if (llvm::Error Error = compileOpenCLToPtx(Source, Ptx, Bench))
      return Error;
    return Bench.run(
        {Env.Cuda.program("ptxas"), "-arch=sm_75", Ptx, "-o", Ptx + ".cubin"});
  });
}

/// Whether the project's copy is still what this release writes.
static bool hasOurSupportLibrary(const Path &Folder, const Toolkit &Cuda) {
  auto Files = llvm::expectedToOptional(supportLibraryFiles(Cuda));
  return Files && llvm::all_of(*Files, [&](const auto &File) {
           return llvm::expectedToOptional(
                      readFile(Folder / "cucl" / File.first)) == File.second;
         });
}

llvm::Expected<std::vector<Path>> buildWrittenProject(const Path &Folder,
                                                      const Path &BuildFolder,
                                                      bool Traces,
                                                      const Environment &Env) {
  Path Programs = BuildFolder / "programs";
  CommandLine Configure = {
      "cmake",     "-S",
      Folder,      "-B",
      BuildFolder, "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=" + Programs.string()};
  if (Traces)
    Configure.emplace_back("-DCMAKE_CXX_FLAGS=-DCUCL_TRACE");
  // To compile it anew would take most of the time.
  if (hasOurSupportLibrary(Folder, Env.Cuda)) {
    BuildCommand Link{.HostCompiler = systemCompiler(Language::Cxx)};
    if (llvm::StringRef(
            llvm::expectedToOptional(readFile(Folder / "CMakeLists.txt"))
                .value_or(""))
            .contains("clblast"))
      Link.Options.Libraries = {"clblast"};
    auto Object = compileSupportLibrary(Link.Options, {Link, Env, BuildFolder});
    if (!Object)
      return Object.takeError();
    Configure.push_back("-DCUCL_OBJECT=" + Object->string());
  }
  if (llvm::Error Error = runTool(Configure))
    return Error;
  unsigned Jobs = llvm::hardware_concurrency(Env.Jobs).compute_thread_count();
  if (llvm::Error Error = runTool({"cmake", "--build", BuildFolder,
                                   "--parallel", std::to_string(Jobs)}))
    return Error;
  std::error_code None;
  return std::vector<Path>(fs::directory_iterator(Programs, None), {});
}

} // namespace curewrite
