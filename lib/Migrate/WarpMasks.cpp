// Gives the warp functions of old code their masks. Such a call worked on the
// lanes that control flow brought to it, so the mask follows control flow: all
// lanes at a kernel's start, and a vote at each branch that parts them. A lane
// that has exited may stay in a mask.
#include "WarpUniformity.h"

#include "cu-rewrite/Model/CallGraph.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace curewrite::migrate {
namespace {

constexpr StringRef AllLanes = "0xffffffffu", ActiveLanes = "__activemask()";

/// The lanes that reach a statement.
struct Lanes {
  std::string Mask = ActiveLanes.str();
  /// They declare the variables in the mask.
  std::vector<Edit> Edits;

  bool isAll() const { return Mask == AllLanes; }
  bool isUnknown() const { return Mask == ActiveLanes; }
  bool operator==(const Lanes &) const = default;
};

enum Jump : unsigned { Break = 1, Continue = 2, Return = 4 };

/// A line break and the indent of \p Text, or a blank if it starts no line.
std::string breakBefore(const Spelled &Text) {
  StringRef Line = Text.before().substr(Text.before().rfind('\n') + 1);
  return Line.trim().empty() ? "\n" + Line.str() : " ";
}

/// The lanes at each call in one function.
class FunctionLanes {
public:
  FunctionLanes(const Session &S, const WarpUniformity &Uniformity,
                const FunctionDecl &Function, bool IsConverged)
      : S(S), Uniformity(Uniformity), Function(Function),
        IsConverged(IsConverged) {
    bool HasLabels = false;
    forEachStatement(Function, [&](const Stmt &Statement) {
      HasLabels |= isa<LabelStmt>(Statement);
    });
    walk(Function.getBody(), HasLabels ? Lanes() : entry(), false);
  }

  llvm::DenseMap<const CallExpr *, Lanes> AtCalls;

private:
  bool varies(const Expr *E) const {
    return Uniformity.varies(E, !IsConverged);
  }

  /// The name comes from the place, so all instantiations agree on it.
  std::string nameAt(StringRef Stem, SourceLocation Loc) {
    unsigned Line = S.SM.getSpellingLineNumber(Loc);
    std::string Name = Stem.str();
    if (Loc != Function.getBody()->getBeginLoc())
      Name += std::to_string(
          Line - S.SM.getSpellingLineNumber(Function.getBody()->getBeginLoc()));
    const IdentifierTable &Known = S.Parsed.context().Idents;
    while (Known.find(Name) != Known.end() || !Names.insert(Name).second)
      Name += '_';
    return Name;
  }

  Lanes entry() {
    if (IsConverged)
      return {AllLanes.str()};
    const auto *Body = dyn_cast<CompoundStmt>(Function.getBody());
    auto Texts =
        Body && !Body->body_empty() && Body->getBeginLoc().isFileID()
            ? S.together(
                  {Body->getLBracLoc(),
                   S.SM.getExpansionLoc(Body->body_front()->getBeginLoc())})
            : std::nullopt;
    if (!Texts)
      return {};
    std::string Name = nameAt("activeLanes", Body->getBeginLoc());
    return {
        Name,
        {{Texts->front(), "{" + breakBefore(Texts->back()) + "const unsigned " +
                              Name + " = " + ActiveLanes.str() + ";"}}};
  }

  static std::string vote(StringRef Mask, const Expr &Condition,
                          StringRef Text) {
    const auto *Binary =
        dyn_cast<BinaryOperator>(Condition.IgnoreParenImpCasts());
    bool IsTruth =
        Binary && (Binary->isComparisonOp() || Binary->isLogicalOp());
    return ("__ballot_sync(" + Mask + ", " + (IsTruth ? "" : "!!(") + Text +
            (IsTruth ? ")" : "))"))
        .str();
  }

