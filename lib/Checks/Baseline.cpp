#include "cu-rewrite/Checks/Baseline.h"

#include "cu-rewrite/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;
using llvm::StringRef;

namespace curewrite::checks {

static constexpr int64_t FormatVersion = 1;

Baseline::Key Baseline::keyOf(const Diagnostic &D) const {
  // Reformatting a line keeps its entry.
  std::string Code = D.SourceLine;
  llvm::erase_if(Code, llvm::isSpace);
  return {asUtf8(Path(D.File).lexically_relative(File.parent_path()).string()),
          D.Name, asUtf8(Code)};
}

std::optional<Path> Baseline::find(const Config &Settings, const Path &Folder) {
  return Settings.Baseline.empty() ? findUpwards(Folder, {DefaultName})
                                   : Settings.Baseline;
}

llvm::Expected<Baseline> Baseline::read(const Path &File) {
  auto Text = readFile(File);
  if (!Text)
    return Text.takeError();
  StringRef Body = *Text;
  Body.consume_front(ByteOrderMark);
  auto NoBaseline = [&](const llvm::Twine &Reason) {
    return failure(displayPath(File) + " is no baseline: " + Reason);
  };
  auto Document = json::parse(Body);
  if (!Document)
    return NoBaseline(toString(Document.takeError()));
  const json::Object *Root = Document->getAsObject();
  const json::Array *Entries = Root ? Root->getArray("findings") : nullptr;
  if (!Entries || Root->getInteger("version") != FormatVersion)
    return NoBaseline("this release reads version 1, with a list 'findings'");

  Baseline Result(File);
  for (const json::Value &Entry : *Entries) {
    json::Path::Root Place("finding");
    json::ObjectMapper Fields(Entry, Place);
    Key Known;
    int64_t Count = 1;
    if (!Fields || !Fields.map("file", Known.File) ||
        !Fields.map("check", Known.Check) || !Fields.map("code", Known.Code) ||
        !Fields.mapOptional("count", Count))
      return NoBaseline(toString(Place.getError()));
    Result.Counts[Known] += std::clamp<int64_t>(Count, 0, INT32_MAX);
  }
  return Result;
}

size_t Baseline::dropKnown(FindingList &All) const {
  std::map<Key, int64_t> Left = Counts;
  FindingList New;
  for (Finding &F : All)
    if (Left[keyOf(F.What)]-- <= 0)
      New.push_back(std::move(F));
  size_t Dropped = All.size() - New.size();
  All = std::move(New);
  return Dropped;
}

void Baseline::update(
    const FindingList &All,
    llvm::function_ref<bool(const Path &, StringRef)> WasLookedFor) {
  std::erase_if(Counts, [&](const auto &Entry) {
    Path Source = realPath(File.parent_path() / Entry.first.File);
    return !exists(Source) || WasLookedFor(Source, Entry.first.Check);
  });
  for (const Finding &F : All)
    ++Counts[keyOf(F.What)];
}

llvm::Error Baseline::write() const {
  // A line for each entry keeps diffs and merges small.
  std::vector<std::string> Lines;
  Lines.reserve(Counts.size());
  for (const auto &[Known, Count] : Counts)
    Lines.push_back(llvm::formatv(
        "\n    {{\"file\": {0}, \"check\": {1}, \"code\": {2}, \"count\": {3}}",
        jsonText(Known.File), jsonText(Known.Check), jsonText(Known.Code),
        Count));
  return writeFile(
      File,
      llvm::formatv("{{\n  \"version\": {0},\n  \"findings\": [{1}\n  ]\n}\n",
                    FormatVersion, llvm::join(Lines, ","))
          .str());
}

} // namespace curewrite::checks
