// Compares what two programs printed.
#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <regex.h>
#include <string>
#include <vector>

struct Leniency {
  /// For numbers with a point or an exponent. Integers must be equal.
  double relative = 0, absolute = 0;
  /// Lines that match one are left out on both sides.
  std::vector<std::shared_ptr<regex_t>> ignored;
};

struct Line {
  size_t number = 0;
  /// Nothing at the end of the output.
  std::optional<std::string> text;
};

struct Comparison {
  size_t equalLines = 0;
  /// The first lines that differ.
  std::optional<std::pair<Line, Line>> difference;
};

Comparison compareOutputs(std::istream& first, std::istream& second, const Leniency& leniency);
