#include "cu-rewrite/Command/CompileOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace curewrite {

static std::vector<std::string> namesIn(StringRef List) {
  llvm::SmallVector<StringRef> Parts;
  llvm::SplitString(List, Parts, "=,[]\"\\ ");
  return {Parts.begin(), Parts.end()};
}

/// `arch=compute_80,code=[sm_80,compute_80]`, in either order.
static ArchitectureRequest generatedCode(StringRef Specification) {
  ArchitectureRequest Request;
  bool InCodes = false;
  for (std::string &Name : namesIn(Specification)) {
    if (Name == "arch" || Name == "code")
      InCodes = Name == "code";
    else if (InCodes)
      Request.Codes.push_back(std::move(Name));
    else
      Request.Architecture = std::move(Name);
  }
  return Request;
}

static bool *switchFor(CompileOptions &Options, Meaning Means) {
  switch (Means) {
  case Meaning::FlushSubnormals:
    return &Options.FlushSubnormals;
  case Meaning::FuseMultiplyAdd:
    return &Options.FuseMultiplyAdd;
  case Meaning::PreciseDivision:
    return &Options.PreciseDivision;
  case Meaning::PreciseRoot:
    return &Options.PreciseRoot;
  case Meaning::Relocatable:
  case Meaning::CompileRelocatable:
    return &Options.RelocatableDeviceCode;
  case Meaning::ExtendedLambda:
    return &Options.ExtendedLambda;
  case Meaning::RelaxedConstexpr:
    return &Options.RelaxedConstexpr;
  case Meaning::DeviceDebug:
    return &Options.DeviceDebug;
  default:
    return nullptr;
  }
}

void CompileOptions::add(const Argument &A, const Path &Folder) {
  StringRef Value = A.Value;
  auto Place = [&] { return realPath(Folder / Value.trim('"').str()); };
  if (bool *Switch = switchFor(*this, A.Means))
    *Switch = Value == "true";
  switch (A.Means) {
  case Meaning::Architecture:
    Architecture.Architecture = Value.trim('"');
    break;
  case Meaning::Code:
    llvm::append_range(Architecture.Codes, namesIn(Value));
    break;
  case Meaning::GenerateCode:
    GeneratedCodes.push_back(generatedCode(Value));
    break;
  case Meaning::OffloadArchitecture:
    GeneratedCodes.push_back({A.Value});
    break;
  case Meaning::DefaultStream:
    PerThreadDefaultStream = Value == "per-thread";
    break;
  case Meaning::Define:
    Macros.push_back("-D" + A.Value);
    break;
  case Meaning::Undefine:
    Macros.push_back("-U" + A.Value);
    break;
  case Meaning::FastMath:
    FastMath = FlushSubnormals = true;
    PreciseDivision = PreciseRoot = false;
    break;
  case Meaning::ForcedInclude: {
    // One that is not beside the command is looked for on the include path.
    std::error_code Unreadable;
    ForcedIncludes.push_back(exists(Place(), Unreadable) ? Place()
                                                         : Path(A.Value));
    break;
  }
  case Meaning::Include:
    IncludeDirs.push_back(Place());
    break;
  case Meaning::SystemInclude:
    SystemIncludeDirs.push_back(Place());
    break;
  case Meaning::Library:
    Libraries.push_back(A.Value);
    break;
  case Meaning::LibraryDir:
    LibraryDirs.push_back(Place());
    break;
  case Meaning::OpenMP:
    OpenMP = true;
    break;
  case Meaning::Optimize:
    Optimization = "-O" + A.Value;
    break;
  case Meaning::SetLanguage:
    ForcedLanguage = languageOf("file." + (Value == "cuda" ? "cu" : A.Value));
    break;
  case Meaning::Standard:
    Standard = Value;
    break;
  case Meaning::TemplateDepth:
    HostFlags.push_back("-ftemplate-depth=" + A.Value);
    break;
  case Meaning::NoExceptions:
    HostFlags.emplace_back("-fno-exceptions");
    break;
  case Meaning::HostFlag:
    if (Value.starts_with("-f") || Value.starts_with("-m"))
      HostFlags.push_back(A.Value);
    break;
  case Meaning::Unknown:
    Unknown.push_back(A.Value);
    break;
  default:
    break;
  }
}

std::vector<ArchitectureRequest> CompileOptions::architectures() const {
  std::vector<ArchitectureRequest> All = GeneratedCodes;
  if (Architecture != ArchitectureRequest())
    All.push_back(Architecture);
  return All;
}

CompileCommand rebased(CompileCommand Command, const Path &Folder) {
  CompileOptions &Options = Command.Options;
  Command.File = Folder / Command.File;
  for (Path &Entry :
       llvm::concat<Path>(Options.IncludeDirs, Options.SystemIncludeDirs,
                          Options.ForcedIncludes))
    Entry = Folder / Entry;
  return Command;
}

std::optional<Language> languageOf(const Path &File) {
  std::string Extension = File.extension();
  return llvm::StringSwitch<std::optional<Language>>(Extension)
      .CaseLower(".cu", Language::Cuda)
      .Case(".c", Language::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++", ".C"}, Language::Cxx)
      .Default(std::nullopt);
}

llvm::Error parseFlags(llvm::ArrayRef<std::string> Flags, const Path &Folder,
                       CompileOptions &Options) {
  auto Arguments = readArguments(Flags, Folder);
  if (!Arguments)
    return Arguments.takeError();
  for (const Argument &A : *Arguments)
    Options.add(A, Folder);
  return llvm::Error::success();
}

} // namespace curewrite
