// Errors that CUDA reports and the program does not look at.
#include "CheckMacro.h"
#include "MemoryCalls.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace curewrite::checks {

static bool readsLastError(StringRef Name) {
  return Name == "cudaGetLastError" || Name == "cudaPeekAtLastError";
}

static bool isUsedLastError(const Subject &File, const Stmt &S) {
  if (!readsLastError(calledName(S)) || File.isDiscarded(cast<Expr>(S)))
    return false;
  const auto *Cast = dyn_cast_if_present<CastExpr>(File.writtenParent(S));
  return !Cast || Cast->getCastKind() != CK_ToVoid;
}

/// A function in another file can be judged only by its name.
static bool soundsLikeCheck(const FunctionDecl *Function) {
  StringRef Name = Function && Function->getIdentifier() && !Function->hasBody()
                       ? Function->getName()
                       : "";
  return !Name.empty() && isUserCode(*Function) &&
         (Name.contains_insensitive("err") ||
          (Name.contains_insensitive("check") &&
           (Name.contains_insensitive("cuda") ||
            Name.contains_insensitive("kernel") ||
            Name.contains_insensitive("launch"))));
}

/// Whether the first that \p S does with CUDA is to read the last error, which
/// covers the calls before it. Nothing if it does nothing with CUDA.
static std::optional<bool>
beginsWithLastError(const Subject &File, const Stmt *S, unsigned Depth = 0) {
  if (!S)
    return std::nullopt;
  if (isa<CUDAKernelCallExpr>(S))
    return false;
  for (const Stmt *Child : S->children())
    if (auto Answer = beginsWithLastError(File, Child, Depth))
      return Answer;
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee)
    return std::nullopt;
  if (isUsedLastError(File, *S) || soundsLikeCheck(Callee))
    return true;
  if (isUserCode(*Callee) && Depth < 2)
    return beginsWithLastError(File, Callee->getBody(), Depth + 1);
  // A wait is part of the idiom.
  StringRef Name = calledName(*S);
  if (isRuntimeCall(Name) && !Name.ends_with("Synchronize") &&
      !File.isDiscarded(*Call))
    return false;
  return std::nullopt;
}

static bool endsProgram(const Stmt &S) {
  const auto *E = dyn_cast<Expr>(&S);
  const auto *Call = E ? dyn_cast<CallExpr>(E->IgnoreImplicit()) : nullptr;
  return (E && isa<CXXThrowExpr>(E->IgnoreImplicit())) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

/// Its failure is seen all the same, or it cleans up after another one.
static bool isExcused(const Subject &File, const CallExpr &Call) {
  const auto *Block = dyn_cast<CompoundStmt>(File.writtenParent(Call));
  if (!Block)
    return false;
  if (endsProgram(*Block->body_back()) &&
      isa_and_nonnull<IfStmt, CXXCatchStmt>(File.parent(*Block)))
    return true;
  if (statusType(Call.getType())->getName() != "cudaError")
    return false;
  const auto *At = llvm::find_if(Block->body(), [&](const Stmt *S) {
    return isa<Expr>(S) &&
           cast<Expr>(S)->IgnoreImplicit()->IgnoreParens() == &Call;
  });
  for (const Stmt *Next : ArrayRef(At, Block->body_end()).take_front(32))
    if (auto Answer =
            Next == *At ? std::nullopt : beginsWithLastError(File, Next))
      return *Answer;
  return false;
}

/// They may run after the runtime is gone, or while an exception is under way.
static llvm::SetVector<const FunctionDecl *>
calledByDestructors(const Subject &File) {
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert_range(llvm::make_filter_range(
      File.Code->Functions, llvm::IsaPred<CXXDestructorDecl>));
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    forEachStatement(*Reached[Next], [&](const Stmt &S) {
      if (auto Site = asCall(S); Site && isUserCode(*Site->Callee))
        Reached.insert(Site->Callee);
    });
  return Reached;
}

static void uncheckedCall(const Subject &File, Reporter &Report) {
  auto CleanUps = calledByDestructors(File);
  std::optional<CheckMacros> Macros;
  StringRef Ignored = File.Options.find("error-unchecked-call.ignore")->second;
  for (auto [S, Function] : File.Statements) {
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call || !statusType(Call->getType()) || !File.isDiscarded(*Call) ||
        isa<CXXDestructorDecl>(Function))
      continue;
    const auto *Callee = dyn_cast_if_present<NamedDecl>(Call->getCalleeDecl());
    std::string Name = calledName(*Call).str();
    // A function of the user's that is given a status is there to test it.
    if (Name.empty() && llvm::any_of(Call->arguments(), [](const Expr *E) {
          return statusType(E->IgnoreImpCasts()->getType());
        }))
      continue;
    if (Name.empty() && Callee)
      Name = Callee->getNameAsString();
    if (readsLastError(Name) || Name.ends_with("Query") ||
        llvm::any_of(
            llvm::split(Ignored, ','),
            [&](StringRef Glob) { return matchesGlob(Glob.trim(), Name); }) ||
        isExcused(File, *Call))
      continue;
    auto Warning = Report.warn(
        Call->getBeginLoc(),
        "the status that " + (Name.empty() ? "this call" : "'" + Name + "'") +
            " returns is ignored");
    if (!Warning)
      continue;
    if (!Macros)
      Macros.emplace(File);
    if (auto Repair = Macros->wrap(*Call, *Function)) {
      Repair->IsSafe &= !CleanUps.contains(Function);
      Warning.fix(std::move(*Repair));
    }
  }
}

