// Pointers that are used on the wrong side, or outside their lifetime.
#include "MemoryCalls.h"

#include "cu-rewrite/Model/Origins.h"

using namespace clang;

namespace curewrite::checks {

static void deviceOnHost(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E, const Trace &Root) {
    for (const Touch &T : touchedBy(E)) {
      const Region &R = *T.Address->Target;
      bool IsSymbol =
          R.Kind == Storage::Symbol &&
          !(R.Declaration && R.Declaration->getType().isConstant(File.Context));
      // A function for both sides may have no caller on the host.
      if (IsSymbol && runsOnDevice(*Root.Function))
        continue;
      if (R.Kind == Storage::Device || IsSymbol)
        Report
            .warn(E,
                  Twine("host code ") + (T.Writes ? "writes " : "reads ") +
                      describe(R.Kind) + "; copy it with " +
                      (!IsSymbol  ? "cudaMemcpy"
                       : T.Writes ? "cudaMemcpyToSymbol"
                                  : "cudaMemcpyFromSymbol"),
                  T.Named)
            .noteOrigin(R);
    }
  });
}

static void hostInKernel(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    auto Warn = [&](const Region &R) {
      const auto *Given = llvm::find_if(
          Launch.Values, [&](const Value *V) { return V->Target == &R; });
      const Expr *Argument =
          Given == Launch.Values.end()
              ? nullptr
              : &Launch.argument(Given - Launch.Values.begin());
      return Report
          .warn(Launch,
                kernelName(Kernel) + " is given the address of " +
                    describe(R.Kind) + ", which the device cannot reach",
                Argument)
          .noteOrigin(R);
    };
    for (const Event &E : Kernel.Events)
      for (const Touch &T : touchedBy(E))
        if (const Region &R = *T.Address->Target;
            R.isHostOnly() && (R.Kind != Storage::Static || R.Escapes ||
                               llvm::any_of(Launch.Values, [&](const Value *V) {
                                 return V->Target == &R;
                               })))
          Warn(R).note(T.Named->getBeginLoc(), "the kernel uses it here");
    if (Kernel.Function && !Kernel.Function->hasBody())
      for (auto [I, V] : llvm::enumerate(Launch.Values))
        if (V->Target && V->Target->isHostOnly() &&
            Launch.argument(I).getType()->isPointerType())
          Warn(*V->Target);
  });
}

/// A smart pointer that will `delete` or `free` what it is given.
static bool adoptsForDelete(const Event &E) {
  const Region *Function = E.Values.size() == 2 ? E.Values[1]->Target : nullptr;
  bool Frees =
      Function && isa_and_nonnull<FunctionDecl>(Function->Declaration) &&
      libraryName(*cast<FunctionDecl>(Function->Declaration)) == "free";
  if ((E.Values.size() != 1 && !Frees) || !E.region() ||
      !E.argument(0).getType()->isPointerType())
    return false;
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(E.Callee);
  const auto *Class =
      Method ? dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent())
             : nullptr;
  if (!Class || !Class->isInStdNamespace() ||
      (E.Name != "reset" && E.Name != Class->getName()))
    return false;
  if (Frees)
    return true;
  if (Class->getName() != "unique_ptr")
    return Class->getName().ends_with("shared_ptr");
  const auto *Deleter =
      Class->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return Deleter && Deleter->getName() == "default_delete";
}

/// Whether all traces agree on the kind of memory that is released there.
static bool releasesOneKind(const Subject &File, const Event &Release) {
  bool Agrees = true;
  forEachEvent(File.Code->Host, [&](const Event &E) {
    Agrees &= E.At != Release.At || E.Values[0]->points(Release.region()->Kind);
  });
  return Agrees;
}

