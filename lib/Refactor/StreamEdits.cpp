#include "StreamEdits.h"

#include "StreamWork.h"
#include "cu-rewrite/Model/Effects.h"

#include "clang/AST/ParentMap.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

using Kind = StreamWork::Kind;

void gatherCalls(const Stmt *S, std::vector<const CallExpr *> &Calls) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S);
      Lambda && isDeviceOnly(*Lambda->getCallOperator()))
    return;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    Calls.push_back(Call);
  for (const Stmt *Child : S->children())
    gatherCalls(Child, Calls);
}

const ValueDecl *variableIn(const Expr &Argument) {
  const Expr *E = Argument.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(E);
      Address && Address->getOpcode() == UO_AddrOf)
    E = Address->getSubExpr()->IgnoreParenCasts();
  return variableOrMemberOf(*E);
}

class Mover {
public:
  Mover(const FunctionDecl &Function, StringRef Stream,
        const ValueDecl *Variable, const ParsedFile &Parsed)
      : Function(Function), Stream(Stream), Variable(Variable),
        Context(Parsed.context()), SM(Parsed.sources()),
        Parents(Function.getBody()), Calls(hostCallsIn(Function)),
        CreatesStream(!Variable && Function.isMain()) {}

  FindingList run() {
    for (const CallExpr *Call : Calls) {
      StreamWork Work = streamWorkOf(*Call, Context);
      if (Work.Is == Kind::Stuck)
        refuse(*Call, "'" + calleeName(*Call) +
                          "' would stay on the default stream, out of order "
                          "with the rest");
      else if (Work.Is == Kind::OnOther && !isOurStream(*Work.Stream))
        refuse(*Call, "this uses another stream, which waits for the default "
                      "stream and would not wait for '" +
                          Stream + "'");
      else if ((Work.Is == Kind::OnDefault || Work.Is == Kind::Blocking) &&
               checkStreamExists(*Call))
        move(*Call, Work);
    }
    if (CreatesStream && First)
      createStream();
    return std::move(Found);
  }

private:
  void refuse(const CallExpr &Call, const Twine &Reason) {
    Found.push_back(refusal(SM, Call.getBeginLoc(), Reason));
  }

  bool isOurStream(const Expr &E) const {
    const ValueDecl *Named = variableIn(E);
    return Named && Named->getName() == Stream;
  }

  bool checkStreamExists(const CallExpr &Work) {
    auto IsBefore = [&](SourceLocation A, SourceLocation B) {
      return SM.isBeforeInTranslationUnit(SM.getFileLoc(A), SM.getFileLoc(B));
    };
    const auto *Local = dyn_cast_if_present<VarDecl>(Variable);
    bool IsMade = true, IsGone = false;
    if (Local && Local->isLocalVarDecl())
      IsMade = IsBefore(Local->getLocation(), Work.getBeginLoc());
    bool SawCreation = false;
    const CallExpr *Switch = nullptr;
    First = First ? First : &Work;
    Last = &Work;
    for (const CallExpr *Call : Calls) {
      bool Precedes = IsBefore(Call->getBeginLoc(), Work.getBeginLoc());
      if (Precedes &&
          llvm::is_contained({"cudaSetDevice", "cudaDeviceReset"},
                             StringRef(calleeName(*Call))) &&
          !(CreatesStream &&
            IsBefore(Call->getBeginLoc(), outermostOf(First)->getBeginLoc())))
        Switch = Call;
      if (Call->getNumArgs() == 0 || !Variable ||
          variableIn(*Call->getArg(0)) != Variable)
        continue;

      if (StringRef(calleeName(*Call)).starts_with("cudaStreamCreate")) {
        IsMade &= std::exchange(SawCreation, true) || Precedes;
        IsGone &= !Precedes;
        Switch = Precedes ? nullptr : Switch;
      } else if (calleeName(*Call) == "cudaStreamDestroy" && Precedes &&
                 !leavesFunctionAfter(*Call)) {
        IsGone = true;
      }
    }
    if (!IsMade || IsGone)
      refuse(Work, "this comes " + Twine(IsGone ? "after '" : "before '") +
                       Stream + (IsGone ? "' is destroyed" : "' is created"));
    else if (Switch)
      refuse(*Switch, "the default stream follows the device, and '" + Stream +
                          "' would not");
    return IsMade && !IsGone && !Switch;
  }

