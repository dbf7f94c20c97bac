// cu-rewrite migrate --to opencl|cuda13|hip PATH...
#include "Programs.h"
#include "Rewriting.h"
#include "cu-rewrite/Project/MigrateProject.h"
#include "cu-rewrite/Project/OpenCLReport.h"
#include "cu-rewrite/Support/Wording.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

enum class Goal { OpenCL, Cuda13, Hip };

llvm::Expected<int> migrate(const Invocation &S);

Subcommand Command("migrate",
                   "Migrate a file or a project to OpenCL, CUDA 13 or HIP",
                   migrate, Reading::InContext);
Option<Goal>
    To(Command, "to", "What to migrate to", cl::Required,
       cl::values(clEnumValN(Goal::OpenCL, "opencl",
                             "A CMake project of OpenCL C and plain C++"),
                  clEnumValN(Goal::Cuda13, "cuda13",
                             "The same code without what CUDA 13 lacks"),
                  clEnumValN(Goal::Hip, "hip", "The same code for AMD's HIP")));
Option<bool>
    KeepCompatible(Command, "keep-compatible",
                   "With --to cuda13, write code that builds with CUDA 12 too");
RewriteOptions Output(Command);

llvm::Expected<int> toOpenCL(const Invocation &S) {
  Path Folder = Output.outputFolder();
  if (Folder.empty() != Output.isSurvey() || Output.writesInPlace() ||
      Output.printsDiff() || Output.isSharded() || Output.exportsFixes())
    return failure("'migrate --to opencl' writes a new project; say where with "
                   "-o DIR, or only look with --survey");
  ProjectRequest Request = S.Request;
  Request.InContext = false;
  auto Input = discoverProject(Request);
  if (!Input)
    return Input.takeError();
  auto Tell = [&](const OpenCLProject &Out, const Diagnostics &Left,
                  bool IsWritten = false) {
    if (!Output.writesReports())
      return llvm::Error(llvm::Error::success());
    TreeReport Report = reportOn(*Input, Out, Left);
    Report.IsApplied = IsWritten;
    return Output.writeReports(Report);
  };
  return withTranslation(
      *Input, S.Env,
      [&](const OpenCLProject &Out,
          const Path &Scratch) -> llvm::Expected<int> {
        Diagnostics Left = validateHostCode(Out, Scratch, S.Env);
        bool Fails = report(Left), Writes = !Fails && !Output.isSurvey();
        if (Writes)
          if (llvm::Error Error = writeProject(Out, *Input, Folder))
            return Error;
        if (llvm::Error Error = Tell(Out, Left, Writes))
          return Error;
        if (!Writes)
          return Fails ? Findings : Done;
        llvm::errs() << "cu-rewrite: wrote "
                     << counted(Out.KernelCount, "kernel")
                     << " and the host code to " << Folder.string()
                     << "; build it there with CMake\n";
        return Done;
      },
      Tell);
}

llvm::Expected<int> migrate(const Invocation &S) {
  if (KeepCompatible && To != Goal::Cuda13)
    return failure("--keep-compatible goes with --to cuda13");
  if (To == Goal::OpenCL)
    return toOpenCL(S);

  bool ToHip = To == Goal::Hip;
  std::string Title = ToHip ? "migrate --to hip" : "migrate --to cuda13";
  if (llvm::Error Error = S.Env.Cuda.require(Title))
    return Error;
  auto Plan = Migration::load({ToHip ? Destination::Hip : Destination::Cuda13,
                               KeepCompatible, S.Env.Cuda});
  if (!Plan)
    return Plan.takeError();
  auto Found = Output.analyze(S, analyzerFor(*Plan));
  if (!Found)
    return Found.takeError();
  if (llvm::Error Error = completeMigration(*Plan, S.Input, *Found))
    return Error;
  // For HIP, a warning is about code that did migrate.
  auto Result = Output.deliver(
      S, std::move(*Found),
      {.Title = Title, .FailsAt = ToHip ? Severity::Error : Severity::Warning});
  if (!Result)
    return Result.takeError();
  return Output.conclude(*Result);
}

} // namespace
} // namespace curewrite::tool