/// Whether a test follows \p Launch. One that belongs to a later launch does
/// not count if results are fetched before it.
static bool isTested(const Event &Launch, ArrayRef<const Event *> Tests) {
  const auto *Test = llvm::find_if(Tests, [&](const Event *E) {
    return E > &Launch && !areExclusive(*E, Launch);
  });
  if (Test == Tests.end())
    return false;
  bool HasFetched = false;
  for (const Event &E : ArrayRef(&Launch, *Test)) {
    if (HasFetched && E.Kernel)
      return false;
    auto Copy = asTransfer(E);
    HasFetched |= Copy && Copy->From && E.region() &&
                  E.region()->isHostOnly() && !areExclusive(E, Launch);
  }
  return true;
}

static void uncheckedLaunch(const Subject &File, Reporter &Report) {
  std::optional<CheckMacros> Macros;
  bool FileReadsError =
      File.calls("cudaGetLastError") || File.calls("cudaPeekAtLastError");
  for (const Trace &T : File.Code->Host) {
    std::vector<const Event *> Tests;
    for (const Event &E : T.Events)
      if (E.Is == Event::Kind::Call &&
          (isUsedLastError(File, *E.At) || soundsLikeCheck(E.Callee)))
        Tests.push_back(&E);
    // A function of another file may launch, and leave the test to this one.
    llvm::DenseSet<const Decl *> Told;
    for (const Event &E : T.Events)
      if (E.isUnseenCall() && E.Callee && !E.Callee->hasBody() &&
          isUserCode(*E.Callee) && !E.Callee->isTemplated() &&
          Told.insert(E.Callee).second) {
        if (isTested(E, Tests))
          Report.excuse(E, nullptr);
        else if (!T.Function->isMain() &&
                 T.Function->hasExternalFormalLinkage())
          Report.excuse(E, T.Function);
      }
    // Its callers were not followed, and may do the test.
    const auto *Method = dyn_cast<CXXMethodDecl>(T.Function);
    if (FileReadsError && !T.Function->isMain() &&
        (T.Function->isReferenced() || (Method && Method->isVirtual())))
      continue;
    for (const Event &Launch : T.Events) {
      if (!Launch.Kernel || isTested(Launch, Tests))
        continue;
      auto Warning = Report.warn(Launch, "no cudaGetLastError() follows this "
                                         "launch, so a failure to start " +
                                             kernelName(*Launch.Kernel) +
                                             " goes unnoticed");
      if (!Warning.unlessExcused(*T.Function))
        continue;
      if (!Macros)
        Macros.emplace(File);
      if (auto Repair =
              Macros->follow(Launch.expression(), *Launch.In->Function))
        Warning.fix(std::move(*Repair));
    }
  }
}

