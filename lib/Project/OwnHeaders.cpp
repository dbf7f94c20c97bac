#include "OwnHeaders.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {

/// The name that the error points at, with its qualifiers.
static std::string nameAt(const Diagnostic &Error) {
  auto InName = [](char C) { return llvm::isAlnum(C) || C == '_' || C == ':'; };
  StringRef Line = Error.SourceLine;
  size_t Begin = std::min<size_t>(Error.Column - 1, Line.size());
  while (Begin > 0 && InName(Line[Begin - 1]))
    --Begin;
  return Line.drop_front(Begin).take_while(InName).trim(':').str();
}

static Diagnostic asUnsupported(const Diagnostic &Error, const Toolkit &Own,
                                const OpenCLRules &Rules) {
  Diagnostic Result = Error;
  Result.Name = "opencl-unsupported";
  Result.Notes.resize(macroUseOf(Error) ? 1 : 0);
  StringRef Said = Error.Message;
  bool IsMissing = Said.contains("undeclared") ||
                   Said.contains("unknown type") ||
                   (Said.starts_with("no ") && Said.contains(" named "));
  if (IsMissing && !Own.owns(Error.File)) {
    Result.Message = Rules.refusal(nameAt(Error));
    return Result;
  }
  // An error inside a library is told where the user's code led to it.
  for (const Diagnostic &Note : Error.Notes)
    if (Own.owns(Result.File) && !Note.File.empty() && !Own.owns(Note.File))
      std::tie(Result.File, Result.Line, Result.Column, Result.SourceLine) =
          std::tie(Note.File, Note.Line, Note.Column, Note.SourceLine);
  Result.Message =
      "cannot translate this use of CUDA, which the support library lacks: " +
      Error.Message;
  return Result;
}

/// An error in one of the toolkit's headers is told at the user's #include.
static Diagnostic atInclude(const Diagnostic &Error,
                            const ParsedFile &WithToolkit,
                            const OpenCLRules &Rules) {
  const clang::SourceManager &SM = WithToolkit.sources();
  auto Header = SM.getFileManager().getOptionalFileRef(Error.File);
  clang::SourceLocation Place =
      Header ? SM.getIncludeLoc(SM.translateFile(*Header))
             : clang::SourceLocation();
  for (; Place.isValid(); Place = SM.getIncludeLoc(SM.getFileID(Place)))
    if (!SM.isInSystemHeader(Place))
      return errorAt(SM, Place,
                     Rules.refusal(Path(Error.File).filename().string()),
                     Error.Name);
  return Error;
}

std::unique_ptr<ParsedFile> parseForTranslation(const CompileCommand &Source,
                                                Side Which,
                                                const Environment &Env,
                                                const OpenCLRules &Rules,
                                                ParseErrors &Errors) {
  Environment Own = Env;
  Own.Cuda.UsesOwnHeaders = true;
  Diagnostics Found;
  if (auto Parsed = parseOrReport(Source, Which, Own, Found))
    return Parsed;
  if (!Env.Cuda.isInstalled()) {
    llvm::append_range(Errors.Compile, Found);
  } else if (auto WithToolkit =
                 parseOrReport(Source, Which, Env, Errors.Compile)) {
    // One error a line is enough: a call and its enumerators have one cause.
    std::set<std::pair<std::string, unsigned>> Lines;
    for (const Diagnostic &Error : Found) {
      Diagnostic D = asUnsupported(Error, Own.Cuda, Rules);
      if (Own.Cuda.owns(D.File))
        D = atInclude(D, *WithToolkit, Rules);
      if (Lines.emplace(D.File, D.Line).second)
        Errors.Unsupported.push_back(std::move(D));
    }
  }
  return nullptr;
}

} // namespace curewrite
