// Matcher expressions as text, with Clang's matchers and the CUDA ones.
#pragma once

#include "clang/ASTMatchers/ASTMatchersInternal.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>

namespace curewrite {

/// A failure names the column and the cause. \p Names gets those of `.bind()`.
llvm::Expected<clang::ast_matchers::internal::DynTypedMatcher>
parseMatcher(llvm::StringRef Text, std::set<std::string> *Names = nullptr);

/// The same for one that `runMatcher` can search with.
llvm::Expected<clang::ast_matchers::internal::DynTypedMatcher>
parseSearchMatcher(llvm::StringRef Text,
                   std::set<std::string> *Names = nullptr);

/// Whether the text begins as a matcher expression does, and not as code.
bool looksLikeMatcher(llvm::StringRef Text);

struct MatcherResult {
  clang::DynTypedNode Root;
  std::map<std::string, clang::DynTypedNode> Bound;
};

/// Its matches in the user's code.
std::vector<MatcherResult>
runMatcher(const clang::ast_matchers::internal::DynTypedMatcher &Matcher,
           clang::ASTContext &Context);

} // namespace curewrite
