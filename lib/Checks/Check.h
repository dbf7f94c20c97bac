// What a built-in check is given, and how it reports. A check is a function, a
// row in its group's table, and a page in docs/checks.
#pragma once

#include "Suppressions.h"
#include "cu-rewrite/Edit/Finding.h"
#include "cu-rewrite/Frontend/SourceLog.h"
#include "cu-rewrite/Model/Expressions.h"
#include "cu-rewrite/Model/Trace.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace curewrite::checks {

/// The parse that the checks look at.
class Subject {
public:
  Subject(clang::ASTContext &Context, clang::Preprocessor &PP,
          const SourceLog &Log, const llvm::StringMap<std::string> &Options);

  clang::ASTContext &Context;
  const clang::SourceManager &SM;
  clang::Preprocessor &PP;
  const SourceLog &Log;
  const llvm::StringMap<std::string> &Options;
  const std::unique_ptr<const Program> Code;

  /// Each statement of each function, templates as they are instantiated.
  struct Statement {
    const clang::Stmt *S;
    const clang::FunctionDecl *Function;
  };
  std::vector<Statement> Statements;

  /// Null for a function's body and a member's initializer.
  const clang::Stmt *parent(const clang::Stmt &S) const {
    return Parents.lookup(&S);
  }
  /// The same, above any parentheses and implicit nodes.
  const clang::Stmt *writtenParent(const clang::Stmt &S) const;
  /// Whether \p E stands as a statement, so that its value is dropped.
  bool isDiscarded(const clang::Expr &E) const;
  /// Those that name a variable.
  llvm::ArrayRef<const clang::DeclRefExpr *> uses(const clang::Decl &D) const;
  /// Whether the user's code has a call of that library function.
  bool calls(llvm::StringRef Name) const { return Called.contains(Name); }

  /// Where \p Range is written, if that is in a file of the user's.
  std::optional<Spelled> written(clang::SourceRange Range) const;
  /// Whether that is in a macro's definition.
  bool isInMacroBody(clang::SourceRange Range) const;
  /// The expression as written, in quotes, or \p Otherwise if it is long.
  std::string quote(const clang::Expr &E, llvm::StringRef Otherwise) const;

private:
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  llvm::StringSet<> Called;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallVector<const clang::DeclRefExpr *, 2>>
      Uses;
};

enum class Safety { Safe, Unsafe };

/// An edit that a fix wants, to code of the AST.
struct Rewording {
  clang::SourceRange Range;
  std::string Before, After;
  /// Nothing keeps the text between those two.
  std::optional<std::string> Instead;
};

class Reporter {
public:
  /// Adds to a finding. It does nothing for one that was dropped.
  class Warning {
  public:
    Warning &note(clang::SourceLocation Loc, const llvm::Twine &Message);
    /// Where the region was allocated or declared.
    Warning &noteOrigin(const Region &R);
    /// The calls through which the event was reached.
    Warning &noteCallers(const Event &E);
    /// The finding is void if another file excuses the function.
    Warning &unlessExcused(const clang::FunctionDecl &Function);
    Warning &fix(Fix Repair);
    /// There is no fix unless all edits can be made. One in a macro's
    /// definition is never safe.
    Warning &fix(const llvm::Twine &Description, Safety Level,
                 llvm::ArrayRef<Rewording> Edits);
    explicit operator bool() const { return Made != nullptr; }

  private:
    friend Reporter;
    Warning(const Subject &File, Finding *Made) : File(File), Made(Made) {}
    const Subject &File;
    Finding *Made;
  };

  Reporter(const Subject &File, Suppressions &Comments, llvm::StringRef Name,
           FindingList &Out)
      : File(File), Comments(Comments), Name(Name), Out(Out) {}

  /// One for each place, however often it is reached.
  Warning warn(clang::SourceLocation Loc, const llvm::Twine &Message);
  /// With the callers as notes. \p Part is where to point, if not at its start.
  Warning warn(const Event &E, const llvm::Twine &Message,
               const clang::Expr *Part = nullptr);

  /// Tells other files that \p Call excuses its \p Callee: at once, or if the
  /// function \p IfExcused is excused itself.
  void excuse(const Event &Call, const clang::FunctionDecl *IfExcused);

private:
  const Subject &File;
  Suppressions &Comments;
  llvm::StringRef Name;
  FindingList &Out;
  llvm::DenseSet<clang::SourceLocation> Seen;
};

/// Which parse a check needs, where `__CUDA_ARCH__` makes them differ.
enum class Needs { Host, Device, Both };

struct Check {
  llvm::StringRef Name;
  Needs Reads;
  void (*Run)(const Subject &, Reporter &);
};

llvm::ArrayRef<Check> apiChecks();
llvm::ArrayRef<Check> buildChecks();
llvm::ArrayRef<Check> copyChecks();
llvm::ArrayRef<Check> errorChecks();
llvm::ArrayRef<Check> indexChecks();
llvm::ArrayRef<Check> kernelChecks();
llvm::ArrayRef<Check> launchChecks();
llvm::ArrayRef<Check> performanceChecks();
llvm::ArrayRef<Check> pointerChecks();
llvm::ArrayRef<Check> streamChecks();
llvm::ArrayRef<Check> threadChecks();

/// \p Visit gets each event of each of \p Traces, and may take the trace too.
template <class Visitor>
void forEachEvent(const std::deque<Trace> &Traces, Visitor Visit) {
  for (const Trace &T : Traces)
    for (const Event &E : T.Events) {
      if constexpr (std::is_invocable_v<Visitor, const Event &>)
        Visit(E);
      else
        Visit(E, T);
    }
}

/// Each launch by host code, with what it runs.
void forEachLaunch(
    const Subject &File,
    llvm::function_ref<void(const Event &, const Trace &Kernel)> Visit);

/// The events of \p T before and after \p E, which is one of them.
inline llvm::ArrayRef<Event> eventsBefore(const Event &E, const Trace &T) {
  return {T.Events.data(), &E};
}
inline llvm::ArrayRef<Event> eventsAfter(const Event &E, const Trace &T) {
  return llvm::ArrayRef(T.Events).drop_front(&E - T.Events.data() + 1);
}

/// The library function that \p S calls; empty if it is no such call.
llvm::StringRef calledName(const clang::Stmt &S);

/// Whether any of the user's files spells `__CUDA_ARCH__`. The preprocessor
/// does not tell when `#if` reads a macro that is not defined.
bool mentionsArchitecture(const SourceLog &Log, const clang::SourceManager &SM);

/// Drops the excuses, and the findings that they make void.
void heedExcuses(FindingList &All);

/// "kernel 'name'".
std::string kernelName(const Trace &Kernel);

} // namespace curewrite::checks
