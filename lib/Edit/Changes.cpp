#include "cu-rewrite/Edit/Changes.h"

#include "cu-rewrite/Support/Files.h"

namespace curewrite {

void withdrawFix(Finding &F, const llvm::Twine &Reason) {
  F.Repair.reset();
  F.What.Level = std::max(F.What.Level, Severity::Warning);
  F.What.Notes.push_back(
      {.Level = Severity::Note, .Message = ("not changed: " + Reason).str()});
}

namespace {

class Planner {
public:
  Planner(FindingList Findings, Fixes Make, TextReader TextOf)
      : Findings(std::move(Findings)), Make(Make), TextOf(TextOf) {}

  Changes run() {
    for (Finding &F : Findings)
      if (isWanted(F))
        if (std::string Why = obstacleTo(*F.Repair); !Why.empty())
          withdrawFix(F, Why);
    // A withdrawn edit no longer hides those inside it, which may conflict.
    while (applyAndWithdrawConflicts())
      ;
    for (Finding &F : Findings)
      (isWanted(F) ? Result.Fixed : Result.Left).push_back(std::move(F));
    std::erase_if(Result.Files, [](const auto &File) {
      return File.second.Old == File.second.New;
    });
    return std::move(Result);
  }

private:
  bool isWanted(const Finding &F) const {
    return F.Repair &&
           (Make == Fixes::All || (Make == Fixes::Safe && F.Repair->IsSafe));
  }

  std::string obstacleTo(const Fix &Repair) {
    for (const Edit &E : Repair.Edits) {
      const std::string &File = E.Range.File;
      auto [Obstacle, IsNew] = Obstacles.try_emplace(File);
      if (IsNew) {
        if (auto Text = TextOf(File))
          Result.Files[File] = {.Old = Text->value_or(""), .IsNew = !*Text};
        else
          Obstacle->second = toString(Text.takeError());
      }
      if (!Obstacle->second.empty())
        return Obstacle->second;
      if (E.Range.Begin > E.Range.End ||
          E.Range.End > Result.Files[File].Old.size())
        return "an edit lies outside the text of " + displayPath(File);
    }
    return "";
  }

  bool applyAndWithdrawConflicts() {
    EditSet Edits(/*StacksLines=*/true), NewFiles;
    for (const Finding &F : Findings)
      if (isWanted(F))
        for (const Edit &E : F.Repair->Edits)
          (Result.Files[E.Range.File].IsNew ? NewFiles : Edits).add(E);

    std::map<Edit, Diagnostic> Refused;
    for (auto &[File, Change] : Result.Files) {
      // Two texts for one new file conflict.
      EditedFile Edited =
          (Change.IsNew ? NewFiles : Edits).apply(File, Change.Old);
      Change.New = std::move(Edited.Text);
      Change.Applied = std::move(Edited.Applied);
      for (auto [Group, Place] : llvm::zip(Edited.Refused, Edited.Conflicts))
        for (const Edit &E : Group)
          Refused.emplace(E, Place);
    }

    for (Finding &F : Findings)
      if (isWanted(F))
        withdrawIfRefused(F, Refused);
    return !Refused.empty();
  }

  static void withdrawIfRefused(Finding &F,
                                const std::map<Edit, Diagnostic> &Refused) {
    auto Lost = llvm::find_if(
        F.Repair->Edits, [&](const Edit &E) { return Refused.contains(E); });
    if (Lost == F.Repair->Edits.end())
      return;

    const Diagnostic &Place = Refused.at(*Lost);
    withdrawFix(F, "another fix needs a different edit of this text, so "
                   "neither is made");
    Diagnostic &Reason = F.What.Notes.back();
    Reason = noteAt(Place, Reason.Message);
  }

  FindingList Findings;
  Fixes Make;
  TextReader TextOf;
  /// For each file that was asked for; empty if it can be changed.
  std::map<std::string, std::string> Obstacles;
  Changes Result;
};

} // namespace

Changes planChanges(FindingList Findings, Fixes Make, TextReader TextOf) {
  return Planner(std::move(Findings), Make, TextOf).run();
}

} // namespace curewrite
