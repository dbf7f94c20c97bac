// Makefiles and CMake files as statements of words. Nothing is evaluated.
#pragma once

#include "Passes.h"

namespace curewrite::migrate {

/// A Makefile's line with its continuations, or a CMake command.
struct BuildStatement {
  /// Without comments. Quotes and CMake's semicolons are between words.
  std::vector<Spelled> Words;
  /// What it assigns to, if anything, and where in `Words` the value begins.
  llvm::StringRef Variable;
  size_t Value = 0;
  bool IsRecipe = false;
  /// It tests values, or names a target, and passes none to a compiler.
  bool IsTest = false;
};

bool isCMakeFile(const Path &File);

std::vector<BuildStatement> readBuildFile(const Spelled &File);

void migrateArchitectures(Report &Out, llvm::ArrayRef<BuildStatement> All);

} // namespace curewrite::migrate
