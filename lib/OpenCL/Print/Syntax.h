// Types and expressions as OpenCL C text on one line.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

namespace curewrite::opencl {

/// A declaration in the two parts that `int *a, b[2]` shows.
struct Declarator {
  std::string Specifiers, Rest;

  std::string text() const {
    return Rest.empty() ? Specifiers : Specifiers + " " + Rest;
  }
};

Declarator declarator(const Type &T, std::string Name,
                      Space Lives = Space::Private);

/// With its attributes and \p Init, but no semicolon.
Declarator variableDeclaration(const Variable &V, const Expr *Init = nullptr);

std::string expressionText(const Expr *E);

} // namespace curewrite::opencl
