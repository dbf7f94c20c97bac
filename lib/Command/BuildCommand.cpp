#include "cu-rewrite/Command/BuildCommand.h"

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace curewrite {
namespace {

std::optional<Product> productOf(Meaning Means) {
  static const std::map<Meaning, Product> Products = {
      {Meaning::MakeObject, Product::Object},
      {Meaning::CompileRelocatable, Product::Object},
      {Meaning::MakePtx, Product::Ptx},
      {Meaning::MakeCubin, Product::Cubin},
      {Meaning::MakeFatbin, Product::Fatbin},
      {Meaning::Preprocess, Product::Preprocessed},
      {Meaning::OnlyDependencies, Product::Dependencies},
      {Meaning::OnlyUserDependencies, Product::Dependencies},
      {Meaning::DeviceLink, Product::DeviceLinkedObject},
      {Meaning::MakeArchive, Product::Archive},
      {Meaning::MakeShared, Product::SharedLibrary},
      {Meaning::PartialLink, Product::PartialLink},
      {Meaning::Help, Product::Help},
      {Meaning::Version, Product::Version},
      {Meaning::ListArchitectures, Product::ArchitectureList},
      {Meaning::ListCodes, Product::CodeList}};
  auto Found = Products.find(Means);
  return Found == Products.end() ? std::nullopt : std::optional(Found->second);
}

bool isOurs(Meaning Means) {
  return llvm::is_contained({Meaning::Platform, Meaning::Probe, Meaning::Record,
                             Meaning::DevicePass, Meaning::DeviceFilter,
                             Meaning::NoCache},
                            Means);
}

/// Whether a word after `--record` is for the compiler and not the database.
bool isCompilerInput(const Path &File) {
  return languageOf(File) ||
         llvm::is_contained({".o", ".a", ".so", ".cl"},
                            StringRef(File.extension().c_str()));
}

class CommandReader {
public:
  llvm::Expected<BuildCommand> read(llvm::ArrayRef<Argument> Arguments) {
    ForwardsUnknown = llvm::any_of(Arguments, [](const Argument &A) {
      return A.Means == Meaning::ForwardUnknown;
    });
    while (!Arguments.empty()) {
      Argument A = Arguments.consume_front();
      if (A.Means == Meaning::Record && A.Value == "true") {
        bool IsNamed = !Arguments.empty() &&
                       Arguments.front().Means == Meaning::Input &&
                       !isCompilerInput(Arguments.front().Value) &&
                       !isLaunched(Arguments.front());
        A.Value =
            IsNamed ? Arguments.consume_front().Value : "compile_commands.json";
      }
      if (isLaunched(A))
        continue;
      if (llvm::Error Error = add(A))
        return Error;
    }
    if (Keeps && !Command.KeepFolder)
      Command.KeepFolder = ".";
    if (!Keeps)
      Command.KeepFolder.reset();
    return std::move(Command);
  }

private:
  /// As a compiler launcher, `cc` is given nvcc's own name first.
  bool isLaunched(const Argument &A) const {
    return A.Means == Meaning::Input && Command.NvccFlags.empty() &&
           Path(A.Value).filename() == "nvcc";
  }

  llvm::Error add(const Argument &A) {
    Command.Options.add(A, std::filesystem::current_path());
    if (A.ForHost) {
      // The others come back from the options.
      if (!llvm::is_contained({Meaning::Define, Meaning::Undefine,
                               Meaning::Include, Meaning::SystemInclude,
                               Meaning::ForcedInclude, Meaning::Standard,
                               Meaning::Library},
                              A.Means))
        llvm::append_range(Command.HostFlags, A.Words);
      Command.HostDebug |= A.Means == Meaning::HostDebug;
      return llvm::Error::success();
    }
    if (!isOurs(A.Means) && A.Means != Meaning::Input)
      llvm::append_range(Command.NvccFlags, A.Words);
    // As in GCC, the earliest stage that is named ends the work.
    if (auto Made = productOf(A.Means))
      Command.Makes = std::max(Command.Makes, *Made);
    addOutputFlag(A);
    addToolFlag(A);
    return addCheckedFlag(A);
  }

  void addOutputFlag(const Argument &A) {
    DependencyRequest &Dependencies = Command.Dependencies;
    switch (A.Means) {
    case Meaning::Input:
      Command.Inputs.push_back({A.Value});
      break;
    case Meaning::Output:
      Command.Output = A.Value;
      break;
    case Meaning::OutputFolder:
      Command.OutputFolder = A.Value;
      break;
    case Meaning::OnlyUserDependencies:
    case Meaning::UserDependencies:
      Dependencies.WithSystemHeaders = false;
      [[fallthrough]];
    case Meaning::OnlyDependencies:
    case Meaning::Dependencies:
      Dependencies.Wanted = true;
      break;
    case Meaning::PhonyTargets:
      Dependencies.WithPhonyTargets = true;
      break;
    case Meaning::DependencyFile:
      Dependencies.File = A.Value;
      break;
    case Meaning::DependencyTarget:
      Dependencies.Target = A.Value;
      break;
    case Meaning::Keep:
      Keeps = true;
      break;
    case Meaning::KeepFolder:
      Command.KeepFolder = A.Value;
      break;
    case Meaning::Probe:
      Command.Probes.push_back(A.Value);
      break;
    case Meaning::Record:
      Command.Record = A.Value;
      break;
    case Meaning::Run:
      Command.Runs = true;
      break;
    case Meaning::RunArgument:
      Command.RunArguments.push_back(A.Value);
      break;
    case Meaning::Verbose:
      Command.Verbose = true;
      break;
    case Meaning::NoCache:
      Command.UsesCache = false;
      break;
    default:
      break;
    }
  }

  void addToolFlag(const Argument &A) {
    DeviceSteps &Device = Command.Device;
    switch (A.Means) {
    case Meaning::HostCompiler:
      Command.HostCompiler =
          std::filesystem::is_directory(A.Value) ? A.Value + "/g++" : A.Value;
      break;
    case Meaning::HostDebug:
      Command.HostDebug = true;
      Command.HostFlags.emplace_back("-g");
      break;
    case Meaning::HostProfile:
      Command.HostFlags.emplace_back("-pg");
      break;
    case Meaning::HostFlag:
    case Meaning::OpenMP:
      llvm::append_range(Command.HostFlags, A.Words);
      break;
    case Meaning::LinkerOption:
      Command.Inputs.push_back({A.Value, false});
      break;
    case Meaning::Archiver:
      Command.Archiver = A.Value;
      break;
    case Meaning::ArchiverOption:
      Command.ArchiverFlags.push_back(A.Value);
      break;
    case Meaning::DeviceRuntime:
      Command.LinksDeviceRuntime = A.Value != "none";
      break;
    case Meaning::NoDeviceLink:
      Command.LinksDeviceCode = false;
      break;
    case Meaning::LineInfo:
      Device.LineInfo = true;
      break;
    case Meaning::MaxRegisters:
      Device.PtxasFlags.push_back("-maxrregcount=" + A.Value);
      break;
    case Meaning::ResourceUsage:
      Device.PtxasFlags.emplace_back("-v");
      break;
    case Meaning::PtxasOption:
      Device.PtxasFlags.push_back(A.Value);
      break;
    case Meaning::FatbinOption:
      Device.FatbinFlags.push_back(A.Value);
      break;
    case Meaning::NvlinkOption:
      Device.NvlinkFlags.push_back(A.Value);
      break;
    case Meaning::DevicePass:
      Device.Passes.push_back(A.Value);
      break;
    case Meaning::DeviceFilter:
      Device.Filters.push_back(A.Value);
      break;
    default:
      break;
    }
  }

  static llvm::Error oneOf(const Argument &A,
                           llvm::ArrayRef<StringRef> Choices) {
    if (llvm::is_contained(Choices, A.Value))
      return llvm::Error::success();
    return failure("'" + llvm::join(A.Words, " ") + "': choose one of " +
                   llvm::join(Choices, ", "));
  }

  llvm::Error addCheckedFlag(const Argument &A) {
    switch (A.Means) {
    case Meaning::Platform:
      Command.OnOpenCL = A.Value == "opencl";
      return oneOf(A, {"cuda", "opencl"});
    case Meaning::Runtime:
      Command.Runtime = A.Value;
      return oneOf(A, {"static", "shared", "none"});
    case Meaning::DefaultStream:
      return oneOf(A, {"legacy", "null", "per-thread"});
    case Meaning::SetLanguage:
      return oneOf(A, {"c", "c++", "cu", "cuda"});
    case Meaning::FlushSubnormals:
    case Meaning::FuseMultiplyAdd:
    case Meaning::PreciseDivision:
    case Meaning::PreciseRoot:
    case Meaning::Relocatable:
      return oneOf(A, {"true", "false"});
    case Meaning::Unsupported:
      return failure("'" + A.Words.front() + "' needs NVIDIA's own compiler");
    case Meaning::Unknown:
      if (!ForwardsUnknown)
        return failure("unknown option '" + A.Value +
                       "'; pass one for the host compiler with -Xcompiler");
      Command.HostFlags.push_back(A.Value);
      return llvm::Error::success();
    default:
      return llvm::Error::success();
    }
  }

  BuildCommand Command;
  bool Keeps = false, ForwardsUnknown = false;
};

} // namespace

llvm::Expected<BuildCommand>
parseBuildCommand(llvm::ArrayRef<std::string> Words) {
  auto Arguments = readArguments(Words, std::filesystem::current_path());
  if (!Arguments)
    return Arguments.takeError();
  return CommandReader().read(*Arguments);
}

} // namespace curewrite
