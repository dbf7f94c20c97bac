// What checks, rules, refactorings and migrations give back: a message, and the
// edits that answer it. Free of any AST.
#pragma once

#include "cu-rewrite/Edit/EditSet.h"

namespace curewrite {

/// Edits that are made together or not at all.
struct Fix {
  std::string Description;
  /// It cannot change what a correct program does.
  bool IsSafe = true;
  std::vector<Edit> Edits;
};

struct Finding {
  Diagnostic What;
  /// Nothing where the user has to act.
  std::optional<Fix> Repair;
};

using FindingList = std::vector<Finding>;

} // namespace curewrite
