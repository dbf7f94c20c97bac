// Finds the nodes that a matcher matches in the user's code.
#pragma once

#include "cu-rewrite/Inspect/Inventory.h"

#include "clang/ASTMatchers/ASTMatchersInternal.h"

namespace curewrite {

struct MatchedNode {
  /// It has the line's text, and a note if a macro is involved.
  Diagnostic At;
  std::string Kind, Text;
};

struct QueryMatch {
  MatchedNode Root;
  /// By the name given to `.bind()`.
  std::map<std::string, MatchedNode> Bound;
};

class Query {
public:
  static llvm::Expected<Query> parse(llvm::StringRef Text);

  std::vector<QueryMatch> run(const ParsedFile &Parsed) const;

private:
  explicit Query(clang::ast_matchers::internal::DynTypedMatcher Matcher)
      : Matcher(std::move(Matcher)) {}

  clang::ast_matchers::internal::DynTypedMatcher Matcher;
};

/// Orders by place, and drops what several sides, files or instantiations each
/// found.
void sortAndMerge(std::vector<QueryMatch> &Matches);

void print(const QueryMatch &Match, llvm::raw_ostream &OS);
llvm::json::Value toJSON(const QueryMatch &Match);

} // namespace curewrite
