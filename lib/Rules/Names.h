// Whether a name or a number in a pattern means what one in the code does.
#pragma once

#include "Syntax.h"

namespace curewrite::rules {

/// The declaration that an expression or a type is the name of, or null.
const clang::NamedDecl *namedBy(const clang::DynTypedNode &AST);

/// A qualified name means what it would at file scope, or in any namespace. So
/// does a plain one, except that it means only the global if there is one.
bool names(llvm::StringRef Name, const clang::NamedDecl &D);

/// `2.f` and `2.0F` are the same, and so are `16` and `0x10`.
bool isSameNumber(llvm::StringRef A, llvm::StringRef B);

llvm::StringRef withoutQualifiers(llvm::StringRef Name);

} // namespace curewrite::rules