  const Stmt *outermostOf(const Stmt *S) const {
    const Stmt *Parent = Parents.getParent(S);
    return !Parent || Parent == Function.getBody() ? S : outermostOf(Parent);
  }

  /// Around the statements that use it. Destroying a stream lets its work
  /// finish.
  void createStream() {
    const auto &Body = *cast<CompoundStmt>(Function.getBody());
    const auto *Next =
        std::find_if_not(llvm::find(Body.body(), outermostOf(Last)) + 1,
                         Body.body_end(), llvm::IsaPred<NullStmt>);
    auto Places = spellOwn(
        {SM.getExpansionLoc(outermostOf(First)->getBeginLoc()),
         SM.getExpansionLoc(Next == Body.body_end() ? Body.getRBracLoc()
                                                    : (*Next)->getBeginLoc())});
    if (!Places)
      return refuse(*First, "a macro writes the function's body");
    auto [Start, End] = std::pair(Places->front(), Places->back());
    std::string Indent = indentationOf(Start).str(), Name = Stream.str();
    std::string Destroy =
        "cudaStreamDestroy(" + Name + ");\n" + indentationOf(End).str();
    if (Next == Body.body_end())
      Destroy.insert(
          0, Indent.substr(std::min(Indent.size(), indentationOf(End).size())));
    Found.push_back(change(
        SM, Function.getLocation(), "create '" + Stream + "'",
        {{Start.start(), "cudaStream_t " + Name + ";\n" + Indent +
                             "cudaStreamCreate(&" + Name + ");\n" + Indent},
         {End.start(), Destroy}}));
  }

  /// As the clean-up after an error does.
  bool leavesFunctionAfter(const CallExpr &Call) const {
    const auto *Block =
        dyn_cast_if_present<CompoundStmt>(Parents.getParent(statementOf(Call)));
    return Block && Block != Function.getBody() &&
           isa<ReturnStmt>(Block->body_back());
  }

  /// Where the ranges are written, if that is in the function itself.
  std::optional<std::vector<Spelled>>
  spellOwn(ArrayRef<SourceRange> Ranges) const {
    auto Written = spellTogether(Ranges, SM, Context.getLangOpts());
    auto Body =
        spell(Function.getBody()->getSourceRange(), SM, Context.getLangOpts());
    return Written && Body && Body->contains(Written->front()) ? Written
                                                               : std::nullopt;
  }

  void move(const CallExpr &Call, const StreamWork &Work) {
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call);
    const CallExpr &List = Launch ? *Launch->getConfig() : Call;
    const Expr *Final = Work.Stream;
    for (const Expr *Argument :
         Final ? ArrayRef<const Expr *>()
               : ArrayRef(List.getArgs(), List.getNumArgs()))
      if (!Argument->isDefaultArgument())
        Final = Argument;
    auto Written =
        spellOwn({Call.getSourceRange(), Call.getCallee()->getSourceRange(),
                  Final ? Final->getSourceRange() : Call.getRParenLoc()});
    if (!Written || (Work.Is == Kind::Blocking &&
                     !(*Written)[1].text().ends_with(calleeName(Call))))
      return refuse(
          Call,
          "this is written in a macro, which other functions may use too");

