// Finds what a matcher, a code pattern or a rule file matches in the user's
// code.
#pragma once

#include "cu-rewrite/Inspect/Inventory.h"
#include "cu-rewrite/Rules/RuleSet.h"

#include "clang/ASTMatchers/ASTMatchersInternal.h"

namespace curewrite {

struct MatchedNode {
  /// It has the line's text, and a note if a macro is involved.
  Diagnostic At;
  std::string Kind, Text;
};

struct QueryMatch {
  MatchedNode Root;
  /// By placeholder, or by the name given to `.bind()`.
  std::map<std::string, MatchedNode> Bound;
  /// Empty for a matcher's.
  std::string Rule, Message;
};

enum class QueryForm { Guess, Pattern, Matcher, Rules };

class Query {
public:
  static llvm::Expected<Query> parse(llvm::StringRef Text,
                                     QueryForm Form = QueryForm::Guess);

  std::vector<QueryMatch> run(const ParsedFile &Parsed) const;

private:
  std::optional<clang::ast_matchers::internal::DynTypedMatcher> Matcher;
  rules::RuleSet Rules;
};

/// Orders by place, and drops what several sides, files or instantiations each
/// found.
void sortAndMerge(std::vector<QueryMatch> &Matches);

void print(const QueryMatch &Match, llvm::raw_ostream &OS);
llvm::json::Value toJSON(const QueryMatch &Match);

} // namespace curewrite
