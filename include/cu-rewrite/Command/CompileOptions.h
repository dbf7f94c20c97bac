// What a compiler command line means, whichever compiler it was written for.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <vector>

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
  /// Such as `sm_90`.
  std::vector<std::string> Architectures;
  /// The `-f` and `-m` flags for the host compiler.
  std::vector<std::string> HostFlags;
  std::vector<std::string> Libraries;
  std::vector<Path> LibraryDirs;
  std::optional<Language> ForcedLanguage;
  bool FastMath = false;
  bool FlushSubnormals = false;
  bool FuseMultiplyAdd = true;
  bool OpenMP = false;
  bool PerThreadDefaultStream = false;
  bool RelocatableDeviceCode = false;
  /// Flags that no table knows, for a warning.
  std::vector<std::string> Unknown;

  bool operator==(const CompileOptions &) const = default;
};

/// Adds flags in nvcc's, GCC's or Clang's spelling to \p Options. Relative
/// paths start at \p Folder. Input and output files are passed over.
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

/// Splits at blanks, and takes quotes and backslashes as a shell does.
std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace curewrite
