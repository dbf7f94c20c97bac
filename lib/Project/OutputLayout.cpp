#include "OutputLayout.h"

#include "cu-rewrite/Project/OpenCLProject.h"

#include "llvm/ADT/STLExtras.h"

namespace curewrite {

OutputLayout::OutputLayout(const Project &P)
    : Root(P.Root), Inputs(P.Files.begin(), P.Files.end()) {
  for (const CompileCommand &Source : P.Sources)
    Inputs.insert(Source.File);
  while (exists(Root / OutsideFolder))
    OutsideFolder += "_";
}

void OutputLayout::addOutside(const Path &File) {
  if (isWithin(File, Root))
    return;
  OutsideRoot = commonFolder(
      Outside.empty() ? File.parent_path().parent_path() : OutsideRoot, File);
  Outside.insert(File);
}

Path OutputLayout::placeOf(const Path &File) const {
  if (isWithin(File, Root))
    return File.lexically_relative(Root);
  // A source can be a link to a file elsewhere.
  if (Inputs.contains(File))
    return OutsideFolder / File.filename();
  return (OutsideFolder / File.lexically_relative(OutsideRoot))
      .lexically_normal();
}

Path OutputLayout::renamed(const Path &File, const char *Extension) const {
  Path Wish = Path(File).replace_extension(Extension);
  return placeOf(Inputs.contains(Wish) && Wish != File ? Path(File) += Extension
                                                       : Wish);
}

Path OutputLayout::hostFileOf(const CompileCommand &Source) const {
  if (Source.Lang == Language::Cuda && languageOf(Source.File) != Language::Cxx)
    return renamed(Source.File, ".cpp");
  return placeOf(Source.File);
}

Path OutputLayout::deviceFileOf(const CompileCommand &Source) const {
  return renamed(Source.File, ".cl");
}

bool isCudaLibrary(llvm::StringRef Name) {
  return llvm::any_of(
      std::initializer_list<llvm::StringRef>{"cuda", "cublas", "cufft",
                                             "curand", "cusparse", "cusolver",
                                             "culibos", "nvrtc", "nvToolsExt"},
      [&](llvm::StringRef Prefix) { return Name.starts_with(Prefix); });
}

CompileCommand OutputLayout::translated(CompileCommand Source,
                                        const Path &ToolkitRoot) const {
  Source.File = hostFileOf(Source);
  CompileOptions &Options = Source.Options;
  if (Source.Lang == Language::Cuda) {
    Source.Lang = Language::Cxx;
    // The support library's header needs C++17.
    llvm::StringRef Year = llvm::StringRef(Options.Standard).split("++").second;
    if (!Year.starts_with("2"))
      Options.Standard.clear();
  }

  auto InToolkit = [&](const Path &Dir) {
    return !ToolkitRoot.empty() && isWithin(Dir, ToolkitRoot) &&
           ToolkitRoot != "/usr";
  };
  llvm::erase_if(Options.LibraryDirs, InToolkit);
  llvm::erase_if(Options.Libraries, isCudaLibrary);
  for (std::vector<Path> *List :
       {&Options.IncludeDirs, &Options.SystemIncludeDirs,
        &Options.ForcedIncludes}) {
    std::vector<Path> Moved;
    for (const Path &Entry : *List) {
      bool HoldsCopies = llvm::any_of(
          Outside, [&](const Path &File) { return isWithin(File, Entry); });
      if (isWithin(Entry, Root) ||
          (HoldsCopies && isWithin(Entry, OutsideRoot)))
        Moved.push_back(placeOf(Entry));
      else if (List != &Options.IncludeDirs && !InToolkit(Entry))
        Moved.push_back(Entry);
    }
    *List = std::move(Moved);
  }
  return Source;
}

} // namespace curewrite
