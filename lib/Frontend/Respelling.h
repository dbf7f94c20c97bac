// Spellings that nvcc takes and Clang does not are changed as a file is read.
// Each byte outside them keeps its offset.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <set>
#include <string>

namespace curewrite {

/// The real path and offset of each byte of a `= {0}` that is to be read as a
/// blank. GCC lets it clear an array of variable length, and Clang does not.
using ClearedArrays = std::set<std::pair<std::string, size_t>>;

/// With launch brackets such as `<< <` closed up, and with `LoneRegisterSign`
/// in inline PTX.
std::string respell(const std::string &File, llvm::StringRef Text,
                    const ClearedArrays &Arrays);

} // namespace curewrite
