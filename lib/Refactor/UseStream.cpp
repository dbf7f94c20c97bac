// The default stream orders all work that is on it, and waits for most other
// streams. So a function can leave it only with all of its work.
#include "NewParameter.h"
#include "StreamEdits.h"
#include "StreamWork.h"
#include "cu-rewrite/Edit/Includes.h"
#include "cu-rewrite/Frontend/RawTokens.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

using Kind = StreamWork::Kind;

/// What the functions of one name do, in any file.
struct Work {
  /// The first place where one uses the default stream.
  std::optional<Diagnostic> OnDefault;
  std::map<std::string, Diagnostic> Callees;
};

class UseStream : public Refactoring {
public:
  UseStream(StringRef Name, StringRef Stream, StringRef Value)
      : Function(Name), Stream(Stream), Value(Value),
        Added(("cudaStream_t " + Stream).str(), Stream, Value) {}

  void read(const CompileCommand &Source, const ParsedFile &Parsed) override {
    std::vector<Mention> Mentions = Function.read(Parsed);
    Added.read(Function, Mentions, Parsed);
    for (const Mention &Each : Mentions)
      if (Each.Is == Mention::Kind::Declaration)
        readDeclaration(*Each.Functions[0], Source, Parsed);
    for (const FunctionDecl *Each : buildModel(Parsed.context()).Definitions)
      if (runsOnHost(*Each))
        readWork(*Each, Parsed);
  }

  llvm::Expected<FindingList> finish(const FileTexts &Texts) override {
    if (llvm::Error Error = Function.requireFound())
      return Error;
    if (!Definition)
      return failure("these sources do not define '" + Function.name() + "'");
    if (HasStream && LacksStream)
      refuse(*Definition,
             "some of its overloads have a '" + Stream + "', and some do not");
    // An ordinary stream takes turns with the default one.
    if (!MakesOwnStream || IsPerThread) {
      checkCallees();
      checkInactiveCode();
      checkOrderWithOthers();
    }
    if (LacksStream && !Found.empty()) {
      llvm::append_range(Found, Added.finish(Function, Texts));
      llvm::append_range(Found, Includes);
    }
    return std::move(Found);
  }

  bool concerns(StringRef Text) const override {
    return Function.isSpelledIn(Text);
  }

private:
  void refuse(Diagnostic Place, const Twine &Reason, Diagnostics Notes = {}) {
    Place.Message = Reason.str();
    llvm::append_range(Place.Notes, Notes);
    Found.push_back({std::move(Place)});
  }

  void readDeclaration(const FunctionDecl &D, const CompileCommand &Source,
                       const ParsedFile &Parsed) {
    const SourceManager &SM = Parsed.sources();
    ASTContext &Context = Parsed.context();
    Diagnostic Place = errorAt(SM, D.getLocation(), "", "");
    // nvcc declares streams for a CUDA source, and nobody does for the others.
    const NamedDecl *Type =
        visibleFrom(D.getDeclContext(), Context.Idents.get("cudaStream_t"));
    if (Source.Lang != Language::Cuda &&
        (!Type ||
         SM.isBeforeInTranslationUnit(D.getLocation(), Type->getLocation())))
      if (auto Name = spell(SM.getExpansionLoc(D.getLocation()), SM,
                            Context.getLangOpts()))
        if (auto Include = includeEdit(*Name, "<cuda_runtime_api.h>"))
          Includes.push_back(
              change(SM, D.getLocation(), "declare cudaStream_t", {*Include}));
    if (!D.doesThisDeclarationHaveABody())
      return;
    Definition = Place;
    IsPerThread |= Source.Options.PerThreadDefaultStream;
    if (runsOnDevice(D))
      return refuse(
          Place,
          "it runs on the device; name the host function that launches it");
    const NamedDecl *Named = visibleFrom(&D, Context.Idents.get(Stream));
    const auto *Variable = dyn_cast_if_present<ValueDecl>(Named);
    if (Named && (!Variable || !isStreamType(Variable->getType())))
      return refuse(Place,
                    "the '" + Stream + "' that it sees is no cudaStream_t");
    (Variable || D.isMain() ? HasStream : LacksStream) = true;
    MakesOwnStream |= !Variable && D.isMain();
    llvm::append_range(Found, moveToStream(D, Stream, Variable, Parsed));
    for (const Spelled &Left : inactiveCode(D.getSourceRange(), Parsed))
      for (const RawToken &Tok : rawTokens(Left.text()))
        if (Tok.Kind == tok::raw_identifier ||
            Left.text().substr(Tok.Offset).starts_with("<<<"))
          Inactive.try_emplace(
              Tok.Text.str(),
              errorAt(Left.File, Left.Buffer, Left.Begin + Tok.Offset, "", ""));
    for (const CallExpr *Call : hostCallsIn(D))
      MakesOwnStream |= calleeName(*Call) == "cudaStreamCreate" && Variable &&
                        Variable->getDeclContext() == &D;
  }

