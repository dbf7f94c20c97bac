// Writes an element kernel's work as a loop over the grid.
#pragma once

#include "ElementKernel.h"
#include "cu-rewrite/Edit/EditSet.h"

namespace curewrite::refactor {

llvm::Expected<std::vector<Edit>>
strideLoopEdits(const ElementKernel &Form, const clang::FunctionDecl &Kernel);

} // namespace curewrite::refactor
