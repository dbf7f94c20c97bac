#include "Mentions.h"
#include "cu-rewrite/Model/CudaModel.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

class Rename : public Refactoring {
public:
  Rename(StringRef Old, StringRef New) : Function(Old), NewName(New) {}

  void read(const CompileCommand &, const ParsedFile &Parsed) override {
    for (const Mention &Each : Function.read(Parsed)) {
      IsTemplate |=
          Each.Functions[0]->getDescribedFunctionTemplate() != nullptr;
      checkNewName(Each, Parsed);
      respell(Each, Parsed);
    }
    checkOtherFiles(Parsed);
  }

  llvm::Expected<FindingList> finish(const FileTexts &Texts) override {
    if (llvm::Error Error = Function.requireFound())
      return Error;
    llvm::append_range(Found, Function.ambiguities());
    for (auto &[Word, Place] : Function.unseen(Texts)) {
      StringRef Before = Word.before().rtrim(), After = Word.after().ltrim();
      bool IsMember = Before.ends_with(".") || Before.ends_with("->");
      bool IsCalled =
          After.starts_with("(") || After.starts_with(IsTemplate ? "<" : "<<<");
      Place.Level = Severity::Warning;
      Place.Message = "this build does not compile this code, so it is not "
                      "known whether it means '" +
                      Function.name().str() + "'";
      if (IsCalled && !IsMember && Function.name() == Function.spelling() &&
          !Before.ends_with("::")) {
        Found.push_back({Place, Fix{describe(), true, {{Word, NewName}}}});
        Place.Level = Severity::Note;
        Place.Message = "renamed by its spelling alone, since this build does "
                        "not compile this code";
      }
      Found.push_back({Place});
    }
    return std::move(Found);
  }

  bool concerns(StringRef Text) const override {
    return Function.isSpelledIn(Text);
  }

private:
  std::string describe() const {
    return "rename '" + Function.name().str() + "' to '" + NewName + "'";
  }

  void refuseClash(const SourceManager &SM, SourceLocation Loc,
                   SourceLocation Other, const Twine &Reason) {
    Found.push_back(refusal(SM, Loc, Reason));
    if (Other.isInvalid() ||
        pathOf(SM, SM.getFileID(SM.getFileLoc(Other))).empty())
      return;
    Found.back().What.Notes.push_back(
        noteAt(errorAt(SM, SM.getFileLoc(Other), "", ""), "it is here"));
  }

  void checkNewName(const Mention &At, const ParsedFile &Parsed) {
    const SourceManager &SM = Parsed.sources();
    IdentifierInfo &New = Parsed.context().Idents.get(NewName);
    const FunctionDecl &Old = *At.Functions[0];
    const auto *Method = dyn_cast<CXXMethodDecl>(&Old);
    bool IsDeclaration = At.Is == Mention::Kind::Declaration;
    if (IsDeclaration && New.isKeyword(Parsed.context().getLangOpts()))
      Found.push_back(refusal(SM, At.Loc, "'" + NewName + "' is a keyword"));
    else if (const MacroInfo *Macro = Parsed.preprocessor().getMacroInfo(&New);
             Macro && IsDeclaration)
      refuseClash(SM, At.Loc, Macro->getDefinitionLoc(),
                  "'" + NewName + "' is a macro");
    else if (IsDeclaration &&
             (Old.isMain() || !isUserCode(*Old.getCanonicalDecl())))
      Found.push_back(refusal(
          SM, At.Loc, "code outside the project knows it by this name"));
    else if (IsDeclaration && Method && Method->isVirtual())
      Found.push_back(refusal(
          SM, At.Loc,
          "it is virtual, and would no longer override or be overridden"));
    else if (const NamedDecl *Clash = visibleFrom(At.Scope, New);
             Clash &&
             (IsDeclaration || Clash != visibleFrom(Old.getDeclContext(), New)))
      refuseClash(SM, At.Loc, Clash->getLocation(),
                  "'" + NewName + "' already means something here");
  }

  void respell(const Mention &At, const ParsedFile &Parsed) {
    const SourceManager &SM = Parsed.sources();
    auto Word = spell(At.Loc, SM, Parsed.context().getLangOpts());
    if (!Word || Word->text() != Function.spelling() ||
        isPastedNear(At.Loc, Parsed))
      Found.push_back(refusal(
          SM, At.Loc,
          "a macro pastes this name together, or builds another from it"));
    else
      Found.push_back(change(SM, At.Loc, describe(), {{*Word, NewName}}));
  }

  bool isPastedNear(SourceLocation Loc, const ParsedFile &Parsed) const {
    const SourceManager &SM = Parsed.sources();
    return SM.isMacroArgExpansion(Loc) &&
           llvm::any_of(Parsed.log().tokens(), [&](const Token &Tok) {
             return Tok.is(tok::identifier) && Tok.getLocation().isMacroID() &&
                    Tok.getIdentifierInfo()->getName().contains(
                        Function.spelling()) &&
                    SM.isWrittenInScratchSpace(
                        SM.getSpellingLoc(Tok.getLocation())) &&
                    SM.getExpansionLoc(Tok.getLocation()) ==
                        SM.getExpansionLoc(Loc);
           });
  }

  /// A file that never sees the function can still clash with it when they are
  /// linked, or look it up by its name.
  void checkOtherFiles(const ParsedFile &Parsed) {
    const SourceManager &SM = Parsed.sources();
    std::string NewFullName =
        Function.name().drop_back(Function.spelling().size()).str() + NewName;
    for (const FunctionDecl *Other :
         buildModel(Parsed.context()).WrittenFunctions)
      if (Other->hasExternalFormalLinkage() && Other->isFirstDecl() &&
          ruleName(*Other) == NewFullName)
        Found.push_back(refusal(SM, Other->getLocation(),
                                "the project has this function named '" +
                                    NewName + "' already"));

    ArrayRef<Token> Tokens = Parsed.log().tokens();
    bool LooksUp = llvm::any_of(Tokens, [](const Token &Tok) {
      return Tok.is(tok::identifier) &&
             llvm::is_contained({"cuModuleGetFunction", "cuLibraryGetKernel",
                                 "cudaLibraryGetKernel",
                                 "nvrtcAddNameExpression", "dlsym"},
                                Tok.getIdentifierInfo()->getName());
    });
    std::string Mangled =
        std::to_string(Function.spelling().size()) + Function.spelling().str();
    for (const Token &Tok : LooksUp ? Tokens : ArrayRef<Token>()) {
      if (Tok.isNot(tok::string_literal))
        continue;
      std::string Quoted = Parsed.preprocessor().getSpelling(Tok);
      StringRef Text = StringRef(Quoted).trim('"');
      if (Text.split('<').first == Function.name() ||
          (Text.starts_with("_Z") && Text.contains(Mangled)))
        Found.push_back(refusal(
            SM, Tok.getLocation(),
            "the function is looked up by this name while the program runs"));
    }
  }

  NamedFunction Function;
  std::string NewName;
  bool IsTemplate = false;
  FindingList Found;
};

} // namespace

Made renameFunction(StringRef Function, StringRef NewName) {
  if (!isIdentifier(NewName))
    return failure("'" + NewName +
                   "' is no identifier; give the new name without namespaces");
  if (NamedFunction(Function).spelling() == NewName)
    return failure("the new name is the old one");
  return std::make_unique<Rename>(Function, NewName);
}

} // namespace curewrite::refactor
