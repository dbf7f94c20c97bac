// The types and constants that a program's functions need.
#pragma once

#include "cu-rewrite/OpenCL/Tree.h"

#include <variant>

namespace curewrite::opencl {

/// Announces a struct that a pointer names before its definition.
struct Forward {
  Record *Target;
};

using Declaration = std::variant<Forward, Record *, Typedef *, Variable *>;

/// Each comes after all that it depends on.
std::vector<Declaration> neededDeclarations(const Module &M);

} // namespace curewrite::opencl