/// The local variable that \p S sets to a call's status, and that call.
static std::pair<const VarDecl *, const Expr *> storedStatus(const Stmt &S) {
  const VarDecl *Variable = nullptr;
  const Expr *From = nullptr;
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S);
      Declaration && Declaration->isSingleDecl()) {
    Variable = dyn_cast<VarDecl>(Declaration->getSingleDecl());
    From = Variable ? Variable->getInit() : nullptr;
  } else if (const auto *Assignment = dyn_cast<BinaryOperator>(
                 isa<Expr>(S) ? cast<Expr>(S).IgnoreImplicit() : &S);
             Assignment && Assignment->getOpcode() == BO_Assign) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Assignment->getLHS()))
      Variable = dyn_cast<VarDecl>(Name->getDecl());
    From = Assignment->getRHS();
  }
  if (!Variable || !From || !Variable->isLocalVarDecl() ||
      !Variable->hasLocalStorage() || Variable->getType()->isReferenceType() ||
      Variable->hasAttr<UnusedAttr>())
    return {};
  From = From->IgnoreImplicit()->IgnoreParens();
  if (!isa<CallExpr>(From) || !statusType(From->getType()) ||
      readsLastError(calledName(*From)))
    return {};
  return {Variable, From};
}

static void unreadStatus(const Subject &File, Reporter &Report) {
  // Each statement that a read of the variable is part of.
  llvm::DenseSet<std::pair<const Stmt *, const Decl *>> Readers;
  llvm::DenseSet<const Decl *> Aliased;
  for (auto [S, Function] : File.Statements) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const Stmt *Above = Name ? File.parent(*Name) : nullptr;
    if (!Name || !isa<VarDecl>(Name->getDecl()) ||
        !Name->getType()->isIntegralOrEnumerationType())
      continue;
    const auto *Assignment = dyn_cast_if_present<BinaryOperator>(Above);
    if (Assignment && Assignment->getOpcode() == BO_Assign &&
        Assignment->getLHS() == Name && File.isDiscarded(*Assignment))
      continue;
    if (!Above || isa<UnaryOperator, DeclStmt>(Above))
      Aliased.insert(Name->getDecl());
    Readers.insert({nullptr, Name->getDecl()});
    while (Above && Readers.insert({Above, Name->getDecl()}).second)
      Above = File.parent(*Above);
  }

  for (auto [S, Function] : File.Statements) {
    const auto *Block = dyn_cast<CompoundStmt>(S);
    if (!Block || isa<CXXDestructorDecl>(Function))
      continue;
    ArrayRef<Stmt *> Rest(Block->body_begin(), Block->body_end());
    while (!Rest.empty()) {
      auto [Variable, Call] = storedStatus(*Rest.consume_front());
      if (!Variable || Aliased.contains(Variable))
        continue;
      if (!Readers.contains({nullptr, Variable})) {
        Report.warn(Call->getBeginLoc(), "the status in '" +
                                             Variable->getName() +
                                             "' is never read");
        continue;
      }
      for (const Stmt *Next : Rest) {
        if (Readers.contains({Next, Variable}) || !isa<Expr, DeclStmt>(Next) ||
            beginsWithLastError(File, Next) == true)
          break;
        if (storedStatus(*Next).first != Variable)
          continue;
        Report
            .warn(Call->getBeginLoc(), "the status in '" + Variable->getName() +
                                           "' is overwritten before it is read")
            .note(Next->getBeginLoc(), "overwritten here");
        break;
      }
    }
  }
}

ArrayRef<Check> errorChecks() {
  static constexpr Check All[] = {
      {"error-unchecked-call", Needs::Host, uncheckedCall},
      {"error-unchecked-launch", Needs::Host, uncheckedLaunch},
      {"error-unread-status", Needs::Host, unreadStatus}};
  return All;
}

} // namespace curewrite::checks
