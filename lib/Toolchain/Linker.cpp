#include "cu-rewrite/Toolchain/Linker.h"

#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Toolchain/Gpu.h"

#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"

using llvm::append_range;
using llvm::append_values;
using llvm::dyn_cast;
using llvm::StringRef;
namespace object = llvm::object;

namespace curewrite {

bool LinkSurvey::lacks(StringRef Prefix) const {
  return llvm::any_of(Undefined.keys(), [&](StringRef Name) {
    return Name.starts_with(Prefix) && !Defined.contains(Name);
  });
}

/// What is neither an object nor an archive is left to the linker.
static void survey(llvm::Expected<std::unique_ptr<object::Binary>> File,
                   LinkSurvey &Found) {
  if (!File)
    return consumeError(File.takeError());
  if (const auto *Archive = dyn_cast<object::Archive>(File->get())) {
    llvm::Error Damaged = llvm::Error::success();
    for (const object::Archive::Child &Member : Archive->children(Damaged))
      survey(Member.getAsBinary(), Found);
    return consumeError(std::move(Damaged));
  }
  const auto *Object = dyn_cast<object::ObjectFile>(File->get());
  if (!Object || !Object->isRelocatableObject())
    return;
  for (const object::SymbolRef &Symbol : Object->symbols()) {
    auto Name = llvm::expectedToOptional(Symbol.getName());
    auto Flags = llvm::expectedToOptional(Symbol.getFlags());
    if (Name && Flags && (Name->starts_with("__") || *Name == "cublasCreate"))
      (*Flags & object::SymbolRef::SF_Undefined ? Found.Undefined
                                                : Found.Defined)
          .insert(*Name);
  }
  for (const object::SectionRef &Section : Object->sections())
    if (llvm::expectedToOptional(Section.getName()) == DeferredSection)
      if (auto Contents = llvm::expectedToOptional(Section.getContents()))
        Found.Deferred.push_back(Contents->str());
}

/// The named files, and the static libraries that `-L` and `-l` lead to.
static std::vector<Path> linkedFiles(llvm::ArrayRef<LinkItem> Items,
                                     const CompileOptions &Options) {
  std::vector<Path> Files;
  for (const LinkItem &Item : Items)
    if (Item.IsFile || Item.Text.ends_with(".a"))
      Files.emplace_back(Item.Text);
  for (const std::string &Name : Options.Libraries)
    for (const Path &Dir : Options.LibraryDirs) {
      if (exists(Dir / ("lib" + Name + ".so")) || Name.starts_with("cuda"))
        break;
      if (Path Archive = Dir / ("lib" + Name + ".a"); exists(Archive)) {
        Files.push_back(Archive);
        break;
      }
    }
  return Files;
}

llvm::Expected<LinkSurvey> surveyLink(llvm::ArrayRef<LinkItem> Items,
                                      const CompileOptions &Options) {
  LinkSurvey Found;
  for (const Path &File : linkedFiles(Items, Options)) {
    auto Buffer = llvm::MemoryBuffer::getFile(File.string());
    if (!Buffer)
      return llvm::createFileError(displayPath(File), Buffer.getError());
    survey(object::createBinary(**Buffer), Found);
  }
  return Found;
}

llvm::Error linkDeviceCode(llvm::ArrayRef<LinkItem> Items,
                           const CompileOptions &Options, const Path &Output,
                           Workbench &Bench) {
  const Toolkit &Cuda = Bench.Env.Cuda;
  auto Targets = resolveTargets(Options, Cuda);
  if (!Targets)
    return Targets.takeError();
  std::set<std::string> Chips;
  for (const DeviceTarget &Target : *Targets)
    Chips.insert(Target.Real.begin(), Target.Real.end());
  if (Chips.empty())
    Chips.insert(Targets->front().Virtual);

  // The toolkit's stub takes these two files' names in string literals.
  auto Stage = ScratchFolder::create();
  if (!Stage)
    return Stage.takeError();
  Path Stem = Bench.fileFor(Output, "");
  CommandLine Fatbinary = {
      Cuda.program("fatbinary"), "-64", "-link", "--cmdline=--compile-only",
      "--embedded-fatbin=" + (Stage->path() / "linked.c").string()};
  for (const std::string &Chip : Chips) {
    Path Cubin = Stem + (".sm_" + Chip + ".cubin");
    CommandLine Nvlink = {Cuda.program("nvlink"),
                          "-m64",
                          "--arch=sm_" + Chip,
                          "--register-link-binaries=" +
                              (Stage->path() / "registered.c").string(),
                          "-L" + Cuda.libraryDir().string(),
                          "-o",
                          Cubin};
    if (Options.DeviceDebug)
      Nvlink.emplace_back("-g");
    append_range(Nvlink, Bench.Build.Device.NvlinkFlags);
    for (const Path &File : linkedFiles(Items, Options))
      if (!StringRef(File.filename().c_str()).contains(".so"))
        Nvlink.push_back(File);
    for (const std::string &Name : Options.Libraries)
      if (Name.ends_with("_static"))
        Nvlink.push_back("-l" + Name);
    if (Bench.Build.LinksDeviceRuntime)
      Nvlink.emplace_back("-lcudadevrt");
    if (llvm::Error Error = Bench.run(Nvlink))
      return Error;
    Fatbinary.push_back("--image3=kind=elf,sm=" + Chip +
                        ",file=" + Cubin.string());
  }
  if (llvm::Error Error = Bench.run(Fatbinary))
    return Error;
  return Bench.run(
      {clangProgram(), "-w", "-fPIC", "-c", "-xc++",
       Cuda.program("crt/link.stub"), "-o", Output,
       "-I" + Stage->path().string(), "-I" + Cuda.IncludeDir.string(),
       "-DFATBINFILE=<linked.c>", "-DREGISTERLINKBINARYFILE=<registered.c>",
       "-D__NV_EXTRA_INITIALIZATION=", "-D__NV_EXTRA_FINALIZATION="});
}

CommandLine hostLinkCommand(llvm::ArrayRef<LinkItem> Items,
                            const CompileOptions &Options,
                            const CommandLine &Runtime, const Path &Output,
                            const Workbench &Bench) {
  const BuildCommand &Build = Bench.Build;
  CommandLine Command = {Build.HostCompiler, "-o", Output};
  append_range(Command, Build.HostFlags);
  if (Build.Makes == Product::SharedLibrary)
    Command.emplace_back("-shared");
  if (Build.Makes == Product::PartialLink)
    Command.emplace_back("-r");
  Command.emplace_back("-Wl,--start-group");
  for (const LinkItem &Item : Items) {
    if (!Item.IsFile)
      Command.emplace_back("-Xlinker");
    Command.push_back(Item.Text);
  }
  for (const Path &Dir : Options.LibraryDirs)
    Command.push_back("-L" + Dir.string());
  for (const std::string &Library : Options.Libraries)
    Command.push_back("-l" + Library);
  if (Build.Makes != Product::PartialLink) {
    append_range(Command, Runtime);
    // -ccbin may name the C compiler.
    append_values(Command, "-lstdc++", "-lm", "-lrt", "-lpthread", "-ldl");
  }
  Command.emplace_back("-Wl,--end-group");
  return Command;
}

llvm::Error linkCuda(std::vector<LinkItem> Items, const CompileOptions &Options,
                     const Path &Output, Workbench &Bench) {
  const BuildCommand &Build = Bench.Build;
  if (llvm::Error Error = Bench.Env.Cuda.require("linking a CUDA program"))
    return Error;
  auto Survey = surveyLink(Items, Options);
  if (!Survey)
    return Survey.takeError();
  if (Survey->lacks("__cucl_"))
    return failure("some objects were compiled with '--on opencl'; link with "
                   "it too, or compile them again");
  if (Build.LinksDeviceCode && Survey->lacks("__cudaRegisterLinkedBinary")) {
    Path Linked = Bench.fileFor(Output, "_dlink.o");
    if (llvm::Error Error = linkDeviceCode(Items, Options, Linked, Bench))
      return Error;
    Items.insert(Items.begin(), {Linked});
  }
  // Clang's OpenMP code needs LLVM's library, which serves GCC's code too and
  // so must come before GCC's library.
  if (Survey->lacks("__kmpc_")) {
    Path Folder = clangProgram().parent_path().parent_path() / "lib";
    Items.insert(Items.end(), {{Folder / "libomp.so"},
                               {"-rpath=" + Folder.string(), false}});
  }

  std::string Libraries = Bench.Env.Cuda.libraryDir();
  CommandLine Runtime = {"-L" + Libraries + "/stubs", "-L" + Libraries};
  if (Build.LinksDeviceRuntime)
    Runtime.emplace_back("-lcudadevrt");
  if (Build.Runtime != "none")
    Runtime.emplace_back(Build.Runtime == "static" ? "-lcudart_static"
                                                   : "-lcudart");
  return Bench.run(hostLinkCommand(Items, Options, Runtime, Output, Bench));
}

} // namespace curewrite
