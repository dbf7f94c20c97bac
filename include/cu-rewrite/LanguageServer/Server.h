// The checks, their fixes and hover for editors, over the Language Server
// Protocol.
//
// One thread reads messages and keeps the documents' text. Another parses, so
// edits that arrive meanwhile are taken together and requests can be cancelled.
#pragma once

#include "cu-rewrite/Frontend/Parse.h"
#include "cu-rewrite/Project/Project.h"

namespace curewrite::lsp {

struct ServerOptions {
  /// The database and the flags. Its paths are not used.
  ProjectRequest Request;
  /// Check globs that count after the project's.
  std::string Checks;
  /// Off where another server shows them.
  bool ShowsCompileErrors = true;
  std::string Version;
};

/// Tells whether the client asked for a shutdown before it left.
bool serve(std::FILE *In, llvm::raw_ostream &Out, ServerOptions Options,
           Environment Env);

} // namespace curewrite::lsp
