// The CUDA toolkit whose headers source is read against.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include "llvm/Support/VersionTuple.h"

namespace curewrite {

struct Toolkit {
  /// Empty for the tool's own declarations.
  Path Root;
  /// The real path of its headers.
  Path IncludeDir;
  /// As in `CUDA_VERSION`: 13000 for 13.0.
  unsigned Version = 0;

  /// Source is read against the tool's own headers, and its headers serve only
  /// where those lack one.
  bool UsesOwnHeaders = false;

  bool isInstalled() const { return !Root.empty(); }
  /// Fails unless it is installed; \p Purpose is what needs it.
  llvm::Error require(llvm::StringRef Purpose) const;

  Path program(llvm::StringRef Name) const { return Root / "bin" / Name.str(); }
  Path libraryDir() const;
  Path libdevice() const { return Root / "nvvm/libdevice/libdevice.10.bc"; }
  llvm::VersionTuple release() const {
    return llvm::VersionTuple(Version / 1000, Version % 1000 / 10);
  }
  /// The newest PTX that both it and LLVM know: 90 for 9.0.
  unsigned ptxVersion() const;
  /// Whether \p File is one of its headers, the tool's, or Clang's for CUDA.
  bool owns(const Path &File) const;
};

/// The common part of CUDA's API, as the tool itself declares it.
Toolkit ownDeclarations();

/// `$CUDA_PATH` or `$CUDA_HOME`, else the nvcc on PATH, else `/usr/local/cuda`,
/// else the tool's own declarations.
llvm::Expected<Toolkit> findToolkit();

} // namespace curewrite
