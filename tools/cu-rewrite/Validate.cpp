// cu-rewrite validate ORIGINAL REWRITTEN
#include "Programs.h"
#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Project/CudaProject.h"
#include "cu-rewrite/Project/ProbedProject.h"
#include "cu-rewrite/Project/Validation.h"
#include "cu-rewrite/Toolchain/Build.h"
#include "cu-rewrite/Toolchain/Gpu.h"
#include "cu-rewrite/Toolchain/HipCompiler.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

llvm::Expected<int> validate(const Invocation &S);

Subcommand Command("validate",
                   "Compile, run and compare a program and its rewrite",
                   validate, Reading::ByItself, "ORIGINAL");
ProgramOptions Program(Command);
Option<double>
    Tolerance(Command, "tolerance",
              "By what share two decimal fractions may differ (default: 1e-5)",
              cl::init(1e-5), cl::value_desc("X"));
Option<double>
    AbsoluteTolerance(Command, "absolute-tolerance",
                      "By how much they may differ, however small they are",
                      cl::value_desc("X"));
cl::list<std::string> Ignored("ignore", cl::value_desc("REGEX"),
                              cl::desc("Leave out the lines that match"),
                              cl::sub(Command), cl::cat(category()));
Option<unsigned> Timeout(Command, "timeout",
                         "For each run (default: 600; 0 for none)",
                         cl::init(600), cl::value_desc("SECONDS"));
Option<std::string>
    Bundle(Command, "bundle",
           "Write a folder that does the run on another machine",
           cl::value_desc("DIR"));

Option<bool> Trace(Command, "trace",
                   "Compare the kernels' buffers after each launch, "
                   "and name the first that differs");
Option<std::string>
    AmdGpu(Command, "offload-arch",
           "The AMD GPU that HIP is compiled for (default: gfx90a)",
           cl::init("gfx90a"), cl::value_desc("GPU"));

class Validation {
public:
  Validation(const Invocation &S, const Path &Scratch)
      : S(S), Scratch(Scratch), OriginalProgram(Scratch / "original"),
        RewrittenProgram(Scratch / "rewritten"),
        Written(realPath(S.Request.Paths[0])),
        IsOpenCL(isWrittenProject(Written)),
        Gpu(Bundle.empty() ? findCudaGpu() : std::nullopt) {}

  llvm::Expected<int> run() {
    if (llvm::Error Error = discover())
      return Error;
    if (llvm::any_of(Rewritten.Sources,
                     [](const CompileCommand &Source) {
                       return isHipSource(Source.File);
                     }) &&
        llvm::none_of(Original.Sources, [](const CompileCommand &Source) {
          return isHipSource(Source.File);
        }))
      return validateHip();
    if (Trace)
      if (llvm::Error Error = addTrace())
        return Error;
    if (llvm::Error Error = buildCuda(Original, OriginalProgram))
      return Error;
    if (llvm::Error Error =
            IsOpenCL ? buildOpenCL() : buildCuda(Rewritten, RewrittenProgram))
      return Error;
    llvm::outs() << "compiled: both, through Clang to PTX and through ptxas\n";
    if (!exists(OriginalProgram) || !exists(RewrittenProgram))
      return stopAtCompiled("there is no 'main' to run");

    CommandLine Options = comparisonOptions();
    if (Gpu || !Bundle.empty())
      Options.emplace_back("--needs-gpu");
    else if (IsOpenCL)
      Options.emplace_back("--not-independent");
    if (!Bundle.empty()) {
      if (llvm::Error Error =
              writeBundle(Bundle.getValue(), OriginalProgram, RewrittenProgram,
                          Options, splitWords(Program.Arguments)))
        return Error;
      return stopAtCompiled("for the rest, start " + Bundle +
                            "/run on a machine with a GPU");
    }
    if (!Gpu && (!translate(Original, OriginalProgram) ||
                 (!IsOpenCL && !translate(Rewritten, RewrittenProgram))))
      return stopAtCompiled("nothing ran: there is no NVIDIA GPU, and the code "
                            "does not translate to OpenCL; use --bundle");

    Options.insert(Options.begin(), compareProgram());
    llvm::append_values(Options, "--", OriginalProgram, RewrittenProgram);
    llvm::append_range(Options, splitWords(Program.Arguments));
    llvm::outs().flush();
    return runProgram(Options);
  }

private:
  static int stopAtCompiled(const llvm::Twine &Reason) {
    llvm::outs() << "level reached: compiled (" << Reason << ")\n";
    return Done;
  }

  llvm::Error addTrace() {
    for (Project *P : {&Original, &Rewritten}) {
      if (P->Sources.empty())
        continue;
      Diagnostics Skipped;
      Path Folder =
          Scratch / "traced" / (P == &Original ? "original" : "rewritten");
      if (llvm::Error Error =
              probedCopy(*P, {instrument::Trace}, S.Env, Folder, Skipped)
                  .moveInto(*P))
        return Error;
      report(Skipped);
    }
    return llvm::Error::success();
  }

