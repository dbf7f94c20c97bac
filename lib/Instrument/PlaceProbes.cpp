#include "cu-rewrite/Instrument/Sites.h"

#include "llvm/Support/FormatVariadic.h"

namespace curewrite::instrument {

void Sites::add(const FileRange &Range, Role Purpose, Site New) {
  auto [Entry, IsNew] = Found.try_emplace({Range, Purpose}, New);
  Entry->second.IsTorn |= New.IsTorn || Entry->second.Function != New.Function;
}

void Sites::merge(Sites Other) {
  for (auto &[Key, Each] : Other.Found)
    add(Key.first, Key.second, std::move(Each));
  llvm::append_range(Skipped, Other.Skipped);
}

std::string literal(llvm::StringRef Text) {
  std::string Result = "\"";
  llvm::raw_string_ostream(Result).write_escaped(Text);
  return Result + '"';
}

static std::string placeText(const Diagnostic &D) {
  return literal(llvm::formatv("{0}:{1}:{2}", D.File, D.Line, D.Column).str());
}

/// What goes before and after the site's text.
static std::pair<std::string, std::string>
brackets(Role Purpose, const std::string &Function, unsigned Number) {
  std::string Call = llvm::formatv("cuprobe::{0}({1}", Function, Number);
  if (Purpose == Role::Launch || Purpose == Role::Event)
    return {"(" + Call + "), ", ")"};
  if (Purpose == Role::Runtime)
    return {Call + ").", ""};
  if (Purpose == Role::End)
    return {Call + "); ", ""};
  return {Call + ", ", ")"};
}

Instrumentation placeProbes(const Sites &All, unsigned Probes,
                            const Path &Root) {
  Instrumentation Result{.Skipped = All.Skipped};
  std::vector<const decltype(All.Found)::value_type *> OuterFirst;
  OuterFirst.reserve(All.Found.size());
  for (const auto &Entry : All.Found)
    OuterFirst.push_back(&Entry);
  llvm::sort(OuterFirst, [](const auto *A, const auto *B) {
    const FileRange &X = A->first.first, &Y = B->first.first;
    return std::tie(X.File, X.Begin, Y.End, A->first.second) <
           std::tie(Y.File, Y.Begin, X.End, B->first.second);
  });

  // All that is put in at one offset has to be one edit.
  std::map<FileRange, std::string> Insertions;
  std::string Rows;
  unsigned Count = 0;
  for (const auto *Entry : OuterFirst) {
    const auto &[Range, Purpose] = Entry->first;
    const Site &Each = Entry->second;
    if (Each.IsTorn ||
        (!Each.Function.empty() && !isWithin(Range.File, Root))) {
      Diagnostic &Warning = Result.Skipped.emplace_back(Each.Place);
      Warning.Message =
          Each.IsTorn ? "not checked: a macro or template uses this text in "
                        "several ways"
                      : "not checked: the file is outside the given paths";
      continue;
    }
    if (Each.Function.empty())
      continue;
    auto [Before, After] = brackets(Purpose, Each.Function, Count++);
    Insertions[{Range.File, Range.Begin, Range.Begin}] += Before;
    Insertions[{Range.File, Range.End, Range.End}].insert(0, After);
    Rows += llvm::formatv(
        "  {{{0}, {1}, {2}},\n", placeText(Each.Place), literal(Each.Name),
        Each.Place.Notes.empty() ? "\"\"" : placeText(Each.Place.Notes.back()));
  }
  for (const auto &[Range, Text] : Insertions)
    if (!Text.empty())
      Result.Edits.replace(Range, Text);

  Result.Table =
      llvm::formatv(R"(// The places in the original source that have a probe.
#pragma once

#include "state.h"

namespace cuprobe {{

constexpr unsigned probes = {0}, siteCount = {1};

struct Description {{
  const char *place, *name, *macroUse;
};

inline const Description sites[siteCount] = {{
{2}};

} // namespace cuprobe
)",
                    Probes, std::max(Count, 1U), Rows);
  return Result;
}

} // namespace curewrite::instrument