  /// The lanes that take the branch. A statement can be put before one that is
  /// \p InBlock.
  Lanes split(const IfStmt &If, Lanes Outer, bool InBlock) {
    auto Texts =
        S.together({If.getIfLoc(), If.getLParenLoc(),
                    If.getCond()->getSourceRange(), If.getRParenLoc()});
    bool HasEffects = mayHaveEffects(*If.getCond());
    if (Outer.isUnknown() || !Texts || If.getIfLoc().isMacroID() ||
        If.getInit() || If.getConditionVariable() || (HasEffects && !InBlock))
      return {};
    const Spelled &Keyword = (*Texts)[0], &Open = (*Texts)[1];
    std::string Name = nameAt("lanes", If.getIfLoc());
    std::string Head = "const unsigned " + Name + " = ";
    std::string Next = ";" + breakBefore(Keyword);
    std::string Vote = vote(Outer.Mask, *If.getCond(), (*Texts)[2].text());
    if (HasEffects) {
      std::string Taken = nameAt("taken", If.getIfLoc());
      Outer.Edits.push_back({Keyword.slice(Keyword.Begin, Open.End),
                             "const bool " + Taken + " = !!("});
      Outer.Edits.push_back({Texts->back(), ")" + Next + Head +
                                                "__ballot_sync(" + Outer.Mask +
                                                ", " + Taken + ")" + Next +
                                                "if (" + Taken + ")"});
    } else if (InBlock) {
      Outer.Edits.push_back({Keyword, Head + Vote + Next + "if"});
    } else {
      Outer.Edits.push_back({Open, "(" + Head + Vote + "; "});
    }
    return {Name, std::move(Outer.Edits)};
  }

  static Lanes others(const Lanes &Outer, Lanes Taken) {
    if (!Taken.isUnknown())
      Taken.Mask = (Outer.isAll() ? "~" : Outer.Mask + " & ~") + Taken.Mask;
    return Taken;
  }

  /// The lanes that are still in a loop vote on its condition.
  Lanes splitLoop(const Stmt &Loop, const Expr &Condition, Lanes Outer,
                  bool InBlock) {
    auto Texts = S.together({Loop.getBeginLoc(), Condition.getSourceRange()});
    if (Outer.isUnknown() || !InBlock || !Texts ||
        Loop.getBeginLoc().isMacroID() || !isa<ForStmt, WhileStmt>(Loop) ||
        mayHaveEffects(Condition) ||
        llvm::count_if(Loop.children(), [&](const Stmt *Child) {
          return isa_and_present<DeclStmt>(Child) &&
                 Child->getEndLoc() == Condition.getEndLoc();
        }))
      return {};
    const Spelled &Keyword = Texts->front();
    std::string Name = nameAt("lanes", Loop.getBeginLoc());
    Outer.Edits.push_back({Keyword, "unsigned " + Name + " = " + Outer.Mask +
                                        ";" + breakBefore(Keyword) +
                                        Keyword.text().str()});
    Outer.Edits.push_back(
        {Texts->back().start(),
         Name + " = " + vote(Name, Condition, Texts->back().text()) + ", "});
    return {Name, std::move(Outer.Edits)};
  }

  /// The jumps by which some lanes leave \p Statement, and others do not.
  unsigned partingJumps(const Stmt *Statement, bool IsParted = false) const {
    if (!Statement || isa<Expr>(Statement))
      return 0;
    unsigned Jumps = 0;
    if (IsParted && isa<BreakStmt>(Statement))
      Jumps = Break;
    if (IsParted && isa<ContinueStmt>(Statement))
      Jumps = Continue;
    if (IsParted && isa<ReturnStmt>(Statement) && !isKernel(Function))
      Jumps = Return;
    IsParted |= varies(conditionOf(*Statement));
    for (const Stmt *Child : Statement->children())
      Jumps |= partingJumps(Child, IsParted);
    if (!isLoop(*Statement) && !isa<SwitchStmt>(Statement))
      return Jumps;
    // After some have left a loop, a return in it parts them too.
    if (Jumps && !IsParted)
      return partingJumps(Statement, true);
    return Jumps & (isLoop(*Statement) ? Return : Return | Continue);
  }

  static bool endsInJump(const Stmt *Statement) {
    const auto *Block = dyn_cast<CompoundStmt>(Statement);
    return Block ? !Block->body_empty() && endsInJump(Block->body_back())
                 : isa<ReturnStmt, ContinueStmt>(Statement);
  }

