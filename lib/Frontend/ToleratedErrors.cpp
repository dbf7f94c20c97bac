#include "Dialect.h"

#include "cu-rewrite/Support/Files.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace curewrite {

static constexpr size_t MaxErrors = 20;

const FunctionDecl *ErrorCollector::currentFunction() const {
  return Parser ? Parser->getCurFunctionDecl(/*AllowLambda=*/true) : nullptr;
}

/// nvcc checks a call's execution space only in the pass that compiles the
/// caller, so an annotation may be missing in the other.
bool ErrorCollector::isInOtherSidesCode() const {
  const FunctionDecl *Function = currentFunction();
  if (!Function)
    return false;
  CUDAFunctionTarget Target = Parser->CUDA().IdentifyTarget(Function);
  if (Parser->getLangOpts().CUDAIsDevice)
    return Target == CUDAFunctionTarget::Host;
  return Target == CUDAFunctionTarget::Device ||
         Target == CUDAFunctionTarget::Global;
}

static Diagnostic describe(const clang::Diagnostic &Info, StringRef Name) {
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  return Info.hasSourceManager()
             ? errorAt(Info.getSourceManager(), Info.getLocation(), Text, Name)
             : Diagnostic{.Message = Text.c_str()};
}

/// nvcc only warns of a host function's call in a `__host__ __device__` one.
static bool isHostCallFromBoth(const clang::Diagnostic &Info) {
  enum { CalleeSpace, IsVariable, CallerSpace = 3 };
  auto Is = [&](unsigned Argument, auto Value) {
    return Info.getRawArg(Argument) == static_cast<uint64_t>(Value);
  };
  return Is(CalleeSpace, CUDAFunctionTarget::Host) && Is(IsVariable, false) &&
         Is(CallerSpace, CUDAFunctionTarget::HostDevice);
}

void ErrorCollector::noteClearedArray(const clang::Diagnostic &Info) {
  const SourceManager &SM = Info.getSourceManager();
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Info.getLocation());
  StringRef Text = SM.getBufferData(File), Rest = Text.substr(Offset);
  Rest = Rest.substr(Rest.find_first_of("={;"));
  StringRef Initializer = Rest.take_front(Rest.find('}') + 1);
  if (Initializer.contains('{') &&
      Initializer.trim("={} \t").ltrim("0.").ltrim("fFuUlL").empty())
    for (const char &C : Initializer)
      Arrays.emplace(pathOf(SM, File), &C - Text.data());
}

bool ErrorCollector::isTolerated(const clang::Diagnostic &Info) {
  switch (Info.getID()) {
  // nvcc only warns of an unroll hint that it cannot use, and Clang drops it.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
  case diag::err_requires_positive_value:
    return true;
  case diag::err_cuda_extern_shared:
    RefusedShared = Info.getLocation();
    return true;
  case diag::err_cuda_nonstatic_constdev:
    RefusedDevice = Info.getLocation();
    return true;
  case diag::err_variable_object_no_init:
    noteClearedArray(Info);
    return false;
  case diag::err_ref_bad_target:
    ForgaveOtherSide |= IsInUserCode;
    // Only an error that Clang has put off leaves the call in the AST.
    if (currentFunction() || !isHostCallFromBoth(Info))
      return isInOtherSidesCode();
    HostCalls.push_back(describe(Info, "compile-error"));
    return true;
  // The dialect's own, which have no place.
  case diag::err_pragma_attribute_no_pop_eof:
  case diag::err_alias_is_definition:
    return Info.getLocation().isInvalid();
  default:
    return false;
  }
}

void ErrorCollector::forgetError() {
  InError = false;
  if (Parser && Errors.empty())
    Parser->getDiagnostics().Reset(/*soft=*/true);
}

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const clang::Diagnostic &Info) {
  bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote) {
    InError = Level >= DiagnosticsEngine::Error && Errors.size() < MaxErrors;
    IsInUserCode =
        !Info.hasSourceManager() ||
        !Info.getSourceManager().isInSystemHeader(Info.getLocation());
    IsOverloadFailure = InError && isInOtherSidesCode();
    if (InError && isTolerated(Info))
      forgetError();
  } else if (InError && IsOverloadFailure &&
             Info.getID() == diag::note_ovl_candidate_bad_target) {
    Errors.pop_back();
    ForgaveOtherSide |= IsInUserCode;
    forgetError();
  }
  if (!InError || Info.getID() == diag::note_pragma_attribute_applied_decl_here)
    return;

  Diagnostic D = describe(Info, IsNote ? "" : "compile-error");
  if (IsNote)
    D.Level = Severity::Note;
  (IsNote ? Errors.back().Notes : Errors).push_back(std::move(D));
}

} // namespace curewrite
