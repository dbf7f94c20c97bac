// Self-contained HTML pages.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace curewrite {

/// Any bytes as text that is safe in an element or a quoted attribute.
std::string htmlText(llvm::StringRef Bytes);

/// A page with the tool's style, light and dark, that loads nothing from
/// elsewhere. \p Title is text, and the others are markup, CSS and JavaScript.
std::string htmlPage(llvm::StringRef Title, llvm::StringRef Body,
                     llvm::StringRef Style = "", llvm::StringRef Script = "");

} // namespace curewrite
