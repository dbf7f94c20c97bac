// Where nvcc's language differs from Clang's CUDA, and how a parse follows
// nvcc.
#pragma once

#include "Respelling.h"
#include "cu-rewrite/Support/Diagnostic.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Sema/SemaConsumer.h"

namespace curewrite {

/// Collects the errors that nvcc would give too, and makes Clang forget the
/// others, so that it goes on to generate code.
class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(Diagnostics &Errors) : Errors(Errors) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Set while CUDA is parsed.
  clang::Sema *Parser = nullptr;
  /// The `__shared__` that Clang has just refused on an `extern` object, and
  /// the
  /// `__device__` on a local variable.
  clang::SourceLocation RefusedShared, RefusedDevice;
  Diagnostics HostCalls;
  /// An error was left for the other side's parse to judge.
  bool ForgaveOtherSide = false;
  /// What a second parse must read in another way.
  ClearedArrays Arrays;

  void addError(Diagnostic Error) { Errors.push_back(std::move(Error)); }

private:
  bool isTolerated(const clang::Diagnostic &Info);
  const clang::FunctionDecl *currentFunction() const;
  bool isInOtherSidesCode() const;
  void noteClearedArray(const clang::Diagnostic &Info);
  void forgetError();

  Diagnostics &Errors;
  bool InError = false, IsOverloadFailure = false, IsInUserCode = false;
};

/// Gives each declaration the meaning that nvcc gives it, before Clang checks
/// it. It must come before a consumer that generates code.
std::unique_ptr<clang::ASTConsumer> dialectConsumer(ErrorCollector &Collector);

} // namespace curewrite
