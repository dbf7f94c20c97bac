// cu-rewrite run [--on cuda|opencl] [--probe P] PATH...
#include "Probes.h"
#include "Programs.h"
#include "cu-rewrite/Project/CudaProject.h"
#include "cu-rewrite/Toolchain/Build.h"
#include "cu-rewrite/Toolchain/Gpu.h"
#include "cu-rewrite/Toolchain/Process.h"

namespace cl = llvm::cl;

namespace curewrite::tool {
namespace {

enum class Platform { Any, Cuda, OpenCL };

llvm::Expected<int> run(const Invocation &S);

Subcommand Command("run", "Build a program and run it, on CUDA or on OpenCL",
                   run);
Option<Platform>
    On(Command, "on",
       "Where to run (default: CUDA if a GPU is there, else OpenCL)",
       cl::values(clEnumValN(Platform::Cuda, "cuda", "Compile with Clang"),
                  clEnumValN(Platform::OpenCL, "opencl", "Translate first")));
ProgramOptions Program(Command);
ProbeOption Probes(Command);
Option<std::string> Save(Command, "save",
                         "Write the executable here, and do not run it",
                         cl::value_desc("FILE"));

llvm::Expected<int> execute(const Path &Executable) {
  if (Save.empty()) {
    CommandLine Words = splitWords(Program.Arguments);
    Words.insert(Words.begin(), Executable);
    return runProgram(Words);
  }
  copy_file(Executable, realPath(Save.getValue()),
            std::filesystem::copy_options::overwrite_existing);
  return Done;
}

llvm::Expected<int> runOnOpenCL(const Invocation &S) {
  return withTranslation(
      S.Input, S.Env,
      [&](const OpenCLProject &Out,
          const Path &Scratch) -> llvm::Expected<int> {
        auto Sources = chooseProgram(Out.Targets, Out.Sources, Program.Name);
        if (!Sources)
          return Sources.takeError();
        Path Executable = Scratch / "cucl-program";
        if (llvm::Error Error =
                buildOpenCLProgram(Scratch, *Sources, Executable, S.Env)) {
          // The same fault is easier to act on at the user's
          // own line.
          if (!report(validateHostCode(Out, Scratch, S.Env)))
            return Error;
          consumeError(std::move(Error));
          return Findings;
        }
        setenv("CUCL_VERBOSE", "1", 0);
        return execute(Executable);
      });
}

llvm::Expected<int> runOnCuda(const Invocation &S,
                              const std::optional<std::string> &Gpu) {
  if (!Gpu && Save.empty())
    return failure(
        "no NVIDIA GPU found; use '--on opencl' to run on another device");
  CudaProject Cuda =
      prepareCudaBuild(S.Input, Save.empty() ? Gpu : std::nullopt, S.Env);
  if (report(Cuda.CompileErrors))
    return BadInput;

  auto Sources = chooseProgram(Cuda.Targets, Cuda.Sources, Program.Name);
  if (!Sources)
    return Sources.takeError();
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Path Executable = Scratch->path() / "program";
  if (llvm::Error Error = buildCudaProgram(*Sources, Executable, S.Env))
    return Error;
  return execute(Executable);
}

llvm::Expected<int> runAsItIs(const Invocation &S) {
  std::optional<std::string> Gpu =
      On == Platform::OpenCL ? std::nullopt : findCudaGpu();
  return Gpu || On == Platform::Cuda ? runOnCuda(S, Gpu) : runOnOpenCL(S);
}

llvm::Expected<int> run(const Invocation &S) {
  if (!Save.empty() &&
      llvm::is_contained(
          llvm::map_range(S.Input.Sources, std::mem_fn(&CompileCommand::File)),
          realPath(Save.getValue())))
    return failure("--save would replace the input " + Save);
  if (!Probes.isGiven())
    return runAsItIs(S);
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  auto Copy = Probes.apply(S, Scratch->path());
  if (!Copy)
    return Copy.takeError();
  return runAsItIs({S.Operand, S.Request, std::move(*Copy), S.Env});
}

} // namespace
} // namespace curewrite::tool
