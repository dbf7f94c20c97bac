// Compiles what was written, so that a fault of the translator is an error at
// the user's line and not a surprise on their device.
#include "cu-rewrite/Project/OpenCLProject.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/OpenCLCompiler.h"

using llvm::StringRef;

namespace curewrite {

static constexpr StringRef Invalid = "opencl-invalid-output";
static constexpr StringRef Lead = "the translation of this does not compile: ";

static Diagnostic kernelError(const WrittenFile &File, const Path &Place,
                              StringRef ClangOutput) {
  Diagnostic Error{.Message = (Lead + ClangOutput).str()};
  for (StringRef Line : llvm::split(ClangOutput, '\n')) {
    unsigned Number = 0;
    if (!Line.contains("error: ") ||
        !Line.consume_front(Place.string() + ":") ||
        Line.consumeInteger(10, Number))
      continue;
    if (auto After = File.Origins.upper_bound(Number);
        After != File.Origins.begin()) {
      Error = std::prev(After)->second;
      Error.Message = (Lead + Line.split("error: ").second).str();
      llvm::SmallVector<StringRef> Lines;
      StringRef(File.Text).split(Lines, '\n');
      Error.Notes.push_back(
          {.Level = Severity::Note,
           .Message = "it became: " + Lines[Number - 1].trim().str()});
    }
    break;
  }
  Error.Name = Invalid;
  return Error;
}

Diagnostics validateKernels(const OpenCLProject &Out, const Path &Folder,
                            const Environment &Env) {
  std::vector<Path> Names;
  for (const auto &[Name, File] : Out.Files)
    if (!File.Host.empty())
      Names.push_back(Name);
  return gather(Names.size(), Env.Jobs, [&](size_t I) -> Diagnostics {
    Path Source = Folder / Names[I];
    if (llvm::Error Error = checkOpenCL(Source, Env.Cuda))
      return {kernelError(Out.Files.at(Names[I]), Source,
                          toString(std::move(Error)))};
    return {};
  });
}

static Diagnostic atOriginal(const Diagnostic &Error, const OpenCLProject &Out,
                             const Path &Folder) {
  std::string Message = Lead.str() + Error.Message;
  // An error inside a header of the library is told where the user's code led
  // to it.
  Diagnostics Places = {Error};
  llvm::append_range(Places, Error.Notes);
  for (const Diagnostic &Place : Places) {
    auto Found = Out.Files.find(Path(Place.File).lexically_relative(Folder));
    if (Found == Out.Files.end() || Found->second.Original.empty())
      continue;
    const WrittenFile &File = Found->second;
    size_t Offset = offsetOf(Place, File.Text);
    for (const EditedFile &Step : File.Edits)
      Offset = Step.originalOffset(Offset);
    Diagnostic Result = errorAt(File.Original.string(), File.OriginalText,
                                Offset, Message, Invalid);
    Result.Notes.push_back(
        {.Level = Severity::Note,
         .Message = "it became: " + StringRef(Place.SourceLine).trim().str()});
    return Result;
  }
  return {.Message = Message, .Name = Invalid.str()};
}

Diagnostics validateHostCode(const OpenCLProject &Out, const Path &Folder,
                             const Environment &Env) {
  return gather(Out.Sources.size(), Env.Jobs, [&](size_t I) {
    CompileCommand Source = rebased(Out.Sources[I], Folder);
    auto &Dirs = Source.Options.SystemIncludeDirs;
    Dirs.insert(Dirs.begin(), Folder / "cucl/include");
    Diagnostics Errors;
    parseOrReport(Source, Side::Host, Env, Errors);
    for (Diagnostic &Error : Errors)
      Error = atOriginal(Error, Out, Folder);
    return Errors;
  });
}

llvm::Error explainHostFailure(llvm::Error Failure, const OpenCLProject &Out,
                               const Path &Folder, const Environment &Env) {
  Diagnostics Errors = validateHostCode(Out, Folder, Env);
  if (Errors.empty())
    return Failure;
  consumeError(std::move(Failure));
  return failure(std::move(Errors));
}

} // namespace curewrite