  /// Gives the lanes that go on to the next statement.
  Lanes walkIf(const IfStmt &If, const Lanes &Outer, bool InBlock) {
    for (const Stmt *First : If.children())
      if (First != If.getThen() && First != If.getElse())
        walk(First, Outer, false);
    Lanes Taken = split(If, Outer, InBlock);
    walk(If.getThen(), Taken, false);
    walk(If.getElse(), others(Outer, Taken), false);
    if (!partingJumps(&If))
      return Outer;
    bool IsGuard = InBlock && endsInJump(If.getThen()) &&
                   !partingJumps(If.getElse(), true);
    return IsGuard ? others(Outer, Taken) : Lanes();
  }

  void walkLoop(const Stmt &Loop, const Lanes &Outer, bool InBlock) {
    const Expr *Condition = conditionOf(Loop);
    const auto *Counted = dyn_cast<ForStmt>(&Loop);
    Lanes Inner = Outer;
    if (llvm::any_of(Loop.children(), [&](const Stmt *Child) {
          return partingJumps(Child) & (Break | Return);
        }))
      Inner = {};
    else if (varies(Condition))
      Inner = splitLoop(Loop, *Condition, Outer, InBlock);
    for (const Stmt *Child : Loop.children())
      walk(Child, Counted && Child == Counted->getInit() ? Outer : Inner,
           false);
  }

  Lanes walk(const Stmt *Statement, const Lanes &Outer, bool InBlock) {
    if (!Statement || isa<LambdaExpr>(Statement))
      return Outer;
    if (const auto *Call = dyn_cast<CallExpr>(Statement))
      AtCalls[Call] = Outer;
    const Expr *Condition = conditionOf(*Statement);
    bool Parts = varies(Condition);
    if (const auto *If = dyn_cast<IfStmt>(Statement); If && Parts)
      return walkIf(*If, Outer, InBlock);
    if (isLoop(*Statement)) {
      walkLoop(*Statement, Outer, InBlock);
    } else if (const auto *Block = dyn_cast<CompoundStmt>(Statement)) {
      // No declaration may stand before a later case.
      bool TakesDeclarations =
          llvm::none_of(Block->body(), llvm::IsaPred<SwitchCase>);
      Lanes Now = Outer;
      for (const Stmt *Child : Block->body())
        Now = walk(Child, Now, TakesDeclarations);
    } else {
      for (const Stmt *Child : Statement->children())
        walk(Child, Parts && Child != Condition ? Lanes() : Outer, false);
    }
    return partingJumps(Statement) ? Lanes() : Outer;
  }

  const Session &S;
  const WarpUniformity &Uniformity;
  const FunctionDecl &Function;
  bool IsConverged;
  llvm::StringSet<> Names;
};

/// The lanes in all functions of a source.
class ProgramLanes {
public:
  explicit ProgramLanes(const Session &S) : S(S), Uniformity(S) {
    llvm::DenseSet<const FunctionDecl *> Instantiated;
    for (const FunctionDecl *Function : S.Code.all<FunctionDecl>())
      if (Function->doesThisDeclarationHaveABody() &&
          Function->isTemplateInstantiation())
        Instantiated.insert(Function->getTemplateInstantiationPattern());
    for (const FunctionDecl *Function : S.Code.all<FunctionDecl>())
      if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
          !Instantiated.contains(Function))
        addFunction(*Function);
  }

  const Lanes &at(const CallExpr &Call, const FunctionDecl &Function) {
    std::unique_ptr<FunctionLanes> &Known = Walked[&Function];
    if (!Known)
      Known = std::make_unique<FunctionLanes>(S, Uniformity, Function,
                                              isConverged(Function));
    return Known->AtCalls[&Call];
  }

  using Site = std::pair<const CallExpr *, const FunctionDecl *>;
  std::vector<Site> Calls;

private:
  void addFunction(const FunctionDecl &Function) {
    forEachStatement(Function, [&](const Stmt &Statement) {
      const auto *Call = dyn_cast<CallExpr>(&Statement);
      if (Call)
        Calls.emplace_back(Call, &Function);
      if (Call && Call->getDirectCallee())
        Callers[Call->getDirectCallee()->getCanonicalDecl()].emplace_back(
            Call, &Function);
      if (const auto *Name = dyn_cast<DeclRefExpr>(&Statement))
        ++Mentions[Name->getDecl()->getCanonicalDecl()];
    });
  }

