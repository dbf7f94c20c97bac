// JSON output.
#pragma once

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace curewrite {

/// Source text and file names need not be UTF-8, and JSON must be.
inline std::string asUtf8(llvm::StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

inline llvm::json::Value jsonText(llvm::StringRef Bytes) {
  return asUtf8(Bytes);
}

inline std::string pretty(const llvm::json::Value &Value) {
  return llvm::formatv("{0:2}\n", Value);
}

} // namespace curewrite
