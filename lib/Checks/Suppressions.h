// NOLINT comments, by clang-tidy's rules.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"

#include "clang/Basic/SourceManager.h"

#include <map>

namespace curewrite::checks {

/// Whether \p Name matches \p Glob, in which only `*` is special.
bool matchesGlob(llvm::StringRef Glob, llvm::StringRef Name);

class Suppressions {
public:
  explicit Suppressions(const clang::SourceManager &SM) : SM(SM) {}

  /// A comment at any use of a macro on the way to \p Loc counts too.
  bool cover(clang::SourceLocation Loc, llvm::StringRef Check);

  /// Each NOLINTBEGIN or NOLINTEND that lacks its partner, in the files that
  /// were asked about.
  const Diagnostics &errors() const { return Errors; }

private:
  struct Span {
    size_t Begin, End;
    /// Nothing for all checks.
    std::optional<std::string> Globs;
  };
  std::vector<Span> read(clang::FileID File);

  const clang::SourceManager &SM;
  std::map<clang::FileID, std::vector<Span>> Known;
  Diagnostics Errors;
};

} // namespace curewrite::checks