static void wrongFree(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    bool Adopts = E.Is == Event::Kind::Call && adoptsForDelete(E);
    const Region *R = Adopts ? E.region() : releasedBy(E);
    if (!R || R->Kind == Storage::Unknown)
      return;
    StringRef Used = Adopts && E.Values.size() == 2 ? "free"
                     : Adopts || E.Name.empty()     ? "delete"
                                                    : E.Name;
    StringRef Right =
        R->Kind == Storage::Pinned   ? "cudaFreeHost"
        : R->Kind == Storage::Malloc ? "free"
        : R->Kind == Storage::New    ? "delete"
        : R->Kind == Storage::Device || R->Kind == Storage::Managed ? "cudaFree"
                                                                    : "";
    // Mistakes of plain C++ are other tools' business.
    if (Used == Right || (Used == "cudaFreeAsync" && Right == "cudaFree") ||
        (!Used.starts_with("cuda") && !Right.starts_with("cuda")))
      return;
    auto Warning =
        Report.warn(E, "'" + Used + "' is applied to " + describe(R->Kind) +
                           (Right.empty() ? "" : "; use " + Right.str()));
    Warning.noteOrigin(*R);
    if (!Warning || Adopts || !Right.starts_with("cuda") ||
        E.In->Function->isTemplateInstantiation() || !releasesOneKind(File, E))
      return;
    // A call of the runtime may stand in a macro that wants its status.
    const auto *Call = dyn_cast<CallExpr>(E.At);
    const Expr *Pointer =
        Call ? Call->getArg(0) : cast<CXXDeleteExpr>(E.At)->getArgument();
    auto Text = File.written(Pointer->getSourceRange());
    if (Text && E.Values.size() == 1)
      Warning.fix("use " + Right, Safety::Unsafe,
                  {{.Range = E.At->getSourceRange(),
                    .Instead = (Right + "(" + Text->text() + ")").str()}});
  });
}

static bool isCudaAllocation(const Region *R) {
  return R && !R->IsAlias && R->Allocation && R->Kind >= Storage::Pinned &&
         R->Kind <= Storage::Device;
}

/// Calls \p Visit with each event, and a function that finds the release which
/// has surely come before it.
template <class Visitor>
static void afterReleases(const Subject &File, Visitor Visit) {
  for (const Trace &T : File.Code->Host) {
    llvm::DenseMap<const Region *, llvm::SmallVector<const Event *, 1>>
        Releases;
    for (const Event &E : T.Events) {
      if (!Releases.empty())
        Visit(E, [&](const Region *R) -> const Event * {
          for (const Event *Release : Releases.lookup(R))
            if (isUnder(E.When, Release->When))
              return Release;
          return nullptr;
        });
      if (const Region *R = releasedBy(E); isCudaAllocation(R))
        Releases[R].push_back(&E);
    }
  }
}

static void doubleFree(const Subject &File, Reporter &Report) {
  afterReleases(File, [&](const Event &E, auto ReleaseOf) {
    if (const Event *First = ReleaseOf(releasedBy(E)))
      Report.warn(E, "this " + describe(E.region()->Kind) + " is already freed")
          .note(First->At->getBeginLoc(), "freed here")
          .noteCallers(*First);
  });
}

static void useAfterFree(const Subject &File, Reporter &Report) {
  afterReleases(File, [&](const Event &E, auto ReleaseOf) {
    auto Use = [&](const Region *R, const Expr *Named) {
      if (const Event *Release = ReleaseOf(R))
        Report
            .warn(E, "this " + describe(R->Kind) + " is used after it is freed",
                  Named)
            .note(Release->At->getBeginLoc(), "freed here")
            .noteCallers(*Release);
    };
    for (const Touch &T : touchedBy(E))
      Use(T.Address->Target, T.Named);
    if (auto Copy = asTransfer(E))
      for (unsigned I : Copy->pointers())
        Use(E.Values[I]->Target, &E.argument(I));
    if (E.Kernel)
      for (const Event &InKernel : E.Kernel->Events)
        for (const Touch &T : touchedBy(InKernel))
          Use(T.Address->Target, nullptr);
  });
}

static void leak(const Subject &File, Reporter &Report) {
  if (File.calls("cudaDeviceReset") || File.calls("cudaThreadExit"))
    return;
  bool SkipsMain = File.Options.lookup("pointer-leak.in-main") == "false";
  for (const Trace &T : File.Code->Host) {
    llvm::DenseSet<const Region *> Released;
    for (const Event &E : T.Events)
      Released.insert(releasedBy(E));
    for (const Event &E : T.Events)
      if (T.IsComplete && E.Is == Event::Kind::Allocate &&
          isCudaAllocation(E.region()) && !E.region()->Escapes &&
          !Released.contains(E.region()) &&
          !(SkipsMain && E.In->Function->isMain() && !E.InLoop))
        Report.warn(E,
                    "this " + describe(E.region()->Kind) + " is never freed");
  }
}

