// Moves the work of one function's body from the default stream to another.
#pragma once

#include "Mentions.h"

namespace curewrite::refactor {

/// The edits, and a refusal for each call that cannot move. \p Variable is the
/// stream's declaration, if it has one yet. If not, `main` creates the stream.
FindingList moveToStream(const clang::FunctionDecl &Function,
                         llvm::StringRef Stream,
                         const clang::ValueDecl *Variable,
                         const ParsedFile &Parsed);

/// The calls that \p Function's text makes on the host, those of its lambdas
/// too, in order.
std::vector<const clang::CallExpr *>
hostCallsIn(const clang::FunctionDecl &Function);

} // namespace curewrite::refactor