  /// The original is only parsed: it may be for a CUDA that is not installed.
  llvm::Expected<int> validateHip() {
    if (!Bundle.empty())
      return failure("HIP is compiled and not run, so there is no bundle");
    for (CompileCommand &Source : Original.Sources)
      Source.Options.DeclaresRemoved = true;
    Diagnostics Errors =
        forEachParse(Original, S.Env, [](size_t, Side, const ParsedFile &) {});
    if (hasErrors(Errors))
      return failure(std::move(Errors));
    if (llvm::Error Error = compileHip(Rewritten.Sources, AmdGpu, S.Env.Jobs))
      return Error;
    llvm::outs() << "compiled: the HIP source, through Clang for " << AmdGpu
                 << " and the host\n";
    return stopAtCompiled("HIP is not linked or run");
  }

  static CommandLine comparisonOptions() {
    CommandLine Options = {
        llvm::formatv("--tolerance={0:e}", Tolerance.getValue()),
        llvm::formatv("--absolute-tolerance={0:e}",
                      AbsoluteTolerance.getValue()),
        "--timeout=" + std::to_string(Timeout)};
    for (const std::string &Pattern : Ignored)
      Options.push_back("--ignore=" + Pattern);
    return Options;
  }

  llvm::Error discover() {
    ProjectRequest Request = S.Request;
    Request.Paths = {S.Operand};
    if (llvm::Error Error = discoverProject(Request).moveInto(Original))
      return Error;
    report(Original.Warnings);
    if (IsOpenCL)
      return llvm::Error::success();
    Request.Paths = S.Request.Paths;
    Request.Database.clear();
    if (llvm::Error Error = discoverProject(Request).moveInto(Rewritten))
      return Error;
    inheritFlags(Original, Rewritten);
    return llvm::Error::success();
  }

  /// A program's name may be that of its folder, which differs between the two.
  static std::string wantedOf(llvm::ArrayRef<Target> Targets) {
    return Targets.size() == 1 ? "" : Program.Name.getValue();
  }

  llvm::Error buildCuda(const Project &P, const Path &Executable) {
    CudaProject Cuda = prepareCudaBuild(P, Gpu, S.Env);
    if (!Cuda.CompileErrors.empty())
      return failure(std::move(Cuda.CompileErrors));
    if (llvm::all_of(Cuda.Targets, std::mem_fn(&Target::IsLibrary)))
      return buildCudaProgram(Cuda.Sources, std::nullopt, S.Env);
    auto Sources =
        chooseProgram(Cuda.Targets, Cuda.Sources, wantedOf(Cuda.Targets));
    return Sources ? buildCudaProgram(*Sources, Executable, S.Env)
                   : Sources.takeError();
  }

  llvm::Error buildOpenCL() {
    if (llvm::Error Error = assembleWrittenProject(Written, S.Env))
      return Error;
    auto Programs =
        buildWrittenProject(Written, Scratch / "build", Trace, S.Env);
    if (!Programs || Programs->empty())
      return Programs.takeError();
    std::vector<std::string> Names;
    for (const Path &File : *Programs)
      Names.push_back(File.filename());
    auto Name =
        chooseName(Names, Names.size() == 1 ? "" : Program.Name.getValue());
    if (Name)
      rename(Programs->front().parent_path() / *Name, RewrittenProgram);
    return Name.takeError();
  }

  /// With no GPU, a CUDA program can still run as its translation.
  bool translate(const Project &P, const Path &Executable) const {
    auto Out = llvm::expectedToOptional(translateToOpenCL(P, S.Env));
    if (!Out || !Out->CompileErrors.empty() || !Out->TranslationErrors.empty())
      return false;
    Path Folder = Executable.string() + "-opencl";
    auto Sources = llvm::expectedToOptional(
        chooseProgram(Out->Targets, Out->Sources, wantedOf(Out->Targets)));
    return Sources && !errorToBool(writeSources(*Out, Folder)) &&
           !errorToBool(
               buildOpenCLProgram(Folder, *Sources, Executable, S.Env));
  }

  const Invocation &S;
  Path Scratch, OriginalProgram, RewrittenProgram, Written;
  bool IsOpenCL;
  std::optional<std::string> Gpu;
  Project Original, Rewritten;
};

llvm::Expected<int> validate(const Invocation &S) {
  if (S.Request.Paths.size() != 1)
    return failure("give two paths: the original and the rewritten program");
  for (const std::string &Pattern : Ignored)
    if (std::string Reason; !llvm::Regex(Pattern).isValid(Reason))
      return failure("--ignore '" + Pattern + "': " + Reason);
  if (!(Tolerance >= 0 && AbsoluteTolerance >= 0))
    return failure("a tolerance cannot be negative");
  if (llvm::Error Error = S.Env.Cuda.require("validate"))
    return Error;
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  return Validation(S, Scratch->path()).run();
}

} // namespace
} // namespace curewrite::tool
