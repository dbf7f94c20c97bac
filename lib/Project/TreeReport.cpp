#include "cu-rewrite/Project/TreeReport.h"

#include "cu-rewrite/Edit/Diff.h"
#include "cu-rewrite/Support/Json.h"

namespace json = llvm::json;

namespace curewrite {

llvm::StringRef nameOf(FileState State) {
  constexpr const char *Names[] = {"failed",   "needs-work", "partly-changed",
                                   "changed",  "not-read",   "excluded",
                                   "unchanged"};
  return Names[static_cast<size_t>(State)];
}

std::string TreeReport::nameOf(const Path &File) const {
  return isWithin(File, Root) ? File.lexically_relative(Root) : File;
}

size_t TreeReport::count(FileState State) const {
  return llvm::count_if(
      Files, [&](const auto &File) { return File.second.State == State; });
}

std::vector<std::pair<std::string, Diagnostics>> TreeReport::causes() const {
  std::map<std::string, Diagnostics> ByName;
  for (const FileReport &File : llvm::make_second_range(Files))
    for (const Diagnostic &D : File.Left)
      ByName[D.Name.empty() ? "other" : D.Name].push_back(D);
  std::vector<std::pair<std::string, Diagnostics>> Causes;
  Causes.reserve(ByName.size());
  for (auto &[Name, All] : ByName) {
    sortAndMerge(All);
    Causes.emplace_back(Name, std::move(All));
  }
  std::ranges::sort(Causes, {}, [](const auto &Cause) {
    return std::pair(~Cause.second.size(), Cause.first);
  });
  return Causes;
}

TreeReport reportOn(const Project &P, const Analysis &Found,
                    const Changes &Planned, llvm::StringRef Title) {
  TreeReport Report{Title.str(), P.Root};
  auto Of = [&](const Path &File) -> FileReport & {
    return Report.Files[Report.nameOf(File.empty() ? P.Root : File)];
  };
  for (const Path &File : P.Files)
    if (isCode(File) && !is_symlink(File))
      Of(File).State =
          P.IsExcluded(File) ? FileState::Excluded : FileState::NotRead;
  for (const auto &[File, Read] : Found.Files)
    if (Read.How == Seen::Parsed && isWithin(File, P.Root) && P.covers(File) &&
        !P.IsExcluded(File))
      Of(File).State = FileState::Unchanged;

  for (const auto &[File, Change] : Planned.Files) {
    Of(File).Hunks = diffHunks(Change.Old, Change.Applied);
    Of(File).IsNew = Change.IsNew;
    Of(File).State = FileState::Changed;
  }
  for (const Finding &F : Planned.Fixed)
    ++Of(F.What.File).Fixes;
  for (const Finding &F : Planned.Left) {
    FileReport &File = Of(F.What.File);
    File.Left.push_back(F.What);
    if (F.What.Level != Severity::Note)
      File.State =
          File.Hunks.empty() ? FileState::NeedsWork : FileState::PartlyChanged;
  }
  for (const auto &[File, Reasons] : Found.Failures) {
    Of(File).State = FileState::Failed;
    llvm::append_range(Of(File).Left, Reasons);
  }
  return Report;
}

static auto allStates() {
  return llvm::enum_seq_inclusive(FileState::Failed, FileState::Unchanged,
                                  llvm::force_iteration_on_noniterable_enum);
}

std::string reportAsText(const TreeReport &Report) {
  std::string Text = "files:\n";
  for (FileState State : allStates())
    if (size_t Count = Report.count(State))
      Text += llvm::formatv("{0,8}  {1}\n", Count, nameOf(State));
  auto Causes = Report.causes();
  if (!Causes.empty())
    Text += "left, by cause:\n";
  for (const auto &[Name, All] : Causes)
    Text += llvm::formatv("{0,8}  {1}\n", All.size(), Name);
  return Text;
}

static json::Value toJson(const TreeReport &Report, const Diagnostic &D) {

  json::Array Notes;
  for (const Diagnostic &Note : D.Notes)
    Notes.push_back(toJson(Report, Note));
  return json::Object{{"file", jsonText(Report.nameOf(D.File))},
                      {"line", D.Line},
                      {"column", D.Column},
                      {"severity", nameOf(D.Level)},
                      {"name", jsonText(D.Name)},
                      {"message", jsonText(D.Message)},
                      {"notes", std::move(Notes)}};
}

std::string reportAsJson(const TreeReport &Report) {
  json::Object States, Causes;
  for (FileState State : allStates())
    States[nameOf(State)] = Report.count(State);
  for (const auto &[Name, All] : Report.causes())
    Causes[json::ObjectKey(Name)] = All.size();
  json::Array Files;
  for (const auto &[Name, File] : Report.Files) {
    json::Array Left;
    for (const Diagnostic &D : File.Left)
      Left.push_back(toJson(Report, D));
    Files.push_back(json::Object{
        {"path", jsonText(Name)},
        {"state", nameOf(File.State)},
        {"fixes", File.Fixes},
        {"diff", jsonText(File.Hunks.empty()
                              ? ""
                              : diffHeader(Name, File.IsNew) + File.Hunks)},
        {"left", std::move(Left)}});
  }
  return pretty(json::Object{{"version", 1},
                             {"command", jsonText(Report.Title)},
                             {"root", jsonText(Report.Root.native())},
                             {"applied", Report.IsApplied},
                             {"states", std::move(States)},
                             {"causes", std::move(Causes)},
                             {"files", std::move(Files)}});
}

} // namespace curewrite
