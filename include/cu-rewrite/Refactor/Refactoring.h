// Refactorings that know CUDA. Each reads every parse of a project, and then
// gives its edits, or its reasons for making none.
#pragma once

#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite::refactor {

/// The text of each of the project's C, C++ and CUDA files, by real path.
using FileTexts = std::map<std::string, std::string>;

class Refactoring {
public:
  virtual ~Refactoring() = default;

  /// Calls come one at a time.
  virtual void read(const CompileCommand &Source, const ParsedFile &Parsed) = 0;

  /// An error among the findings is a refusal, and cancels all their fixes.
  virtual llvm::Expected<FindingList> finish(const FileTexts &Texts) = 0;

  /// Whether a source with this text matters even if it does not compile.
  virtual bool concerns(llvm::StringRef Text) const = 0;

  /// If not, an edit outside the given paths is just left out.
  virtual bool isAllOrNothing() const { return true; }
};

using Made = llvm::Expected<std::unique_ptr<Refactoring>>;

// A function is named with its namespaces and classes, as in `solver::step`.
// That stands for all its overloads and instantiations.

Made renameFunction(llvm::StringRef Function, llvm::StringRef NewName);

/// \p Parameter is a declaration, and \p Value what each caller passes.
Made addParameter(llvm::StringRef Function, llvm::StringRef Parameter,
                  llvm::StringRef Value);

/// If the function sees nothing named \p Stream, it gets a parameter of that
/// name, and its callers pass \p Value.
Made useStream(llvm::StringRef Function, llvm::StringRef Stream,
               llvm::StringRef Value);

/// With no \p Kernel, it takes all that have the form.
Made gridStride(llvm::StringRef Kernel);

/// With no \p Macro, the project's own is used, or else one is defined. The
/// settings that hold in \p Folder count.
Made addErrorChecks(const Path &Folder, llvm::StringRef Macro);

struct Proposal {
  FindingList Findings;
  FileTexts Texts;
  /// Of the sources that do not compile. With either, there are no findings.
  Diagnostics Errors, Refusals;
};

/// The fixes that it gives stay within \p P's paths, can all be made together,
/// and leave code that compiles.
llvm::Expected<Proposal> propose(Refactoring &Change, llvm::StringRef Name,
                                 const Project &P, const Environment &Env);

} // namespace curewrite::refactor
