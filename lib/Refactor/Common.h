// What all refactorings share.
#pragma once

#include "cu-rewrite/Model/Expressions.h"
#include "cu-rewrite/Refactor/Refactoring.h"

namespace curewrite::refactor {

/// A refusal. `propose` names it.
Finding refusal(const clang::SourceManager &SM, clang::SourceLocation Loc,
                const llvm::Twine &Reason);

/// Edits that belong to the change as a whole.
Finding change(const clang::SourceManager &SM, clang::SourceLocation Loc,
               const llvm::Twine &Description, std::vector<Edit> Edits);

bool isIdentifier(llvm::StringRef Text);

/// A declaration of \p Name that code in \p Scope can see without qualifiers.
const clang::NamedDecl *visibleFrom(const clang::DeclContext *Scope,
                                    const clang::IdentifierInfo &Name);

/// The branches within \p Range that the preprocessor left out.
std::vector<Spelled> inactiveCode(clang::SourceRange Range,
                                  const ParsedFile &Parsed);

} // namespace curewrite::refactor
