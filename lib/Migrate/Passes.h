// What the passes of a migration share.
#pragma once

#include "Outline.h"
#include "cu-rewrite/Migrate/Migration.h"
#include "cu-rewrite/Model/Expressions.h"

#include "clang/AST/ExprCXX.h"

namespace curewrite::migrate {

/// The kind of a finding that was made without knowing how the code is used.
inline constexpr llvm::StringLiteral Guess = "unparsed";
inline constexpr llvm::StringLiteral Deprecation = "deprecated";

/// Gathers findings. A kind is the name in brackets, without the destination.
class Report {
public:
  explicit Report(const Migration &M) : Map(M.Map), Options(M.Options) {}

  /// \p Needs are the headers that the new text needs.
  void fix(const Spelled &At, llvm::StringRef Kind, const llvm::Twine &Message,
           std::vector<Edit> Edits, llvm::ArrayRef<llvm::StringRef> Needs = {});
  void tell(const Spelled &At, Severity Level, llvm::StringRef Kind,
            const llvm::Twine &Message);
  /// Carries out \p Rule for the name at \p At.
  void follow(const NameRule &Rule, const Spelled &At, llvm::StringRef Name,
              bool IsTested = false);

  const Outline &outline(const Spelled &In);
  bool toHip() const { return Options.To == Destination::Hip; }
  /// The whole name in brackets.
  std::string nameFor(llvm::StringRef Kind) const {
    return (toHip() ? "hip-" : "cuda13-") + Kind.str();
  }
  /// "'name' is not in CUDA 13".
  std::string lacks(llvm::StringRef Name) const;

  const Mapping &Map;
  const MigrationOptions &Options;
  FindingList Found;
  /// The source is C, which cannot use the support headers' namespaces.
  bool IsC = false;
  /// A library's function takes or gives a deprecated type.
  bool KeepsDeprecated = false;

private:
  std::map<std::string, Outline> Outlines;
};

/// A use of a name. It ends at `Range`'s last token, and begins with its
/// qualifier.
struct Reference {
  const clang::NamedDecl *Named;
  clang::SourceRange Range;
  /// False for a call in a template, whose overload is still to be chosen.
  bool IsResolved = true;
};

/// The parts of the user's code that the passes look at, in templates and in
/// their instantiations.
struct Inventory {
  std::vector<Reference> References;
  std::vector<const clang::Stmt *> Statements;
  std::vector<const clang::NamedDecl *> Declarations;
  std::vector<clang::TemplateSpecializationTypeLoc> TemplateTypes;

  template <class T> std::vector<const T *> all() const {
    std::vector<const T *> Found;
    auto Add = [&](const auto &Nodes) {
      for (const auto *Node : Nodes)
        if (const auto *Wanted = llvm::dyn_cast<T>(Node))
          Found.push_back(Wanted);
    };
    if constexpr (std::is_base_of_v<clang::Decl, T>)
      Add(Declarations);
    else
      Add(Statements);
    return Found;
  }
};

/// One parse under migration.
class Session : public Report {
public:
  Session(const Migration &M, const ParsedFile &Parsed);

  /// The token that the user typed, also where a system macro stands for it.
  std::optional<Spelled> written(clang::SourceLocation Loc) const;
  /// Nothing unless the user typed them all in one file or macro.
  std::optional<std::vector<Spelled>>
  together(llvm::ArrayRef<clang::SourceRange> Ranges) const;
  Spelled wholeFile(clang::FileID File) const;

  using Report::tell;
  void tell(clang::SourceLocation Loc, Severity Level, llvm::StringRef Kind,
            const llvm::Twine &Message);
  /// For what would be rewritten if a macro did not put it together.
  void refuseInMacro(clang::SourceLocation Loc, llvm::StringRef Kind,
                     const llvm::Twine &Message);

  /// No later pass is to speak of the name that ends there.
  void settle(const Spelled &Name) { Settled.emplace(Name.File, Name.End); }
  void settle(clang::SourceLocation Name);
  bool isSettled(const Spelled &Name) const {
    return Settled.contains({Name.File, Name.End});
  }

  const ParsedFile &Parsed;
  const clang::SourceManager &SM;
  Inventory Code;
  /// Those of the mapping's words that the user declares.
  llvm::StringSet<> OwnNames;

private:
  std::set<std::pair<std::string, unsigned>> Settled;
};

Inventory takeInventory(const ParsedFile &Parsed);

/// Declared by the user and by no library, or defined by the user.
bool isOwn(const clang::NamedDecl &D);

/// The name of a library's function that \p Call calls, also in a template.
llvm::StringRef libraryCallee(const clang::CallExpr &Call);
/// Where the call names its function.
clang::SourceLocation calleeName(const clang::CallExpr &Call);

/// It may call or change something. The answer is the same in a template and in
/// its instantiations.
bool mayHaveEffects(const clang::Stmt &S);

// The passes for both destinations, in the order in which they run.
void migrateCalls(Session &S);
void migrateReferences(Session &S);
/// What is left: directives, macros that are not used, and the like. With no
/// \p S, the text was not parsed.
void migrateTokens(Report &Out, const Outline &File, const Session *S,
                   llvm::function_ref<bool(size_t)> IsRead);

// Those for CUDA 13, which run before them.
void migrateTextures(Session &S);
void migrateProperties(Session &S);
void migrateWarpCalls(Session &S);
void migrateLibraries(Session &S);

// Those for HIP.
void adaptToHipCompiler(Session &S);
void findWarpAssumptions(Session &S);

} // namespace curewrite::migrate
