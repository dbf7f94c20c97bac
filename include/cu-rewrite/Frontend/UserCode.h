// Tells the user's declarations from those of system headers.
#pragma once

#include "clang/AST/ASTContext.h"

namespace curewrite {

/// Written by the user, not in a system header or by the compiler.
bool isUserCode(const clang::Decl &D);

/// The user's declarations at file scope, without loading the rest from a
/// precompiled header.
std::vector<clang::Decl *> userDeclarations(clang::ASTContext &Context);

/// Keeps matchers and the map of parents out of system headers.
void limitToUserCode(clang::ASTContext &Context);

} // namespace curewrite
