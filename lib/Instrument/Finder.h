// What the searches in device code and in host code share.
#pragma once

#include "cu-rewrite/Instrument/Sites.h"
#include "cu-rewrite/Model/CallGraph.h"

namespace curewrite::instrument {

struct Finder {
  const ParsedFile &File;
  unsigned Probes;
  const Toolkit &Cuda;
  Sites Out;

  /// \p Named gives the name in reports, if not \p Range's own text.
  void mark(clang::SourceRange Range, Role Purpose, llvm::StringRef Function,
            const clang::Expr *Named = nullptr);
  void skip(clang::SourceLocation Loc, const llvm::Twine &Why);
};

/// Whether the callee could write through this argument.
bool isWritablePointer(const clang::Expr &Argument);

void findInDeviceCode(Finder &F, const CudaModel &Model);
void findInHostCode(Finder &F);

} // namespace curewrite::instrument
