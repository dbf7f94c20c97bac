#include "cu-rewrite/Command/ClangCommand.h"

#include "cu-rewrite/Support/Installation.h"

using llvm::StringRef;

namespace curewrite {

/// nvcc 13's default, and the oldest that it builds for.
static constexpr unsigned OldestArchitecture = 75;

std::vector<std::string> preprocessorArguments(const CompileOptions &Options,
                                               Language Lang) {
  std::vector<std::string> Arguments = Options.Macros;
  bool IsCxxStandard = StringRef(Options.Standard).contains("++");
  if (Lang != Language::C)
    Arguments.push_back("-std=" +
                        (IsCxxStandard ? Options.Standard : "gnu++17"));
  else if (!IsCxxStandard && !Options.Standard.empty())
    Arguments.push_back("-std=" + Options.Standard);
  if (Options.PerThreadDefaultStream)
    Arguments.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  for (const Path &Dir : Options.IncludeDirs)
    Arguments.push_back("-I" + Dir.string());
  for (const Path &Dir : Options.SystemIncludeDirs)
    llvm::append_values(Arguments, "-isystem", Dir.string());
  for (const Path &File : Options.ForcedIncludes)
    llvm::append_values(Arguments, "-include", File.string());
  return Arguments;
}

std::string deviceArchitecture(const CompileOptions &Options) {
  unsigned Lowest = 0;
  for (StringRef Name : Options.Architectures) {
    unsigned Number = 0;
    if (Name.consume_front("sm_") && !Name.consumeInteger(10, Number))
      Lowest = Lowest ? std::min(Lowest, Number) : Number;
  }
  return "sm_" + std::to_string(std::max(Lowest, OldestArchitecture));
}

/// The host flags that change how source is read and that Clang shares with
/// GCC.
static bool changesParsing(StringRef Flag) {
  return Flag.starts_with("-ftemplate-depth=") ||
         llvm::is_contained({"-fsigned-char", "-funsigned-char",
                             "-fshort-enums", "-fno-exceptions", "-fno-rtti"},
                            Flag);
}

static bool choosesInstructionSet(StringRef Flag) {
  return Flag.starts_with("-march=") || Flag.starts_with("-mavx") ||
         Flag.starts_with("-msse") || Flag == "-mfma";
}

std::vector<std::string> clangArguments(const CompileCommand &Command,
                                        const Toolkit &Cuda) {
  const CompileOptions &Options = Command.Options;
  // Warnings are the real compiler's business, and so is what GCC only warns
  // of.
  std::vector<std::string> Arguments = {
      clangProgram(),         "-w",
      "-Wno-register",        "-Wno-c++11-narrowing",
      "-Wno-non-pod-varargs", "-Wno-reserved-user-defined-literal"};
  switch (Command.Lang) {
  case Language::C:
    llvm::append_values(Arguments, "--driver-mode=gcc", "-xc",
                        "-Wno-implicit-function-declaration",
                        "-Wno-implicit-int", "-Wno-int-conversion",
                        "-Wno-incompatible-pointer-types");
    break;
  case Language::Cxx:
    Arguments.emplace_back("-xc++");
    break;
  case Language::Cuda: {
    Path Dialect = dataFolder() / "runtime/nvcc";
    llvm::append_values(
        Arguments, "-xcuda", "--cuda-path=" + Cuda.Root.string(),
        "--cuda-gpu-arch=" + deviceArchitecture(Options), "-isystem",
        Dialect.string(), "-include", (Dialect / "nvcc_dialect.h").string());
    if (Options.RelocatableDeviceCode)
      Arguments.emplace_back("-fgpu-rdc");
    break;
  }
  }
  llvm::append_range(Arguments, preprocessorArguments(Options, Command.Lang));
  llvm::append_values(Arguments, "-isystem", Cuda.IncludeDir.string(),
                      "-isystem", (Cuda.IncludeDir / "cccl").string());
  for (const std::string &Flag : Options.HostFlags) {
    if (changesParsing(Flag))
      Arguments.push_back(Flag);
    else if (choosesInstructionSet(Flag))
      llvm::append_values(Arguments, "-Xarch_host", Flag);
  }
  return Arguments;
}

} // namespace curewrite
