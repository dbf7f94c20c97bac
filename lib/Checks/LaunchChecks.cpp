// What stands between a launch's brackets.
#include "MemoryCalls.h"

#include "cu-rewrite/Model/Sampler.h"

using namespace clang;

namespace curewrite::checks {

static constexpr int64_t MaxBlockDepth = 64, MaxGridSide = 65535,
                         DefaultSharedLimit = 48L * 1024;

static const Expr *part(const Trace &Kernel, LaunchPart Which) {
  return launchPart(*Kernel.Launch, Which);
}

/// Unknown extents count as 1.
static int64_t leastThreads(const Trace &Kernel) {
  uint64_t Threads = 1;
  for (const Value *Extent : Kernel.Shape.Block)
    Threads =
        llvm::SaturatingMultiply<uint64_t>(Threads, Extent->Known.value_or(1));
  return static_cast<int64_t>(std::min<uint64_t>(Threads, INT64_MAX));
}

/// Names the variable that holds a shape, since the mistake is there.
static void noteShape(Reporter::Warning &Warning, const Expr *Shape) {
  if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Shape))
    Warning.note(Name->getDecl()->getLocation(), "declared here");
}

static void blockTooLarge(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    int64_t Threads = leastThreads(Kernel);
    int64_t Depth = Kernel.Shape.Block[2]->Known.value_or(1);
    if (Threads <= MaxBlockThreads && Depth <= MaxBlockDepth)
      return;
    const Expr *Block = part(Kernel, LaunchPart::Block);
    auto Warning = Report.warn(
        Launch,
        Threads > MaxBlockThreads
            ? llvm::formatv("a block of {0} threads is over the limit of {1}",
                            Threads, MaxBlockThreads)
                  .str()
            : llvm::formatv(
                  "a block's z extent of {0} is over the limit of {1}", Depth,
                  MaxBlockDepth)
                  .str(),
        Block);
    noteShape(Warning, Block);
  });
}

static void exceedsBounds(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    const auto *Bounds = Kernel.Function
                             ? Kernel.Function->getAttr<CUDALaunchBoundsAttr>()
                             : nullptr;
    if (!Bounds)
      return;
    auto Most = constantOf(*Bounds->getMaxThreads(), File.Context);
    if (Most && *Most > 0 && *Most < leastThreads(Kernel))
      Report
          .warn(Launch,
                llvm::formatv("a block of {0} threads is over the {1} that "
                              "the kernel's __launch_bounds__ allow",
                              leastThreads(Kernel), *Most),
                part(Kernel, LaunchPart::Block))
          .note(Kernel.Function->getLocation(), "declared here");
  });
}

static void gridTooLarge(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    for (auto [Axis, Extent] : llvm::enumerate(Kernel.Shape.Grid)) {
      int64_t Limit = Axis == 0 ? INT32_MAX : MaxGridSide;
      if (Extent->Known <= Limit)
        continue;
      const Expr *Grid = part(Kernel, LaunchPart::Grid);
      auto Warning = Report.warn(
          Launch,
          llvm::formatv("a grid's {0} extent of {1} is over the limit of {2}",
                        "xyz"[Axis], *Extent->Known, Limit),
          Grid);
      noteShape(Warning, Grid);
    }
  });
}

static void emptyShape(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    for (bool IsGrid : {true, false})
      for (auto [Axis, Extent] :
           llvm::enumerate(IsGrid ? Kernel.Shape.Grid : Kernel.Shape.Block)) {
        if (Extent->Known != 0)
          continue;
        const Expr *Shape =
            part(Kernel, IsGrid ? LaunchPart::Grid : LaunchPart::Block);
        auto Warning = Report.warn(
            Launch,
            llvm::formatv("the {0}'s {1} extent is 0, so the launch fails",
                          IsGrid ? "grid" : "block", "xyz"[Axis]),
            Shape);
        noteShape(Warning, Shape);
      }
  });
}

