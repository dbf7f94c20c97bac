#include "cu-rewrite/Project/ProbedProject.h"

#include "cu-rewrite/Instrument/Sites.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Installation.h"

#include "clang/Basic/SourceManager.h"

namespace fs = std::filesystem;

namespace curewrite {

static const Path ProbeFolder = "cuprobe";

namespace {

struct ProbedProject {
  /// By their paths from the project's root.
  std::map<Path, std::string> Files;
  /// If there are errors, the rest is incomplete.
  Diagnostics Errors, Skipped;
};

struct Unit {
  instrument::Sites Sites;
  EditSet Includes;
  std::set<Path> Headers;
};

} // namespace

/// A header outside the project stays where it is, so the copy needs its whole
/// path. One that is reached through a link is copied to its real place.
static void followIncludes(const ParsedFile &File, const Path &Root, Unit &U) {
  const clang::SourceManager &SM = File.sources();
  for (const Inclusion &Include : File.log().inclusions()) {
    // The root of `cc` holds the system's headers too.
    if (Include.IsSystem &&
        (!isWithin(Include.File, Root) || !Root.has_filename()))
      continue;
    Path Spelling = Include.File;
    if (isWithin(Include.File, Root)) {
      U.Headers.insert(Include.File);
      Spelling =
          Include.File.lexically_relative(Include.Includer.parent_path());
      if (Path(Include.Spelling).is_relative() &&
          (Include.SearchDir / Include.Spelling).lexically_normal() ==
              Include.File)
        continue;
    }
    if (isWithin(Include.Includer, Root) &&
        Include.NameRange.getBegin().isFileID())
      U.Includes.replace({Include.Includer,
                          SM.getFileOffset(Include.NameRange.getBegin()),
                          SM.getFileOffset(Include.NameRange.getEnd())},
                         '"' + Spelling.string() + '"');
  }
}

/// So that reports and `__FILE__` name the original.
static void addLineMark(std::string &Text, const Path &File,
                        const std::string &Before = "") {
  std::string End = lineEnding(Text).str();
  Text.insert(Text.starts_with(ByteOrderMark.str()) ? ByteOrderMark.size() : 0,
              (Before.empty() ? "" : Before + End) + "#line 1 " +
                  instrument::literal(File.string()) + End);
}

static llvm::Error addRuntime(const instrument::ProbeRequest &Request,
                              ProbedProject &Out) {
  std::vector<Path> Files(
      fs::directory_iterator(dataFolder() / "runtime/probes"), {});
  Files.push_back(dataFolder() / "runtime/opencl/include/cucl/trace.h");
  for (const Path &File : Files)
    if (llvm::Error Error =
            readFile(File).moveInto(Out.Files[ProbeFolder / File.filename()]))
      return Error;
  for (const auto &[File, Text] : Request.Headers)
    addLineMark(Out.Files[ProbeFolder / "hooks" / File.filename()] = Text,
                File);
  return llvm::Error::success();
}

static llvm::Expected<ProbedProject>
instrumentProject(const Project &P, const instrument::ProbeRequest &Request,
                  const Environment &Env) {
  std::vector<Unit> Units(P.Sources.size());
  ProbedProject Out;
  Out.Errors =
      forEachParse(P, Env, [&](size_t I, Side Which, const ParsedFile &File) {
        followIncludes(File, P.Root, Units[I]);
        Units[I].Sites.merge(instrument::findSites(File, Which, Request.Probes,
                                                   Env.Cuda, P.IsWhole));
      });

  Unit All;
  std::set<Path> WithProbes;
  for (auto [Source, U] : llvm::zip(P.Sources, Units)) {
    All.Sites.merge(std::move(U.Sites));
    All.Includes.merge(std::move(U.Includes));
    All.Headers.merge(U.Headers);
    All.Headers.insert(Source.File);
    if (Source.Lang != Language::C)
      WithProbes.insert(Source.File);
  }
  std::map<Path, std::string> Texts;
  for (const Path &File : All.Headers)
    if (llvm::Error Error = readFile(File).moveInto(Texts[File]))
      return Error;
  instrument::Instrumentation Placed =
      instrument::placeProbes(All.Sites, Request, P.Root, Texts);
  Placed.Edits.merge(std::move(All.Includes));
  Out.Skipped = std::move(Placed.Skipped);

  for (const auto &[File, Text] : Texts) {
    EditedFile Edited = Placed.Edits.apply(File.string(), Text);
    llvm::append_range(Out.Errors, Edited.Conflicts);
    Path Place = File.lexically_relative(P.Root);
    Path Header =
        (ProbeFolder / "probes.h").lexically_relative(Place.parent_path());
    if (WithProbes.contains(File))
      addLineMark(Edited.Text, File, "#include \"" + Header.string() + '"');
    else if (!Edited.Applied.empty())
      addLineMark(Edited.Text, File);
    Out.Files[Place] = std::move(Edited.Text);
  }
  if (llvm::Error Error = addRuntime(Request, Out))
    return Error;
  Out.Files[ProbeFolder / "sites.h"] = std::move(Placed.Table);
  Out.Files[ProbeFolder / "hooks.h"] = std::move(Placed.Hooks);
  return Out;
}

static llvm::Expected<Project>
writeProbed(const ProbedProject &Out, const Project &In, const Path &Given) {
  Path Folder = realPath(Given);
  if (Folder == In.Root || (exists(Folder) && !is_empty(Folder) &&
                            !exists(Folder / ProbeFolder / "sites.h")))
    return failure("'" + Given.string() +
                   "' holds other files; name a new folder");
  for (const auto &[Place, Text] : Out.Files)
    if (llvm::Error Error = writeFile(Folder / Place, Text))
      return Error;

  auto Move = [&](Path &File) {
    if (isWithin(File, In.Root))
      File = (Folder / File.lexically_relative(In.Root)).lexically_normal();
  };
  Project Copy{.Root = Folder,
               .Name = In.Name,
               .Sources = In.Sources,
               .HasDatabase = In.HasDatabase,
               .IsWhole = In.IsWhole};
  for (CompileCommand &Source : Copy.Sources) {
    Move(Source.File);
    for (std::vector<Path> *List :
         {&Source.Options.IncludeDirs, &Source.Options.SystemIncludeDirs,
          &Source.Options.ForcedIncludes})
      for (Path &Each : *List)
        // What holds no copy, such as a library's headers, stays.
        if (Path Old = Each; Move(Each), !exists(Each))
          Each = Old;
    // The probes are C++17.
    if (Source.Lang != Language::C &&
        !llvm::StringRef(Source.Options.Standard).contains("++2"))
      Source.Options.Standard = "c++17";
  }
  return Copy;
}

llvm::Expected<Project> probedCopy(const Project &P,
                                   const instrument::ProbeRequest &Request,
                                   const Environment &Env, const Path &Folder,
                                   Diagnostics &Skipped) {
  auto Out = instrumentProject(P, Request, Env);
  if (!Out)
    return Out.takeError();
  if (hasErrors(Out->Errors))
    return failure(std::move(Out->Errors));
  llvm::append_range(Skipped, Out->Skipped);
  return writeProbed(*Out, P, Folder);
}

} // namespace curewrite
