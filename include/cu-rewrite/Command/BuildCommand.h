// An nvcc command line as a whole: what to make, from what, and how.
#pragma once

#include "cu-rewrite/Command/CompileOptions.h"

namespace curewrite {

enum class Product {
  Executable,
  SharedLibrary,
  PartialLink,
  Archive,
  DeviceLinkedObject,
  Object,
  Fatbin,
  Cubin,
  Ptx,
  Preprocessed,
  Dependencies,
  Help,
  Version,
  ArchitectureList,
  CodeList,
};

struct DependencyRequest {
  bool Wanted = false, WithSystemHeaders = true, WithPhonyTargets = false;
  Path File;
  std::string Target;
};

/// What is done to device code beyond compiling it.
struct DeviceSteps {
  /// `PLUGIN` or `PLUGIN:PASSES`.
  std::vector<std::string> Passes;
  std::vector<std::string> Filters;
  std::vector<std::string> PtxasFlags, FatbinFlags, NvlinkFlags;
  bool LineInfo = false;
};

/// A file or a word for the linker. Their order matters.
struct LinkItem {
  std::string Text;
  bool IsFile = true;
};

struct BuildCommand {
  CompileOptions Options;
  Product Makes = Product::Executable;
  /// Sources too, as they were named.
  std::vector<LinkItem> Inputs;
  Path Output, OutputFolder;
  DependencyRequest Dependencies;
  DeviceSteps Device;
  /// The words of `--probe`.
  std::vector<std::string> Probes;

  std::string HostCompiler = "c++", Archiver = "ar";
  /// For the host compiler, when it compiles and when it links.
  std::vector<std::string> HostFlags, ArchiverFlags;
  /// `static`, `shared` or `none`.
  std::string Runtime = "static";
  bool LinksDeviceRuntime = true, LinksDeviceCode = true;
  bool HostDebug = false;

  bool Runs = false;
  std::vector<std::string> RunArguments;
  /// Where each stage's file is left, if anywhere.
  std::optional<Path> KeepFolder;
  bool Verbose = false, UsesCache = true, OnOpenCL = false;

  /// The compile database to add to, and the words that nvcc would take.
  Path Record;
  std::vector<std::string> NvccFlags;
};

/// Relative paths start at the working folder.
llvm::Expected<BuildCommand>
parseBuildCommand(llvm::ArrayRef<std::string> Words);

} // namespace curewrite
