#include "Check.h"

#include "cu-rewrite/Model/Origins.h"

#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace curewrite::checks {

StringRef calledName(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call && Call->getDirectCallee() ? libraryName(*Call->getDirectCallee())
                                         : "";
}

std::string kernelName(const Trace &Kernel) {
  return Kernel.Function ? "kernel '" + Kernel.Function->getNameAsString() + "'"
                         : "the kernel";
}

void forEachLaunch(
    const Subject &File,
    llvm::function_ref<void(const Event &, const Trace &Kernel)> Visit) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    if (E.Kernel)
      Visit(E, *E.Kernel);
  });
}

Subject::Subject(ASTContext &Context, Preprocessor &PP, const SourceLog &Log,
                 const llvm::StringMap<std::string> &Options)
    : Context(Context), SM(Context.getSourceManager()), PP(PP), Log(Log),
      Options(Options), Code(traceProgram(Context)) {
  for (const FunctionDecl *Function : Code->Functions)
    forEachStatement(*Function, [&](const Stmt &S) {
      Statements.push_back({&S, Function});
      if (StringRef Name = calledName(S); !Name.empty())
        Called.insert(Name);
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Uses[Name->getDecl()].push_back(Name);
      if (!isa<LambdaExpr>(S))
        for (const Stmt *Child : S.children())
          if (Child)
            Parents[Child] = &S;
    });
}

ArrayRef<const DeclRefExpr *> Subject::uses(const Decl &D) const {
  auto Found = Uses.find(&D);
  return Found == Uses.end() ? ArrayRef<const DeclRefExpr *>() : Found->second;
}

bool mentionsArchitecture(const SourceLog &Log, const SourceManager &SM) {
  return llvm::any_of(Log.files(), [&](FileID Text) {
    return SM.getBufferData(Text).contains("__CUDA_ARCH__");
  });
}

const Stmt *Subject::writtenParent(const Stmt &S) const {
  const Stmt *Above = parent(S);
  while (isa_and_nonnull<ParenExpr, ImplicitCastExpr, FullExpr,
                         MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Above))
    Above = parent(*Above);
  return Above;
}

bool Subject::isDiscarded(const Expr &E) const {
  const Stmt *Whole = &E, *Above = writtenParent(E);
  if (!Above)
    return false;
  while (parent(*Whole) != Above)
    Whole = parent(*Whole);
  if (const auto *Block = dyn_cast<CompoundStmt>(Above))
    return !isa_and_nonnull<StmtExpr>(parent(*Block)) ||
           Block->body_back() != Whole;
  if (const auto *If = dyn_cast<IfStmt>(Above))
    return Whole == If->getThen() || Whole == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(Above))
    return Whole == Do->getBody();
  if (!isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchCase, LabelStmt,
           AttributedStmt>(Above))
    return false;
  const Stmt *Last = nullptr;
  for (const Stmt *Child : Above->children())
    Last = Child;
  return Whole == Last;
}

std::optional<Spelled> Subject::written(SourceRange Range) const {
  auto Text = spell(Range, SM, Context.getLangOpts());
  if (Text && isInMacroBody(Range) &&
      SM.isInSystemHeader(SM.getSpellingLoc(Range.getBegin())))
    return std::nullopt;
  return Text;
}

bool Subject::isInMacroBody(SourceRange Range) const {
  auto Text = spell(Range, SM, Context.getLangOpts());
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Range.getBegin()));
  return !Text || Text->Begin != Offset ||
         Text->Buffer.data() != SM.getBufferData(File).data();
}

std::string Subject::quote(const Expr &E, StringRef Otherwise) const {
  auto Text = written(E.IgnoreParenCasts()->getSourceRange());
  if (!Text || Text->text().size() > 40 || Text->text().contains('\n'))
    return Otherwise.str();
  return ("'" + Text->text() + "'").str();
}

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
