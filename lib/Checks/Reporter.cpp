#include "Check.h"

using namespace clang;

namespace curewrite::checks {

using Warning = Reporter::Warning;

Warning &Warning::note(SourceLocation Loc, const Twine &Message) {
  if (!Made || Loc.isInvalid() ||
      File.SM.isInSystemHeader(File.SM.getFileLoc(Loc)))
    return *this;
  Diagnostic Note = errorAt(File.SM, Loc, Message, "");
  Note.Level = Severity::Note;
  Diagnostics InMacros = std::exchange(Note.Notes, {});
  Made->What.Notes.push_back(std::move(Note));
  llvm::append_range(Made->What.Notes, InMacros);
  return *this;
}

Warning &Warning::noteOrigin(const Region &R) {
  if (R.Allocation)
    return note(R.Allocation->getBeginLoc(), "allocated here");
  return R.Declaration ? note(R.Declaration->getLocation(), "declared here")
                       : *this;
}

Warning &Warning::noteCallers(const Event &E) {
  for (const Activation *A = E.In; Made && A; A = A->Caller) {
    if (!A->Call)
      continue;
    bool IsLaunch = isa<CUDAKernelCallExpr>(A->Call);
    note(A->Call->getBeginLoc(),
         IsLaunch ? "in the kernel launched here" : "called from here");
    if (IsLaunch)
      break;
  }
  return *this;
}

Warning &Warning::fix(Fix Repair) {
  if (Made)
    Made->Repair = std::move(Repair);
  return *this;
}

Warning &Warning::fix(const Twine &Description, Safety Level,
                      ArrayRef<Rewording> Edits) {
  Fix Repair{Description.str(), Level == Safety::Safe};
  for (const Rewording &Wanted : Edits) {
    auto Text = Made ? File.written(Wanted.Range) : std::nullopt;
    if (!Text)
      return *this;
    Repair.IsSafe &= !File.isInMacroBody(Wanted.Range);
    if (Wanted.Instead) {
      Repair.Edits.push_back({*Text, *Wanted.Instead});
      continue;
    }
    if (!Wanted.Before.empty())
      Repair.Edits.push_back({Text->start(), Wanted.Before});
    if (!Wanted.After.empty())
      Repair.Edits.push_back({Text->end(), Wanted.After});
  }
  return Repair.Edits.empty() ? *this : fix(std::move(Repair));
}

Warning Reporter::warn(SourceLocation Loc, const Twine &Message) {
  if (Loc.isInvalid() || File.SM.isInSystemHeader(File.SM.getFileLoc(Loc)) ||
      !Seen.insert(Loc).second || Comments.cover(Loc, Name))
    return {File, nullptr};
  Finding &Made =
      Out.emplace_back(Finding{errorAt(File.SM, Loc, Message, Name)});
  Made.What.Level = Severity::Warning;
  return {File, &Made};
}

Warning Reporter::warn(const Event &E, const Twine &Message, const Expr *Part) {
  bool HasPlace = Part && Part->getBeginLoc().isValid();
  return warn((HasPlace ? Part : E.At)->getBeginLoc(), Message).noteCallers(E);
}

// An excuse travels as a finding named "=CALLEE" or "=CALLEE CALLER", and a
// finding that waits for one has a note named "=FUNCTION".

Warning &Warning::unlessExcused(const FunctionDecl &Function) {
  if (Made && !Function.isMain() && Function.hasExternalFormalLinkage())
    Made->What.Notes.push_back({.Name = "=" + symbolName(Function)});
  return *this;
}

void Reporter::excuse(const Event &Call, const FunctionDecl *IfExcused) {
  std::string Text = "=" + symbolName(*Call.Callee);
  if (IfExcused)
    Text += " " + symbolName(*IfExcused);
  Out.push_back({errorAt(File.SM, File.SM.getFileLoc(Call.At->getBeginLoc()),
                         Text, Text)});
}

void heedExcuses(FindingList &All) {
  llvm::StringSet<> Excused;
  for (size_t Known = -1; Known != Excused.size();) {
    Known = Excused.size();
    for (const Finding &F : All)
      if (StringRef Text = F.What.Name; Text.consume_front("="))
        if (auto [Callee, Caller] = Text.split(' ');
            Caller.empty() || Excused.contains(Caller))
          Excused.insert(Callee);
  }
  auto IsHidden = [](const Diagnostic &D) { return D.Name.starts_with("="); };
  llvm::erase_if(All, [&](const Finding &F) {
    return IsHidden(F.What) ||
           llvm::any_of(F.What.Notes, [&](const Diagnostic &Note) {
             return IsHidden(Note) && Excused.contains(Note.Name.substr(1));
           });
  });
  for (Finding &F : All)
    llvm::erase_if(F.What.Notes, IsHidden);
}

} // namespace curewrite::checks
