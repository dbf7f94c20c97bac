// The order between the host and work that it has only queued.
#include "MemoryCalls.h"

#include "cu-rewrite/Model/Origins.h"

using namespace clang;

namespace curewrite::checks {

/// Whether \p E may wait for the work on \p Stream.
static bool mayWait(const Event &E, const Value *Stream, bool &StreamsAreTied) {
  if (E.Is == Event::Kind::Allocate)
    return isRuntimeCall(E.Name) && E.region()->Kind == Storage::Pinned;
  if (E.Is != Event::Kind::Call)
    return false;
  StreamsAreTied |= E.Name == "cudaStreamWaitEvent";
  if (E.Name == "cudaStreamSynchronize")
    return StreamsAreTied || !Stream || !Stream->points(Storage::Handle) ||
           !E.Values[0]->points(Storage::Handle) ||
           E.region() == Stream->Target || E.region()->IsAlias ||
           Stream->Target->IsAlias;
  // A copy into ordinary host memory is over when the call returns.
  if (auto Copy = asTransfer(E))
    return Copy->From && (!Copy->IsAsync || !E.region() ||
                          E.region()->Kind <= Storage::Container);
  if (isRuntimeCall(E.Name))
    return E.Name.ends_with("Synchronize") || E.Name.ends_with("Query") ||
           E.Name.starts_with("cudaFree") || E.Name == "cudaDeviceReset" ||
           E.Name.contains("Capture") ||
           (E.Name.starts_with("cudaMemcpy") && !E.Name.ends_with("Async"));
  return E.isUnseenCall() || E.Name.starts_with("cu") ||
         E.Name.starts_with("nccl") ||
         ruleName(*E.Callee).starts_with("thrust::");
}

/// The events that may come while \p Queued has not finished.
static llvm::SmallVector<const Event *>
whilePending(const Event &Queued, const Trace &T, const Value *Stream) {
  llvm::SmallVector<const Event *> Events;
  bool StreamsAreTied = false;
  for (const Event &E : eventsAfter(Queued, T)) {
    if (areExclusive(Queued, E))
      continue;
    if (mayWait(E, Stream, StreamsAreTied))
      break;
    Events.push_back(&E);
  }
  return Events;
}

static bool isOnBothSides(const Region *R) {
  return R && (R->Kind == Storage::Pinned || R->Kind == Storage::Managed ||
               R->IsRegistered);
}

/// Whether \p Use, at \p Access, may lie among the bytes from \p Start on that
/// \p Queued copies.
static bool mayOverlap(const Event &Use, const Value &Access,
                       const Event &Queued, const Value &Start,
                       const Value &Count, const Trace &T) {
  if (Access.Target != Start.Target)
    return false;
  if (const Value *Size = Start.Target->Size; Size && Size->equals(Count))
    return true;
  if (auto Distance = Access.A->minus(*Start.A))
    return *Distance >= 0 &&
           (Count.Known ? *Distance < *Count.Known : *Distance == 0);
  // The parts of a double buffer are told apart by offsets that are seldom
  // known.
  if (Start.A->has(FromLoop))
    return Queued.InLoop && &Use >= T.Events.data() + Queued.InLoop->End;
  return llvm::count_if(T.Events,
                        [&](const Event &E) {
                          return asTransfer(E) && E.region() == Start.Target;
                        }) == 1 &&
         Start.A->Known == 0;
}

/// A copy into ordinary memory may or may not be over when the call returns.
/// Code that waits for it just too late has not counted on that.
static bool isWaitedForLater(const Event &Queued, const Event &LastPending,
                             const Trace &T) {
  ArrayRef<Event> Rest = eventsAfter(LastPending, T);
  return !Rest.empty() && Rest[0].Name == "cudaStreamSynchronize" &&
         Rest[0].Values[0]->equals(*Queued.Values.back());
}

static void unfinishedCopy(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Queued, const Trace &T) {
    auto Copy = asTransfer(Queued);
    if (!Copy || !Copy->IsAsync || !Copy->Count)
      return;
    auto Pending = whilePending(Queued, T, Queued.Values.back());
    for (unsigned End : Copy->pointers()) {
      const Value &Start = *Queued.Values[End];
      bool IsTarget = End == Copy->To;
      if (Pending.empty() || !Start.Target ||
          !(isOnBothSides(Start.Target) ||
            (IsTarget && Start.Target->isHostOnly() &&
             isWaitedForLater(Queued, *Pending.back(), T))))
        continue;
      for (const Event *E : Pending)
        for (const Touch &Use : touchedBy(*E))
          if ((IsTarget || Use.Writes) &&
              !Use.Named->getType().isVolatileQualified() &&
              mayOverlap(*E, *Use.Address, Queued, Start,
                         *Queued.Values[*Copy->Count], T))
            Report
                .warn(*E,
                      Twine("host code ") + (Use.Writes ? "writes" : "reads") +
                          " this memory before the asynchronous copy " +
                          (IsTarget ? "into" : "from") + " it is waited for",
                      Use.Named)
                .note(Queued.At->getBeginLoc(), "the copy is queued here");
    }
  });
}

