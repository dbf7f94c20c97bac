// Finds a rule's matches in one parse.
#pragma once

#include "Rule.h"

namespace curewrite::rules {

struct Matches {
  /// One for each expansion of a macro and each instantiation of a template. A
  /// template's own text is there only if it has none.
  std::vector<Match> Accepted;
  /// Those that fail a condition.
  std::vector<Match> Rejected;
};

Matches findMatches(const Rule &R, const Syntax &Code);

/// Where a message about the match points.
clang::SourceLocation placeOf(const Match &Found, const Syntax &Code);

std::string messageFor(const Rule &R, const Match &Found, const Syntax &Code);

FindingList findingsOf(llvm::ArrayRef<const Rule *> Rules, const Syntax &Code,
                       FindingList *Objections);

} // namespace curewrite::rules
