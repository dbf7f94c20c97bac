// The name-for-name part of the OpenCL translation, read from rules/opencl.
#pragma once

#include "cu-rewrite/Support/Files.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

#include <deque>

namespace curewrite {

/// The groups of functions.yaml, which describes each.
enum class CallForm {
  Math,
  MathWithExponent,
  Pure,
  Stateful,
  Barrier,
  WarpBarrier,
  Warp,
  Counting,
  BlockQuery,
  Index,
  Load,
  FreshLoad,
  Store,
  Identity,
  Hint,
};

struct FunctionRule {
  CallForm Form;
  std::string Target;
  std::string IntegerTarget, FastTarget;

  bool isMath() const {
    return Form == CallForm::Math || Form == CallForm::MathWithExponent;
  }
};

/// Names, and glob patterns for names.
class NameSet {
public:
  /// False for a pattern that is not valid.
  bool add(llvm::StringRef NameOrPattern);
  bool contains(llvm::StringRef Name) const;

private:
  llvm::StringSet<> Texts;
  /// They point into Texts.
  std::vector<llvm::GlobPattern> Patterns;
};

struct UnsupportedRule {
  NameSet Names;
  std::string Why, Advice;
  bool Refuse = false;
};

struct OpenCLRules {
  llvm::StringMap<FunctionRule> Functions;
  llvm::StringMap<std::string> Types, Instructions;
  NameSet Keywords, BuiltinFunctions, SharedMacros, StandardEquivalents;
  std::deque<UnsupportedRule> Unsupported;

  /// By qualified name, without inline namespaces.
  const FunctionRule *findFunction(llvm::StringRef Name) const;
  const UnsupportedRule &whyUnsupported(llvm::StringRef Name) const;
  /// The whole message for a use of \p Name.
  std::string refusal(llvm::StringRef Name) const;
};

llvm::Expected<std::unique_ptr<OpenCLRules>>
loadOpenCLRules(const Path &Folder);

} // namespace curewrite
