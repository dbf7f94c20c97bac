// What the searches in device code and in host code share.
#pragma once

#include "cu-rewrite/Instrument/Sites.h"
#include "cu-rewrite/Model/CallGraph.h"

namespace curewrite::instrument {

struct Finder {
  const ParsedFile &File;
  unsigned Probes;
  const Toolkit &Cuda;
  bool IsWhole;
  Sites Out;

  /// Nothing if the text is a library's, or cannot be changed. \p Details has
  /// the function, and the name if that is not \p Range's own text.
  std::optional<SiteKey> mark(clang::SourceRange Range, Role Purpose,
                              Site Details);
  void skip(clang::SourceLocation Loc, const llvm::Twine &Why);

  /// The outermost text that is just this range: a macro's use before its body.
  std::optional<Spelled> textOf(clang::SourceRange Range) const;
  /// Nothing if it is part of a macro's body.
  std::optional<Spelled> inFile(clang::SourceRange Range) const;
  /// Text that can stand a second time on any line.
  static std::optional<std::string> copyOf(const std::optional<Spelled> &Text);
  /// Its text, if that stands between the function's own braces.
  std::optional<Spelled> writtenIn(const clang::FunctionDecl &Function,
                                   clang::SourceRange Range) const;
  bool isWrittenIn(const clang::FunctionDecl &Function,
                   const clang::Expr &E) const {
    return writtenIn(Function, E.getSourceRange()).has_value();
  }

  /// Whether each load and store is wanted, and not only its bounds.
  bool observes() const { return Probes & (Init | Race | Profile | Hooks); }

  // Signatures.cpp

  /// Names the functions to which no parameter can be added.
  void findFixedSignatures();
  /// Those for which the function takes an origin from its callers.
  llvm::SmallVector<const clang::ParmVarDecl *>
  toldParameters(const clang::FunctionDecl &Function) const;
  /// Whether arguments can be added to this call of a function that takes them.
  bool passesOrigins(const CallSite &Call) const;
  void passOrigins(const CallSite &Call,
                   llvm::function_ref<std::string(const clang::Expr &)> Origin);
};

/// Whether the callee could write through this argument.
bool isWritablePointer(const clang::Expr &Argument);

/// Whether \p Base is an array whose own bounds are all that an index needs: a
/// variable, or a row or member of one.
bool isInNamedArray(const clang::Expr &Base);

void findInDeviceCode(Finder &F);
void findInHostCode(Finder &F);
/// The statements and branches that `profile` counts.
void findCounted(Finder &F, const clang::FunctionDecl &Function);

} // namespace curewrite::instrument
