// The work that host code puts on streams, whether it names one or not.
#pragma once

#include "cu-rewrite/Model/CallGraph.h"
#include "cu-rewrite/Model/Expressions.h"

namespace curewrite::refactor {

/// A launch or a call, as far as streams go.
struct StreamWork {
  enum class Kind {
    None,
    /// It takes a stream, and is given the default one or none.
    OnDefault,
    /// It takes a stream, and is given another.
    OnOther,
    /// It is on the default stream, and has a twin that takes a stream.
    Blocking,
    /// It is on the default stream, and has no such twin.
    Stuck,
  };
  Kind Is = Kind::None;
  /// The stream, if it is written.
  const clang::Expr *Stream = nullptr;
  /// What has to be written before a stream can follow, such as `0`.
  std::vector<std::string> Missing;
  /// It is done by the time that it returns, and may use the host's memory.
  bool Waits = false;
  bool OnlyReadsHost = false;
};

StreamWork streamWorkOf(const clang::CallExpr &Call,
                        clang::ASTContext &Context);

/// As written, so also where a template leaves the callee open.
std::string calleeName(const clang::CallExpr &Call);

/// Whether it makes a stream that does not wait for the default one.
bool makesNonBlockingStream(const clang::CallExpr &Call,
                            clang::ASTContext &Context);

} // namespace curewrite::refactor
