#include "outputs.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <string_view>

namespace {

bool isDigit(char c) { return std::isdigit(static_cast<unsigned char>(c)); }

/// Takes a decimal number off the front of `text`, if it starts with one.
std::string takeNumber(std::string_view& text) {
  auto at = [&](size_t i) { return i < text.size() ? text[i] : '\0'; };
  auto afterDigits = [&](size_t i) {
    while (isDigit(at(i)))
      ++i;
    return i;
  };
  size_t start = at(0) == '-' ? 1 : 0, end = afterDigits(start);
  if (end == start)
    return "";
  if (at(end) == '.' && isDigit(at(end + 1)))
    end = afterDigits(end + 1);
  if (at(end) == 'e' || at(end) == 'E') {
    size_t exponent = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
    if (isDigit(at(exponent)))
      end = afterDigits(exponent);
  }
  std::string number(text.substr(0, end));
  text.remove_prefix(end);
  return number;
}

bool areClose(const std::string& first, const std::string& second, const Leniency& leniency) {
  if (first == second)
    return true;
  if (first.empty() || second.empty() || (first + second).find_first_of(".eE") == std::string::npos)
    return false;
  double a = std::strtod(first.c_str(), nullptr), b = std::strtod(second.c_str(), nullptr);
  return std::isfinite(a - b) &&
         std::abs(a - b) <=
             std::max(leniency.absolute, leniency.relative * std::max(std::abs(a), std::abs(b)));
}

bool areAlike(std::string_view first, std::string_view second, const Leniency& leniency) {
  // The digits in a word, such as those of a hash, are no number.
  bool inWord = false;
  while (!first.empty() && !second.empty()) {
    std::string a = inWord ? "" : takeNumber(first), b = inWord ? "" : takeNumber(second);
    if (!areClose(a, b, leniency))
      return false;
    if (!a.empty())
      continue;
    if (first[0] != second[0])
      return false;
    inWord = std::isalnum(static_cast<unsigned char>(first[0]));
    first.remove_prefix(1);
    second.remove_prefix(1);
  }
  return first.empty() && second.empty();
}

void advance(std::istream& stream, Line& line, const Leniency& leniency) {
  std::string text;
  auto matches = [&](const auto& pattern) {
    return regexec(pattern.get(), text.c_str(), 0, nullptr, 0) == 0;
  };
  line.text.reset();
  while (++line.number, std::getline(stream, text))
    if (std::none_of(leniency.ignored.begin(), leniency.ignored.end(), matches)) {
      line.text = std::move(text);
      return;
    }
}

} // namespace

Comparison compareOutputs(std::istream& first, std::istream& second, const Leniency& leniency) {
  Comparison result;
  for (Line a, b;; ++result.equalLines) {
    advance(first, a, leniency);
    advance(second, b, leniency);
    if (!a.text && !b.text)
      return result;
    if (!a.text || !b.text || !areAlike(*a.text, *b.text, leniency)) {
      result.difference = {a, b};
      return result;
    }
  }
}
