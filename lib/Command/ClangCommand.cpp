#include "cu-rewrite/Command/ClangCommand.h"

#include "cu-rewrite/Support/Installation.h"

#include "llvm/ADT/StringExtras.h"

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

/// The virtual architectures that are named by number, in ascending order.
static std::set<std::pair<unsigned, std::string>>
namedArchitectures(const CompileOptions &Options) {
  std::set<std::pair<unsigned, std::string>> Named;
  for (const ArchitectureRequest &Request : Options.architectures())
    if (unsigned Number = architectureNumber(Request.Architecture))
      Named.emplace(Number, StringRef(Request.Architecture).split('_').second);
  return Named;
}

std::string deviceArchitecture(const CompileOptions &Options) {
  auto Named = namedArchitectures(Options);
  if (Named.empty() || Named.begin()->first < OldestArchitecture)
    return "sm_" + std::to_string(OldestArchitecture);
  return "sm_" + Named.begin()->second;
}

std::vector<std::string> flagMacros(const CompileOptions &Options) {
  auto Named = namedArchitectures(Options);
  std::vector<std::string> Numbers;
  for (unsigned Number : llvm::make_first_range(Named))
    Numbers.push_back(
        std::to_string(std::max(Number, OldestArchitecture) * 10));
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
  if (Numbers.empty())
    Numbers.push_back(std::to_string(OldestArchitecture * 10));

  std::vector<std::string> Macros = {"__CUDA_ARCH_LIST__=" +
                                     llvm::join(Numbers, ",")};
  for (auto [IsSet, Macro] :
       {std::pair(Options.RelocatableDeviceCode, "__CUDACC_RDC__=1"),
        {Options.ExtendedLambda, "__CUDACC_EXTENDED_LAMBDA__=1"},
        {Options.RelaxedConstexpr, "__CUDACC_RELAXED_CONSTEXPR__=1"},
        {Options.DeviceDebug, "__CUDACC_DEBUG__=1"}})
    if (IsSet)
      Macros.emplace_back(Macro);
  return Macros;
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

std::vector<std::string> lenientArguments(Language Lang) {
  // Warnings are the real compiler's business.
  std::vector<std::string> Arguments = {
      "-w",
      "-Wno-register",
      "-Wno-c++11-narrowing",
      "-Wno-non-pod-varargs",
      "-Wno-reserved-user-defined-literal",
      "-Wno-dynamic-exception-spec",
      "-Wno-missing-template-arg-list-after-template-kw",
      "-Wno-invalid-constexpr"};
  if (Lang == Language::C)
    llvm::append_values(Arguments, "--driver-mode=gcc", "-xc",
                        "-Wno-implicit-function-declaration",
                        "-Wno-implicit-int", "-Wno-int-conversion",
                        "-Wno-incompatible-pointer-types");
  else if (Lang == Language::Cxx)
    Arguments.emplace_back("-xc++");
  return Arguments;
}

static Path removedFolder() {
  return realPath(dataFolder() / "runtime/nvcc/removed");
}

static std::vector<std::string> removedArguments(Language Lang,
                                                 const Toolkit &Cuda) {
  Path Folder = removedFolder();
  std::vector<std::string> Arguments = {"-D__CU_REWRITE_REMOVED__=" +
                                            std::to_string(Cuda.Version),
                                        "-isystem", Folder};
  if (Cuda.Version >= 13000)
    llvm::append_values(Arguments, "-ivfsoverlay", Folder / "headers.yaml");
  // For CUDA, the dialect's header includes it.
  if (Lang != Language::Cuda)
    llvm::append_values(Arguments, "-include", Folder / "removed_fields.h");
  return Arguments;
}

std::optional<CompileCommand> withoutClashes(CompileCommand Command,
                                             const Diagnostics &Errors) {
  if (!Command.Options.DeclaresRemoved)
    return std::nullopt;
  std::vector<std::string> &Macros = Command.Options.Macros;
  size_t Known = Macros.size();
  for (const Diagnostic &Error : Errors)
    for (const Diagnostic &Note : Error.Notes) {
      if (!isWithin(Note.File, removedFolder()) ||
          (!Note.Message.starts_with("previous") &&
           !Note.Message.starts_with("candidate found by name lookup")))
        continue;
      // It is the include guard of that file.
      std::string Name = Path(Note.File).stem();
      std::string Guard = "-D__CU_REWRITE_" + StringRef(Name).upper() + "__";
      if (!llvm::is_contained(Macros, Guard))
        Macros.push_back(Guard);
    }
  return Macros.size() > Known ? std::optional(Command) : std::nullopt;
}

std::vector<std::string> clangArguments(const CompileCommand &Command,
                                        const Toolkit &Cuda) {
  const CompileOptions &Options = Command.Options;
  std::vector<std::string> Arguments = {clangProgram()};
  llvm::append_range(Arguments, lenientArguments(Command.Lang));
  if (Command.Lang == Language::Cuda) {
    Path Dialect = dataFolder() / "runtime/nvcc";
    llvm::append_values(
        Arguments, "-xcuda", "-nocudainc", "-nocudalib",
        "--no-offload-new-driver",
        "-D__CU_REWRITE_TOOLKIT__=" + std::to_string(Cuda.Version), "-isystem",
        Dialect.string(), "-include", (Dialect / "nvcc_dialect.h").string());
    for (const std::string &Macro : flagMacros(Options))
      Arguments.push_back("-D" + Macro);
    for (auto [Applies, Flag] :
         {std::pair(Options.RelocatableDeviceCode, "-fgpu-rdc"),
          {Options.FastMath, "-fgpu-approx-transcendentals"}})
      if (Applies)
        Arguments.emplace_back(Flag);
    // The driver passes it on only for HIP.
    if (Options.PerThreadDefaultStream)
      llvm::append_values(Arguments, "-Xclang",
                          "-fgpu-default-stream=per-thread");
  }
  // The headers of two toolkits do not mix.
  CompileOptions Own = Options;
  for (std::vector<Path> *Dirs : {&Own.IncludeDirs, &Own.SystemIncludeDirs})
    llvm::erase_if(*Dirs, [](const Path &Dir) {
      std::error_code Unreadable;
      return exists(Dir / "crt/host_defines.h", Unreadable) &&
             !exists(Dir / "stdio.h", Unreadable);
    });
  llvm::append_range(Arguments, preprocessorArguments(Own, Command.Lang));
  if (Cuda.UsesOwnHeaders) {
    Path Runtime = realPath(dataFolder() / "runtime");
    llvm::append_values(Arguments, "-D__CU_REWRITE_OWN_HEADERS__",
                        "-DCUCL_CUDA_VERSION=" + std::to_string(Cuda.Version),
                        // They clash with the tool's own 16-bit types.
                        "-DCCCL_DISABLE_FP16_SUPPORT",
                        "-DCCCL_DISABLE_BF16_SUPPORT", "-isystem",
                        Runtime / "nvcc/own", "-isystem",
                        Runtime / "opencl/include", "-ivfsoverlay",
                        Runtime / "nvcc/own/headers.yaml");
  } else if (Options.DeclaresRemoved) {
    llvm::append_range(Arguments, removedArguments(Command.Lang, Cuda));
  }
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