  void readWork(const FunctionDecl &D, const ParsedFile &Parsed) {
    const FunctionDecl *Owner = &D;
    while (const auto *Outer = dyn_cast_if_present<FunctionDecl>(
               Owner->getParentFunctionOrMethod()))
      Owner = Outer;
    Work &Own = Works[ruleName(*Owner)];
    auto PlaceOf = [&](const Stmt &S) {
      return errorAt(Parsed.sources(), S.getBeginLoc(), "", "");
    };
    forEachStatement(D, [&](const Stmt &S) {
      const auto *Call = dyn_cast<CallExpr>(&S);
      Kind Is = Call ? streamWorkOf(*Call, Parsed.context()).Is : Kind::None;
      if (Is != Kind::None && Is != Kind::OnOther && !Own.OnDefault)
        Own.OnDefault = PlaceOf(S);
      if (Call && makesNonBlockingStream(*Call, Parsed.context()))
        NonBlocking = PlaceOf(S);
      if (auto Site = asCall(S); Site && !isKernel(*Site->Callee) &&
                                 isUserCode(*Site->Callee) &&
                                 !Own.Callees.contains(ruleName(*Site->Callee)))
        Own.Callees.emplace(ruleName(*Site->Callee), PlaceOf(S));
    });
  }

  const Diagnostic *defaultWorkOf(const std::string &Name,
                                  std::set<std::string> &Seen) {
    if (!Seen.insert(Name).second)
      return nullptr;
    const Work &Own = Works[Name];
    if (Own.OnDefault)
      return &*Own.OnDefault;
    for (const std::string &Callee : llvm::make_first_range(Own.Callees))
      if (const Diagnostic *Place = defaultWorkOf(Callee, Seen))
        return Place;
    return nullptr;
  }

  void checkCallees() {
    for (const auto &[Callee, Place] : Works[Function.name().str()].Callees) {
      std::set<std::string> Seen = {Function.name().str()};
      if (const Diagnostic *Left = defaultWorkOf(Callee, Seen))
        refuse(Place,
               "'" + Callee +
                   "' would stay on the default stream; give it a stream first",
               {noteAt(*Left, "it uses the default stream here")});
    }
  }

  void checkInactiveCode() {
    for (const auto &[Word, Place] : Inactive)
      if (std::set<std::string> Seen;
          Word == "<<" || Word.starts_with("cuda") || Word == "thrust" ||
          defaultWorkOf(Word, Seen))
        return refuse(Place, "this build leaves this code out, so it would "
                             "stay on the default stream");
  }

  void checkOrderWithOthers() {
    bool StaysDefault =
        LacksStream &&
        llvm::is_contained({"0", "nullptr", "NULL"}, StringRef(Value));
    if (StaysDefault || (!IsPerThread && !NonBlocking))
      return;
    for (const auto &[Name, Other] : Works) {
      if (Name == Function.name() || !Other.OnDefault)
        continue;
      Diagnostics Notes = {
          noteAt(*Other.OnDefault, "this work stays on the default stream")};
      if (!IsPerThread)
        Notes.push_back(noteAt(*NonBlocking, "such a stream is made here"));
      return refuse(
          *Definition,
          "'" + Stream +
              "' may be a stream that does not wait for the default one",
          Notes);
    }
  }

  NamedFunction Function;
  std::string Stream, Value;
  NewParameter Added;
  std::optional<Diagnostic> Definition, NonBlocking;
  bool HasStream = false, LacksStream = false, MakesOwnStream = false,
       IsPerThread = false;
  std::map<std::string, Work> Works;
  /// The words in the function's inactive branches.
  std::map<std::string, Diagnostic> Inactive;
  FindingList Found, Includes;
};

} // namespace

Made useStream(StringRef Function, StringRef Stream, StringRef Value) {
  if (!isIdentifier(Stream))
    return failure("'" + Stream +
                   "' is no identifier; name a variable, or the new parameter");
  if (llvm::Error Error = readListItem(Value, "value").takeError())
    return Error;
  return std::make_unique<UseStream>(Function, Stream, Value.trim());
}

} // namespace curewrite::refactor