static void swappedShape(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    const Value &Grid = *Kernel.Shape.Grid[0];
    const Value &Block = Kernel.Shape.Block[0]->unconverted();
    if (!Grid.Known ||
        !llvm::is_contained({128, 256, 512, 1024}, *Grid.Known) ||
        Block.Known || Block.Is != Value::Form::Binary || Block.Op != BO_Div ||
        !Block.B->equals(Grid) ||
        Block.A->unconverted().Is != Value::Form::Binary ||
        !BinaryOperator::isAdditiveOp(Block.A->unconverted().Op))
      return;
    const Expr *First = part(Kernel, LaunchPart::Grid),
               *Second = part(Kernel, LaunchPart::Block);
    auto Warning = Report.warn(Launch,
                               "the block size grows with the data and "
                               "the grid size is fixed; the grid comes first",
                               First);
    auto Left = File.written(First->getSourceRange()),
         Right = File.written(Second->getSourceRange());
    if (Left && Right)
      Warning.fix(
          "swap them", Safety::Unsafe,
          {{.Range = First->getSourceRange(), .Instead = Right->text().str()},
           {.Range = Second->getSourceRange(), .Instead = Left->text().str()}});
  });
}

static void missingSharedSize(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    if (!Kernel.DynamicShared)
      return;
    auto IsDynamic = [&](const Value *V) {
      return V->Target && V->Target->Declaration == Kernel.DynamicShared;
    };
    auto Use = llvm::find_if(Kernel.Events, [&](const Event &E) {
      return llvm::any_of(E.Values, IsDynamic);
    });
    if (Use == Kernel.Events.end())
      return;
    const Value &Bytes = *Kernel.Shape.SharedBytes;
    bool CountsThreads = !Bytes.has(FromSizeof) && Use->Bytes > 1 &&
                         Use->Values[0]->has(FromThreadX) &&
                         Bytes.equals(*Kernel.Shape.Block[0]);
    if (Bytes.Known == 0 || CountsThreads)
      Report
          .warn(Launch, kernelName(Kernel) +
                            " uses the extern __shared__ array '" +
                            Kernel.DynamicShared->getName() +
                            "', but the launch gives it " +
                            (CountsThreads ? "only one byte for each thread"
                                           : "no bytes"))
          .note(Use->At->getBeginLoc(), "used here");
  });
}

static void sharedTooLarge(const Subject &File, Reporter &Report) {
  if (File.calls("cudaFuncSetAttribute"))
    return;
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    int64_t Bytes = Kernel.Shape.SharedBytes->Known.value_or(0);
    if (Bytes == 0)
      return;
    llvm::DenseSet<const Region *> Counted;
    for (const Event &E : Kernel.Events)
      if (const Region *R = E.isAccess() ? E.region() : nullptr;
          R && R->Kind == Storage::Shared && R->Size &&
          R->Declaration != Kernel.DynamicShared && Counted.insert(R).second)
        Bytes += R->Size->Known.value_or(0);
    if (Bytes > DefaultSharedLimit)
      Report.warn(
          Launch,
          llvm::formatv("{0} bytes of shared memory are over the {1} that a "
                        "block gets without cudaFuncSetAttribute",
                        Bytes, DefaultSharedLimit),
          part(Kernel, LaunchPart::SharedBytes));
  });
}

static void streamAsSize(const Subject &File, Reporter &Report) {
  forEachLaunch(File, [&](const Event &Launch, const Trace &Kernel) {
    const Expr *Size = part(Kernel, LaunchPart::SharedBytes);
    if (!Size)
      return;
    const Expr *Uncast = Size->IgnoreParenCasts();
    bool IsStream = isStreamType(Uncast->getType());
    if (!IsStream && !Kernel.Shape.SharedBytes->points(Storage::Handle))
      return;
    auto Warning =
        Report.warn(Launch,
                    "the third place between the brackets is for "
                    "bytes of shared memory; the stream is the fourth",
                    Size);
    if (auto Text = File.written(Uncast->getSourceRange());
        Text && IsStream && !part(Kernel, LaunchPart::Stream))
      Warning.fix(
          "move the stream to the fourth place", Safety::Unsafe,
          {{.Range = Kernel.Launch->getConfig()->getArg(2)->getSourceRange(),
            .Instead = "0, " + Text->text().str()}});
  });
}

ArrayRef<Check> launchChecks() {
  static constexpr Check All[] = {
      {"launch-block-too-large", Needs::Host, blockTooLarge},
      {"launch-empty", Needs::Host, emptyShape},
      {"launch-exceeds-bounds", Needs::Device, exceedsBounds},
      {"launch-grid-too-large", Needs::Host, gridTooLarge},
      {"launch-missing-shared-size", Needs::Device, missingSharedSize},
      {"launch-shared-too-large", Needs::Device, sharedTooLarge},
      {"launch-stream-as-size", Needs::Host, streamAsSize},
      {"launch-swapped-shape", Needs::Host, swappedShape}};
  return All;
}

} // namespace curewrite::checks
