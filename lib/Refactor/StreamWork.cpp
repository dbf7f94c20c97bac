#include "StreamWork.h"

using namespace clang;

namespace curewrite::refactor {
namespace {

using Kind = StreamWork::Kind;

/// A call that has a twin whose name ends in `Async`.
struct BlockingCall {
  StringRef Name;
  /// The values of the last arguments, where they can be left out.
  std::vector<std::string> Defaults;
  unsigned Arguments;
  /// Which argument is the direction, if one is.
  std::optional<unsigned> Direction;
};

const BlockingCall BlockingCalls[] = {
    {"cudaMemcpy", {}, 4, 3},
    {"cudaMemcpy2D", {}, 7, 6},
    {"cudaMemcpy2DFromArray", {}, 8, 7},
    {"cudaMemcpy2DToArray", {}, 8, 7},
    {"cudaMemcpy3D", {}, 1},
    {"cudaMemcpy3DPeer", {}, 1},
    {"cudaMemcpyPeer", {}, 5},
    {"cudaMemcpyFromSymbol", {"0", "cudaMemcpyDeviceToHost"}, 5, 4},
    {"cudaMemcpyToSymbol", {"0", "cudaMemcpyHostToDevice"}, 5, 4},
    {"cudaMemset", {}, 3},
    {"cudaMemset2D", {}, 5},
    {"cudaMemset3D", {}, 3},
};

/// The values of `cudaMemcpyKind`, and of `cudaStreamNonBlocking`.
constexpr int64_t HostToDevice = 1, DeviceToDevice = 3, NonBlocking = 1;

/// `cudaStreamLegacy` is the number 1.
bool isDefaultStream(const Expr &Stream) {
  const Expr *E = Stream.IgnoreParenCasts();
  const auto *Number = dyn_cast<IntegerLiteral>(E);
  return isa<CXXNullPtrLiteralExpr, GNUNullExpr>(E) ||
         (Number && Number->getValue().ule(1));
}

StreamWork withStream(const Expr *Stream) {
  return {!Stream || isDefaultStream(*Stream) ? Kind::OnDefault : Kind::OnOther,
          Stream};
}

StreamWork blockingWork(const BlockingCall &Known, const CallExpr &Call,
                        const ASTContext &Context) {
  StreamWork Work{Kind::Blocking};
  unsigned Given = writtenArguments(Call);
  size_t Left =
      std::min<size_t>(Known.Arguments - std::min(Given, Known.Arguments),
                       Known.Defaults.size());
  llvm::append_range(Work.Missing, ArrayRef(Known.Defaults).take_back(Left));
  std::optional<int64_t> Direction;
  if (Known.Direction && *Known.Direction < Given)
    Direction = constantOf(*Call.getArg(*Known.Direction), Context);
  else if (Known.Name == "cudaMemcpyToSymbol")
    Direction = HostToDevice;
  // A copy within the device, and a fill of its memory, return at once anyway.
  Work.Waits =
      Known.Name.starts_with("cudaMemcpy") && Direction != DeviceToDevice;
  Work.OnlyReadsHost = Direction == HostToDevice;
  return Work;
}

const FunctionDecl *calleeOf(const CallExpr &Call) {
  const auto *Open =
      dyn_cast<OverloadExpr>(Call.getCallee()->IgnoreParenImpCasts());
  if (!Open)
    return Call.getDirectCallee();
  for (const NamedDecl *Each : Open->decls())
    if (const FunctionDecl *Function =
            Each->getUnderlyingDecl()->getAsFunction();
        Function && Function->getMinRequiredArguments() <= Call.getNumArgs() &&
        Call.getNumArgs() <= Function->getNumParams())
      return Function;
  return nullptr;
}

/// A library's call that may run on the device, on a stream that it was given
/// some other way or on the default one.
bool mayUseDevice(StringRef Name, const CallExpr &Call) {
  if (Name.starts_with("thrust::"))
    return Name.count(':') == 2 && Call.getNumArgs() > 1 &&
           !Name.starts_with("thrust::make_") && !Name.contains("operator") &&
           !llvm::is_contained({"thrust::min", "thrust::max", "thrust::swap"},
                               Name);
  bool IsLibrary = llvm::any_of(
      std::array{"cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn",
                 "npp", "cudaMemcpy", "cuMemcpy", "cuMemset"},
      [&](StringRef Start) { return Name.starts_with(Start); });
  return IsLibrary &&
         llvm::none_of(
             std::array{"Create", "Destroy", "Error", "Status", "Plan"},
             [&](StringRef Word) { return Name.contains(Word); });
}

} // namespace

std::string calleeName(const CallExpr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  return Callee ? ruleName(*Callee) : "";
}

bool makesNonBlockingStream(const CallExpr &Call, ASTContext &Context) {
  std::string Name = calleeName(Call);
  return llvm::is_contained({"cudaStreamCreateWithFlags",
                             "cudaStreamCreateWithPriority", "cuStreamCreate"},
                            StringRef(Name)) &&
         Call.getNumArgs() > 1 &&
         (constantOf(*Call.getArg(1), Context).value_or(NonBlocking) &
          NonBlocking);
}

StreamWork streamWorkOf(const CallExpr &Call, ASTContext &Context) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    unsigned Parts = writtenArguments(*Launch->getConfig());
    StreamWork Work =
        withStream(Parts == 4 ? Launch->getConfig()->getArg(3) : nullptr);
    if (Parts < 3)
      Work.Missing = {"0"};
    return Work;
  }
  const FunctionDecl *Callee = calleeOf(Call);
  std::string Name = calleeName(Call);
  if (!Callee || Name == "__cudaPushCallConfiguration" ||
      Name == "cudaStreamDestroy" ||
      StringRef(Name).starts_with("cudaStreamGet"))
    return {};
  bool IsLibrary = !isUserCode(*Callee->getCanonicalDecl());
  for (const BlockingCall &Known : BlockingCalls)
    if (IsLibrary && Known.Name == Name)
      return blockingWork(Known, Call, Context);

  unsigned Given = writtenArguments(Call),
           First = isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
  for (auto [Index, Parameter] : llvm::enumerate(Callee->parameters())) {
    if (!isStreamType(Parameter->getType()) ||
        Parameter->getType()->isReferenceType())
      continue;
    if (Index + First < Given)
      return withStream(Call.getArg(Index + First));
    StreamWork Work = withStream(nullptr);
    if (Name == "cudaLaunchKernel" && Index == Given + 1)
      Work.Missing = {"0"};
    else if (Index + First > Given)
      Work.Is = Kind::Stuck;
    return Work;
  }
  return {IsLibrary && mayUseDevice(Name, Call) ? Kind::Stuck : Kind::None};
}

} // namespace curewrite::refactor
