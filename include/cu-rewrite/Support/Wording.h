// Phrases for messages.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace curewrite {

/// Such as "2 files". With no \p Plural, the noun takes an `s`.
std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef Plural = "");

/// "; did you mean 'x'?" with the nearest of \p Known, or nothing if none is
/// near.
std::string didYouMean(llvm::StringRef Word,
                       llvm::ArrayRef<llvm::StringRef> Known);

} // namespace curewrite