static void unfinishedKernel(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Launch, const Trace &T) {
    if (!Launch.Kernel)
      return;
    llvm::DenseSet<const Region *> Written;
    for (const Event &E : Launch.Kernel->Events)
      for (const Touch &Use : touchedBy(E))
        if (Use.Writes && isOnBothSides(Use.Address->Target))
          Written.insert(Use.Address->Target);
    if (Written.empty())
      return;
    for (const Event *E : whilePending(Launch, T, Launch.Kernel->Shape.Stream))
      for (const Touch &Use : touchedBy(*E))
        if (!Use.Writes && !Use.Named->getType().isVolatileQualified() &&
            !Use.Named->getType()->isRecordType() &&
            !isa<MemberExpr>(Use.Named->IgnoreParens()) &&
            Written.erase(Use.Address->Target))
          Report
              .warn(*E,
                    "host code reads this " +
                        describe(Use.Address->Target->Kind) +
                        " before the kernel that writes it is waited for",
                    Use.Named)
              .note(Launch.At->getBeginLoc(), "the kernel is launched here");
  });
}

static void unfinishedEvent(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &Record, const Trace &T) {
    if (Record.Name != "cudaEventRecord" || Record.Values.size() != 2)
      return;
    for (const Event *E : whilePending(Record, T, Record.Values[1]))
      if (E->Name == "cudaEventElapsedTime" &&
          E->Values[2]->equals(*Record.Values[0]))
        Report
            .warn(*E,
                  "the time is asked for before its last event is waited for, "
                  "which fails with cudaErrorNotReady")
            .note(Record.At->getBeginLoc(), "the event is recorded here");
  });
}

/// The argument of a launch or call that names its stream, written or not.
static const Expr *streamArgument(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S))
    return Launch->getConfig() && Launch->getConfig()->getNumArgs() == 4
               ? Launch->getConfig()->getArg(3)
               : nullptr;
  if (StringRef Name = calledName(S);
      !isRuntimeCall(Name) || !Name.ends_with("Async"))
    return nullptr;
  const Expr *Last = Call && Call->getNumArgs()
                         ? Call->getArg(Call->getNumArgs() - 1)
                         : nullptr;
  return Last && isStreamType(Last->getType()) ? Last : nullptr;
}

/// The one stream that \p Function is meant to put \p Work on: its parameter,
/// its class's member, or a variable that the work on both sides of it uses.
static const ValueDecl *expectedStream(const FunctionDecl &Function,
                                       ArrayRef<const Stmt *> All,
                                       size_t Work) {
  llvm::SmallVector<const ValueDecl *> Found;
  auto AddStreams = [&](auto Declarations) {
    for (const ValueDecl *D : Declarations)
      if (isStreamType(D->getType()) && D->getIdentifier())
        Found.push_back(D);
  };
  AddStreams(Function.parameters());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Found.empty() && Method && Method->isInstance() &&
      !isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
    AddStreams(Method->getParent()->fields());
  if (Found.empty() && Work > 0 && Work + 1 < All.size())
    if (const ValueDecl *Before =
            variableOrMemberOf(*streamArgument(*All[Work - 1]));
        Before && Before == variableOrMemberOf(*streamArgument(*All[Work + 1])))
      Found.push_back(Before);
  return Found.size() == 1 ? Found[0] : nullptr;
}

/// Code under `if (stream)` has thought of the default stream.
static bool isUnderTestOf(const Subject &File, const Stmt &S,
                          const ValueDecl &Stream) {
  for (const DeclRefExpr *Name : File.uses(Stream)) {
    const Stmt *Test = File.writtenParent(*Name);
    while (isa_and_nonnull<BinaryOperator, UnaryOperator>(Test))
      Test = File.writtenParent(*Test);
    if (isa_and_nonnull<IfStmt>(Test) &&
        Test->getSourceRange().fullyContains(S.getSourceRange()))
      return true;
  }
  return false;
}

static void defaultStream(const Subject &File, Reporter &Report) {
  llvm::MapVector<const FunctionDecl *, std::vector<const Stmt *>> Work;
  for (auto [S, Function] : File.Statements)
    if (streamArgument(*S))
      Work[Function].push_back(S);
  for (const auto &[Function, All] : Work)
    for (auto [I, S] : llvm::enumerate(All)) {
      const ValueDecl *Stream = streamArgument(*S)->isDefaultArgument()
                                    ? expectedStream(*Function, All, I)
                                    : nullptr;
      if (!Stream || isUnderTestOf(File, *S, *Stream))
        continue;
      auto Warning =
          Report.warn(S->getBeginLoc(), "this goes to the default stream, "
                                        "although '" +
                                            Stream->getName() + "' is at hand");
      const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S);
      const CallExpr *Call = Launch ? Launch->getConfig() : cast<CallExpr>(S);
      unsigned Written = writtenArguments(*Call);
      if (Written + 1 == Call->getNumArgs() || Launch)
        Warning.fix("put it on '" + Stream->getName() + "'", Safety::Unsafe,
                    {{Call->getArg(Written - 1)->getSourceRange(), "",
                      (Written == 2 && Launch ? ", 0, " : ", ") +
                          Stream->getName().str()}});
    }
}

ArrayRef<Check> streamChecks() {
  static constexpr Check All[] = {
      {"stream-default-in-scope", Needs::Host, defaultStream},
      {"stream-unfinished-copy", Needs::Host, unfinishedCopy},
      {"stream-unfinished-event", Needs::Host, unfinishedEvent},
      {"stream-unfinished-kernel", Needs::Host, unfinishedKernel}};
  return All;
}

} // namespace curewrite::checks
