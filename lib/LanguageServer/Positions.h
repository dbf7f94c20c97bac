// Between byte offsets and the protocol's lines and UTF-16 units.
#pragma once

#include "cu-rewrite/Support/Diagnostic.h"

#include "llvm/Support/LSP/Protocol.h"

namespace curewrite::lsp {

class Lines {
public:
  explicit Lines(llvm::StringRef Text);

  llvm::lsp::Position positionOf(size_t Offset) const;
  llvm::lsp::Range rangeOf(size_t Begin, size_t End) const {
    return {positionOf(Begin), positionOf(End)};
  }
  /// A position beyond its line or the text means the end of that.
  size_t offsetOf(llvm::lsp::Position Place) const;

  /// The token that a message points at.
  llvm::lsp::Range rangeOf(const Diagnostic &D) const;

private:
  llvm::StringRef Text;
  std::vector<size_t> Starts;
};

} // namespace curewrite::lsp
