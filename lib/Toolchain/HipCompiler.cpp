#include "cu-rewrite/Toolchain/HipCompiler.h"

#include "cu-rewrite/Command/ClangCommand.h"
#include "cu-rewrite/Frontend/IncludeLines.h"
#include "cu-rewrite/Support/Installation.h"
#include "cu-rewrite/Support/Parallel.h"
#include "cu-rewrite/Toolchain/Process.h"

#include "llvm/Support/Process.h"

namespace curewrite {

bool isHipSource(const Path &File) {
  auto Text = llvm::expectedToOptional(readFile(File));
  return llvm::any_of(
      includeLines(Text.value_or("")),
      [](const IncludeLine &Line) { return Line.Name.parent_path() == "hip"; });
}

static llvm::Expected<Path> findHipHeaders() {
  std::error_code Unreadable;
  for (Path Root : {llvm::sys::Process::GetEnv("HIP_PATH").value_or(""),
                    llvm::sys::Process::GetEnv("ROCM_PATH").value_or(""),
                    std::string("/opt/rocm"), std::string("/usr")})
    if (!Root.empty() && exists(Root / "include/hip/hip_runtime.h", Unreadable))
      return Root / "include";
  return failure("compiling HIP needs its headers; install ROCm or "
                 "libamdhip64-dev, or set HIP_PATH to their folder");
}

static CommandLine hipCommand(const CompileCommand &Source, const Path &Headers,
                              llvm::StringRef Gpu) {
  CommandLine Command = {
      clangProgram(),           "-S",         "-o",   "/dev/null",
      "-D__HIP_PLATFORM_AMD__", "-idirafter", Headers};
  llvm::append_range(Command, lenientArguments(Source.Lang));
  llvm::append_range(Command,
                     preprocessorArguments(Source.Options, Source.Lang));
  if (Headers != "/usr/include")
    llvm::append_values(Command, "-isystem", Headers);
  if (Source.Lang == Language::Cuda)
    llvm::append_values(
        Command, "-xhip", "-nogpulib", "--offload-arch=" + Gpu.str(),
        Source.Options.RelocatableDeviceCode ? "-fgpu-rdc" : "-fno-gpu-rdc",
        // With no version, Clang leaves out its own math headers.
        "--hip-version=5.2",
        // HIP 5's headers need what Clang 22 no longer gives them.
        Gpu.starts_with("gfx9") ? "-D__AMDGCN_WAVEFRONT_SIZE=64"
                                : "-D__AMDGCN_WAVEFRONT_SIZE=32",
        "-D__llvm_amdgcn_rcp_f16(x)=(1/(x))",
        "-D__llvm_amdgcn_rcp_2f16(x)=(1/static_cast<__half2_raw>(x).data)");
  Command.push_back(Source.File);
  return Command;
}

llvm::Error compileHip(llvm::ArrayRef<CompileCommand> Sources,
                       llvm::StringRef Gpu, unsigned Jobs) {
  auto Headers = findHipHeaders();
  if (!Headers)
    return Headers.takeError();
  return tryEachIndex(2 * Sources.size(), Jobs, [&](size_t Job) -> llvm::Error {
    const CompileCommand &Source = Sources[Job / 2];
    CommandLine Command = hipCommand(Source, *Headers, Gpu);
    if (Source.Lang != Language::Cuda)
      return Job % 2 ? llvm::Error::success() : runTool(Command);
    if (Job % 2)
      llvm::append_values(Command, "--offload-device-only", "-O1");
    else
      Command.emplace_back("--offload-host-only");
    return runTool(Command);
  });
}

} // namespace curewrite
