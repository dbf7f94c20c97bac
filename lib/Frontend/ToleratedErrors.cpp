#include "Dialect.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace curewrite {

static constexpr size_t MaxErrors = 20;

/// nvcc checks a call's execution space only in the pass that compiles the
/// caller, so an annotation may be missing in the other.
bool ErrorCollector::isInOtherSidesCode() const {
  if (!Parser)
    return false;
  CUDAFunctionTarget Target = Parser->CUDA().IdentifyTarget(
      Parser->getCurFunctionDecl(/*AllowLambda=*/false));
  if (Parser->getLangOpts().CUDAIsDevice)
    return Target == CUDAFunctionTarget::Host &&
           Parser->getCurFunctionDecl(false);
  return Target == CUDAFunctionTarget::Device ||
         Target == CUDAFunctionTarget::Global;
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
  case diag::err_ref_bad_target:
    return isInOtherSidesCode();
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
    IsOverloadFailure = InError && isInOtherSidesCode();
    if (InError && isTolerated(Info))
      forgetError();
  } else if (InError && IsOverloadFailure &&
             Info.getID() == diag::note_ovl_candidate_bad_target) {
    Errors.pop_back();
    forgetError();
  }
  if (!InError || Info.getID() == diag::note_pragma_attribute_applied_decl_here)
    return;

  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  Diagnostic D = Info.hasSourceManager()
                     ? errorAt(Info.getSourceManager(), Info.getLocation(),
                               Text, IsNote ? "" : "compile-error")
                     : Diagnostic{.Message = Text.c_str()};
  if (IsNote)
    D.Level = Severity::Note;
  (IsNote ? Errors.back().Notes : Errors).push_back(std::move(D));
}

} // namespace curewrite
