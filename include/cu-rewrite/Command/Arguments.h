// Splits a compiler's command line into what each flag means, by one table.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <vector>

namespace curewrite {

enum class Meaning {
  Architecture,
  Archiver,
  ArchiverOption,
  Code,
  CompileRelocatable,
  DefaultStream,
  Define,
  Dependencies,
  DependencyFile,
  DependencyTarget,
  DeviceDebug,
  DeviceFilter,
  DeviceLink,
  DevicePass,
  DeviceRuntime,
  ExtendedLambda,
  FastMath,
  FatbinOption,
  FlushSubnormals,
  ForcedInclude,
  ForwardUnknown,
  FuseMultiplyAdd,
  GenerateCode,
  Help,
  HostCompiler,
  HostDebug,
  HostFlag,
  HostOptions,
  HostProfile,
  Ignore,
  Include,
  Input,
  Keep,
  KeepFolder,
  Library,
  LibraryDir,
  LineInfo,
  LinkerOption,
  ListArchitectures,
  ListCodes,
  MakeArchive,
  MakeCubin,
  MakeFatbin,
  MakeObject,
  MakePtx,
  MakeShared,
  MaxRegisters,
  NoCache,
  NoDeviceLink,
  NoExceptions,
  NvlinkOption,
  OffloadArchitecture,
  OnlyDependencies,
  OnlyUserDependencies,
  OpenMP,
  Optimize,
  OptionsFile,
  Output,
  OutputFolder,
  PartialLink,
  PhonyTargets,
  Platform,
  Probe,
  PreciseDivision,
  PreciseRoot,
  Preprocess,
  PtxasOption,
  Record,
  RelaxedConstexpr,
  Relocatable,
  ResourceUsage,
  Run,
  RunArgument,
  Runtime,
  SetLanguage,
  Standard,
  SystemInclude,
  TemplateDepth,
  Undefine,
  Unknown,
  Unsupported,
  UserDependencies,
  Verbose,
  Version,
};

struct Argument {
  Meaning Means;
  /// `true` for a switch, and the whole word for what the table lacks.
  std::string Value;
  /// As written. The first item of a list has the words of the whole list.
  std::vector<std::string> Words;
  /// It stood in `-Xcompiler`.
  bool ForHost = false;
};

/// Options files, which are looked for in \p Folder, are read in their place.
llvm::Expected<std::vector<Argument>>
readArguments(llvm::ArrayRef<std::string> Words, const Path &Folder);

/// Splits at blanks, and takes quotes and backslashes as a shell does.
std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace curewrite
