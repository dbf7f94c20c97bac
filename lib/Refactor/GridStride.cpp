#include "Mentions.h"
#include "StrideLoop.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

/// What all parses say of one kernel.
struct Verdict {
  std::optional<Finding> Change;
  Diagnostics Refusals;
  /// Along each axis that has a constant bound, how many elements there are.
  std::array<std::optional<int64_t>, 3> Elements;
  /// Or else which parameter has that number.
  std::array<std::optional<unsigned>, 3> Counts;
  std::string Name;
};

/// A launch whose grid and block the source fixes.
struct FixedLaunch {
  std::string Kernel;
  Diagnostic Place;
  std::array<uint64_t, 3> Threads;
  std::vector<std::optional<int64_t>> Arguments;
};

class GridStride : public Refactoring {
public:
  explicit GridStride(StringRef Name)
      : Function(Name), TakesAll(Name.empty()) {}

  void read(const CompileCommand &, const ParsedFile &Parsed) override {
    if (!TakesAll)
      Function.read(Parsed);
    CudaModel Model = buildModel(Parsed.context());
    for (const FunctionDecl *Each : Model.WrittenFunctions)
      if (Each->doesThisDeclarationHaveABody() &&
          (TakesAll ? isKernel(*Each) && mayBeElementKernel(*Each)
                    : Function.is(*Each)))
        readKernel(*Each, Model, Parsed);
    for (const CUDAKernelCallExpr *Launch : Model.Launches)
      readLaunch(*Launch, Parsed.context());
  }

  llvm::Expected<FindingList> finish(const FileTexts &) override {
    if (llvm::Error Error =
            TakesAll ? llvm::Error::success() : Function.requireFound())
      return Error;
    if (!TakesAll && Verdicts.empty())
      return failure("these sources do not define '" + Function.name() + "'");
    FindingList Found;
    for (Verdict &Each : llvm::make_second_range(Verdicts)) {
      checkLaunches(Each);
      if (Each.Refusals.empty())
        Found.push_back(*Each.Change);
      for (Diagnostic &Reason : Each.Refusals) {
        Reason.Level = TakesAll ? Severity::Warning : Severity::Error;
        Reason.Message =
            "'" + Each.Name + "' is left as it is: " + Reason.Message;
        Found.push_back({Reason});
      }
    }
    return Found;
  }

  bool concerns(StringRef Text) const override {
    return !TakesAll && Function.isSpelledIn(Text);
  }
  bool isAllOrNothing() const override { return !TakesAll; }

private:
  void readKernel(const FunctionDecl &Kernel, const CudaModel &Model,
                  const ParsedFile &Parsed) {
    Diagnostic Place = errorAt(Parsed.sources(), Kernel.getLocation(), "", "");
    Verdict &Own = Verdicts[{Place.File, Place.Line, Place.Column}];
    Own.Name = ruleName(Kernel);
    auto Edits = editsFor(Kernel, Model, Parsed, Own);
    if (!Edits)
      return llvm::append_range(Own.Refusals, diagnosticsOf(Edits.takeError()));
    if (Own.Change && Own.Change->Repair->Edits != *Edits)
      Own.Refusals =
          diagnosticsOf(refusalAt(Kernel, Kernel.getLocation(),
                                  "other files compile it in another way"));
    Own.Change = change(Parsed.sources(), Kernel.getLocation(),
                        "make '" + Own.Name + "' loop over the grid", *Edits);
  }

  static llvm::Expected<std::vector<Edit>> editsFor(const FunctionDecl &Kernel,
                                                    const CudaModel &Model,
                                                    const ParsedFile &Parsed,
                                                    Verdict &Own) {
    if (!isKernel(Kernel))
      return refusalAt(Kernel, Kernel.getLocation(), "it is no kernel");
    if (!inactiveCode(Kernel.getSourceRange(), Parsed).empty())
      return refusalAt(Kernel, Kernel.getLocation(),
                       "this build leaves a part of it out");
    auto Form = readElementKernel(Kernel);
    if (!Form)
      return Form.takeError();
    std::vector<const FunctionDecl *> Instances;
    llvm::copy_if(Model.Kernels, std::back_inserter(Instances),
                  [&](const FunctionDecl *Each) {
                    return Each->getTemplateInstantiationPattern() == &Kernel;
                  });
    if (llvm::Error Error = checkRepeatable(*Form, Kernel, Instances))
      return Error;
    for (const Axis &Along : Form->Axes) {
      Own.Elements[Along.Name - 'x'] =
          constantOf(*Along.Bound, Parsed.context());
      const auto *Name =
          dyn_cast<DeclRefExpr>(Along.Bound->IgnoreParenImpCasts());
      if (const auto *Parameter =
              Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr)
        Own.Counts[Along.Name - 'x'] = Parameter->getFunctionScopeIndex();
    }
    return strideLoopEdits(*Form, Kernel);
  }

  void readLaunch(const CUDAKernelCallExpr &Launch, ASTContext &Context) {
    auto Grid = constantShape(Launch, LaunchPart::Grid, Context),
         Block = constantShape(Launch, LaunchPart::Block, Context);
    if (!Grid || !Block || !Launch.getDirectCallee())
      return;
    FixedLaunch Fixed{
        ruleName(*Launch.getDirectCallee()),
        errorAt(Context.getSourceManager(), Launch.getBeginLoc(), "", "")};
    for (auto [Threads, Blocks, Size] : llvm::zip(Fixed.Threads, *Grid, *Block))
      Threads = Blocks * Size;
    for (const Expr *Argument : Launch.arguments())
      Fixed.Arguments.push_back(constantOf(*Argument, Context));
    Launches.push_back(std::move(Fixed));
  }

  /// The loop reaches all elements, whether or not the launch did.
  void checkLaunches(Verdict &Kernel) const {
    for (const FixedLaunch &Launch : Launches)
      for (auto [Threads, Elements, Count] :
           llvm::zip(Launch.Threads, Kernel.Elements, Kernel.Counts)) {
        auto Wanted = Count && *Count < Launch.Arguments.size()
                          ? Launch.Arguments[*Count]
                          : Elements;
        if (Launch.Kernel != Kernel.Name ||
            Wanted.value_or(0) <= static_cast<int64_t>(Threads))
          continue;
        Kernel.Refusals.push_back(Launch.Place);
        Kernel.Refusals.back().Message =
            llvm::formatv("this launch reaches only {0} of {1} elements, and "
                          "the loop would reach all",
                          Threads, *Wanted);
      }
  }

  NamedFunction Function;
  bool TakesAll;
  std::map<std::tuple<std::string, unsigned, unsigned>, Verdict> Verdicts;
  std::vector<FixedLaunch> Launches;
};

} // namespace

Made gridStride(StringRef Kernel) {
  return std::make_unique<GridStride>(Kernel);
}

} // namespace curewrite::refactor
