// Parses a file as nvcc would, for its host side or its device side.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"
#include "cu-rewrite/Command/Toolkit.h"
#include "cu-rewrite/Frontend/SourceLog.h"
#include "cu-rewrite/Support/Cache.h"
#include "cu-rewrite/Support/Diagnostic.h"

namespace clang {
class ASTContext;
class CodeGenerator;
class CompilerInstance;
class CompilerInvocation;

class FrontendAction;
} // namespace clang

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace curewrite {

enum class Side { Host, Device };

/// In a parse, it stands for the single `%` that inline PTX has before a
/// register's name.
inline constexpr char LoneRegisterSign = '`';

/// Asks a parse for LLVM IR too.
struct Generation {
  llvm::LLVMContext &Context;
  /// Such as `sm_90`.
  std::string Architecture;
  /// More arguments for Clang.
  std::vector<std::string> Arguments;
};

/// A finished parse. Its AST lives as long as this object.
class ParsedFile {
public:
  /// The front end's own.
  struct Details;

  ParsedFile(const clang::CompilerInvocation &Invocation,
             const Generation *Generate, const Details &How);
  ~ParsedFile();

  /// False if Clang could not even start, in which case there is no AST.
  bool started() const { return Started; }
  const Diagnostics &errors() const { return Errors; }
  /// Calls to host functions that are errors only if a kernel reaches them.
  const Diagnostics &hostCalls() const { return HostCalls; }
  /// False if reading the other side would tell nothing new of the user's code.
  bool dependsOnSide() const;

  clang::ASTContext &context() const;
  const clang::SourceManager &sources() const;
  clang::Preprocessor &preprocessor() const;
  const SourceLog &log() const { return Log; }
  /// It holds the IR, if that was asked for.
  clang::CodeGenerator &generator() const { return *Generator; }
  const Details &details() const { return *Made; }

private:
  class Action;

  std::unique_ptr<Details> Made;
  Diagnostics Errors, HostCalls;
  SourceLog Log;
  std::unique_ptr<clang::CompilerInstance> Compiler;
  std::unique_ptr<clang::FrontendAction> Parsing;
  clang::CodeGenerator *Generator = nullptr;
  bool Started = false;
};

/// What all parses of one run share.
struct Environment {
  Toolkit Cuda;
  Cache Store;
  /// 0 for all cores.
  unsigned Jobs = 0;
  /// Text to read in place of a file's, by real path.
  std::map<std::string, std::string> Unsaved;
  /// Whether the system headers that a source includes may be precompiled. The
  /// AST then has more of their declarations than the source can see.
  bool SharesPrefixes = false;
  /// Whether the bodies of system headers' templates stay uninstantiated.
  /// Errors in them go unseen, and so do the user's templates that only they
  /// use.
  bool SkipsLibraryBodies = false;
};

llvm::Expected<std::unique_ptr<ParsedFile>>
parse(const CompileCommand &Command, Side Which, const Environment &Env,
      const Generation *Generate = nullptr);

/// Its errors, with a hint if they may come from a missing toolkit.
Diagnostics errorsOf(const ParsedFile &Parsed, const Toolkit &Cuda);

/// Null if the file does not compile; \p Errors then has the reasons.
std::unique_ptr<ParsedFile> parseOrReport(const CompileCommand &Command,
                                          Side Which, const Environment &Env,
                                          Diagnostics &Errors,
                                          const Generation *Generate = nullptr);

/// Fails with the file's errors if it does not compile.
llvm::Expected<std::unique_ptr<ParsedFile>>
parseOrFail(const CompileCommand &Command, Side Which, const Environment &Env,
            const Generation *Generate = nullptr);

/// Clang's command line for one side, without what to do with the file.
std::vector<std::string> sideArguments(const CompileCommand &Command,
                                       Side Which, const Toolkit &Cuda,
                                       const std::string &Architecture);

} // namespace curewrite
