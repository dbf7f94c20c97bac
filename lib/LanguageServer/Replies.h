// What the client is told of one document, as the protocol's JSON.
#pragma once

#include "Positions.h"
#include "Workspace.h"

namespace curewrite::lsp {

/// A document as it was when it was read.
struct Snapshot {
  std::string File;
  int64_t Version = 0;
  OpenTexts Texts;
  /// The client's own name for each open document, by real path.
  std::map<std::string, llvm::lsp::URIForFile> Names;
  Reading Found;

  const std::string &text() const { return Texts.at(File); }
};

inline constexpr llvm::StringLiteral FixAllKind = "source.fixAll.cu-rewrite";

llvm::json::Array diagnosticsOf(const Snapshot &Document,
                                bool ShowsCompileErrors);

/// If \p Kinds has any, only actions of those kinds.
llvm::json::Array codeActions(const Snapshot &Document,
                              llvm::lsp::Range Selection,
                              llvm::ArrayRef<std::string> Kinds);

/// Null if nothing is known of the name at that place.
llvm::json::Value hover(const Snapshot &Document, const ParsedFile &Parsed,
                        llvm::lsp::Position Place);

} // namespace curewrite::lsp
