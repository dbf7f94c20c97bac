// Parses a file as nvcc would, for its host side or its device side.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Command/Toolkit.h"
#include "cu-rewrite/Frontend/SourceLog.h"
#include "cu-rewrite/Support/Cache.h"
#include "cu-rewrite/Support/Diagnostic.h"

namespace clang {
class ASTContext;
class CompilerInstance;
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace curewrite {

enum class Side { Host, Device };

/// A finished parse. Its AST lives as long as this object.
class ParsedFile {
public:
  explicit ParsedFile(std::shared_ptr<clang::CompilerInvocation> Invocation);
  ~ParsedFile();

  /// False if Clang could not even start, in which case there is no AST.
  bool started() const { return Started; }
  const Diagnostics &errors() const { return Errors; }

  clang::ASTContext &context() const;
  const clang::SourceManager &sources() const;
  clang::Preprocessor &preprocessor() const;
  const SourceLog &log() const { return Log; }

private:
  Diagnostics Errors;
  SourceLog Log;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Action;
  bool Started = false;
};

/// What all parses of one run share.
struct Environment {
  Toolkit Cuda;
  Cache Store;
  /// 0 for all cores.
  unsigned Jobs = 0;
};

llvm::Expected<std::unique_ptr<ParsedFile>>
parse(const CompileCommand &Command, Side Which, const Environment &Env);

/// Null if the file does not compile; \p Errors then has the reasons.
std::unique_ptr<ParsedFile> parseOrReport(const CompileCommand &Command,
                                          Side Which, const Environment &Env,
                                          Diagnostics &Errors);

} // namespace curewrite
