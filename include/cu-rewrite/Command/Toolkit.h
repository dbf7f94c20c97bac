// The CUDA toolkit whose headers source is read against.
#pragma once

#include "cu-rewrite/Support/Files.h"

namespace curewrite {

struct Toolkit {
  Path Root;
  /// The real path of its headers.
  Path IncludeDir;
  /// As in `CUDA_VERSION`: 13000 for 13.0.
  unsigned Version = 0;

  Path libraryDir() const;
  Path libdevice() const { return Root / "nvvm/libdevice/libdevice.10.bc"; }
  /// Whether \p File is one of its headers, or one of Clang's for CUDA.
  bool owns(const Path &File) const;
};

/// `$CUDA_PATH` or `$CUDA_HOME`, else the nvcc on PATH, else `/usr/local/cuda`.
llvm::Expected<Toolkit> findToolkit();

} // namespace curewrite