  /// Whether whole warps enter it. Only all its callers can tell, and those of
  /// a header, an operator or a pointer are not known.
  bool isConverged(const FunctionDecl &Function) {
    if (isKernel(Function))
      return true;
    const std::vector<Site> &Sites = Callers[Function.getCanonicalDecl()];
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (Sites.empty() || Mentions[Function.getCanonicalDecl()] > Sites.size() ||
        !S.SM.isInMainFile(Function.getLocation()) ||
        Function.isOverloadedOperator() || (Method && Method->isVirtual()) ||
        (S.Parsed.context().getLangOpts().GPURelocatableDeviceCode &&
         Function.isExternallyVisible() && !Function.isInlined()) ||
        !Asked.insert(&Function).second)
      return false;
    return llvm::all_of(Sites, [&](const Site &Caller) {
      return !(Asked.contains(Caller.second) && !Walked[Caller.second]) &&
             at(*Caller.first, *Caller.second).isAll();
    });
  }

  const Session &S;
  WarpUniformity Uniformity;
  std::map<const Decl *, std::vector<Site>> Callers;
  std::map<const Decl *, size_t> Mentions;
  std::map<const FunctionDecl *, std::unique_ptr<FunctionLanes>> Walked;
  /// Recursion ends at these.
  llvm::DenseSet<const FunctionDecl *> Asked;
};

/// One written call, with all its expansions and instantiations.
struct WrittenCall {
  Spelled Name;
  Lanes Reaching;
  bool IsGuess;
};

void rewrite(Session &S, const WrittenCall &Call) {
  const Spelled &Name = Call.Name;
  std::string To = S.Map.WarpFunctions.lookup(Name.text());
  size_t Open = Name.Buffer.size() - Name.after().ltrim().size();
  std::vector<Edit> Edits = Call.Reaching.Edits;
  Edits.push_back({Name, To});
  Edits.push_back(
      {Name.slice(Open, Open + 1), "(" + Call.Reaching.Mask + ", "});
  S.fix(Name, Call.IsGuess ? StringRef(Guess) : "mask",
        S.lacks(Name.text()) + "; it becomes '" + To + "', with a mask",
        std::move(Edits));
  if (Call.Reaching.isUnknown() && !Call.IsGuess)
    S.tell(
        Name, Severity::Note, "mask",
        "control flow does not tell which lanes reach this call, so its mask "
        "is __activemask(); if you know them, name them");
}

} // namespace

void migrateWarpCalls(Session &S) {
  auto IsOld = [&](const CallExpr *Call) {
    return S.Map.WarpFunctions.contains(libraryCallee(*Call));
  };
  if (llvm::none_of(S.Code.all<CallExpr>(), IsOld))
    return;
  ProgramLanes Program(S);
  std::map<FileRange, WrittenCall> Written;
  for (auto [Call, Function] : Program.Calls) {
    if (!IsOld(Call))
      continue;
    SourceLocation Loc = calleeName(*Call);
    auto Name = S.written(Loc);
    if (!Name || !Name->after().ltrim().starts_with("(")) {
      S.settle(Loc);
      S.refuseInMacro(Loc, "mask", S.lacks(libraryCallee(*Call)));
      continue;
    }
    // A macro cannot name a variable of the function that uses it, and one in
    // a header has other users.
    Lanes Reaching = Program.at(*Call, *Function);
    SourceLocation Typed = S.SM.getSpellingLoc(Loc);
    if (S.SM.getFileLoc(Loc) != Typed &&
        (!Reaching.isAll() || !S.SM.isWrittenInMainFile(Typed)))
      Reaching = {};
    // The host side never runs it, and may not see the function's callers.
    bool IsHostSide = !S.Parsed.context().getLangOpts().CUDAIsDevice;
    if (IsHostSide)
      Reaching = {};
    bool IsGuess = Function->isTemplated() || IsHostSide;
    auto [Entry, IsNew] =
        Written.try_emplace(*Name, WrittenCall{*Name, Reaching, IsGuess});
    if (!IsNew && !IsGuess && Entry->second.IsGuess)
      Entry->second = {*Name, Reaching, false};
    else if (!IsGuess && Entry->second.Reaching != Reaching)
      Entry->second.Reaching = {};
  }
  for (const WrittenCall &Call : llvm::make_second_range(Written)) {
    S.settle(Call.Name);
    rewrite(S, Call);
  }
}

} // namespace curewrite::migrate
