// What one statement or expression is, by its own form.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"

namespace curewrite {

bool isLoop(const clang::Stmt &S);

/// What decides which of its parts run: the condition of a branch, a loop or
/// `?:`, or the left side of `&&` and `||`. Else null.
const clang::Expr *conditionOf(const clang::Stmt &S);

/// Whether \p Child is a statement of the block \p Parent, or its branch or
/// body.
bool isBodyOf(const clang::Stmt &Child, const clang::Stmt &Parent);

/// The value of a function whose body is one `return`; else null.
const clang::Expr *onlyResultOf(const clang::FunctionDecl &Function);

/// Nothing unless it is an integer that is known while compiling.
std::optional<int64_t> constantOf(const clang::Expr &E,
                                  const clang::ASTContext &Context);

/// `threadIdx` and `x` for `threadIdx.x`, and alike for the other three
/// variables. Else the name is empty.
std::pair<llvm::StringRef, char> builtInIndex(const clang::Expr &E);

/// The variable, or the member of `this`, that \p E names; else null.
const clang::ValueDecl *variableOrMemberOf(const clang::Expr &E);

/// Those that are not left to their defaults.
unsigned writtenArguments(const clang::CallExpr &Call);

/// `cudaStream_t`, or a reference to one.
bool isStreamType(clang::QualType T);

/// What an assignment, increment or decrement writes; else null.
const clang::Expr *changedBy(const clang::Stmt &S);

/// What is done with a variable at one place that names it.
struct VariableUse {
  /// The assignment, increment or decrement of it, or of a member.
  const clang::Expr *Change = nullptr;
  /// It is used in a way through which it may be changed unseen.
  bool Escapes = false;
};

VariableUse useOf(const clang::DeclRefExpr &Name,
                  const clang::ParentMap &Parents);

/// The initializer of the local variable that \p E names, if nothing changes
/// that; else null.
const clang::Expr *lastingValue(const clang::Expr &E);

} // namespace curewrite
