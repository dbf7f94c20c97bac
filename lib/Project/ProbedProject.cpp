#include "cu-rewrite/Project/ProbedProject.h"

#include "cu-rewrite/Instrument/Sites.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Installation.h"

#include "clang/Basic/SourceManager.h"

namespace fs = std::filesystem;

namespace curewrite {

static const Path ProbeFolder = "cuprobe";

namespace {

struct Unit {
  instrument::Sites Sites;
  EditSet Includes;
  std::set<Path> Headers;
};

} // namespace

/// A header outside the project stays where it is, so the copy needs its whole
/// path.
static void followIncludes(const ParsedFile &File, const Path &Root, Unit &U) {
  const clang::SourceManager &SM = File.sources();
  for (const Inclusion &Include : File.log().inclusions()) {
    if (isWithin(Include.File, Root))
      U.Headers.insert(Include.File);
    else if (!Include.IsSystem && isWithin(Include.Includer, Root) &&
             Include.NameRange.getBegin().isFileID())
      U.Includes.replace({Include.Includer,
                          SM.getFileOffset(Include.NameRange.getBegin()),
                          SM.getFileOffset(Include.NameRange.getEnd())},
                         '"' + Include.File.string() + '"');
  }
}

llvm::Expected<ProbedProject>
instrumentProject(const Project &P, unsigned Probes, const Environment &Env) {
  std::vector<Unit> Units(P.Sources.size());
  ProbedProject Out;
  Out.Errors =
      forEachParse(P, Env, [&](size_t I, Side Which, const ParsedFile &File) {
        followIncludes(File, P.Root, Units[I]);
        if (P.Sources[I].Lang != Language::C)
          Units[I].Sites.merge(
              instrument::findSites(File, Which, Probes, Env.Cuda));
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
  instrument::Instrumentation Placed =
      instrument::placeProbes(All.Sites, Probes, P.Root);
  Placed.Edits.merge(std::move(All.Includes));
  Out.Skipped = std::move(Placed.Skipped);

  for (const Path &File : All.Headers) {
    auto Text = readFile(File);
    if (!Text)
      return Text.takeError();
    EditedFile Edited = Placed.Edits.apply(File.string(), *Text);
    llvm::append_range(Out.Errors, Edited.Conflicts);
    Path Place = File.lexically_relative(P.Root);
    if (WithProbes.contains(File) || !Edited.Applied.empty()) {
      std::string End = lineEnding(*Text).str(),
                  Head = "#line 1 " + instrument::literal(File.string()) + End;
      if (WithProbes.contains(File))
        Head.insert(0, "#include \"" +
                           (ProbeFolder / "probes.h")
                               .lexically_relative(Place.parent_path())
                               .string() +
                           '"' + End);
      Edited.Text.insert(
          Text->starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0, Head);
    }
    Out.Files[Place] = std::move(Edited.Text);
  }
  for (const fs::directory_entry &Entry :
       fs::directory_iterator(dataFolder() / "runtime/probes"))
    if (llvm::Error Error =
            readFile(Entry.path())
                .moveInto(Out.Files[ProbeFolder / Entry.path().filename()]))
      return Error;
  Out.Files[ProbeFolder / "sites.h"] = std::move(Placed.Table);
  return Out;
}

llvm::Expected<Project> writeProbed(const ProbedProject &Out, const Project &In,
                                    const Path &Given) {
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
      llvm::for_each(*List, Move);
    // The probes are C++17.
    if (Source.Lang != Language::C &&
        !llvm::StringRef(Source.Options.Standard).contains("++2"))
      Source.Options.Standard = "c++17";
  }
  return Copy;
}

} // namespace curewrite
