// A rule as it is read from its file.
#pragma once

#include "Match.h"
#include "cu-rewrite/Rules/RuleSet.h"

#include "clang/ASTMatchers/ASTMatchersInternal.h"
#include "llvm/Support/Regex.h"

namespace curewrite::rules {

using AstMatcher = clang::ast_matchers::internal::DynTypedMatcher;

/// What a placeholder's code must be like. Each part that is set must hold, and
/// any one item of a list will do.
struct Condition {
  std::vector<Pattern> Types, Patterns, Contains;
  std::vector<std::string> Kinds, Spaces;
  std::optional<bool> IsConstant, IsThreadDependent, HasSideEffects;
  std::optional<double> Value, Least, Most;
  std::optional<llvm::Regex> Text;
  std::optional<AstMatcher> Matcher;
  std::unique_ptr<Condition> Not;
  /// The replacement may drop or repeat it whatever its side effects.
  bool IgnoresSideEffects = false;
};

enum class Where { Anywhere, Host, Device, Kernel };

struct Rule {
  RuleInfo Info;
  std::vector<Pattern> Patterns;
  std::optional<AstMatcher> Matcher;

  Where Context = Where::Anywhere;
  std::vector<Pattern> Inside, NotInside;
  std::map<std::string, Condition> Conditions;

  std::optional<Pattern> Replacement;
  std::vector<std::string> Includes;
  /// Changes with the rule's text.
  std::string Digest;
};

inline constexpr llvm::StringRef TypeKinds[] = {
    "pointer", "array", "integer", "floating",
    "bool",    "enum",  "class",   "function"};
inline constexpr llvm::StringRef Spaces[] = {
    "global", "shared", "constant", "managed", "local", "host", "pinned"};

llvm::Expected<std::vector<std::shared_ptr<const Rule>>>
readRuleFile(const Path &File);

/// Whether all of the rule's conditions hold. One on a type or value that a
/// template leaves open does not.
bool meetsConditions(const Rule &R, const Match &Found, const Syntax &Code);

/// The nodes that lie within a placeholder's code.
std::vector<size_t> nodesOf(const Binding &Value, const Match &Found,
                            const Syntax &Code);

bool hasSideEffects(const Binding &Value, const Match &Found,
                    const Syntax &Code);

/// Whether a variable is in one of the spaces, or a pointer points into one.
bool liesIn(llvm::ArrayRef<std::string> Spaces, const clang::DynTypedNode &AST,
            const Syntax &Code);

/// The text with each `$name` replaced by what \p ValueOf gives for it.
std::string fillIn(llvm::StringRef Text,
                   llvm::function_ref<std::string(llvm::StringRef)> ValueOf);

/// Where the stretches are written, as `spellTogether` finds it.
std::optional<std::vector<Spelled>> spellAll(llvm::ArrayRef<Stretch> Places,
                                             const clang::ASTContext &Context);

/// Where the match is written, and then each of its pieces.
std::optional<std::vector<Spelled>> spellAll(const Match &Found,
                                             const clang::ASTContext &Context);

/// The code as it is written beside the rest of its match.
std::string textOf(const Binding &Value, const Match &Found,
                   const Syntax &Code);

} // namespace curewrite::rules