    std::vector<Edit> Edits;
    std::string Added;
    for (const std::string &Value : Work.Missing)
      Added += ", " + Value;
    if (Work.Stream)
      Edits.push_back({Written->back(), Stream.str()});
    else
      Edits.push_back(
          Final ? Edit{Written->back().end(), Added + ", " + Stream.str()}
                : Edit{Written->back().start(), Stream.str()});
    if (Work.Is == Kind::Blocking)
      Edits.push_back({(*Written)[1].end(), "Async"});
    if (Work.Waits && !(Work.OnlyReadsHost && isFollowedByWait(Call)))
      addWait(Call, Written->front(), Edits);
    Found.push_back(change(SM, Call.getBeginLoc(),
                           "put this on '" + Stream + "'", std::move(Edits)));
  }

  /// The outermost expression around \p Call, or the whole use of the macro
  /// that takes it.
  const Stmt *statementOf(const CallExpr &Call) const {
    SourceLocation Use = SM.getExpansionLoc(Call.getBeginLoc());
    const Stmt *S = &Call;
    while (const Stmt *Parent = Parents.getParent(S)) {
      bool IsSameMacro = Parent->getBeginLoc().isMacroID() &&
                         SM.getExpansionLoc(Parent->getBeginLoc()) == Use &&
                         SM.getExpansionLoc(Parent->getEndLoc()) == Use;
      if (!IsSameMacro &&
          (!isa<Expr>(Parent) || !isa<Expr>(S) || isa<LambdaExpr>(Parent)))
        break;
      S = Parent;
    }
    return S;
  }

  /// A statement of a block that only makes the call and hands its status to a
  /// macro or a function, as `CHECK(call);` does.
  std::optional<Spelled> plainStatement(const CallExpr &Call,
                                        const Spelled &Text) const {
    const Stmt *S = statementOf(Call);
    if (!isa_and_present<CompoundStmt>(Parents.getParent(S)))
      return std::nullopt;
    auto Whole =
        spellOwn(SM.getExpansionRange(S->getSourceRange()).getAsRange());
    if (!Whole || !Whole->front().contains(Text))
      return std::nullopt;
    const Spelled &All = Whole->front();
    StringRef Before = All.slice(All.Begin, Text.Begin).text().rtrim(),
              After = All.slice(Text.End, All.End).text().trim();
    bool IsWrapped = Before.consume_back("(") && isIdentifier(Before.rtrim()) &&
                     After == ")";
    if (!IsWrapped && All != Text)
      return std::nullopt;
    StringRef Rest = All.after().ltrim(" \t");
    return Rest.starts_with(";")
               ? All.slice(All.Begin, All.Buffer.size() - Rest.size() + 1)
               : All;
  }

  /// Whether the next statement is a copy that will wait for this one too.
  bool isFollowedByWait(const CallExpr &Call) const {
    const Stmt *S = statementOf(Call);
    const auto *Block = dyn_cast_if_present<CompoundStmt>(Parents.getParent(S));
    auto Next = std::find_if(
        llvm::find(Calls, &Call) + 1, Calls.end(), [&](const CallExpr *Each) {
          return streamWorkOf(*Each, Context).Is != Kind::None;
        });
    if (!Block || Next == Calls.end() || !streamWorkOf(**Next, Context).Waits ||
        llvm::any_of((*Next)->arguments(),
                     [](const Expr *E) { return hasSideEffects(*E); }))
      return false;
    const auto *After =
        std::find_if_not(llvm::find(Block->body(), S) + 1, Block->body_end(),
                         llvm::IsaPred<NullStmt>);
    auto Text = spellOwn((*Next)->getSourceRange());
    return After != Block->body_end() && *After == statementOf(**Next) &&
           Text && plainStatement(**Next, Text->front());
  }

  /// The copy must still be done before the host goes on.
  void addWait(const CallExpr &Call, const Spelled &Text,
               std::vector<Edit> &Edits) const {
    std::string Wait = ("cudaStreamSynchronize(" + Stream + ")").str();
    auto Statement = plainStatement(Call, Text);
    if (!Statement) {
      Edits.push_back({Text.start(), "("});
      Edits.push_back({Text.end(), " == cudaSuccess ? " + Wait +
                                       " : cudaPeekAtLastError())"});
      return;
    }
    std::string Line =
        (Statement->slice(Statement->Begin, Text.Begin).text() + Wait +
         Statement->slice(Text.End, Statement->End).text())
            .str();
    StringRef Rest = restOfLine(*Statement);
    bool EndsLine = Rest.trim().empty() ||
                    (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"));
    unsigned At = Statement->End + (EndsLine ? Rest.size() : 0);
    Edits.push_back(
        {Statement->slice(At, At),
         (EndsLine ? "\n" + indentationOf(*Statement).str() : " ") + Line});
  }

  const FunctionDecl &Function;
  StringRef Stream;
  const ValueDecl *Variable;
  ASTContext &Context;
  const SourceManager &SM;
  ParentMap Parents;
  const std::vector<const CallExpr *> Calls;
  bool CreatesStream;
  /// Of the calls that move.
  const CallExpr *First = nullptr, *Last = nullptr;
  FindingList Found;
};

} // namespace

std::vector<const CallExpr *> hostCallsIn(const FunctionDecl &Function) {
  std::vector<const CallExpr *> Calls;
  gatherCalls(Function.getBody(), Calls);
  return Calls;
}

FindingList moveToStream(const FunctionDecl &Function, StringRef Stream,
                         const ValueDecl *Variable, const ParsedFile &Parsed) {
  return Mover(Function, Stream, Variable, Parsed).run();
}

} // namespace curewrite::refactor
