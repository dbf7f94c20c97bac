// The checks as a module for `clang-tidy --load`. Each is named cuda-NAME, and
// `cuda-rules` stands for the rule files of .cu-rewrite.yaml.
#include "cu-rewrite/Checks/Checks.h"
#include "cu-rewrite/Edit/Changes.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;

namespace curewrite {
namespace {

constexpr StringRef Prefix = "cuda-", UserRules = "rules";

/// clang-tidy makes each check anew for each file. Those of one file share one
/// analysis of it.
class SharedRun {
public:
  static std::shared_ptr<SharedRun> current() {
    static thread_local std::weak_ptr<SharedRun> Current;
    std::shared_ptr<SharedRun> Run = Current.lock();
    if (!Run)
      Current = Run = std::make_shared<SharedRun>();
    return Run;
  }

  void attach(StringRef Check, Preprocessor &Given) {
    Wanted.insert(Check.str());
    if (!std::exchange(PP, &Given))
      Log.attachTo(Given);
  }

  /// Each finding is given out once, and so is each failure.
  llvm::Expected<FindingList> take(StringRef Check, ASTContext &Context) {
    if (!std::exchange(HasRun, true))
      if (llvm::Error Error = run(Context))
        return Error;
    return std::move(Findings[Check.str()]);
  }

private:
  llvm::Error run(ASTContext &Context) {
    const SourceManager &SM = Context.getSourceManager();
    auto Settings =
        findConfig(Path(pathOf(SM, SM.getMainFileID())).parent_path());
    if (!Settings)
      return Settings.takeError();
    // clang-tidy's own globs choose among the built-in checks.
    std::string Globs;
    std::set<std::string> BuiltIn;
    for (const checks::CheckInfo &Each : checks::builtInChecks()) {
      Globs += (Globs.empty() ? "" : ",") +
               std::string(Wanted.contains(Each.Name) ? "" : "-") + Each.Name;
      BuiltIn.insert(Each.Name);
    }
    auto Checks = checks::CheckSet::load(*Settings, Globs);
    if (!Checks)
      return Checks.takeError();
    // Other modules' checks still need all of the file.
    std::vector<Decl *> Scope = Context.getTraversalScope();
    for (Finding &F : Checks->run(Context, *PP, Log)) {
      bool IsRule = !BuiltIn.contains(F.What.Name);
      if (IsRule)
        F.What.Message += " (" + F.What.Name + ")";
      Findings[IsRule ? UserRules.str() : F.What.Name].push_back(std::move(F));
    }
    Context.setTraversalScope(Scope);
    return llvm::Error::success();
  }

  std::set<std::string> Wanted;
  Preprocessor *PP = nullptr;
  SourceLog Log;
  bool HasRun = false;
  std::map<std::string, FindingList> Findings;
};

class Check : public tidy::ClangTidyCheck {
public:
  Check(StringRef Name, tidy::ClangTidyContext *Tidy)
      : ClangTidyCheck(Name, Tidy), Own(Name.drop_front(Prefix.size())) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    Run->attach(Own, *PP);
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Context = Result.Context;
  }

  void onEndOfTranslationUnit() override {
    if (!Context || Context->getDiagnostics().hasUncompilableErrorOccurred())
      return;
    auto Found = Run->take(Own, *Context);
    if (!Found) {
      diag("%0", DiagnosticIDs::Error) << toString(Found.takeError());
      return;
    }
    for (const Finding &F : *Found)
      report(F);
  }

private:
  SourceLocation startOf(StringRef File) const {
    SourceManager &SM = Context->getSourceManager();
    auto Entry = SM.getFileManager().getOptionalFileRef(File);
    return Entry ? SM.getLocForStartOfFile(
                       SM.getOrCreateFileID(*Entry, SrcMgr::C_User))
                 : SourceLocation();
  }

  SourceLocation placeOf(const curewrite::Diagnostic &D,
                         SourceLocation Otherwise) const {
    const SourceManager &SM = Context->getSourceManager();
    SourceLocation Start = startOf(D.File);
    if (Start.isInvalid())
      return Otherwise;
    bool HasMark =
        D.Line == 1 &&
        SM.getBufferData(SM.getFileID(Start)).starts_with(ByteOrderMark);
    return SM.translateLineCol(SM.getFileID(Start), D.Line,
                               D.Column + (HasMark ? ByteOrderMark.size() : 0));
  }

  std::vector<FixItHint> hintsFor(const Finding &F) const {
    Changes Made = planChanges(
        {F}, Fixes::All,
        [](StringRef File) -> llvm::Expected<std::optional<std::string>> {
          return readFile(File.str());
        });
    std::vector<FixItHint> Hints;
    for (const auto &[File, Change] : Made.Files) {
      auto At = [Start = startOf(File)](unsigned Offset) {
        return Start.getLocWithOffset(static_cast<int>(Offset));
      };
      for (const Edit &E : Change.Applied)
        Hints.push_back(FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(At(E.Range.Begin), At(E.Range.End)),
            E.Text));
    }
    return Hints;
  }

  /// An unsafe fix hangs on a note, so only --fix-notes makes it.
  void report(const Finding &F) {
    SourceLocation Loc = placeOf(F.What, {});
    diag(Loc, "%0") << F.What.Message
                    << (F.Repair && F.Repair->IsSafe
                            ? hintsFor(F)
                            : std::vector<FixItHint>());
    for (const curewrite::Diagnostic &Note : F.What.Notes)
      diag(placeOf(Note, Loc), "%0", DiagnosticIDs::Note) << Note.Message;
    if (F.Repair && !F.Repair->IsSafe)
      diag(Loc, "%0", DiagnosticIDs::Note)
          << F.Repair->Description << hintsFor(F);
  }

  std::string Own;
  std::shared_ptr<SharedRun> Run = SharedRun::current();
  ASTContext *Context = nullptr;
};

class Module : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const checks::CheckInfo &Each : checks::builtInChecks())
      Factories.registerCheck<Check>(Prefix.str() + Each.Name);
    Factories.registerCheck<Check>((Prefix + UserRules).str());
  }
};

const tidy::ClangTidyModuleRegistry::Add<Module>
    Registration("cuda-module", "cu-rewrite's checks for CUDA");

} // namespace
} // namespace curewrite
