// Which sources make up which program.
#pragma once

#include "cu-rewrite/Model/CudaModel.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite {

struct Target {
  /// Letters, digits, `-` and `_` only.
  std::string Name;
  bool IsLibrary = false;
  /// Indices into the project's sources.
  std::vector<size_t> Sources;
};

/// With one `main`, a program of all sources. With several, a program for each,
/// of the sources that it needs. What no program takes is a library.
std::vector<Target> findTargets(const Project &P,
                                llvm::ArrayRef<Linkage> Links);

/// Of the sources that define \p Symbol, the one nearest to source \p From.
std::optional<size_t> findProvider(const Project &P,
                                   llvm::ArrayRef<Linkage> Links, size_t From,
                                   const std::string &Symbol);

} // namespace curewrite
