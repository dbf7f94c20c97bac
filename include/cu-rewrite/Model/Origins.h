// Which kind of memory the pointers of a file lead to.
#pragma once

#include "cu-rewrite/Model/Trace.h"

namespace curewrite {

class PointerOrigins {
public:
  explicit PointerOrigins(clang::ASTContext &Context)
      : Code(traceProgram(Context, /*NotesOrigins=*/true)) {}

  /// Of all that is ever read from a variable, parameter or field, or that an
  /// expression yields. Unknown unless all of it is of one kind.
  Storage of(const clang::ValueDecl &Pointer) const;
  Storage of(const clang::Expr &Pointer) const;

private:
  std::unique_ptr<Program> Code;
};

/// Such as "managed memory".
llvm::StringRef describe(Storage Kind);

} // namespace curewrite
