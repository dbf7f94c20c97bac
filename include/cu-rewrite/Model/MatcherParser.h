// Matcher expressions as text, with Clang's matchers and the CUDA ones.
#pragma once

#include "clang/ASTMatchers/ASTMatchersInternal.h"
#include "llvm/Support/Error.h"

namespace curewrite {

/// A failure names the column and the cause.
llvm::Expected<clang::ast_matchers::internal::DynTypedMatcher>
parseMatcher(llvm::StringRef Text);

} // namespace curewrite
