// The #include lines of a text, found without preprocessing it.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include <vector>

namespace curewrite {

struct IncludeLine {
  Path Name;
  bool IsQuoted;
  /// It stands under a condition other than an `#ifndef`, as a guard is.
  bool IsConditional;
};

std::vector<IncludeLine> includeLines(const std::string &Text);

} // namespace curewrite
