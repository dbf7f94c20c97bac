// Whether evaluating an expression does more than give a value.
#pragma once

#include "clang/AST/Expr.h"

namespace curewrite {

/// Whether \p Node itself, apart from its operands, may write memory, read what
/// is volatile, or call a function that does. A call to one whose body is not
/// known counts, unless it is of the C library's mathematics.
bool changesState(const clang::Stmt &Node);

/// The same for \p E and all its operands.
bool hasSideEffects(const clang::Expr &E);

} // namespace curewrite
