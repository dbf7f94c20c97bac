#include "Passes.h"

#include "cu-rewrite/Support/Installation.h"

using namespace clang;

namespace curewrite {

using namespace migrate;

llvm::Expected<Migration> Migration::load(MigrationOptions Options) {
  auto Map =
      loadMapping(dataFolder() / "rules" /
                      (Options.To == Destination::Hip ? "hip" : "cuda13"),
                  Options.KeepCompatible);
  if (!Map)
    return Map.takeError();
  return Migration{std::move(Options), std::move(*Map)};
}

std::vector<std::string> Migration::identity() const {
  return {"migrate", Map.Digest, Options.KeepCompatible ? "compatible" : ""};
}

static void migrateActiveTokens(Session &S, FileID File) {
  std::vector<std::pair<size_t, size_t>> Inactive;
  Spelled Text = S.wholeFile(File);
  for (SourceRange Range : S.Parsed.log().skipped()) {
    auto [In, Begin] = S.SM.getDecomposedLoc(Range.getBegin());
    if (In == File)
      Inactive.emplace_back(Begin, S.SM.getFileOffset(Range.getEnd()));
  }
  const Outline &Written = S.outline(Text);
  migrateTokens(S, Written, &S, [&](size_t Offset) {
    return llvm::none_of(Inactive, [&](auto Range) {
      // The conditions at either end were read.
      StringRef Before = Text.Buffer.slice(Range.first, Offset);
      return Range.first <= Offset && Offset < Range.second &&
             Before.contains('\n') &&
             !Before.rsplit('\n').second.ltrim(" \t#").starts_with("elif");
    });
  });
}

FindingList Migration::find(const ParsedFile &Parsed) const {
  Session S(*this, Parsed);
  if (S.toHip()) {
    adaptToHipCompiler(S);
    findWarpAssumptions(S);
  } else {
    migrateTextures(S);
    migrateProperties(S);
    migrateWarpCalls(S);
    migrateLibraries(S);
  }
  migrateCalls(S);
  migrateReferences(S);
  for (FileID File : Parsed.log().files())
    if (!pathOf(S.SM, File).empty())
      migrateActiveTokens(S, File);
  return std::move(S.Found);
}

static bool isOfKind(const Finding &F, StringRef Kind) {
  return StringRef(F.What.Name).split('-').second == Kind;
}

FindingList Migration::findRemoved(const ParsedFile &Parsed) const {
  FindingList Found = find(Parsed);
  llvm::erase_if(Found, [](const Finding &F) {
    return F.What.Level != Severity::Error || isOfKind(F, Deprecation);
  });
  for (Finding &F : Found)
    F.Repair.reset();
  return Found;
}

FindingList Migration::findInUnparsed(StringRef File, StringRef Text) const {
  Report Out(*this);
  // These support headers are not parsed, and use the old names on purpose.
  if (Out.toHip() ? File.ends_with("/hip_warp32.h")
                  : File.ends_with("/cu13_textures.h"))
    return {};
  Out.IsC = languageOf(File.str()) == Language::C;
  migrateTokens(Out, Out.outline({{File.str()}, Text}), nullptr,
                [](size_t) { return true; });
  // It may never be built.
  for (Finding &F : Out.Found)
    if (!F.Repair)
      F.What.Level = std::min(F.What.Level, Severity::Warning);
  return std::move(Out.Found);
}

void Migration::dropGuesses(FindingList &All) {
  std::set<std::pair<std::string, unsigned>> Known;
  for (const Finding &F : All)
    if (F.Repair && !isOfKind(F, Guess) && !isOfKind(F, "name"))
      Known.emplace(F.What.File, F.What.Line);
  llvm::erase_if(All, [&](const Finding &F) {
    return isOfKind(F, Guess) && Known.contains({F.What.File, F.What.Line});
  });
}

llvm::Expected<FindingList> Migration::supportFiles(const FindingList &All) {
  std::map<Path, const Finding *> Wanted;
  std::error_code Unreadable;
  Path Folder = dataFolder() / "runtime/migrate";
  for (const Finding &F : All)
    for (const Edit &E :
         F.Repair ? ArrayRef(F.Repair->Edits) : ArrayRef<Edit>()) {
      StringRef Name = StringRef(E.Text).trim();
      Name.consume_front("#include ");
      if (Name.consume_front("\"") && Name.consume_back("\"") &&
          is_regular_file(Folder / Name.str(), Unreadable))
        Wanted.emplace(Path(E.Range.File).parent_path() / Name.str(), &F);
    }

  FindingList Files;
  for (const auto &[File, Cause] : Wanted) {
    if (exists(File, Unreadable))
      continue;
    auto Text = readFile(Folder / File.filename());
    if (!Text)
      return Text.takeError();
    Diagnostic What = Cause->What;
    What.Message = "this needs the support header " + File.filename().string();
    Files.push_back(
        {What, Fix{"add the header", true, {{{File.string()}, *Text}}}});
  }
  return Files;
}

bool isBeforeCxx17(StringRef Year) {
  return llvm::is_contained({"98", "03", "0x", "11", "1y", "14"}, Year);
}

bool includesCccl(StringRef Text) {
  Outline File("", Text);
  return llvm::any_of(File.includes(), [](const WrittenInclude &Line) {
    StringRef Folder = Line.Name.text().split('/').first;
    return Line.Name.text().contains('/') &&
           (Folder == "thrust" || Folder == "cub" ||
            (Folder == "cuda" && Line.IsAngled));
  });
}

} // namespace curewrite
