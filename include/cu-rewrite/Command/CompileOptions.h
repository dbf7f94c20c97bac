// What a compiler command line means, whichever compiler it was written for.
#pragma once

#include "cu-rewrite/Command/Architectures.h"
#include "cu-rewrite/Command/Arguments.h"

namespace curewrite {

enum class Language { C, Cxx, Cuda };

/// By the file's extension; nothing for a header or any other file.
std::optional<Language> languageOf(const Path &File);

struct CompileOptions {
  /// `-DNAME=VALUE` and `-UNAME`, in order.
  std::vector<std::string> Macros;
  std::vector<Path> IncludeDirs;
  std::vector<Path> SystemIncludeDirs;
  std::vector<Path> ForcedIncludes;
  /// Such as `c++17`; empty for the compiler's default.
  std::string Standard;
  /// Such as `-O3`; empty if none was asked for.
  std::string Optimization;
  /// `-arch` and `-code`, of which the last counts, and each `-gencode`.
  ArchitectureRequest Architecture;
  std::vector<ArchitectureRequest> GeneratedCodes;
  /// The `-f` and `-m` flags for the host compiler.
  std::vector<std::string> HostFlags;
  std::vector<std::string> Libraries;
  std::vector<Path> LibraryDirs;
  std::optional<Language> ForcedLanguage;
  bool FastMath = false;
  bool FlushSubnormals = false;
  bool FuseMultiplyAdd = true;
  bool PreciseDivision = true;
  bool PreciseRoot = true;
  bool OpenMP = false;
  bool PerThreadDefaultStream = false;
  bool RelocatableDeviceCode = false;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  bool DeviceDebug = false;
  /// What CUDA 12 and 13 removed is declared, so that old code parses.
  bool DeclaresRemoved = false;
  /// Flags that no table knows, for a warning.
  std::vector<std::string> Unknown;

  /// Relative paths start at \p Folder. What does not bear on a source's
  /// meaning is passed over.
  void add(const Argument &A, const Path &Folder);
  std::vector<ArchitectureRequest> architectures() const;

  bool operator==(const CompileOptions &) const = default;
};

/// Adds flags in nvcc's, GCC's or Clang's spelling to \p Options.
llvm::Error parseFlags(llvm::ArrayRef<std::string> Flags, const Path &Folder,
                       CompileOptions &Options);

/// A source file and how to compile it.
struct CompileCommand {
  Path File;
  Language Lang = Language::Cuda;
  CompileOptions Options;
};

/// With its relative paths made to start at \p Folder.
CompileCommand rebased(CompileCommand Command, const Path &Folder);

} // namespace curewrite