static void notASymbol(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    auto Copy = asTransfer(E);
    std::optional<unsigned> Position = Copy ? Copy->Symbol : std::nullopt;
    if (E.Is == Event::Kind::Call && E.Name.starts_with("cudaGetSymbol"))
      Position = 1;
    if (!Position || !File.Context.getLangOpts().CUDA)
      return;
    const Expr &Argument =
        *E.argument(*Position).IgnoreImplicit()->IgnoreParens();
    const Region *R = E.Values[*Position]->Target;
    if (isa<StringLiteral>(Argument)) {
      Report.warn(
          E, "'" + E.Name + "' takes the device variable itself, not its name",
          &Argument);
      return;
    }
    if (!R || (R->Kind != Storage::Device && !R->isHostOnly()))
      return;
    auto Warning =
        Report.warn(E,
                    "'" + E.Name + "' takes a device variable itself, and " +
                        File.quote(Argument, "this") + " is none",
                    &Argument);
    const auto *Unary = dyn_cast<UnaryOperator>(&Argument);
    const auto *Name =
        Unary && Unary->getOpcode() == UO_AddrOf
            ? dyn_cast<DeclRefExpr>(Unary->getSubExpr()->IgnoreParens())
            : nullptr;
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Variable && memorySpace(*Variable) != MemorySpace::None)
      Warning.fix("remove the '&'", Safety::Safe,
                  {{.Range = Unary->getOperatorLoc(), .Instead = ""}});
  });
}

static void symbolAsAddress(const Subject &File, Reporter &Report) {
  forEachEvent(File.Code->Host, [&](const Event &E) {
    auto Copy = asTransfer(E);
    if (!E.Kernel && (!Copy || Copy->Symbol))
      return;
    for (auto [I, V] : llvm::enumerate(E.Values))
      if (V->points(Storage::Symbol) &&
          E.argument(I).getType()->isPointerType())
        Report
            .warn(E,
                  "host code cannot take a device variable's address; ask "
                  "cudaGetSymbolAddress for it",
                  &E.argument(I))
            .noteOrigin(*V->Target);
  });
}

static void allocationByValue(const Subject &File, Reporter &Report) {
  for (auto [S, Function] : File.Statements) {
    StringRef Name = calledName(*S);
    if (!isRuntimeCall(Name) || allocatedBy(Name) == Storage::Unknown ||
        allocatedBy(Name) == Storage::Handle)
      continue;
    const Expr &Holder = *cast<CallExpr>(S)->getArg(0)->IgnoreParenCasts();
    QualType T = Holder.getType()->getPointeeType();
    // An address fits in a 64-bit integer, and in a struct's first member.
    if (T.isNull() || !Holder.isLValue() || !T->isArithmeticType() ||
        (T->isIntegerType() && File.Context.getTypeSize(T) == 64))
      continue;
    Report
        .warn(Holder.getBeginLoc(), "'" + Name + "' needs the address of " +
                                        File.quote(Holder, "the pointer") +
                                        ", not its value")
        .fix("take its address", Safety::Unsafe,
             {{Holder.getSourceRange(), "&"}});
  }
}

ArrayRef<Check> pointerChecks() {
  static constexpr Check All[] = {
      {"pointer-allocation-by-value", Needs::Host, allocationByValue},
      {"pointer-device-on-host", Needs::Host, deviceOnHost},
      {"pointer-double-free", Needs::Host, doubleFree},
      {"pointer-host-in-kernel", Needs::Device, hostInKernel},
      {"pointer-leak", Needs::Host, leak},
      {"pointer-not-a-symbol", Needs::Host, notASymbol},
      {"pointer-symbol-as-address", Needs::Host, symbolAsAddress},
      {"pointer-use-after-free", Needs::Host, useAfterFree},
      {"pointer-wrong-free", Needs::Host, wrongFree}};
  return All;
}

} // namespace curewrite::checks
